from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scorekeeper.models import GameSession, Player
from scorekeeper.services.amendments import Submission
from scorekeeper.services.endings import record_result
from tests.club import FOUR, HEARTS_DEAL, add, played, start, visit

pytestmark = pytest.mark.django_db
PAGES = ["/", "/meetups/", "/sessions/", "/players/", "/leaderboard/", "/leaderboard/?game=hearts"]


@pytest.fixture
def three_games():
    played("hearts", FOUR, [31, 52, 73, 104], day=date(2025, 3, 1))
    played("skat", FOUR[:3], [225, 23, -79], day=date(2025, 4, 1))
    played("skat", FOUR[1:], [100, 0, -36], day=date(2026, 1, 1))


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("", 3),
        ("game=skat", 2),
        ("player={alder}", 2),
        ("since=2025-04-01", 2),
        ("game=skat&until=2025-04-01", 1),
    ],
)
def test_history_is_filtered(client, three_games, query, count):
    address = "/sessions/?" + query.format(alder=Player.objects.get(name="Alder").pk)
    assert client.get(address).text.count("data-session=") == count


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("/sessions/?game=bridge", "no game called “bridge”"),
        ("/sessions/?player=" + "9" * 30, "no such player"),
        ("/sessions/?since=soon&page=x", "Enter a valid date"),
        ("/leaderboard/?game=bridge", "no game called “bridge”"),
        ("/leaderboard/?year=99999", "Year:"),
    ],
)
def test_a_bad_filter_names_its_cause(client, address, cause):
    assert cause in visit(client, address).text


def test_paging_keeps_the_filter(client):
    for _game in range(25):
        start("Rummy", FOUR[:2])
    assert 'href="?game=rummy&amp;page=2"' in client.get("/sessions/?game=rummy").text
    assert client.get("/sessions/?game=rummy&page=2").text.count("data-session=") == 1


def test_a_games_leaderboard_has_average_and_best(client, three_games):
    assert "1 Alder 1 1 100% 225.0 225 2 Briony 2 1 50% 61.5 100 3 Cedric 2 0 0% −39.5 0 3 Dunya" in (
        visit(client, "/leaderboard/?game=skat").text
    )
    assert "Alder" not in visit(client, "/leaderboard/?game=skat&year=2026").text


def test_the_overall_leaderboard_adds_up_no_scores(client, three_games):
    text = visit(client, "/leaderboard/").text
    assert "1 Alder 2 2 100% 2 Briony 3 1 33%" in text
    assert "Average" not in text


def test_the_best_hearts_score_is_the_lowest(client):
    played("hearts", FOUR, [31, 52, 73, 104])
    played("hearts", FOUR, [101, 52, 73, 4])
    assert "Hearts 2 1 50% 66.0 31" in visit(client, Player.objects.get(name="Alder")).text


def test_averages_never_mix_skats_scoring_lists(client):
    for rules, total in (({}, 100), ({}, 200), ({"list": "seeger-fabian"}, 900)):
        played("skat", FOUR[:3], [total, 0, 0], rules=rules)
    text = visit(client, "/leaderboard/?game=skat").text
    assert "Alder 3 3 100% 150.0 200" in text
    assert "leave out 1 game" in text


@pytest.mark.parametrize("address", PAGES)
def test_an_empty_club_says_so(client, address):
    assert " yet" in visit(client, address).text


def test_pages_need_no_more_queries_as_the_club_grows(organiser):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for page in (*PAGES, sheet, f"/meetups/{sheet.meetup_id}/", Player.objects.get(name="Alder")):
                visit(organiser, page)
        return len(captured)

    sheet = start("hearts", FOUR, HEARTS_DEAL)
    played("hearts", FOUR, [1, 2, 3, 104])
    few = queries()
    for number in range(1, 6):
        add(sheet, HEARTS_DEAL)
        played(f"Game {number}", ["Alder", f"Guest {number}"], [1, 2])
        played("hearts", FOUR, [1, 2, 3, 104], day=date(2025, 1, number))
    assert queries() == few


def test_names_stay_text_on_every_page(organiser):
    name = '<i>"x"</i> %(a)s & {{1}}'
    session = start(name, [name, "Briony"], [2, 1])
    sheet = session.get_absolute_url()
    organiser.post(f"{sheet}finish/")
    pages = [*PAGES[:5], sheet, f"{sheet}seating/", f"{sheet}totals/", f"/meetups/{session.meetup_id}/"]
    for address in (*pages, f"/players/{session.seats.first().player_id}/", "/sessions/new/"):
        html = organiser.get(address).text
        assert '<i>"x"' not in html
        assert "&lt;i&gt;&quot;x&quot;&lt;/i&gt; %(a)s &amp; {{1}}" in html


def test_games_kept_as_places_do_not_decide_the_scale(client):
    played("Golf", FOUR[:2], [3, 9], rules={"wins": "lowest"})
    for _game in range(2):
        record_result(start("Golf", FOUR[:2]).pk, Submission(), places=[1, 2])
    assert "Alder 3 3 100% 3.0 3" in visit(client, "/leaderboard/?game=golf").text


@pytest.mark.parametrize("stored", [{"rules": {"bygone": True}}, {"game_slug": "bygone"}])
def test_a_sheet_opens_as_stored_even_if_its_rules_are_unknown(organiser, stored):
    session = start("hearts", FOUR, HEARTS_DEAL)
    GameSession.objects.update(**stored)
    for page in ("/", "/sessions/", session.meetup):
        assert "Briony 16" in visit(organiser, page).text
    assert "Queen of spades +13" in visit(organiser, session).text
