"""What polls are told, and at what cost."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from scorekeeper.models import GameSession
from scorekeeper.services import endings, sessions
from scorekeeper.services.amendments import Submission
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
    sessions.delete_session(session.pk, Submission())
    assert poll(client, session, fresh(session).version).status_code == 404


@pytest.mark.parametrize("version", ["", "soon", "-1", "9" * 5000])
def test_a_version_that_never_was_gets_the_sheet(client, version):
    assert "Alder" in poll(client, start(), version).text


def test_an_unchanged_sheet_costs_two_queries(django_assert_num_queries):
    session = start("hearts", FOUR, HEARTS_DEAL)
    for phone in (Client(), joined(session.meetup)):
        with django_assert_num_queries(2):
            assert poll(phone, session, session.version).status_code == 204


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
    first, second, third = (start(game, FOUR, [1, 2, 3, 4]) for game in ("Rummy", "Whist", "Euchre"))
    endings.finish(first.pk, Submission())
    assert "Table 2 Whist" in visit(client, second.meetup).text
    start("Sevens")
    endings.play_on(first.pk, Submission())
    page = visit(client, third.meetup).text
    for table in ("Table 1 Sevens", "Table 2 Whist", "Table 3 Euchre", "Table 4 Rummy"):
        assert table in page


def test_an_imported_game_is_shown_at_a_free_table(client):
    imported, _other = start("Rummy"), start("Whist")
    GameSession.objects.filter(pk=imported.pk).update(table_number=None)
    assert "Table 1 Rummy" in visit(client, imported.meetup).text


def test_the_games_that_are_over_are_sent_again_only_when_one_of_them_changes(client):
    session, over = start(), played("hearts", FOUR, [20, 30, 50, 108])
    address = reverse("poll-meetup", args=[session.meetup_id])

    def sent_after(change):
        seen = {"version": client.get(address).context["hall"].version}
        change()
        return f'data-session="{over.pk}"' in client.get(address, seen).text

    assert not sent_after(lambda: add(session, HEARTS_DEAL))
    assert sent_after(lambda: endings.finish(session.pk, Submission()))
    assert sent_after(lambda: endings.abandon(over.pk, Submission(accepted_winners="")))


def test_ticking_someone_present_works_out_no_highlights():
    meetup = played("hearts", FOUR, [20, 30, 50, 108]).meetup
    phone, address = joined(meetup), reverse("add-attendee", args=[meetup.pk])
    with CaptureQueriesContext(connection) as queries:
        answer = phone.post(address, {"name": "Juniper"}, headers={"HX-Request": "true"})
    assert "Juniper" in answer.text
    assert "Alder" in answer.text
    assert not [query for query in queries if re.search("scorekeeper_(rating|stalemark|tally)", query["sql"])]
