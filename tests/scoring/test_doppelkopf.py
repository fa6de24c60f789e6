from itertools import product

from scorekeeper.scoring import fold
from scorekeeper.scoring.games.doppelkopf.declaration import BANDS, PROMISES
from scorekeeper.scoring.kinds import Banded
from tests.scoring.inventors import random_deals
from tests.scoring.tables import cases, explanation, figures, play, refusal, remarks, scores, warnings


def deal(points=130, **facts):
    return {"re": [0, 1], "re_points": points} | facts


BOCK = deal(starts_bock=True)


@cases(
    "facts, value",
    {
        "121 wins": (deal(121), 1),
        "120 loses, against the elders": (deal(120), -2),
        "120 wins if only Kontra was called": (deal(120, kontra_call="kontra"), 3),
        "120 loses if both were called": (deal(120, re_call="re", kontra_call="kontra"), -6),
        "90 is not under 90": (deal(150), 1),
        "every point is not every trick": (deal(240), 4),
        "Schwarz": (deal(240, trickless="kontra"), 5),
        "Schwarz called and made": (deal(240, trickless="kontra", re_call="schwarz"), 11),
        "Schwarz called, and an empty trick lost": (deal(240, re_call="schwarz"), -8),
        "no 90 kept": (deal(151, re_call="no90", foxes=[1, 0], karlchen="kontra"), 5),
        "no 90 missed": (deal(150, re_call="no90"), -5),
        "120 against no 90": (deal(120, re_call="no90"), -6),
        "Re wins with 60 against no 60": (deal(60, kontra_call="no60"), 5),
        "both fail, so only levels count": (deal(130, re_call="no90", kontra_call="no90"), 1),
        "both fail, and extra points stay": (deal(120, re_call="no90", kontra_call="no90", foxes=[0, 1]), -1),
        "extra points outweigh the win": (deal(125, foxes=[0, 2], doppelkopfs=[0, 1]), -2),
    },
)
def test_the_value_of_a_deal(facts, value):
    assert scores(play("doppelkopf", facts)) == [value, value, -value, -value]


@cases(
    "facts, row",
    {
        "won": (deal(155, re=[2], re_call="re"), [-4, -4, 12, -4]),
        "lost, with no point for the elders": (deal(120, re=[2]), [1, 1, -3, 1]),
        "house-rule points count": (deal(re=[0], extras=[1, 0]), [6, -2, -2, -2]),
    },
)
def test_a_solo_counts_three_times(facts, row):
    assert scores(play("doppelkopf", facts)) == row


@cases("rule, value", {"add": ("add", 5), "double": ("double", 5), "double all": ("double_all", 6)})
def test_a_call_adds_or_doubles(rule, value):
    assert scores(play("doppelkopf", deal(155, re_call="re", foxes=[1, 0]), re_kontra=rule))[0] == value


def test_both_calls_double_unless_nobody_won():
    assert scores(play("doppelkopf", deal(re_call="re", kontra_call="kontra"), re_kontra="double"))[0] == 4
    assert (
        scores(play("doppelkopf", deal(re_call="no90", kontra_call="no90"), re_kontra="double_all"))[0] == 1
    )


def test_a_band_scores_like_every_count_in_it():
    assert sorted(points for band in BANDS for points in Banded.span(band)) == list(range(241))
    for band, re_call, kontra_call in product(BANDS, [None, *PROMISES], [None, "kontra", *PROMISES]):
        span, calls = Banded.span(band), {"re_call": re_call, "kontra_call": kontra_call}
        rows = [scores(play("doppelkopf", deal(points, **calls))) for points in (band, span[0], span[-1])]
        assert rows[0] == rows[1] == rows[2]


def test_the_working_names_every_point():
    assert explanation(play("doppelkopf", deal(120, re_call="no90", foxes=[1, 0]))).splitlines()[:3] == [
        "Re called No 90 and failed",
        "Kontra wins: game +1, against the elders +1, 120 against No 90 +1, Re called +2, "
        "No 90 called by Re +1 = 6",
        "Extra points for Re: 1 fox +1 = 1",
    ]


@cases(
    "rule, values",
    {"queue": ("queue", [1, 2, 2, 2, 2, 2, 2, 2, 2, 1]), "stack": ("stack", [1, 2, 4, 4, 4, 2, 1, 1, 1, 1])},
)
def test_bock_rounds_wait_or_overlap(rule, values):
    table = play("doppelkopf", BOCK, BOCK, *[deal()] * 8, bock=rule)
    assert [each.scores[0] for each in table.earlier] == values


def test_plain_numbers_use_up_a_bock_deal_undoubled():
    table = play("doppelkopf", BOCK, [1, 1, -1, -1], bock="queue")
    assert table.totals[0] == 2
    assert remarks(table) == ["Bock × 2, 3 deals left"]


def test_a_bock_round_is_suggested_after_120_each():
    assert "Bock round after 120 each" in explanation(play("doppelkopf", deal(120), bock="queue"))
    assert "Bock" not in explanation(play("doppelkopf", deal(120, starts_bock=False)))


def test_with_five_the_dealer_sits_out_and_may_deal_again_after_a_solo():
    table = play("doppelkopf", deal(re=[1]), players=5, solo_redeal=True)
    assert (scores(table), table.sitting_out) == ([0, 3, -1, -1, -1], (0,))
    assert play("doppelkopf", deal(re=[1]), players=5).sitting_out == (1,)
    assert "Ada sits this deal out" in refusal("doppelkopf", deal(), players=5)


def test_solos_are_counted_from_facts_and_from_numbers():
    table = play("doppelkopf", deal(re=[2]), [-6, 2, 2, 2], [0, 0, 0, 0], deal(), deals=4)
    assert figures(table) == {"Solos": ["1", "0", "1", "0"]}
    assert (table.is_over, fold.places(table)) == (True, [4, 2, 1, 3])


@cases(
    "facts, cause",
    {
        "three in Re": (deal(re=[0, 1, 2]), "two players, or one"),
        "nobody in Re": (deal(re=[]), "two players, or one"),
        "a seat twice": (deal(re=[1, 1]), "listed twice"),
        "239": (deal(239), "just 1 point"),
        "points without a trick": (deal(230, trickless="kontra"), "Kontra took no trick"),
        "Karlchen without a trick": (deal("211-240", trickless="kontra", karlchen="kontra"), "at least 2"),
        "three foxes": (deal(foxes=[2, 1]), "only 2 foxes"),
        "five Doppelkopfs": (deal(doppelkopfs=[3, 2]), "at most 4"),
        "a fox in a solo": (deal(re=[0], foxes=[1, 0]), "extra points"),
        "too few points": (deal(199, doppelkopfs=[0, 1], karlchen="kontra"), "Kontra needs at least 42"),
        "the other party's call": (deal(re_call="kontra"), "is not one of"),
        "Bock is off": (BOCK, "house rules"),
    },
)
def test_impossible_deals_are_refused(facts, cause):
    assert cause in refusal("doppelkopf", facts)


def test_plain_numbers_must_be_a_pair_or_a_solo():
    assert "adds up to 1" in warnings(play("doppelkopf", [3, 3, -3, -2]))
    assert "neither" in warnings(play("doppelkopf", [3, 1, -2, -2]))
    assert "Ada sits this deal out" in warnings(play("doppelkopf", [2, 2, -2, -2, 0], players=5))


def test_every_deal_adds_up_to_zero():
    for _before, _facts, table in random_deals("doppelkopf"):
        assert sum(scores(table)) == 0
