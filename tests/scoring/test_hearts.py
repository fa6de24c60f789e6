import pytest

from scorekeeper.scoring.fold import places
from tests.evening import HEARTS_DEALS
from tests.scoring.tables import cases, figures, marks, play, refusal, remarks, scores, warnings

JACK, ACE, RESET = {"jack_of_diamonds": True}, {"ace_of_hearts": True}, {"exact_target_reset": True}
SUBTRACT, CHOICE = {"moon": "subtract"}, {"moon": "choice"}


def took(*hearts, **facts):
    return {"hearts": list(hearts), **facts}


USUAL = took(4, 3, 5, 1, queen=1)
MOON = took(13, 0, 0, 0, queen=0)


@cases(
    ("rules", "deal", "expected"),
    {
        "a point a heart and 13 for the queen": ({}, USUAL, [4, 16, 5, 1]),
        "three players": ({}, took(6, 0, 7, queen=1), [6, 13, 7]),
        "six players": ({}, took(1, 2, 3, 4, 3, 0, queen=4), [1, 2, 3, 4, 16, 0]),
        "every heart without the queen is no moon": ({}, MOON | {"queen": 1}, [13, 13, 0, 0]),
        "the queen with twelve hearts is no moon": ({}, took(12, 1, 0, 0, queen=0), [25, 1, 0, 0]),
        "a moon gives the others 26": ({}, MOON, [0, 26, 26, 26]),
        "a moon at five": ({}, took(0, 0, 0, 0, 13, queen=4), [26, 26, 26, 26, 0]),
        "a subtracted moon": (SUBTRACT, MOON, [-26, 0, 0, 0]),
        "the shooter chooses to add": (CHOICE, MOON | {"moon": "add"}, [0, 26, 26, 26]),
        "the shooter chooses to subtract": (CHOICE, MOON | {"moon": "subtract"}, [-26, 0, 0, 0]),
        "no choice is needed without a moon": (CHOICE, MOON | {"queen": 2}, [13, 0, 13, 0]),
        "the fixed rule may be repeated": (SUBTRACT, MOON | {"moon": "subtract"}, [-26, 0, 0, 0]),
        "own moon points, added": ({"moon_points": 50}, MOON, [0, 50, 50, 50]),
        "own moon points, subtracted": (SUBTRACT | {"moon_points": 50}, MOON, [-50, 0, 0, 0]),
        "the ace is 4 more": (ACE, USUAL | {"ace": 3}, [4, 16, 5, 5]),
        "with the ace a moon is 30": (ACE, MOON | {"ace": 0}, [0, 30, 30, 30]),
        "with the ace a moon may stay 26": (ACE | {"moon_points": 26}, MOON | {"ace": 0}, [0, 26, 26, 26]),
        "the jack is minus 10": (JACK, USUAL | {"jack": 0}, [-6, 16, 5, 1]),
        "the shooter needs no jack": (JACK, took(0, 0, 13, 0, queen=2, jack=3), [26, 26, 0, 16]),
        "the shooter keeps the jack": (JACK, MOON | {"jack": 0}, [-10, 26, 26, 26]),
        "jack and ace on a subtracted moon": (
            JACK | ACE | SUBTRACT,
            MOON | {"jack": 0, "ace": 0},
            [-40, 0, 0, 0],
        ),
    },
)
def test_a_deal_scores(rules, deal, expected):
    assert scores(play("hearts", deal, players=len(expected), **rules)) == expected


@cases(
    ("rules", "row", "totals", "is_over"),
    {
        "99 plays on": ({}, [1, 2, 3, 99], (1, 2, 3, 99), False),
        "exactly 100 ends it": ({}, [1, 2, 3, 100], (1, 2, 3, 100), True),
        "a lower target": ({"target": 50}, [1, 2, 3, 50], (1, 2, 3, 50), True),
        "everyone on exactly 100 is reset": (RESET, [1, 100, 3, 100], (1, 0, 3, 0), False),
        "101 is not reset": (RESET, [1, 100, 3, 101], (1, 0, 3, 101), True),
        "the reset follows the target": (RESET | {"target": 50}, [1, 2, 3, 50], (1, 2, 3, 0), False),
    },
)
def test_the_end_of_the_game(rules, row, totals, is_over):
    table = play("hearts", row, **rules)
    assert (table.totals, table.is_over) == (totals, is_over)


