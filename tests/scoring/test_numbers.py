from decimal import Decimal

import pytest

from scorekeeper.scoring import points
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.typed_numbers import read_number
from tests.scoring.tables import cases


@cases(
    ("typed", "expected"),
    {
        "digits": ("48", 48),
        "a hyphen": ("-48", -48),
        "a true minus and full-width digits": ("−７９", -79),
        "a full-width minus": ("－５", -5),
        "the Japanese minus key": ("ー５", -5),
        "its half-width form": ("ｰ5", -5),
        "a dash from autocorrect": ("–5", -5),
        "a plus": ("+5", 5),
        "spaces": ("\u3000- 5 ", -5),
        "leading zeros": ("007", 7),
        "thousands": ("1,250", 1250),
        "thousands and decimals": ("1,250.5", Decimal("1250.5")),
        "a decimal comma": ("12,5", Decimal("12.5")),
        "a decimal point": ("1.250", Decimal("1.25")),
        "no thousands after a zero": ("0,250", Decimal("0.25")),
        "no digit before the point": ("-.5", Decimal("-0.5")),
        "a whole decimal": ("4.0", 4),
        "a sum": ("120 + 35 − 5", 150),
        "a negative term": ("10+-3", 7),
        "an exact sum": ("0.1+0.2", Decimal("0.3")),
    },
)
def test_a_typed_number_is_read(typed, expected):
    number = read_number(typed)
    assert (number, type(number)) == (expected, type(expected))


@pytest.mark.parametrize(("typed", "expected"), [("1.250", 1250), ("1,250", 1250), ("1.25", Decimal("1.25"))])
def test_a_dot_groups_thousands_where_a_whole_number_is_expected(typed, expected):
    assert read_number(typed, whole=True) == expected


@pytest.mark.parametrize(
    "typed",
    [
        "",
        " ",
        "-",
        ".",
        "five",
        "5-",
        "--5",
        "1 2",
        "1,2,3",
        "1.2.3",
        "1e3",
        "NaN",
        "1_000",
        "½",
        "2²",
        "1①",
    ],
)
def test_anything_else_is_refused_and_quoted(typed):
    with pytest.raises(Refusal) as caught:
        read_number(typed)
    assert str(caught.value) == f"“{typed.strip()}” is not a number."


def test_an_endless_number_is_refused_briefly():
    with pytest.raises(Refusal, match=r"^“9{20}” is not a number"):
        read_number("9" * 5000)


@pytest.mark.parametrize(
    ("number", "unsigned", "signed"),
    [
        (-48, "−48", "−48"),
        (0, "0", "0"),
        (-0.0, "0", "0"),
        (100.0, "100", "+100"),
        (0.1, "0.1", "+0.1"),
        (Decimal("1.25") + Decimal("1.25"), "2.5", "+2.5"),
        (Decimal("-0.0000001"), "−0.0000001", "−0.0000001"),
    ],
)
def test_points_are_shown_as_people_write_them(number, unsigned, signed):
    assert (points.show(number), points.show(number, signed=True)) == (unsigned, signed)
