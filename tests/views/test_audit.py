"""Auditing a paper sheet, and "what if"."""

import re

import pytest

from scorekeeper.presenters.presets import alternatives
from scorekeeper.presenters.what_if import compare
from tests.club import FOUR, HEARTS_DEAL, Page, fresh, scores, sheet, start, visit
from tests.evening import HEARTS_DEALS, SKAT_DEALS
from tests.scoring.inventors import SWEPT, random_deals

pytestmark = pytest.mark.django_db
THREE = FOUR[:3]
RUNNING = "Alder,Caspian,Dunya,Briony\n14,7,3,2\n34,8,8,2\n60,34,34,2\n78,37,35,7\n100,37,38,8"


def audited(client, game, rows, **typed):
    return visit(client, f"/audit/{game}/").send("audit", {"rows": rows, **typed})


def totals_under(session, **rules):
    return [outcome.total.now for outcome in compare(sheet(session), rules).outcomes]


def test_anyone_can_audit_a_sheet(client):
    text = audited(client, "hearts", RUNNING, running="true").text
    assert "1 of 5 deals is impossible" in text
    assert "The row adds up to 27, not 26" in text


def test_totals_taken_for_scores_get_a_hint(client):
    assert "make more sense as running totals" in audited(client, "hearts", RUNNING).text


def test_an_audit_follows_the_house_rules(client):
    assert "is impossible" in audited(client, "hearts", "-6 16 5 1").text
    assert "No fault" in audited(client, "hearts", "-6 16 5 1", **{"rules-jack_of_diamonds": "true"}).text


def test_a_side_keeps_the_name_it_has_on_the_paper(client):
    text = audited(client, "canasta", "<We> They\n500 300\nTotal 600 300").text
    assert "<We> has a total of 600, but the deals add up to 500." in text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"rows": "13 13"}, "Hearts needs: 3, 4, 5, 6"),
        ({"players": "5"}, "Hearts needs: 5"),
        ({"first_dealer": "5"}, "one of the 4 players"),
        ({"rules-target": "x"}, "“x” is not a number"),
    ],
)
def test_a_refused_sheet_stays_in_the_form(client, typed, cause):
    typed = {"rows": "4 16 5 1"} | typed
    text = audited(client, "hearts", **typed).text
    assert cause in text
    assert typed["rows"] in text


@pytest.mark.parametrize(("base", "total"), [(20, 193), (16, 161)])
def test_another_grand_is_two_taps_from_the_sheet(client, base, total):
    session = start("skat", THREE, *SKAT_DEALS)
    before = scores(session), session.version
    [address] = re.findall('href="([^"]*what-if/)"', client.get(session.get_absolute_url()).text)
    [query] = re.findall(f'href="([^"#]*)#findings">Base value of Grand: {base}<', client.get(address).text)
    text = Page(client, client.get(address + query)).text
    assert f"Alder 225 place 1 {total} place 1" in text
    assert f"{base * 6} was 144" in text
    assert (scores(session), fresh(session).version) == before


@pytest.mark.parametrize(
    ("played", "deal", "other", "score"),
    [
        (24, {"contract": "grand", "bid": 48}, 20, 40),
        (16, {"contract": "grand", "bid": 36}, 24, -144),
        (24, {"contract": "hearts", "bid": 24}, 20, -60),
    ],
)
def test_bids_are_not_tested_again(played, deal, other, score):
    session = start(
        "skat", THREE, {"declarer": 0, "matadors": 1, "card_points": 70} | deal, rules={"grand": played}
    )
    assert totals_under(session, grand=other) == [score, 0, 0]


@pytest.mark.parametrize(
    ("contract", "bid", "words"),
    [
        ("hearts", 24, "below the bid of 24, so the game is lost at 10 × 3 = 30"),
        ("diamonds", 264, "below the bid of 264, so the game is lost at 9 × 30 = 270"),
        ("grand", 50, "as it was played, with a bid of 50, so the game is lost at 20 × 3 = 60"),
    ],
)
def test_only_the_bid_that_was_made_is_shown(contract, bid, words):
    deal = {"contract": contract, "declarer": 0, "matadors": 1, "card_points": 70, "bid": bid}
    session = start("skat", THREE, deal)
    assert words in str(compare(sheet(session), {"grand": 20}).deals[0].explanation)


def test_open_bids_stand_under_a_hook_that_the_table_did_not_play():
    rules = {"hands": [2, 1], "hook": False}
    session = start("oh-hell", THREE, {"bids": [1, 1, 0], "tricks": [1, 0, 1]}, rules=rules)
    assert totals_under(session, hands=[2, 1], hook=True, scoring="exact") == [11, 0, 0]


def test_one_tap_changes_the_scoring_and_never_what_was_dealt():
    table = sheet(start("oh-hell", THREE, rules={"hands": [2, 1]})).table
    assert {preset.key.partition("-")[0] for preset in alternatives(table)} == {"scoring"}


def test_deals_that_cannot_be_scored_again_keep_their_scores_and_are_marked(client):
    session = start("hearts", FOUR, [0, 26, 26, 26], HEARTS_DEAL)
    text = visit(
        client, f"/sessions/{session.pk}/what-if/?rules-jack_of_diamonds=true&rules-moon=subtract"
    ).text
    assert "Kept as plain numbers" in text
    assert "It does not fit these rules, so its scores stay as they are. Still to enter: ♦ Jack" in text
    assert totals_under(session, jack_of_diamonds=True, moon="subtract") == [4, 42, 31, 27]


def test_a_card_that_no_longer_counts_is_left_out():
    session = start("hearts", FOUR, HEARTS_DEAL | {"jack": 0}, rules={"jack_of_diamonds": True})
    assert totals_under(session) == [4, 16, 5, 1]


def test_it_says_when_the_game_would_have_ended():
    session = start("hearts", FOUR, *HEARTS_DEALS)
    assert "would have ended with deal 4" in compare(sheet(session), {"target": 50}).ending
    assert "not be over yet" in compare(sheet(session), {"target": 150}).ending


def test_it_names_whoever_played():
    session = start("hearts", FOUR, HEARTS_DEAL, HEARTS_DEAL)
    session.handovers.create(seat=1, after=session.deals.first(), guest="Zora")
    comparison = compare(sheet(session), {})
    assert comparison.outcomes[1].name == "Zora"
    assert ["Zora" in str(deal.explanation) for deal in comparison.deals] == [False, True]


def test_other_partnerships_are_refused(client):
    session = start("canasta", [*FOUR, "Emeka", "Fenna"], [5] * 6)
    assert "other partnerships" in visit(client, f"/sessions/{session.pk}/what-if/?rules-teams=3").text


@pytest.mark.parametrize("slug", SWEPT)
def test_every_game_can_be_scored_again(slug):
    deals = random_deals(slug, games=1, longest=2)
    table, facts, after = next(deals)
    session = start(slug, [f"Player {seat}" for seat in table.seats], facts)
    assert totals_under(session) == after.side_totals
    for preset in alternatives(table):
        assert compare(sheet(session), preset.rules).changed_rules
