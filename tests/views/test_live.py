"""What polls are told, and at what cost."""

import re
from dataclasses import replace

import pytest
from django.core.cache import caches
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from scorekeeper.models import Club, GameSession, Meetup, Player
from scorekeeper.services import deleting
from scorekeeper.services.meetups import add_attendee
from scorekeeper.services.players import edit_player, merge_players, player_named
from scorekeeper.services.sheets import Submission, amend
from scorekeeper.sheet import endings
from tests.club import FOUR, HEARTS_DEAL, add, fresh, played, start, visit
from tests.phones import joined

pytestmark = pytest.mark.django_db


def poll(client, session, version):
    return client.get(f"/sessions/{session.pk}/poll/", {"version": version})


def test_a_poll_is_empty_until_the_sheet_changes(client):
    session = start()
    answer = poll(client, session, session.version)
    assert (answer.status_code, answer.content) == (204, b"")
    assert "no-store" in answer["Cache-Control"]
    add(session, HEARTS_DEAL)
    assert f'data-version="{fresh(session).version}"' in poll(client, session, session.version).text
    assert poll(client, session, fresh(session).version).status_code == 204
    deleting.delete_session(session.pk, Submission())
    assert poll(client, session, fresh(session).version).status_code == 404


@pytest.mark.parametrize("version", ["", "soon", "-1", "9" * 5000])
def test_a_version_that_never_was_gets_the_sheet(client, version):
    assert "Alder" in poll(client, start(), version).text


def test_an_unchanged_sheet_costs_two_queries(django_assert_num_queries):
    session = start("hearts", FOUR, HEARTS_DEAL)
    for phone in (Client(), joined(session.meetup)):
        with django_assert_num_queries(2):
            assert poll(phone, session, session.version).status_code == 204


def test_on_the_internet_it_costs_a_joined_phone_three_and_a_stranger_learns_nothing(
    client, settings, django_assert_num_queries
):
    phone = joined((session := start()).meetup)
    settings.PUBLIC_URL = "http://testserver"
    with django_assert_num_queries(3):
        assert poll(phone, session, session.version).status_code == 204
    assert poll(phone, session, 0).status_code == 200
    assert {poll(client, session, version).status_code for version in (0, session.version)} == {403}


def test_a_tables_phones_share_one_rendering_that_holds_nothing_of_any_of_them():
    session = start("hearts", FOUR, HEARTS_DEAL)
    first, second = joined(session.meetup), joined(session.meetup)
    first.post(reverse("name-holder", args=[session.meetup_id]), {"name": "Juniper"})
    assert "Juniper" in visit(first, session).text
    rendered, shared = poll(first, session, 1), poll(second, session, 1)
    assert (shared.text, shared.templates) == (rendered.text, [])
    assert set(re.findall('<input[^>]*"(?:submission|csrf)[^>]*>', shared.text)) == {
        '<input type="hidden" name="submission">'
    }
    assert "Juniper" not in shared.text


def test_a_changed_sheet_comes_with_each_readers_rights_and_language(organiser):
    session = start("hearts", FOUR, HEARTS_DEAL)
    amend(session.pk, Submission(), lambda sheet: replace(sheet, notes="A new pack"))
    readers = organiser, joined(session.meetup), Client(), Client(headers={"Accept-Language": "de"})
    words = "Yes, delete it", "Correct or delete", "Dealt by", "A new pack"
    pages = [poll(reader, session, 1).text for reader in readers]
    assert [[word for word in words if word in page] for page in pages] == [list(words[n:]) for n in range(4)]


def test_a_game_that_is_over_is_polled_as_its_page_shows_it():
    session = played("hearts", FOUR, [20, 30, 50, 108])
    Meetup.objects.update(is_at_home=True)
    Club.objects.update_or_create(pk=1, defaults={"home_games_count": True})
    for words in ("The game goes to", "count like any other", "rating-changes"):
        assert words in poll(Client(), session, 0).text


def test_a_large_halls_page_asks_less_often(client):
    [meetup] = {start().meetup for _table in range(15)}
    assert 'data-pauses="1"' in client.get(meetup.get_absolute_url()).text
    start()
    assert 'data-pauses="2"' in client.get(meetup.get_absolute_url()).text


def test_a_large_halls_phones_share_an_answer_until_it_is_stale_or_someone_arrives(organiser, monkeypatch):
    monkeypatch.setattr("scorekeeper.views.live.PAUSE_SECONDS", 600)
    *_others, session = (start() for _table in range(17))
    first, second = joined(meetup := session.meetup), joined(meetup)

    def told(phone):
        return phone.get(reverse("poll-meetup", args=[meetup.pk]), {"version": "0"}).text

    shared = told(first)
    assert "csrf" not in shared
    amend(session.pk, Submission(), endings.abandon)
    assert (told(second), "Abandoned" in shared, "Abandoned" in told(organiser)) == (shared, False, True)
    caches["polls"].clear()
    assert "Abandoned" in told(second)
    add_attendee(meetup, "Juniper")
    assert "Juniper" in told(second)


def test_a_phone_that_has_missed_a_result_never_shares_an_answer_without_the_results(client, monkeypatch):
    monkeypatch.setattr("scorekeeper.views.live.PAUSE_SECONDS", 600)
    *_others, running, ended = (start() for _table in range(17))
    behind = watch(client, *live_pages(running)["meetup"])
    amend(ended.pk, Submission(), endings.abandon)
    current, german = (
        watch(phone, *live_pages(running)["meetup"])
        for phone in (client, Client(headers={"Accept-Language": "de"}))
    )
    add(running, HEARTS_DEAL)
    assert ["Abandoned" in told().text for told in (current, behind, current)] == [False, True, False]
    assert ["At the tables" in told().text for told in (current, german)] == [True, False]


