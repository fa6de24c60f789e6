import pytest

from tests.scoring.inventors import random_deals
from tests.scoring.tables import cases, explanation, marks, play, refusal, remarks, scores, warnings

LADY, CANCELLATION = "black-lady", "cancellation-black-lady"
THREE_CLEAR = {"hearts": [9, 4, 0, 0, 0], "queen": 1}
ONE_CLEAR = {"hearts": [1, 1, 1, 10, 0], "queen": 0}
NOBODY_CLEAR = {"hearts": [3, 3, 3, 4, 0], "queen": 4}


@cases(
    ("deals", "rules", "expected"),
    {
        "the pot is rounded down": ([THREE_CLEAR], {}, [-9, -17, 8, 8, 8]),
        "the remainder is carried": ([THREE_CLEAR, ONE_CLEAR], {}, [-14, -1, -1, -10, 28]),
        "unclaimed pots pile up": ([NOBODY_CLEAR, NOBODY_CLEAR, ONE_CLEAR], {}, [-14, -1, -1, -10, 78]),
        "or are dropped": ([NOBODY_CLEAR, ONE_CLEAR], {"carry_over": False}, [-14, -1, -1, -10, 26]),
        "no bonus": ([THREE_CLEAR], {"clear_bonus": 0}, [-9, -17, 0, 0, 0]),
        "no moon": ([{"hearts": [0, 0, 13, 0, 0], "queen": 2}], {}, [6, 6, -26, 6, 6]),
        "plain numbers leave a remainder": ([[-9, -17, 8, 8, 8], ONE_CLEAR], {}, [-14, -1, -1, -10, 28]),
        "an overpaid pot is empty": ([[-9, -17, 20, 20, 20], ONE_CLEAR], {}, [-14, -1, -1, -10, 26]),
    },
)
def test_black_lady_scores(deals, rules, expected):
    assert scores(play(LADY, *deals, **rules)) == expected


@cases(
    ("facts", "expected"),
    {
        "both queens": ({"hearts": [20, 6, 0, 0, 0], "queens": [0, 2, 0, 0, 0]}, [-20, -32, 17, 17, 17]),
        "cards left to nobody": ({"hearts": [20, 4, 0, 0, 0], "unclaimed": True}, [-20, -4, 17, 17, 17]),
    },
)
def test_cancellation_scores(facts, expected):
    assert scores(play(CANCELLATION, facts, players=5)) == expected


@cases(
    ("game", "facts", "cause"),
    {
        "twelve hearts": (LADY, {"hearts": [8, 4, 0, 0, 0], "queen": 1}, "12, not 13"),
        "no queen": (LADY, {"hearts": [9, 4, 0, 0, 0]}, "Queen of spades"),
        "one pack's hearts": (CANCELLATION, {"hearts": [13, 0, 0, 0, 0]}, "13, not 26"),
        "one queen": (CANCELLATION, {"hearts": [26, 0, 0, 0, 0], "queens": [1, 0, 0, 0, 0]}, "1, not 2"),
        "too many, though unclaimed": (
            CANCELLATION,
            {"hearts": [26, 1, 0, 0, 0], "unclaimed": True},
            "hold 26, not 27",
        ),
    },
)
def test_refusals(game, facts, cause):
    assert cause in refusal(game, facts, players=5)


def test_the_sheet_follows_the_pot():
    table = play(LADY, THREE_CLEAR)
    assert remarks(table) == ["Deal 2 of 5", "Pot: 26 + 2 carried", "Pass right: two cards, then one"]
    assert marks(table) == [((2, 3, 4), "Clear")]
    assert "Left in the pot: 2" in explanation(table)


def test_everyone_deals_once():
    assert [play(LADY, *[ONE_CLEAR] * deals).is_over for deals in (4, 5)] == [False, True]


def test_plain_numbers_must_hold_every_penalty():
    assert "−25, not −26" in warnings(play(LADY, [-9, -16, 8, 8, 8]))
    assert "−26, not −52" in warnings(play(CANCELLATION, [-9, -17, 8, 8, 8], players=5))


@pytest.mark.parametrize(("slug", "penalties"), [(LADY, -26), (CANCELLATION, -52)])
def test_the_pot_pays_out_all_it_can_and_no_more(slug, penalties):
    for before, _facts, after in random_deals(slug):
        assert sum(score for score in scores(after) if score < 0) == penalties
        paid = sum(score for deal in after.earlier for score in deal.scores if score > 0)
        left = before.rules.clear_bonus * len(after.earlier) - paid
        assert left >= 0
        if before.rules.carry_over and (clear := sum(score >= 0 for score in scores(after))):
            assert left < clear
