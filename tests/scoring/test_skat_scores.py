import pytest

from scorekeeper.scoring import fold
from scorekeeper.scoring.catalogue import built_in
from tests.evening import SKAT_DEALS
from tests.scoring.skat_deals import (
    BIERLACHS,
    FOUR,
    LOST_24,
    OUVERT,
    PASSED,
    SCHNEIDER,
    SCHWARZ,
    SEEGER,
    WON_24,
    game,
    null,
    ramsch,
)
from tests.scoring.tables import cases, explanation, figures, play, remarks, scores


@cases(
    ("deal", "expected"),
    {
        "diamonds are 9": (game("diamonds", 1, 61), 18),
        "hearts are 10": (game("hearts", 2, 61), 30),
        "spades are 11": (game("spades", 3, 61), 44),
        "clubs are 12": (game("clubs", 11, 61), 144),
        "Grand is 24": (game("grand", 1, 61), 48),
        "without counts like with": (game("grand", -4, 61), 120),
        "60 loses, and a loss counts twice": (game("clubs", 1, 60), -48),
        "89 is not Schneider": (game("clubs", 1, 89), 24),
        "90 is Schneider": (game("clubs", 1, 90), 36),
        "31 is out of Schneider": (game("clubs", 1, 31), -48),
        "30 is Schneider": (game("clubs", 1, 30), -72),
        "120 with an empty trick lost is not Schwarz": (game("clubs", 1, 120), 36),
        "all ten tricks are Schwarz": (game("clubs", 1, 120, trickless="defenders"), 48),
        "0 with a trick is not Schwarz": (game("clubs", 1, 0), -72),
        "a declarer with only the skat is Schwarz": (game("clubs", 1, 22, trickless="declarer"), -96),
        "without 1 can be Schwarz": (game("clubs", -1, 120, trickless="defenders"), 48),
        "the bottom band": (game("clubs", 1, "0-30"), -72),
        "the lost band": (game("clubs", 1, "31-60"), -48),
        "the won band": (game("clubs", 1, "61-89"), 24),
        "the top band": (game("clubs", 1, "90-120"), 36),
        "Schwarz in the top band": (game("clubs", 1, "90-120", trickless="defenders"), 48),
        "Schwarz in the bottom band": (game("clubs", 1, "0-30", trickless="declarer"), -96),
        "Hand": (game("hearts", 1, 61, hand=True), 30),
        "a lost Hand game counts twice too": (game("hearts", 1, 60, hand=True), -60),
        "Schneider announced and made": (game("hearts", 1, 90, **SCHNEIDER), 50),
        "Schneider announced needs 90": (game("hearts", 1, 89, **SCHNEIDER), -100),
        "Schneider announced, Schwarz made": (game("hearts", 1, 120, trickless="defenders", **SCHNEIDER), 60),
        "Schneider counts once when it backfires": (
            game("hearts", 1, 2, trickless="declarer", **SCHNEIDER),
            -120,
        ),
        "Schwarz announced and made": (game("hearts", 1, 120, trickless="defenders", **SCHWARZ), 70),
        "Schwarz announced needs every trick": (game("hearts", 1, 120, **SCHWARZ), -140),
        "Grand ouvert with 4": (game("grand", 4, 120, trickless="defenders", **OUVERT), 264),
        "Grand ouvert with 4 and 106 points is lost": (game("grand", 4, 106, **OUVERT), -528),
        "Null": (null(won=True), 23),
        "Null Hand": (null(won=True, hand=True), 35),
        "Null ouvert": (null(won=True, ouvert=True), 46),
        "Null ouvert Hand": (null(won=True, ouvert=True, hand=True, bid=59), 59),
        "Null is lost unless won": (null(), -46),
        "a value equal to the bid": (game("hearts", 1, 70, bid=20), 20),
        "overbid at 24, hearts with 1 rises to 30": (game("hearts", 1, 70, bid=24), -60),
        "overbid to an exact multiple": (game("hearts", 1, 70, bid=40), -80),
        "overbid and short of points is lost once": (game("hearts", 1, 50, bid=24), -60),
        "Schneider saves an overbid game": (game("hearts", 1, 90, bid=24), 30),
        "the highest bid": (game("grand", 1, 70, bid=264), -528),
        "the highest suit bid": (game("clubs", 1, 70, bid=216), -432),
        "Kontra doubles": (WON_24 | {"kontra": "kontra"}, 48),
        "Re quadruples": (LOST_24 | {"kontra": "re"}, -192),
        "Bock doubles": (WON_24 | {"bock": True}, 48),
        "Re and Bock on a Null": (null(won=True, kontra="re", bock=True), 184),
        "Kontra does not save an overbid game": (game("hearts", 1, 70, bid=24, kontra="kontra"), -120),
        "Bock does not either": (game("hearts", 1, 70, bid=24, bock=True), -120),
        "a passed deal": (PASSED, 0),
    },
)
def test_the_declarer_scores(deal, expected):
    assert scores(play("skat", deal)) == [0, expected, 0]


