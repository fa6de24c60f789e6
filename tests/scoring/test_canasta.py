import pytest

from scorekeeper.scoring.fold import places
from tests.evening import CANASTA_DEALS
from tests.scoring.tables import cases, explanation, figures, play, refusal, remarks, scores, warnings

TWO, THREE, FOUR, SIX = ({"players": count} for count in (2, 3, 4, 6))
PAIRS = SIX | {"teams": 3}
OUT = {"mixed": [1, 0], "melded": [100, 0], "went_out": 0}
EXAMPLE = OUT | {"natural": [1, 0], "red_threes": [2, 0], "melded": [300, 0], "in_hand": [20, 0]}
NO_MELD = {"red_threes": [0, 3], "in_hand": [0, 150]}


def threes(*counts, melded=50):
    return {"red_threes": list(counts), "melded": [melded] * len(counts)}


@cases(
    ("setup", "deal", "expected"),
    {
        "facts left out are zero": (FOUR, {}, [0, 0, 0, 0]),
        "a natural is 500, a mixed 300": (
            TWO,
            {"natural": [2, 0], "mixed": [0, 3], "melded": [70, 150]},
            [1070, 1050],
        ),
        "every rule at once, shown by both partners": (FOUR, EXAMPLE, [1380, 0] * 2),
        "red threes count against a side with no meld": (FOUR, NO_MELD, [0, -450] * 2),
        "cards in hand are subtracted": (TWO, {"melded": [130, 0], "in_hand": [135, 0]}, [-5, 0]),
        "red threes are 100 each": (TWO, threes(3, 1), [350, 150]),
        "all four red threes are 200 each": (TWO, threes(4, 0), [850, 50]),
        "all four without a meld cost 800": (TWO, threes(4, 0, melded=0), [-800, 0]),
        "four of six red threes are 100 each": (SIX, threes(4, 2), [450, 250] * 3),
        "five of six are 200 each": (SIX, threes(5, 1), [1050, 150] * 3),
        "six of six are 200 each": (PAIRS, threes(0, 0, 6), [50, 50, 1250] * 2),
        "going out is 100": (FOUR, OUT, [500, 0] * 2),
        "concealed is another 100": (FOUR, OUT | {"concealed": True}, [600, 0] * 2),
        "a partner may still hold cards": (FOUR, OUT | {"in_hand": [30, 0]}, [470, 0] * 2),
        "three play alone": (THREE, {"mixed": [0, 0, 1], "melded": [50, 0, 60], "went_out": 2}, [50, 0, 460]),
        "two may agree on one canasta": (TWO | {"canastas_to_go_out": 1}, OUT, [500, 0]),
        "a natural and a mixed make two": (TWO, OUT | {"natural": [1, 0]}, [1000, 0]),
        "cards counted by value": (TWO, {"melded": [{"50": 1, "20": 3, "10": 12, "5": 5}, 70]}, [255, 70]),
        "a value not counted is 0": (TWO, {"in_hand": [{"20": 2}, {}]}, [-40, 0]),
        "the smallest meld": (TWO, {"melded": [15, 0]}, [15, 0]),
        "eleven canastas": (TWO, {"natural": [6, 0], "mixed": [5, 0], "melded": [460, 0]}, [4960, 0]),
        "twelve mixed canastas": (TWO, {"mixed": [6, 6], "melded": [300, 300]}, [2100, 2100]),
        "eighteen in three packs": (SIX, {"mixed": [9, 9], "melded": [450, 450]}, [3150] * 6),
        "every card of two packs": (TWO, {"melded": [{"50": 4, "20": 16, "10": 48, "5": 36}, 0]}, [1180, 0]),
        "every card of three packs": (
            SIX,
            {"melded": [{"50": 6, "20": 24, "10": 72, "5": 54}, 0]},
            [1770, 0] * 3,
        ),
    },
)
def test_a_deal_scores(setup, deal, expected):
    assert scores(play("canasta", deal, **setup)) == expected


def test_the_steps_say_why_red_threes_count_against():
    assert "3 red threes × 100, subtracted because nothing was melded" in explanation(
        play("canasta", NO_MELD)
    )


