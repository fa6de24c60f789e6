"""The live standing, whose earlier rounds are cached."""

import pytest
from django.core.cache import caches
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from scorekeeper.queries.events import WatchedEvent
from scorekeeper.services import deleting
from scorekeeper.services.events.entrants import add_entrants
from scorekeeper.services.events.rounds import draw_round, take_back_round
from scorekeeper.services.sheets import Submission
from tests.events.evening import an_event, do, hand_in, loaded, next_round, play_round

pytestmark = pytest.mark.django_db


def test_it_equals_a_recount_after_every_change():
    event = an_event(rounds=4)

    def check():
        whole = loaded(event)
        watched = WatchedEvent(whole.event)
        assert watched.standing() == whole.standing()
        assert (watched.planned(), watched.is_over) == (whole.planned(), whole.is_over)
        assert list(map(watched.credited, whole.started)) == list(map(whole.credited, whole.started))

    check()
    first = play_round(event)
    check()
    play_round(event)
    for change in (
        lambda: hand_in(first[0], [5, 6, 7, 8], won=[1, 2, 3, 4]),
        lambda: hand_in(loaded(event).tables[2][0], [9, 8, 7, 6]),
        lambda: deleting.delete_session(first[1].session_id, Submission()),
        lambda: deleting.restore_session(first[1].session_id, Submission()),
        lambda: do(draw_round, event, number=3),
        lambda: do(add_entrants, event, names=["Wren"]),
        lambda: do(take_back_round, event, number=3),
        lambda: next_round(event),
        lambda: do(take_back_round, event, number=3),
    ):
        check()
        change()
    check()


def test_a_large_event_needs_no_more_queries_and_is_asked_for_less_often(client):
    counts = []
    for players, rounds, pauses in ((8, 2, 1), (52, 3, 2)):
        event = an_event(players=players, rounds=rounds)
        for _round in range(rounds - 1):
            play_round(event)
        table = next_round(event)[0]
        client.get(event.get_absolute_url())
        hand_in(table, [4321, 2, 3, 4])
        with CaptureQueriesContext(connection) as queries:
            page = client.get(event.get_absolute_url()).text
        counts.append(len(queries))
        assert '<span class="figure">4321' in page
        assert f'data-pauses="{pauses}"' in page
    assert counts[0] == counts[1]


@pytest.mark.parametrize(("players", "lags"), [(48, False), (52, True)])
def test_a_large_events_results_reach_players_polls_a_moment_later(organiser, monkeypatch, players, lags):
    monkeypatch.setattr("scorekeeper.presenters.events.LAG_SECONDS", 600)
    event, phone = an_event(players=players), Client()
    table, address = next_round(event)[0], event.get_absolute_url()

    def is_told(words, reader=phone):
        return words in reader.get(address, {"version": "an earlier one"}).text

    assert not is_told("4321")
    hand_in(table, [4321, 2, 3, 4])
    assert (is_told("4321", organiser), "4321" in phone.get(address).text) == (True, True)
    assert is_told("4321") != lags
    caches["polls"].clear()
    assert is_told("4321")
    do(add_entrants, event, names=["Wren"])
    assert is_told("Wren")
