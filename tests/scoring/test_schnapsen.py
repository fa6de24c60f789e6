from tests.scoring.inventors import random_deals
from tests.scoring.tables import cases, figures, marks, play, refusal, scores, warnings


@cases(
    "facts, rules, points",
    {
        "the loser has 33": ({"loser_had": "33_or_more"}, {}, 1),
        "under 33": ({"loser_had": "under_33"}, {}, 2),
        "closed before a trick": ({"ending": "closed", "loser_had": "no_trick"}, {}, 3),
        "a failed close": ({"ending": "failed_close", "loser_had": "33_or_more"}, {}, 2),
        "a false claim before a trick": ({"ending": "false_claim", "winner_trickless": True}, {}, 3),
        "the last trick": ({"ending": "last_trick", "loser_had": "under_33"}, {}, 1),
        "by points": ({"ending": "last_trick", "loser_had": "under_33"}, {"last_trick": "by_points"}, 2),
    },
)
def test_only_the_winner_scores(facts, rules, points):
    assert scores(play("schnapsen", {"winner": 1} | facts, **rules)) == [0, points]


def test_what_the_score_depends_on_is_needed():
    assert "The loser had" in refusal("schnapsen", {"winner": 0})
    assert "The loser had" in refusal(
        "schnapsen", {"winner": 0, "ending": "last_trick"}, last_trick="by_points"
    )


def test_nobody_goes_out_without_a_trick():
    facts = {"winner": 0, "loser_had": "under_33", "winner_trickless": True}
    assert "without a trick" in refusal("schnapsen", facts)


def test_the_count_runs_down_to_a_bummerl():
    table = play("schnapsen", [3, 0], [0, 2], [3, 0])
    assert (figures(table), marks(table), table.is_over) == ({"To 7": ["1", "5"]}, [], False)
    table = play("schnapsen", [3, 0], [0, 2], [3, 0], [2, 0])
    assert (figures(table), marks(table), table.is_over) == ({"To 7": ["0", "5"]}, [((1,), "Bummerl")], True)
    assert marks(play("schnapsen", [0, 3], target=3)) == [((0,), "Schneider Bummerl")]


@cases("row", {"both": [1, 1], "neither": [0, 0], "too many": [4, 0], "negative": [-1, 0]})
def test_odd_plain_numbers_are_doubted(row):
    assert "1, 2 or 3" in warnings(play("schnapsen", row))


def test_every_deal_gives_one_player_up_to_three():
    for _before, _facts, table in random_deals("schnapsen"):
        assert sorted(scores(table)) in ([0, 1], [0, 2], [0, 3])