@cases(
    ("setup", "sides", "target"),
    {
        "exactly 5000 ends it and 4995 does not": (FOUR, 2, 5000),
        "two play to 5000": (TWO, 2, 5000),
        "three play to 5000": (THREE, 3, 5000),
        "six play to 10000": (SIX, 2, 10000),
        "three pairs play to 7500": (PAIRS, 3, 7500),
        "the table's own target": (FOUR | {"target": 3000}, 2, 3000),
    },
)
def test_the_game_ends_on_the_target(setup, sides, target):
    def is_over(total):
        return play("canasta", ([0] * (sides - 1) + [total]) * (setup["players"] // sides), **setup).is_over

    assert [is_over(target - 5), is_over(target), is_over(target + 5)] == [False, True, True]


@cases(
    ("totals", "is_over", "expected"),
    {
        "partners are a side, not a tie": ([5100, 3200, 5100, 3200], True, [1, 2, 1, 2]),
        "level at the top plays on": ([5200, 5200, 5200, 5200], False, [1, 1, 1, 1]),
        "two of three level at the top play on": ([5000, 100, 5000], False, [1, 3, 1]),
        "level behind the winner is the end": ([5000, 5000, 5005], True, [2, 2, 1]),
        "broken off at 1200 to 900 is not finished": ([1200, 900], False, [1, 2]),
    },
)
def test_results(totals, is_over, expected):
    table = play("canasta", totals, players=len(totals))
    assert (table.is_over, places(table)) == (is_over, expected)


def test_the_highest_total_wins_whoever_went_out():
    table = play("canasta", [4600, 4900] * 2, OUT | {"melded": [120, 400]})
    assert (table.totals, table.is_over, places(table)) == ((5120, 5300) * 2, True, [2, 1, 2, 1])


def test_the_reports_game():
    assert play("canasta", *CANASTA_DEALS[:3]).totals == (3370, 3345) * 2
    table = play("canasta", *CANASTA_DEALS)
    assert (table.totals, table.is_over, places(table)) == ((5810, 3930) * 2, True, [1, 2, 1, 2])
    assert scores(table)[1] == -5
    assert not any(deal.warnings for deal in table.earlier)


@cases(
    ("setup", "deal", "cause"),
    {
        "an entry per seat": (FOUR, {"natural": [0, 0, 0, 0]}, "needs 2 entries, not 4"),
        "a negative count": (FOUR, {"mixed": [0, -1]}, "Mixed canastas: Ben & Dev: −1 is too low"),
        "a negative hand": (FOUR, {"in_hand": [-20, 0]}, "in hand: Ada & Cleo: −20 is too low"),
        "a negative number of cards": (TWO, {"melded": [{"10": -1}, 0]}, "−1 is too low"),
        "a card worth 15": (TWO, {"melded": [{"15": 1}, 0]}, '"15" is not one of "50", "20", "10", "5"'),
        "a seat for a side": (FOUR, OUT | {"went_out": 2}, "2 is not a side"),
        "five red threes": (FOUR, threes(3, 2), "5 red threes; there are 4"),
        "five red threes on one side": (
            FOUR,
            threes(5, 0),
            "Red threes: Ada & Cleo: 5 is too high; the most is 4",
        ),
        "seven red threes": (SIX, threes(4, 3), "7 red threes; there are 6"),
        "13 mixed": (FOUR, {"mixed": [7, 6], "melded": [350, 300]}, "13 mixed canastas; there are 12 wild"),
        "19 mixed": (SIX, {"mixed": [10, 9], "melded": [500, 450]}, "19 mixed canastas; there are 18 wild"),
        "twelve canastas": (
            TWO,
            {"natural": [6, 0], "mixed": [6, 0], "melded": [600, 0]},
            "Ada: that makes 12 canastas",
        ),
        "152 melded": (TWO, {"melded": [152, 0]}, "Ada: card points go in fives, so not 152"),
        "31 in hand": (TWO, {"in_hand": [0, 31]}, "Ben: card points go in fives, so not 31"),
        "more than two packs": (
            FOUR,
            {"melded": [600, 500], "in_hand": [5, 80]},
            "1185 card points; there are 1180",
        ),
        "more than three packs": (SIX, {"melded": [900, 875]}, "1775 card points; there are 1770"),
        "5 melded": (TWO, {"melded": [5, 0]}, "smallest meld is 15 points, not 5"),
        "10 melded": (TWO, {"melded": [0, {"10": 1}]}, "smallest meld is 15 points, not 10"),
        "too little for two naturals": (TWO, {"natural": [2, 0], "melded": [65, 0]}, "at least 70 points"),
        "too little for a mixed": (TWO, {"mixed": [0, 1], "melded": [0, 45]}, "at least 50 points"),
        "out without a canasta": (FOUR, OUT | {"went_out": 1}, "Ben & Dev cannot go out without a canasta"),
        "two need two canastas": (TWO, OUT, "without 2 canastas"),
        "six need two canastas": (SIX, OUT, "without 2 canastas"),
        "three pairs need two": (
            PAIRS,
            {"mixed": [1, 0, 0], "melded": [50, 0, 0], "went_out": 0},
            "without 2 canastas",
        ),
        "four who agreed on two": (FOUR | {"canastas_to_go_out": 2}, OUT, "without 2 canastas"),
        "out alone with cards": (TWO, EXAMPLE, "Ada went out, so has no cards left"),
        "concealed without going out": (FOUR, {"concealed": True}, "nobody went out"),
    },
)
def test_a_deal_is_refused(setup, deal, cause):
    assert cause in refusal("canasta", deal, **setup)


@pytest.mark.parametrize(
    ("players", "value", "exist"),
    [
        (4, 50, 4),
        (4, 20, 16),
        (4, 10, 48),
        (4, 5, 36),
        (6, 50, 6),
        (6, 20, 24),
        (6, 10, 72),
        (6, 5, 54),
    ],
)
def test_one_card_too_many_is_refused(players, value, exist):
    deal = {"melded": [{str(value): exist}, 0], "in_hand": [0, {str(value): 1}]}
    assert f"{exist + 1} cards worth {value}; there are {exist}" in refusal("canasta", deal, players=players)


def test_a_deal_after_the_end_is_refused():
    assert "ended with deal 5" in refusal("canasta", *CANASTA_DEALS, OUT)


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"players": 5}, "2, 3, 4 or 6 players, not 5"),
        ({"teams": 3}, "Three pairs need six players"),
        (SIX | {"teams": 6}, "6 is not one of 2, 3"),
        ({"target": 0}, "Game ends at: 0 is too low"),
        ({"canastas_to_go_out": 0}, "go out: 0 is too low"),
        ({"canastas_to_go_out": 3}, "go out: 3 is too high"),
    ],
)
def test_a_table_is_refused(setup, cause):
    assert cause in refusal("canasta", **setup)


