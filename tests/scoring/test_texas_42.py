from scorekeeper.scoring import fold
from tests.scoring.inventors import random_deals
from tests.scoring.tables import cases, figures, play, refusal, remarks, scores, warnings


def hand(bid, **facts):
    return {"declarer": 0, "bid": bid} | facts


@cases(
    "facts, marks, points",
    {
        "made": (hand(31, points=35), [1, 0], [35, 7]),
        "just made": (hand(30, points=30, won=True), [1, 0], [30, 12]),
        "set": (hand(31, points=28), [0, 1], [0, 45]),
        "nothing taken": (hand(30, points=0), [0, 1], [0, 72]),
        "two marks made": (hand(84, points=42), [2, 0], [84, 0]),
        "two marks need all 42": (hand(84, points=41), [0, 2], [0, 85]),
        "nello by the other side": (hand(42, declarer=3, contract="nello", won=True), [0, 1], [0, 42]),
        "a plunge set": (hand(168, contract="plunge", won=False), [0, 4], [0, 168]),
    },
)
def test_a_hand_by_marks_and_by_points(facts, marks, points):
    assert scores(play("texas-42", facts)) == marks * 2
    assert scores(play("texas-42", facts, scoring="points")) == points * 2


@cases("rule, places", {"bidders": ("bidders", [2, 1, 2, 1]), "higher": ("higher", [1, 2, 1, 2])})
def test_when_both_sides_go_out(rule, places):
    last = hand(30, declarer=1, points=30)
    table = play("texas-42", [245, 220] * 2, last, scoring="points", both_out=rule)
    assert (table.side_totals, table.is_over, fold.places(table)) == ([257, 250], True, places)


def test_bidders_who_fall_short_of_the_target_lose():
    table = play("texas-42", [245, 0] * 2, hand(30, declarer=1, points=30), scoring="points")
    assert fold.places(table) == [1, 2, 1, 2]


def test_marks_spell_all():
    table = play("texas-42", hand(210, won=True), hand(126, won=False))
    assert figures(table) == {"Marks": ["AL", "A"], "To 7": ["2", "4"]}
    assert remarks(table) == ["Cleo shakes"]


@cases(
    "facts, rules, cause",
    {
        "29": (hand(29, won=True), {}, "29 is not one of"),
        "43": (hand(43, won=True), {}, "43 is not one of"),
        "no result": (hand(30), {}, "made or set"),
        "no result for nello": (hand(42, contract="nello"), {"scoring": "points"}, "made or set"),
        "won though short": (hand(35, points=31, won=True), {}, "needs 35 and took 31"),
        "lost though made": (hand(30, points=31, won=False), {}, "needs 30 and took 31"),
        "no points": (hand(30, won=True), {"scoring": "points"}, "Points taken"),
        "a cheap splash": (hand(42, contract="splash", won=True), {}, "at least 84"),
        "nello with points": (hand(42, contract="nello", points=0), {}, "just made or set"),
        "in a tournament": (
            hand(42, contract="sevens", won=True),
            {"special_contracts": False},
            "no special",
        ),
    },
)
def test_impossible_hands_are_refused(facts, rules, cause):
    assert cause in refusal("texas-42", facts, **rules)


def test_plain_numbers_are_reviewed():
    assert "7 marks" in warnings(play("texas-42", [1, 1] * 2))
    for row in ([29, 13], [0, 41], [45, 1], [0, 337]):
        assert "No bid gives" in warnings(play("texas-42", row * 2, scoring="points"))


def test_one_side_gets_the_marks_and_a_made_bid_shares_42():
    for _before, _facts, table in random_deals("texas-42"):
        low, high = sorted(scores(table)[:2])
        assert low == 0 < high or (table.rules.scoring, low + high) == ("points", 42)
