from tests.scoring.inventors import random_deals
from tests.scoring.tables import cases, grids, marks, play, refusal, scores, warnings

MARKET = "card-stock-market"
PRICES = {"diamonds": 5, "spades": 8, "hearts": 3, "clubs": 10}
COUNT = {
    "prices": PRICES,
    "cash": [140, 95],
    "shares": [{"diamonds": 4, "clubs": 10}, {"spades": 12, "hearts": 6}],
}
HUNDREDS = COUNT | {"prices": {suit: price * 100 for suit, price in PRICES.items()}, "cash": [14000, 9500]}
MONDAY = {"edition": "black-monday"}


@cases(
    ("facts", "rules", "expected", "warning"),
    {
        "cash and shares": (COUNT, {}, [260, 209], ""),
        "a worthless company": (COUNT | {"prices": PRICES | {"spades": 0}}, {}, [260, 113], ""),
        "Black Monday": (HUNDREDS, MONDAY, [26000, 20900], ""),
        "too high a price": (
            HUNDREDS,
            MONDAY | {"max_price": 9},
            [26000, 20900],
            "♣ Clubs closed at 1000; prices stop at 900.",
        ),
        "too many shares": (
            COUNT,
            {"max_shares": 11},
            [260, 209],
            "Ben has 12 shares in ♠ Spades; the limit is 11.",
        ),
    },
)
def test_scores(facts, rules, expected, warning):
    table = play(MARKET, facts, players=2, **rules)
    assert (scores(table), warnings(table), table.is_over) == (expected, warning, True)


@cases(
    ("facts", "rules", "cause"),
    {
        "a price missing": (COUNT | {"prices": PRICES | {"clubs": None}}, {}, "♣ Clubs"),
        "an unknown suit": (COUNT | {"shares": [{"cups": 1}, {}]}, {}, "cups"),
        "a negative holding": (COUNT | {"shares": [{"clubs": -1}, {}]}, {}, "too low"),
        "an odd price": (
            HUNDREDS | {"prices": PRICES},
            MONDAY,
            "♦ Diamonds: Black Monday counts in hundreds",
        ),
        "odd cash": (HUNDREDS | {"cash": [14000, 9550]}, MONDAY, "Ben: Black Monday counts in hundreds"),
        "more than a sheet holds": (COUNT | {"shares": [{"clubs": 99_999_999}, {}]}, {}, "too high"),
    },
)
def test_refusals(facts, rules, cause):
    assert cause in refusal(MARKET, facts, players=2, **rules)


def test_the_sheet_shows_holdings_and_gains():
    table = play(MARKET, COUNT, players=2)
    assert marks(table) == [((0,), "Gain 60"), ((1,), "Gain 9")]
    assert marks(play(MARKET, [15000, 20000], players=2, **MONDAY)) == [((0,), "Loss 5000"), ((1,), "Gain 0")]
    assert grids(table)["Value at the close"] == [
        ["Ada", "140", "20", "0", "0", "100"],
        ["Ben", "95", "0", "96", "18", "0"],
    ]


def test_price_moves_are_shown_for_playing_cards_only():
    [moves] = grids(play(MARKET)).values()
    assert [row[1:] for row in moves] == [["3", "2"], ["4", "3"], ["5", "4"], ["6", "5"]]
    assert not grids(play(MARKET, **MONDAY))


def test_doubtful_numbers():
    assert "Ben cannot own less" in warnings(play(MARKET, [260, -10], players=2))
    assert "so 260 cannot" in warnings(play(MARKET, [260, 20000], players=2, **MONDAY))


def test_the_table_owns_all_the_cash_and_all_the_shares():
    for _before, facts, after in random_deals(MARKET):
        stock = sum(facts["prices"][suit] * count for held in facts["shares"] for suit, count in held.items())
        assert sum(scores(after)) == sum(facts["cash"]) + stock


def test_a_seat_without_shares_may_be_null():
    table = play(MARKET, COUNT | {"shares": [None, {"spades": 1}]}, players=2)
    assert table.totals == (140, 103)
