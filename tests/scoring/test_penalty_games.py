"""King, Rıfkı, Canadian Salad and Guillotine."""

from scorekeeper.scoring import fold
from tests.scoring.inventors import random_deals
from tests.scoring.tables import cases, figures, grids, play, refusal, remarks, scores, warnings

NOTHING = [0, 0, 0, 0]
SIX = [NOTHING] * 6
SOLD = {"contract": "trump", "tricks": [2, 4, 3, 4], "buyer": 0, "price": 5}
NULLO = SOLD | {"contract": "nullo", "price": 1}
KING = {"contract": "no_king", "king": 2}
TRUMP = {"contract": "trump", "tricks": [1, 11, 1, 0]}
SALAD = {"tricks": [4, 3, 6, 0], "hearts": [2, 5, 6, 0], "queens": [1, 0, 3, 0], "king": 1, "last_trick": 2}
PARLIAMENT = {"contract": "parliament", "tricks": [4, 1, 0, 3], "king": 3}
GUILLOTINE = {
    "contract": "guillotine",
    "spades": [3, 0, 4, 1],
    "queens": [1, 1, 2, 0],
    "king": 1,
    "first_trick": 0,
    "last_trick": 2,
}


@cases(
    ("game", "deals", "rules", "expected"),
    {
        "men in deal 4": ("king", [*SIX[:3], {"men": [3, 0, 4, 1]}], {}, [-90, 0, -120, -30]),
        "a short buyer pays all": ("king", [*SIX, SOLD], {}, [-75, 100, 200, 100]),
        "or what they took": ("king", [*SIX, SOLD], {"short_buyer": "pays_taken"}, [0, 100, 125, 100]),
        "nullo sold": ("king", [*SIX, NULLO], {}, [100, 25, 175, 25]),
        "nullo sold cheaply": ("king", [*SIX, NULLO], {"nullo_price": 25}, [150, 25, 125, 25]),
        "passed": ("king", [*SIX, {"contract": "passed"}], {}, [75, 75, 100, 75]),
        "in any order": ("king", [KING], {"sequence": "free"}, [0, 0, -160, 0]),
        "rifki's men": ("rifki", [{"contract": "no_men", "men": [1, 4, 0, 3]}], {}, [-60, -240, 0, -180]),
        "the salad": ("canadian-salad", [*SIX[:5], SALAD], {}, [85, 180, 295, 0]),
        "three have 17 tricks": ("canadian-salad", [{"tricks": [6, 4, 7]}], {"players": 3}, [60, 40, 70]),
        "parliament": ("guillotine", [PARLIAMENT], {}, [-20, -5, 0, -25]),
        "guillotine": ("guillotine", [GUILLOTINE], {}, [30, 20, 45, 5]),
        "only two go out": (
            "guillotine",
            [{"contract": "dominoes", "order": [2, 0, 1]}],
            {},
            [-10, 0, -30, 0],
        ),
    },
)
def test_scores(game, deals, rules, expected):
    assert scores(play(game, *deals, **rules)) == expected


