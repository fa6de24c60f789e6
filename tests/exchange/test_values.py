from datetime import date
from decimal import Decimal

import pytest

from scorekeeper.exchange.dates import Dates, read_date
from scorekeeper.exchange.values import read_minutes, read_place, read_score
from scorekeeper.scoring.errors import Refusal

SPELLINGS = (
    "2026-04-05|2026/4/5|2026.4.5|20260405|2026年4月5日|２０２６年４月５日（日）|令和8年4月5日|R8.4.5|05.04.2026|5.4.26|"
    "5. April 2026|So., 05.04.2026|5 Apr 2026|05-Apr-26|April 5th, 2026|Sunday, 5 April 2026|"
    "2026-04-05 19:30|2026-04-05T23:30:00-05:00|2026-04-05T01:00:00.000Z|2026/4/5 7:30 PM|"
    "2026年4月5日 19時30分"
)


@pytest.mark.parametrize("typed", SPELLINGS.split("|"))
def test_clear_dates(typed):
    assert read_date(typed) == date(2026, 4, 5)


@pytest.mark.parametrize(
    "typed", ["38", "46117", "2026-02-30", "4月5日", "0001-01-01", "31/31/2026", "April"]
)
def test_what_is_no_date(typed):
    with pytest.raises(Refusal, match="Give real dates"):
        read_date(typed)


def test_one_day_over_12_settles_the_column():
    assert Dates(["5/4/2026", "19/4/2026"]).read("5/4/2026") == date(2026, 4, 5)
    assert Dates(["5/4/2026", "4/19/2026"]).read("5/4/2026") == date(2026, 5, 4)
    assert read_date("4/4/2026") == date(2026, 4, 4)
    with pytest.raises(Refusal, match="03/04/2026 may be 3 April or 4 March"):
        Dates(["03/04/2026", "19.04.2026"]).read("03/04/2026")
    with pytest.raises(Refusal, match="do not agree"):
        Dates(["19/4/2026", "4/19/2026"]).read("19/4/2026")


@pytest.mark.parametrize(
    ("typed", "usually", "in_a_semicolon_file"),
    [
        ("−７９", -79, -79),
        ("51-6", 45, 45),
        ("12,5", "12.5", "12.5"),
        ("9.5", "9.5", "9.5"),
        ("5.120", "5.12", 5120),
        ("5,120", 5120, "5.12"),
        ("1.234,5", "1234.5", "1234.5"),
        ("1,234.5", "1234.5", "1234.5"),
        ("5\u202f120", 5120, 5120),
        ("▲48", -48, -48),
        ("(48)", -48, -48),
        ("3.8E+01", 38, 38),
        ("120点", 120, 120),
    ],
)
def test_scores(typed, usually, in_a_semicolon_file):
    assert read_score(typed) == Decimal(usually)
    assert read_score(typed, decimal_comma=True) == Decimal(in_a_semicolon_file)


@pytest.mark.parametrize("typed", ["NaN", "2²", "1e99", "12 5", "0.00001", "2**3", "#DIV/0!", "2026-04-05"])
def test_what_is_no_score(typed):
    with pytest.raises(Refusal):
        read_score(typed)


def test_places_and_play_times():
    assert {read_place(typed) for typed in ("1", "1.", "1st", "１位", "1.0")} == {1}
    assert {read_minutes(typed) for typed in ("90", "1:30", "1 h 30 min", "1.5 hours", "１時間半")} == {90}
    assert read_minutes("0") is None
