"""A plain sheet's short cuts, and whole games whose form has a row for each player."""

import pytest
from playwright.sync_api import expect

from tests.ci import ci_only
from tests.club import FOUR, scores, start

ONE, TWO, THREE, LAST = FOUR


def test_the_last_box_of_a_row_that_adds_up_to_zero_is_filled_in(phone):
    phone.open(session := start("poker", FOUR, rules={"zero_sum": True}))
    phone.box("Scores", ONE).fill("0")
    phone.box("Scores", TWO).fill("−4")
    expect(phone.box("Scores", LAST)).to_have_value("")
    phone.box("Scores", THREE).fill("10")
    expect(phone.box("Scores", LAST)).to_have_value("-6")
    phone.box("Scores", LAST).fill("-5")
    phone.sees("The row adds up to 1, not 0.")
    phone.box("Scores", LAST).fill("-6")
    phone.save()
    assert scores(session) == [[0, -4, 10, -6]]


def test_two_winners_and_one_value_make_a_row(phone):
    phone.open(session := start("poker", FOUR, rules={"zero_sum": True, "tap_winners": True, "deals": 1}))
    for name in (ONE, THREE):
        phone.group("Winners").get_by_role("checkbox", name=name).tap()
    phone.box("Value").fill("5")
    phone.save()
    assert scores(session) == [[5, -5, 5, -5]]
    expect(phone.page.locator("#entry")).to_have_count(0)


@pytest.mark.parametrize(
    ("slug", "columns", "row"),
    [
        (
            "sticheln",
            {"Cards of other colours": [13, 20, 0, 9], "Pain points": ["1+2+8", 25, 2, 0]},
            [2, -5, -2, 9],
        ),
        pytest.param(
            "david-and-goliath",
            {"Short colours": ["8+5+9+10+12", 3, "", "11+2"], "Other cards": [8, 15, 17, 12]},
            [52, 18, 17, 25],
            marks=ci_only,
        ),
        pytest.param(
            "hattrick",
            {"Red": [8, 5, "", 4], "Green": [4, "", 12, 1], "Blue": [3, 5, 2, 7], "Passes": [2, "", 1, 2]},
            [-3, 0, 8, -2],
            marks=ci_only,
        ),
        ("wizard-extreme", {"Coloured seals": [1, "", "", 2], "Black seals": [1, "", 2, ""]}, [5, 0, 6, 4]),
    ],
)
def test_a_game_is_played_with_a_row_for_each_player(phone, slug, columns, row):
    phone.page.set_viewport_size({"width": 360, "height": 640})
    phone.open(session := start(slug, FOUR, rules={"deals": 2}))
    for _deal in range(2):
        for label, values in columns.items():
            for name, value in zip(FOUR, values, strict=True):
                phone.box(label, name).fill(str(value))
        assert len({phone.box(label, LAST).bounding_box()["y"] for label in columns}) == 1
        phone.save()
    assert scores(session) == [row, row]
    expect(phone.page.locator("#entry")).to_have_count(0)
