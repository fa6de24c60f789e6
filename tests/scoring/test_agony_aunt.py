from scorekeeper.scoring import fold
from tests.scoring.inventors import random_deals
from tests.scoring.tables import cases, figures, grids, play, refusal, scores, warnings

AUNT = "agony-aunt"
SQUARES = ("joker", "club_queen", "last_trick", "diamond_queen", "heart_queen", "queen", "dump_trick")


def deal(tricks, takers, dump_suit="hearts", **more):
    return {"dump_suit": dump_suit, "tricks": tricks, **dict(zip(SQUARES, takers, strict=True)), **more}


DIAGONAL = deal([5, 4, 3, 1], [0, 1, 2, 1, 0, 1, 0])
ALL_TRICKS = deal([0, 13, 0, 0], [1] * 7)
LOSSES = [-2, -3, -1, -5]


@cases(
    ("deals", "rules", "expected"),
    {
        "five squares and a diagonal": ([DIAGONAL], {}, [-6, -3, -1, 0]),
        "the Aunt follows the dump suit": ([DIAGONAL | {"dump_suit": "spades"}], {}, [-4, -5, -1, 0]),
        "dearer lines": ([DIAGONAL], {"line_penalty": 3}, [-8, -3, -1, 0]),
        "another board": ([DIAGONAL | {"lines": [0, 1, 0, 0]}], {}, [-5, -4, -1, 0]),
        "another board with no line": ([DIAGONAL | {"lines": [0, 0, 0, 0]}], {}, [-5, -3, -1, 0]),
        "a tie settled": ([DIAGONAL | {"tricks": [4, 4, 1, 4], "most_tricks": 3}], {}, [-5, -3, -1, -1]),
        "no square wins back half": ([LOSSES, DIAGONAL], {}, [-6, -3, -1, 2]),
        "no trick wins back all": ([LOSSES, DIAGONAL | {"tricks": [6, 4, 3, 0]}], {}, [-6, -3, -1, 5]),
        "every trick recovers alone": ([LOSSES, ALL_TRICKS], {}, [0, 3, 0, 0]),
        "without recovery it pays for all": (
            [ALL_TRICKS],
            {"recovery": False, "counters": 30},
            [0, -17, 0, 0],
        ),
        "nor does anyone else recover": ([LOSSES, DIAGONAL], {"recovery": False}, [-6, -3, -1, 0]),
        "nobody pays more than they hold": ([DIAGONAL], {"counters": 4}, [-4, -3, -1, 0]),
    },
)
def test_scores(deals, rules, expected):
    assert scores(play(AUNT, *deals, **rules)) == expected


@cases(
    ("change", "cause"),
    {
        "twelve tricks": ({"tricks": [5, 4, 2, 1]}, "12, not 13"),
        "a square left out": ({"dump_trick": None}, "Dump trick"),
        "a square without a trick": ({"tricks": [5, 4, 0, 4]}, "Last trick: Cleo won no trick"),
        "an open tie": ({"tricks": [4, 4, 3, 2]}, "Ada & Ben tie"),
        "not the most": ({"most_tricks": 1}, "Ben did not win the most"),
        "a line of one square": ({"lines": [0, 0, 1, 0]}, "Cleo has fewer than three squares"),
        "nine lines": ({"lines": [9, 0, 0, 0]}, "the most is 8"),
    },
)
def test_refusals(change, cause):
    assert cause in refusal(AUNT, DIAGONAL | change)


def test_the_last_counter_ends_the_game():
    assert [play(AUNT, DIAGONAL, counters=counters).is_over for counters in (6, 7)] == [True, False]


def test_the_sheet_shows_counters_and_the_board():
    table = play(AUNT, DIAGONAL)
    assert figures(table) == {"Counters": ["11", "14", "16", "17"]}
    [board] = grids(table).values()
    assert [row[-3:] for row in board] == [
        ["★ Joker: Ada", "♣ Queen: Ben", "Last trick: Cleo"],
        ["♦ Queen: Ben", "★ The Aunt: Ada", "♥ Queen: Ada"],
        ["Most tricks: Ada", "♠ Queen: Ben", "★ Dump trick: Ada"],
    ]


@cases(
    ("row", "cause"),
    {
        "more than is held": ([-16, 0, 0, 0], "Ada has only 15"),
        "neither half nor all": ([-6, -3, -1, 3], "Dev cannot win back 3"),
        "more than the whole board": ([-6, -6, -6, 0], "No way of sharing"),
        "squares missing": ([-3, -3, -1, 0], "at least 9 counters, not 7"),
    },
)
def test_doubtful_numbers(row, cause):
    assert cause in warnings(play(AUNT, LOSSES, row))


def test_counters_stay_between_none_and_the_full_stock():
    for before, _facts, after in random_deals(AUNT, games=10):
        assert all(-before.rules.counters <= total <= 0 for total in after.totals)
        assert not warnings(fold.play(before, {"scores": scores(after)}))