def test_a_reset_drops_the_total_keeps_the_score_and_is_marked():
    table = play("hearts", [10, 84, 20, 30], USUAL, **RESET)
    assert (scores(table), table.totals) == ([4, 16, 5, 1], (14, 0, 25, 31))
    assert marks(table) == [((1,), "Reset")]


@cases(
    ("totals", "expected"),
    {
        "the lowest total wins": ([31, 52, 73, 104], [1, 2, 3, 4]),
        "both players on 40 win": ([40, 40, 76, 104], [1, 1, 3, 4]),
        "a shared second place": ([100, 78, 4, 78], [4, 2, 1, 2]),
    },
)
def test_places(totals, expected):
    assert places(play("hearts", totals)) == expected


def test_the_reports_game():
    before, after = play("hearts", *HEARTS_DEALS[:-1]), play("hearts", *HEARTS_DEALS)
    assert (before.totals, before.is_over) == ((49, 54, 69, 88), False)
    assert (after.totals, after.is_over, places(after)) == ((49, 80, 95, 114), True, [1, 2, 3, 4])


def test_correcting_a_deal_moves_the_totals_and_leaves_later_deals():
    first, *later = HEARTS_DEALS[:3]
    before = play("hearts", first, [4, 16, 5, 1], *later)
    after = play("hearts", first, [16, 4, 5, 1], *later)
    assert [new - old for new, old in zip(after.totals, before.totals, strict=True)] == [12, -12, 0, 0]
    assert [deal.scores for deal in after.earlier[2:]] == [(17, 2, 3, 4), (3, 3, 2, 18)]


@cases(
    ("rules", "deal", "cause"),
    {
        "twelve hearts": ({}, took(4, 3, 4, 1, queen=1), "12 hearts; there are 13"),
        "fourteen hearts": ({}, took(4, 3, 6, 1, queen=1), "14 hearts; there are 13"),
        "a negative count": ({}, took(-1, 8, 5, 1, queen=1), "Ada: −1 is too low"),
        "a short list": ({}, took(4, 4, 5, queen=1), "needs 4 entries, not 3"),
        "no hearts": ({}, {"queen": 1}, "Still to enter: ♥ Hearts taken"),
        "no queen": ({}, took(4, 3, 5, 1), "Still to enter: ♠ Queen"),
        "no jack": (JACK, USUAL, "Still to enter: ♦ Jack"),
        "no ace": (ACE, USUAL, "Still to enter: ♥ Ace"),
        "the queen beyond the table": ({}, USUAL | {"queen": 4}, "Queen of spades: 4 is not a seat"),
        "the jack at seat minus one": (JACK, USUAL | {"jack": -1}, "Jack of diamonds: -1 is not a seat"),
        "a jack without its option": ({}, USUAL | {"jack": 0}, "Jack of diamonds: It does not count"),
        "an ace without its option": ({}, USUAL | {"ace": 0}, "Ace of hearts: It does not count"),
        "the ace without hearts": (ACE, took(4, 4, 5, 0, queen=1, ace=3), "Dev took no hearts"),
        "a choice with the hearts shared": (
            CHOICE,
            USUAL | {"moon": "add"},
            "shooter's choice: It does not go with",
        ),
        "a choice without the queen": (CHOICE, MOON | {"queen": 1, "moon": "add"}, "Nobody shot the moon"),
        "a choice against the rule": (
            {},
            MOON | {"moon": "subtract"},
            "house rule is “Add to the others”",
        ),
        "no choice": (CHOICE, MOON, "Ada shot the moon. Add or subtract?"),
    },
)
def test_a_deal_is_refused(rules, deal, cause):
    assert cause in refusal("hearts", deal, **rules)


