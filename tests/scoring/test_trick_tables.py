"""Three Tricks, Four Tricks and Parity."""

from tests.scoring.inventors import random_deals
from tests.scoring.tables import cases, explanation, grids, play, refusal, remarks, scores, warnings


@cases(
    ("game", "deal", "rules", "expected"),
    {
        "one too many": ("three-tricks", {"tricks": [3, 3, 3, 4]}, {}, [9, 9, 9, -4]),
        "none": ("three-tricks", {"tricks": [0, 1, 2, 10]}, {}, [-5, 1, 4, -10]),
        "none in the first version": (
            "three-tricks",
            {"tricks": [0, 1, 2, 10]},
            {"zero_tricks": -3},
            [-3, 1, 4, -10],
        ),
        "the last trick makes four": (
            "four-tricks",
            {"tricks": [3, 4, 5], "last_trick": 0},
            {},
            [10, 10, -5],
        ),
        "or five": ("four-tricks", {"tricks": [3, 4, 5], "last_trick": 1}, {}, [6, -5, -5]),
        "even is plus": ("parity", {"tricks": [4, 3, 5, 0]}, {}, [4, -3, -5, 0]),
        "odd is plus": ("parity", {"tricks": [4, 3, 5, 0]}, {"plus": "odd"}, [-4, 3, 5, 0]),
    },
)
def test_scores(game, deal, rules, expected):
    assert scores(play(game, deal, **rules)) == expected


@cases(
    ("game", "deals", "rules", "cause"),
    {
        "doubled by hand": (
            "four-tricks",
            [{"tricks": [4, 4, 5], "last_trick": 0}],
            {},
            "Enter the last trick once",
        ),
        "the last without any": (
            "four-tricks",
            [{"tricks": [0, 4, 8], "last_trick": 0}],
            {},
            "Ada cannot have",
        ),
        "an uneven length": ("three-tricks", [], {"deals": 6}, "4 players cannot share 6 deals"),
        "a wrong sum": ("parity", [{"tricks": [4, 3, 3, 3]}], {}, "add up to 13, not 12"),
        "too many cards": ("parity", [], {"players": 7, "cards": 8}, "at most 7 cards"),
    },
)
def test_refusals(game, deals, rules, cause):
    assert cause in refusal(game, *deals, **rules)


@cases(
    ("game", "row", "is_possible"),
    {
        "−5 for none and for five": ("three-tricks", [-5, -5, -5, 9], True),
        "twelve tricks": ("three-tricks", [9, 9, 9, 9], False),
        "thirteen counted": ("four-tricks", [10, 10, -5], True),
        "twelve counted": ("four-tricks", [10, 10, 10], False),
        "an odd plus": ("parity", [4, 3, -5, 0], False),
    },
)
def test_plain_numbers(game, row, is_possible):
    assert (not warnings(play(game, row))) == is_possible


def test_the_sheet_explains_the_table():
    table = play("four-tricks", {"tricks": [3, 4, 5], "last_trick": 0})
    assert "3 + 1 for the last = 4" in explanation(table)
    assert grids(table)["Points by the number taken"][-2:] == [["4", "10"], ["5 or more", "−1 each"]]
    assert remarks(play("parity", players=3)) == ["Deal 1 of 3", "16 tricks", "Even is plus"]


def test_parity_scores_every_trick_once():
    for before, _facts, after in random_deals("parity"):
        assert sum(map(abs, scores(after))) == before.rules.cards