@pytest.mark.parametrize("name", ["poll-meetup", "projector"])
def test_the_hall_is_sent_again_for_a_deal_or_a_new_game(client, name):
    session = start()
    address = reverse(name, args=[session.meetup_id])
    for change in (lambda: add(session, HEARTS_DEAL), start):
        seen = {"version": client.get(address).context["hall"].version}
        assert client.get(address, seen).status_code == 204
        change()
        assert client.get(address, seen).status_code == 200


def test_a_table_keeps_its_number_while_it_runs(client):
    first, second, third = (start(game, FOUR, [1, 2, 3, 4]) for game in ("Tindahan", "Whist", "Euchre"))
    amend(first.pk, Submission(), endings.finish)
    assert "Table 2 Whist" in visit(client, second.meetup).text
    start("Sevens")
    amend(first.pk, Submission(), endings.play_on)
    page = visit(client, third.meetup).text
    for table in ("Table 1 Sevens", "Table 2 Whist", "Table 3 Euchre", "Table 4 Tindahan"):
        assert table in page


def test_an_imported_game_is_shown_at_a_free_table(client):
    imported, _other = start("Tindahan"), start("Whist")
    GameSession.objects.filter(pk=imported.pk).update(table_number=None)
    assert "Table 1 Tindahan" in visit(client, imported.meetup).text


def test_the_games_that_are_over_are_sent_again_only_when_one_of_them_changes(client):
    session, over = start(), played("hearts", FOUR, [20, 30, 50, 108])
    address = reverse("poll-meetup", args=[session.meetup_id])

    def sent_after(change):
        seen = {"version": client.get(address).context["hall"].version}
        change()
        return f'data-session="{over.pk}"' in client.get(address, seen).text

    assert not sent_after(lambda: add(session, HEARTS_DEAL))
    assert sent_after(lambda: amend(session.pk, Submission(), endings.finish))
    assert sent_after(lambda: amend(over.pk, Submission(accepted_winners=""), endings.abandon))


def live_pages(session):
    """Each page, and the address that it polls."""
    meetup = session.meetup_id
    projector = reverse("projector", args=[meetup])
    return {
        "sheet": (session.get_absolute_url(), reverse("poll-sheet", args=[session.pk])),
        "meetup": (reverse("meetup", args=[meetup]), reverse("poll-meetup", args=[meetup])),
        "projector": (projector, projector),
        "home": ("/", "/"),
    }


def watch(client, page, address):
    """Opens a page, and gives what its next poll would be told."""
    version = re.search(r'data-version="([^"]+)"', client.get(page).text)[1]
    return lambda: client.get(address, {"version": version})


@pytest.mark.parametrize("page", ["sheet", "meetup", "projector", "home"])
def test_every_live_page_follows_a_rename_and_a_merge_in_a_game_that_is_over(client, page):
    session, other = played("Tindahan", ["Aldr", "Briony"], [9, 1]), player_named("Cedric")
    told = watch(client, *live_pages(session)[page])
    assert told().status_code == 204
    edit_player(Player.known_as("Aldr"), name="Alder", aliases=[], card="")
    assert ("Alder" in told().text, "Aldr" in told().text) == (True, False)
    told = watch(client, *live_pages(session)[page])
    merge_players(Player.known_as("Alder"), into=other)
    assert ("Cedric" in told().text, "Alder" in told().text) == (True, False)


@pytest.mark.parametrize("page", ["meetup", "projector", "home"])
def test_an_unchanged_hall_costs_three_queries(client, django_assert_max_num_queries, page):
    told = watch(client, *live_pages(start())[page])
    with django_assert_max_num_queries(3):
        answer = told()
    assert (answer.status_code, "no-store" in answer["Cache-Control"]) == (204, True)


def test_a_meetups_page_follows_its_title_and_those_who_only_watch(client):
    meetup = (session := start()).meetup
    add_attendee(meetup, "Junipr")
    told = watch(client, *live_pages(session)["meetup"])
    edit_player(Player.known_as("Junipr"), name="Juniper", aliases=[], card="")
    assert "Juniper" in told().text
    told = watch(client, *live_pages(session)["meetup"])
    Meetup.objects.update(title="Spring cards")
    assert "Spring cards" in told().text


@pytest.mark.parametrize("page", ["projector", "home"])
def test_recent_results_go_by_when_a_game_ended(client, page):
    long = start("Marathon", FOUR, [4, 3, 2, 1])
    for number in range(6):
        played(f"Sprint {number}", FOUR, [1, 2, 3, 4])
    GameSession.objects.filter(game_slug__endswith="5").update(ended_at=None)
    amend(long.pk, Submission(), endings.finish)
    recent = visit(client, live_pages(long)[page][0]).text.partition("Recent results")[2]
    assert re.findall(r"Marathon|Sprint \d", recent)[:3] == ["Marathon", "Sprint 4", "Sprint 3"]


def test_ticking_someone_present_works_out_no_highlights():
    meetup = played("hearts", FOUR, [20, 30, 50, 108]).meetup
    phone, address = joined(meetup), reverse("add-attendee", args=[meetup.pk])
    with CaptureQueriesContext(connection) as queries:
        answer = phone.post(address, {"name": "Juniper"}, headers={"HX-Request": "true"})
    assert "Juniper" in answer.text
    assert "Alder" in answer.text
    assert not [
        query for query in queries if re.search("scorekeeper_(rating|stalemark|placing)|peaks", query["sql"])
    ]