def test_a_deal_after_the_end_is_refused():
    assert "ended with deal 9" in refusal("hearts", *HEARTS_DEALS, USUAL)


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"players": 2}, "3 to 6 players, not 2"),
        ({"players": 7}, "3 to 6 players, not 7"),
        ({"target": 0}, "Game ends at: 0 is too low"),
        ({"moon_points": 0}, "Points for a moon: 0 is too low"),
        ({"moon": "double"}, '"double" is not one of "add", "subtract", "choice"'),
        ({"passing": []}, "at least one entry"),
        ({"passing": [1, -4]}, "4 players cannot pass 4 seats"),
    ],
)
def test_a_table_is_refused(setup, cause):
    assert cause in refusal("hearts", **setup)


@cases(
    ("rules", "row"),
    {
        "an ordinary deal": ({}, [6, 1, 5, 14]),
        "the bare queen": ({}, [13, 13, 0, 0]),
        "one short of a moon": ({}, [25, 1, 0, 0]),
        "a moon": ({}, [26, 0, 26, 26]),
        "a subtracted moon": (SUBTRACT, [0, -26, 0, 0]),
        "the queen hidden by the jack": (JACK, [4, 4, 4, 4]),
        "a moon with the jack": (JACK, [26, 26, 0, 16]),
        "30 with the ace": (ACE, [4, 16, 5, 5]),
    },
)
def test_possible_numbers_get_no_warning(rules, row):
    assert warnings(play("hearts", row, **rules)) == ""


@cases(
    ("rules", "row", "cause"),
    {
        "a point short": ({}, [6, 1, 5, 13], "adds up to 25, not 26"),
        "a negative score": ({}, [-1, 14, 13, 0], "score of −1"),
        "nobody on 13": ({}, [12, 12, 1, 1], "queen of spades"),
        "a moon written as taken": ({}, [26, 0, 0, 0], "That is a moon"),
        "a subtracted moon where moons add": ({}, [-26, 0, 0, 0], "adds up to −26"),
        "an added moon where moons subtract": (SUBTRACT, [0, 26, 26, 26], "adds up to 78"),
        "the jack forgotten": (JACK, [4, 16, 5, 1], "adds up to 26, not 16"),
        "the ace forgotten": (ACE, [4, 16, 5, 1], "adds up to 26, not 30"),
        "nobody can hold the ace": (ACE, [14, 4, 4, 4, 4], "No way of sharing out the cards"),
        "half points": ({}, [4.5, 15.5, 5, 1], "whole numbers"),
    },
)
def test_impossible_numbers_are_kept_with_a_warning(rules, row, cause):
    table = play("hearts", row, players=len(row), **rules)
    assert cause in warnings(table)
    assert scores(table) == row


@cases(
    ("deal", "expected"),
    {
        "from the cards": (MOON, [((0,), "Moon")]),
        "from plain numbers": ([26, 26, 0, 26], [((2,), "Moon")]),
        "not without the queen": (MOON | {"queen": 1}, []),
    },
)
def test_the_sheet_marks_a_moon(deal, expected):
    assert marks(play("hearts", deal)) == expected


def test_the_sheet_shows_the_distance_to_the_target():
    assert figures(play("hearts", USUAL)) == {"To 100": ["96", "84", "95", "99"]}
    assert figures(play("hearts", [-26, 0, 50, 60], target=50)) == {"To 50": ["76", "50", "0", "0"]}


LEFT, RIGHT, ACROSS = "Pass 3 cards to the left", "Pass 3 cards to the right", "Pass 3 cards across"
TWO_LEFT, TWO_RIGHT = "Pass 3 cards 2 seats to the left", "Pass 3 cards 2 seats to the right"
HOLD = "No passing"


@cases(
    ("players", "rules", "order"),
    {
        "three": (3, {}, [LEFT, RIGHT, HOLD]),
        "four": (4, {}, [LEFT, RIGHT, ACROSS, HOLD]),
        "five": (5, {}, [LEFT, RIGHT, TWO_LEFT, TWO_RIGHT, HOLD]),
        "six": (6, {}, [LEFT, RIGHT, TWO_LEFT, TWO_RIGHT, ACROSS, HOLD]),
        "the table's own order": (4, {"passing": [0, -1, -2]}, [HOLD, RIGHT, ACROSS]),
    },
)
def test_the_passing_order_repeats(players, rules, order):
    tables = [play("hearts", *[[0] * players] * n, players=players, **rules) for n in range(2 * len(order))]
    assert [remark for table in tables for remark in remarks(table)] == order * 2
