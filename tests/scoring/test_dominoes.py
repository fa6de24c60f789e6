import pytest

from scorekeeper.scoring import fold
from tests.scoring.inventors import random_deals
from tests.scoring.tables import cases, play, refusal, remarks, scores, warnings

BLOCK, FOOT = "block-dominoes", "chicken-foot"
OUT = {"pips": [7, 12, 0, 3], "out": 2, "double_blank": 3}
BLOCKED = {"pips": [4, 9, 15, 2]}


@cases(
    ("game", "facts", "rules", "expected"),
    {
        "going out": (BLOCK, OUT, {}, [-7, -12, 10, -23]),
        "blocked": (BLOCK, BLOCKED, {}, [-4, -9, -15, -2]),
        "other points": (BLOCK, OUT, {"out_bonus": 5, "double_blank_points": 0}, [-7, -12, 5, -3]),
        "Chicken Foot counts up": (FOOT, OUT, {}, [7, 12, 0, 53]),
        "only the 0-0 left": (FOOT, {"pips": [14, 0, 9, 1], "double_blank": 1}, {}, [14, 50, 9, 1]),
        "every pip but the opening double's": (FOOT, {"pips": [474, 1, 1, 1]}, {}, [474, 1, 1, 1]),
    },
)
def test_scores(game, facts, rules, expected):
    assert scores(play(game, facts, **rules)) == expected


@cases(
    ("game", "deals", "cause"),
    {
        "out with pips": (BLOCK, [BLOCKED | {"out": 0}], "Ada went out, so has no pips"),
        "out with the 0-0": (BLOCK, [OUT | {"double_blank": 2}], "cannot hold the 0-0"),
        "an empty hand": (FOOT, [OUT | {"out": None}], "Cleo has no pips"),
        "the 0-0 after it opened": (FOOT, [BLOCKED] * 9 + [OUT], "opened this deal"),
        "more than the set": (FOOT, [{"pips": [475, 1, 1, 1]}], "478; the set leaves at most 477"),
        "a lower double leaves more": (BLOCK, [BLOCKED, {"pips": [40, 40, 40, 39]}], "at most 158"),
        "more than seven tiles": (BLOCK, [{"pips": [70, 1, 1, 1]}], "at most 69 pips, not 70"),
    },
)
def test_refusals(game, deals, cause):
    assert cause in refusal(game, *deals)


@cases(
    ("game", "rules", "deals"),
    {
        "Block": (BLOCK, {}, 6),
        "Block down to the 0-0": (BLOCK, {"deals": 7}, 7),
        "Chicken Foot": (FOOT, {}, 10),
        "a double-twelve set": (FOOT, {"set": 12}, 13),
    },
)
def test_the_fewest_pips_win_after_the_last_double(game, rules, deals):
    assert not play(game, *[BLOCKED] * (deals - 1), **rules).is_over
    table = play(game, *[BLOCKED] * deals, **rules)
    assert (table.is_over, fold.places(table)) == (True, [2, 3, 4, 1])


def test_the_sheet_names_the_next_double():
    assert remarks(play(BLOCK, OUT, OUT)) == ["Deal 3 of 6", "Open with the 4-4"]


def test_playing_on_beyond_the_last_double_assumes_no_opening():
    table = play(FOOT, *[BLOCKED] * 10)
    assert remarks(table) == []
    assert scores(fold.play(table, OUT, past_the_end=True)) == [7, 12, 0, 53]


def test_doubtful_numbers():
    assert "only plus score is 10" in warnings(play(BLOCK, [10, 10, -4, -7]))
    assert "only plus score is 10" in warnings(play(BLOCK, [9, -1, -4, -7]))
    assert "−3" in warnings(play(FOOT, [0, -3, 4, 7]))
    assert "can score 0" in warnings(play(FOOT, [0, 0, 4, 7]))
    assert not warnings(play(FOOT, [0, 0, 4, 7], double_blank_points=0))


@pytest.mark.parametrize("slug", [BLOCK, FOOT])
def test_whoever_goes_out_does_best(slug):
    for before, facts, after in random_deals(slug):
        if "out" in facts:
            assert scores(after)[facts["out"]] == (min if before.lowest_wins else max)(scores(after))
        assert not warnings(fold.play(before, {"scores": scores(after)}))
