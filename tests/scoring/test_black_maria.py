from scorekeeper.scoring import fold
from tests.scoring.inventors import random_deals
from tests.scoring.tables import cases, figures, play, refusal, scores, warnings

MARIA = "black-maria"
SPREAD = {"hearts": [5, 8, 0], "queen": 2, "king": 0, "ace": 0}
ALL = {"hearts": [0, 13, 0], "queen": 1, "king": 1, "ace": 1}


@cases(
    ("facts", "moon", "expected"),
    {
        "each card's value": (SPREAD, "none", [22, 8, 13]),
        "no moon": (ALL, "none", [0, 43, 0]),
        "a moon added": (ALL, "add", [43, 0, 43]),
        "a moon subtracted": (ALL, "subtract", [0, -43, 0]),
        "one card short of a moon": (ALL | {"ace": 2}, "add", [0, 36, 7]),
        "a moon of twelve hearts": (ALL | {"hearts": [0, 12, 0, 0, 0, 0]}, "subtract", [0, -42, 0, 0, 0, 0]),
        "twelve of thirteen hearts": (ALL | {"hearts": [1, 12, 0, 0, 0, 0]}, "add", [1, 42, 0, 0, 0, 0]),
    },
)
def test_scores(facts, moon, expected):
    assert scores(play(MARIA, facts, players=len(expected), moon=moon)) == expected


def test_refusals():
    assert "12, not 13" in refusal(MARIA, SPREAD | {"hearts": [4, 8, 0]})
    assert "11; six players have 12 or 13" in refusal(
        MARIA, SPREAD | {"hearts": [3, 8, 0, 0, 0, 0]}, players=6
    )
    assert "King of spades" in refusal(MARIA, SPREAD | {"king": None})


def test_the_lowest_wins_once_someone_reaches_the_target():
    assert figures(play(MARIA, SPREAD, target=23)) == {"To 23": [*map(str, (1, 15, 10))]}
    assert not play(MARIA, SPREAD, target=23).is_over
    table = play(MARIA, SPREAD, target=22)
    assert (table.is_over, fold.places(table)) == (True, [3, 1, 2])


@cases(
    ("row", "moon", "cause"),
    {
        "a wrong sum": ([22, 8, 12], "none", "42, not 43"),
        "no room for the queen": ([11, 11, 11, 10], "none", "No way of sharing"),
        "a moon not played": ([43, 0, 43], "none", "86, not 43"),
        "a moon overlooked": ([0, 43, 0], "add", "That is a moon"),
    },
)
def test_doubtful_numbers(row, moon, cause):
    assert cause in warnings(play(MARIA, row, players=len(row), moon=moon))


def test_every_penalty_card_is_scored_once():
    for before, facts, after in random_deals(MARIA):
        points = sum(facts["hearts"]) + 30
        moon = {"none": points, "add": points * (before.players - 1), "subtract": -points}[before.rules.moon]
        assert sum(scores(after)) == (moon if after.earlier[-1].facts.one_took_all else points)
        assert not warnings(fold.play(before, {"scores": scores(after)}))