@pytest.mark.parametrize(
    ("base", "deal", "expected"),
    [
        (24, game("grand", 4, 95), 144),
        (20, game("grand", 4, 95), 120),
        (16, game("grand", 4, 95), 96),
        (13, game("grand", 1, 70, bid=26), 26),
        (20, game("grand", 1, 70, bid=48), -120),
        (16, WON_24, 24),
    ],
)
def test_the_base_value_of_grand(base, deal, expected):
    assert scores(play("skat", deal, grand=base)) == [0, expected, 0]


DEALER_PAYS = BIERLACHS | FOUR | {"dealer_pays": True}


@cases(
    ("setup", "deal", "expected"),
    {
        "plain at four": (FOUR, LOST_24, [0, -48, 0, 0]),
        "Seeger-Fabian adds 50 to a win": (SEEGER, WON_24, [0, 74, 0]),
        "Seeger-Fabian gives the others 40": (SEEGER, null(), [40, -96, 40]),
        "at four it gives 30, the dealer too": (SEEGER | FOUR, LOST_24, [30, -98, 30, 30]),
        "Kontra leaves the 50 alone": (SEEGER, WON_24 | {"kontra": "kontra"}, [0, 98, 0]),
        "Seeger-Fabian adds nothing to a pass": (SEEGER, PASSED, [0, 0, 0]),
        "Bierlachs charges a win to the defenders": (BIERLACHS, WON_24, [-24, 0, -24]),
        "Bierlachs doubles a loss": (BIERLACHS, LOST_24, [0, -48, 0]),
        "or counts it once": (BIERLACHS | {"bierlachs_double": False}, LOST_24, [0, -24, 0]),
        "Bierlachs spares the dealer": (BIERLACHS | FOUR, WON_24, [0, 0, -24, -24]),
        "unless the dealer pays": (DEALER_PAYS, WON_24, [-24, 0, -24, -24]),
        "the dealer pays nothing for a loss": (DEALER_PAYS, LOST_24, [0, -48, 0, 0]),
        "Bierlachs options leave other lists alone": ({"bierlachs_double": False}, LOST_24, [0, -48, 0]),
    },
)
def test_each_list_writes_a_game_its_own_way(setup, deal, expected):
    assert scores(play("skat", deal, **setup)) == expected


@cases(
    ("setup", "deal", "expected"),
    {
        "most points lose, with the skat": ({}, ramsch(54, 30, 25), [-65, 0, 0]),
        "the fullest skat": ({}, ramsch(30, 38, 30), [0, -60, 0]),
        "a Jungfrau doubles": ({}, ramsch(0, 80, 40, jungfrau=[0]), [0, -160, 0]),
        "no points is not yet a Jungfrau": ({}, ramsch(0, 0, 120), [0, 0, -120]),
        "each push doubles": ({}, ramsch(50, 40, 30, pushes=3), [-400, 0, 0]),
        "a Jungfrau and a push": ({}, ramsch(0, 80, 40, jungfrau=[0], pushes=1), [0, -320, 0]),
        "tied seats each take the skat": ({}, ramsch(45, 45, 20), [-55, -55, 0]),
        "all three tied": ({}, ramsch(40, 40, 40), [-40, -40, -40]),
        "the table breaks a tie": ({}, ramsch(45, 45, 20, loser=1), [0, -55, 0]),
        "at four": (FOUR, ramsch(0, 30, 30, 60), [0, 0, 0, -60]),
        "a Durchmarsch is 120": ({}, ramsch(0, 0, 113, jungfrau=[0, 1]), [0, 0, 120]),
        "a Durchmarsch pushed twice": ({}, ramsch(120, 0, 0, jungfrau=[1, 2], pushes=2), [480, 0, 0]),
        "Seeger-Fabian adds nothing": (SEEGER, ramsch(54, 30, 25), [-65, 0, 0]),
        "nor to a Durchmarsch": (SEEGER, ramsch(0, 0, 113, jungfrau=[0, 1]), [0, 0, 120]),
        "Bierlachs does not double it": (BIERLACHS, ramsch(54, 30, 25), [-65, 0, 0]),
        "Bierlachs charges a Durchmarsch": (
            BIERLACHS | FOUR,
            ramsch(0, 0, 0, 120, jungfrau=[1, 2]),
            [0, -120, -120, 0],
        ),
        "to a paying dealer too": (DEALER_PAYS, ramsch(0, 0, 0, 120, jungfrau=[1, 2]), [-120, -120, -120, 0]),
    },
)
def test_ramsch(setup, deal, expected):
    assert scores(play("skat", deal, **setup)) == expected


@cases(
    ("deal", "expected"),
    {
        "too many points leave an empty skat, not a negative one": (ramsch(90, 80, 70), [-90, 0, 0]),
        "a Durchmarsch never goes to a Jungfrau": (ramsch(60, 0, 50, jungfrau=[0, 1]), [0, 0, 120]),
    },
)
def test_the_estimate_for_an_impossible_ramsch(deal, expected):
    assert fold.estimate(play("skat"), deal) == expected