@cases(
    ("game", "deals", "rules", "cause"),
    {
        "out of order": ("king", [KING], {}, "“No king” is not open in deal 1. Open: No tricks."),
        "twice in a free order": ("king", [KING, KING], {"sequence": "free"}, "already played in deal 1"),
        "the dealer buys": ("king", [*SIX, SOLD | {"buyer": 2}], {}, "Cleo deals, so cannot be the buyer"),
        "a buyer without a price": ("king", [*SIX, SOLD | {"price": None}], {}, "Still to enter: Price"),
        "a price without a buyer": (
            "king",
            [*SIX, SOLD | {"buyer": None}],
            {},
            "Price in tricks: It does not go",
        ),
        "a negative deal sold": (
            "king",
            [{"tricks": [4, 3, 3, 3], "buyer": 1, "price": 2}],
            {},
            "Buyer: It does not go",
        ),
        "a third playing": ("rifki", [KING] * 3, {}, "“No king” was already played in deals 1, 2."),
        "a third trump": (
            "rifki",
            [TRUMP | {"dealer": 0}] * 3,
            {},
            "Ada already chose “Trump” in deals 1, 2.",
        ),
        "a fourth negative": (
            "rifki",
            [deal | {"dealer": 0} for deal in (KING, KING, *[TRUMP | {"contract": "no_tricks"}] * 2)],
            {},
            "Ada already chose “Negative” in deals 1, 2, 3.",
        ),
        "an early trump": ("rifki", [TRUMP], {"negative_start": True}, "“Trump” is not open in deal 1"),
        "the last trick without tricks": (
            "canadian-salad",
            [*SIX[:5], SALAD | {"last_trick": 3}],
            {},
            "Dev cannot have “Last trick”",
        ),
        "no queen of hearts": (
            "canadian-salad",
            [*SIX[:5], SALAD | {"hearts": [0, 13, 0, 0]}],
            {},
            "nobody has some of each",
        ),
        "more cards than the tricks hold": (
            "canadian-salad",
            [*SIX[:5], SALAD | {"tricks": [6, 1, 6, 0]}],
            {},
            "hold 4 cards, too few for 6",
        ),
        "the king without tricks": (
            "guillotine",
            [PARLIAMENT | {"king": 2}],
            {},
            "Cleo cannot have “♥ King of hearts”",
        ),
        "no queen of spades": (
            "guillotine",
            [GUILLOTINE | {"queens": [0, 4, 0, 0]}],
            {},
            "nobody has some of each",
        ),
        "one out": ("guillotine", [{"contract": "dominoes", "order": [2]}], {}, "needs 2 players, not 1"),
    },
)
def test_refusals(game, deals, rules, cause):
    assert cause in refusal(game, *deals, **rules)


@cases(
    ("game", "deals", "warning"),
    {
        "the sum that was due": ("king", [[-65] * 4], ""),
        "another contract's sum": ("king", [[-160, 0, 0, 0]], "adds up to −160, not −260"),
        "the last two": ("rifki", [[-180, 0, -180, 0]], ""),
        "a king split in two": ("rifki", [[-160, -160, 0, 0]], "No way of sharing"),
        "half a trick": ("canadian-salad", [[35, 35, 30, 30]], "No way of sharing"),
        "any salad of 560": ("canadian-salad", [*SIX[:5], [140] * 4], ""),
        "no contract's sum": ("guillotine", [[5] * 4], "adds up to 20, not −50, −40, 30 or 100"),
        "not in fives": ("guillotine", [[7, 3, 10, 10]], "Not a multiple of 5: 7, 3."),
    },
)
def test_plain_numbers(game, deals, warning):
    found = warnings(play(game, *deals))
    assert warning in found
    assert bool(found) == bool(warning)


def test_king_shows_the_contract_that_is_due_and_later_the_subtotals():
    assert remarks(play("king", NOTHING)) == ["Deal 2 of 10", "No hearts", "♥ Hearts −20 each"]
    assert figures(play("king", [-260, 0, 0, 0], *SIX[:5], {"contract": "passed"})) == {
        "Negative": ["−260", "0", "0", "0"],
        "Positive": ["75", "75", "100", "75"],
    }


def test_rifki_turns_right_and_counts_what_is_left():
    table = play("rifki", KING, TRUMP)
    assert table.dealer == 2
    assert grids(table)["Choices left"] == [["Trump", "2", "2", "2", "1"], ["Negative", "2", "3", "3", "3"]]
    assert ["No king", "1"] in grids(table)["Negative contracts left"]


def test_enough_tricks_win_rifki_from_behind():
    table = play("rifki", [0, -650, 0, 0], TRUMP | {"tricks": [2, 10, 1, 0]}, king_tricks=10)
    assert table.is_over
    assert fold.places(table) == [2, 1, 3, 4]


@cases(
    ("slug", "deals", "total"),
    {
        "king": ("king", 10, 0),
        "rifki": ("rifki", 20, 0),
        "salad": ("canadian-salad", 6, 1120),
        "guillotine": ("guillotine", 24, 400),
    },
)
def test_a_whole_game_for_four_has_a_fixed_sum(slug, deals, total):
    ends = [
        after
        for _before, _facts, after in random_deals(slug)
        if after.is_over and after.players == 4 and not after.written_rules.get("king_tricks")
    ]
    assert {(len(table.earlier), sum(table.totals)) for table in ends} == {(deals, total)}