@cases(
    ("total", "deal", "expected"),
    {
        "below the minimum": (
            1500,
            {"melded": [85, 0]},
            "Ada & Cleo melded 85, but the first meld had to be 90.",
        ),
        "on the minimum": (1500, {"melded": [90, 0]}, ""),
        "nothing melded": (1500, {}, ""),
        "no minimum below 0": (-5, {"melded": [15, 0]}, ""),
        "the total before the deal counts": (1495, {"melded": [50, 0]}, ""),
        "out in the open": (3000, OUT, "Ada & Cleo melded 100, but the first meld had to be 120."),
        "out concealed": (3000, OUT | {"concealed": True}, ""),
        "the other side out concealed": (
            0,
            OUT | {"concealed": True, "melded": [100, 45]},
            "Ben & Dev melded 45, but the first meld had to be 50.",
        ),
    },
)
def test_a_small_first_meld_gets_a_warning(total, deal, expected):
    assert warnings(play("canasta", [total, 0] * 2, deal)) == expected


@cases(
    ("row", "expected"),
    {
        "fives": ([95, -1200, 95, -1200], ""),
        "not in fives": ([403, 600, 403, 600], "Not a multiple of 5: 403."),
        "partners differ": ([100, 200, 150, 200], "Ada & Cleo are partners, but their scores differ."),
        "the third partner differs": (
            [5, 10, 5, 10, 5, 15],
            "Ben & Dev & Finn are partners, but their scores differ.",
        ),
        "a lone hand against a pair": ([900, 350, 350], ""),
    },
)
def test_plain_numbers_are_kept_and_reviewed(row, expected):
    table = play("canasta", row, players=len(row))
    assert (scores(table), warnings(table)) == (row, expected)


@pytest.mark.parametrize(
    ("setup", "totals", "minimums"),
    [
        (TWO, [-5, 0], ["any", "50"]),
        (TWO, [1495, 1500], ["50", "90"]),
        (FOUR, [2995, 3000] * 2, ["90", "120"]),
        (SIX, [7495, 7500] * 3, ["120", "150"]),
        (FOUR | {"target": 10000}, [7500, 0] * 2, ["120", "50"]),
        (PAIRS | {"target": 10000}, [7500, 0, 1500] * 2, ["120", "50", "90"]),
    ],
)
def test_the_sheet_shows_each_sides_first_meld(setup, totals, minimums):
    assert figures(play("canasta", totals, **setup))["First meld"] == minimums


def test_the_sheet_shows_the_distance_to_the_target():
    assert figures(play("canasta", EXAMPLE, NO_MELD))["To 5000"] == ["3620", "5450"]


def test_the_sheet_asks_for_another_deal_only_when_level_on_the_target():
    assert remarks(play("canasta", [5000] * 4)) == ["Level at the top: play another deal"]
    assert remarks(play("canasta", [4995] * 4)) == remarks(play("canasta", [5000, 0] * 2)) == []