@pytest.mark.parametrize(
    ("deal", "words"),
    [
        (game("grand", 4, 95), "with 4, game 5, Schneider 6"),
        (game("spades", -2, 70, hand=True), "without 2, game 3, Hand 4"),
        (game("hearts", 1, 70, bid=24), "Overbid: that is below the bid of 24"),
        (game("grand", 4, 106, **OUVERT), "Ouvert needs every trick"),
        (game("grand", 4, 106, **SCHWARZ), "Schwarz announced needs every trick"),
        (game("grand", 4, 89, **SCHNEIDER), "needs 90 card points"),
        (LOST_24, "needs 61 card points"),
        (ramsch(54, 30, 25), "54 card points + 11 in the skat = 65"),
    ],
)
def test_the_steps_explain(deal, words):
    assert words in explanation(play("skat", deal))


@cases(
    ("rules", "deals", "is_over"),
    {
        "a plain list has no end": ({}, [[-600, 0, 0]] * 40, False),
        "one deal to go": ({"deals": 3}, [WON_24] * 2, False),
        "a passed deal counts": ({"deals": 3}, [WON_24, WON_24, PASSED], True),
        "Bierlachs at minus 500": (BIERLACHS, [[0, -500, 0]], False),
        "Bierlachs at minus 501": (BIERLACHS, [[0, -501, 0]], True),
        "Bierlachs past its own limit": (BIERLACHS | {"limit": 301}, [[0, -312, 0]], True),
        "Bierlachs after its deals": (BIERLACHS | {"deals": 1}, [WON_24], True),
    },
)
def test_the_end_of_the_game(rules, deals, is_over):
    assert play("skat", *deals, **rules).is_over is is_over


@pytest.mark.parametrize("rules", [{}, SEEGER, BIERLACHS])
def test_the_highest_total_wins_in_every_list_and_equals_share(rules):
    assert fold.places(play("skat", WON_24, **rules)) == [2, 1, 2]


def test_the_reports_game():
    table = play("skat", *SKAT_DEALS, deals=9)
    assert (table.totals, table.is_over, fold.places(table)) == ((225, 23, -79), True, [1, 2, 3])
    assert table.earlier[3].scores == (144, 0, 0)
    assert figures(table) == {"Won : lost": ["3 : 0", "2 : 1", "1 : 2"]}


@pytest.mark.parametrize(
    ("players", "deals", "dealer", "sitting_out", "forehand"),
    [
        (3, 0, 0, (), "Ben"),
        (3, 2, 2, (), "Ada"),
        (3, 3, 0, (), "Ben"),
        (4, 0, 0, (0,), "Ben"),
        (4, 3, 3, (3,), "Ada"),
        (4, 5, 1, (1,), "Cleo"),
    ],
)
def test_the_sheet_shows_dealer_and_forehand(players, deals, dealer, sitting_out, forehand):
    table = play("skat", *[PASSED] * deals, players=players)
    assert (table.dealer, table.sitting_out) == (dealer, sitting_out)
    assert remarks(table) == [f"{forehand} is forehand"]


@cases(
    ("setup", "deal", "record"),
    {
        "an overbid game is lost": ({}, game("hearts", 1, 70, bid=24), "0 : 1"),
        "a Bierlachs win": (BIERLACHS, WON_24, "1 : 0"),
        "a pass is no game": ({}, PASSED, "0 : 0"),
        "a Ramsch is no game": ({}, ramsch(20, 70, 30), "0 : 0"),
        "a win in numbers": ({}, [0, 24, 0], "1 : 0"),
        "a Seeger-Fabian loss in numbers": (SEEGER, [40, -96, 40], "0 : 1"),
        "a Bierlachs win in numbers": (BIERLACHS | FOUR, [0, 0, -24, -24], "1 : 0"),
        "a tied Ramsch in numbers": ({}, [-45, -45, 0], "0 : 0"),
    },
)
def test_the_sheet_counts_games_won_and_lost(setup, deal, record):
    records = figures(play("skat", deal, **setup))["Won : lost"]
    assert records.pop(1) == record
    assert set(records) == {"0 : 0"}


def test_the_sheet_shows_the_distance_to_the_bierlachs_limit():
    assert figures(play("skat", WON_24, **BIERLACHS))["To −501"] == ["477", "501", "477"]


def test_the_sheet_counts_the_deals_until_the_last():
    assert "Deal 2 of 2" in remarks(play("skat", PASSED, deals=2))
    assert not any("Deal" in remark for remark in remarks(play("skat", PASSED, PASSED, deals=2)))


def test_what_the_form_ticks_makes_an_ouvert_game_valid():
    fields = built_in("skat").fact_fields
    deal = game("grand", 4, 106, ouvert=True) | fields["ouvert"].implies | fields["announced"].implies
    assert scores(play("skat", deal)) == [0, -528, 0]
