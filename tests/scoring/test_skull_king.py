from scorekeeper.scoring import fold
from tests.scoring.inventors import random_deals
from tests.scoring.tables import cases, play, refusal, remarks, scores

DEAL = {"bids": [2, 0, 1, 0], "tricks": [2, 0, 2, 1]}
CLASSIC, RASCAL = {"edition": "classic"}, {"scoring": "rascal"}


@cases(
    ("facts", "rules", "expected"),
    {
        "no bonus on a miss": (
            {"pirates_caught": [2, 0, 0, 0], "black_fourteen": 2},
            {},
            [100, 50, -10, -50],
        ),
        "every card": (
            {
                "fourteens": [2, 0, 1, 0],
                "black_fourteen": 0,
                "mermaids_caught": [1, 0, 0, 0],
                "king_caught": 0,
            },
            {},
            [140, 50, -10, -50],
        ),
        "the classic king": ({"king_caught": 0}, CLASSIC, [90, 50, -10, -50]),
        "loot needs both bids": ({"loot": [[0, 1], [0, 2]]}, {}, [60, 70, -10, -50]),
        "a wager won": ({"wagers": [20, 0, 0, 0]}, {}, [60, 50, -10, -50]),
        "rascal halves a near miss": ({"black_fourteen": 2}, RASCAL, [50, 50, 35, 25]),
        "but not its wager": ({"wagers": [0, 0, 10, 0], "bids": [0, 0, 1, 1]}, RASCAL, [0, 50, 15, 50]),
        "the kraken": ({"tricks": [2, 0, 1, 0], "void_tricks": 2}, {}, [40, 50, 20, 50]),
    },
)
def test_scores(facts, rules, expected):
    assert scores(play("skull-king", DEAL | facts, hands=[5], **rules)) == expected


@cases(
    ("facts", "rules", "cause"),
    {
        "a trick too many": ({"void_tricks": 1}, {}, "add up to 6, not 5"),
        "a bonus without a trick": ({"black_fourteen": 1}, {}, "Ben won no trick"),
        "a wager without a trick": ({"wagers": [0, 10, 0, 0]}, {}, "Ben won no trick"),
        "two wagers": ({"wagers": [10, 0, 10, 0]}, {}, "Only one player"),
        "four 14s": ({"fourteens": [2, 0, 2, 0]}, {}, "only 3"),
        "three mermaids": ({"mermaids_caught": [2, 0, 1, 0]}, {}, "only 2"),
        "more pirates than hands": ({"pirates_caught": [4, 0, 0, 0]}, {}, "at most 3 pirates"),
        "two kings": ({"pirates_caught": [1, 0, 1, 0]}, {}, "played once"),
        "catching and caught": ({"pirates_caught": [1, 0, 0, 0], "king_caught": 2}, {}, "played once"),
        "loot alone": ({"loot": [[0, 0]]}, {}, "two different"),
        "loot never taken": ({"tricks": [3, 0, 2, 0], "loot": [[1, 3]]}, {}, "Ben & Dev won no trick"),
        "classic has no 14s": ({"fourteens": [1, 0, 0, 0]}, CLASSIC, "house rules"),
    },
)
def test_refusals(facts, rules, cause):
    assert cause in refusal("skull-king", DEAL | facts, hands=[5], **rules)


def test_the_ghost_takes_tricks_and_plays_pirates():
    deal = {"bids": [1, 0], "tricks": [1, 0], "pirates_caught": [2, 0]}
    assert scores(play("skull-king", deal, players=2, hands=[3])) == [80, 30]
    assert "add up to 4, not 3" in refusal("skull-king", deal | {"tricks": [2, 2]}, players=2, hands=[3])


def test_hints_say_what_a_zero_bid_is_worth():
    assert remarks(play("skull-king", hands=[7, 8])) == ["Deal 1 of 2", "7 cards", "Zero bid: ±70"]


def test_standard_scoring_pays_exactly_those_who_were_right():
    for before, facts, after in random_deals("skull-king"):
        if before.rules.scoring == "standard":
            are_right = [bid == tricks for bid, tricks in zip(facts["bids"], facts["tricks"], strict=True)]
            assert [score > 0 for score in scores(after)] == are_right


def test_numbers_must_come_from_the_tricks_that_the_hand_holds():
    def is_doubted(row, **rules):
        return bool(play("skull-king", row, **rules).earlier[0].warnings)

    assert not is_doubted([20, 10, -10, 10])
    assert is_doubted([20, 20, 10, 10])
    assert is_doubted([10, 10, 10, 10], edition="classic")
    assert not is_doubted([10, 10, 10, 10])


def test_every_possible_deal_passes_as_numbers():
    for before, facts, after in random_deals("skull-king", games=4):
        assert not fold.play(before, {"scores": scores(after)}).earlier[-1].warnings, facts
