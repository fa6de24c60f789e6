"""Pages reuse what they have worked out before. After any change they must read as if they did not."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.template import Context, Engine
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from scorekeeper.memory import Memory
from scorekeeper.models import GameSession, Player, deals
from scorekeeper.models.prepared import prepared
from scorekeeper.queries import sheets
from scorekeeper.services import endings, identities
from scorekeeper.services.amendments import Submission
from scorekeeper.services.deals import correct_deal
from tests.club import FOUR, add, fresh, played, start, visit
from tests.phones import joined

pytestmark = pytest.mark.django_db
DEAL = {"hearts": [4, 3, 5, 1], "queen": 1}


def named(name):
    return Player.objects.get(name=name)


def correct(session):
    deal, facts = session.deals.first(), {"hearts": [1, 3, 5, 4], "queen": 0}
    correct_deal(session.pk, Submission(), key=deal.key, revision=str(deal.revision), facts=facts)


CHANGES = {
    "a deal": lambda session: add(session, DEAL),
    "a correction": correct,
    "the end": lambda session: endings.finish(session.pk, Submission()),
    "a name": lambda session: identities.edit_player(named("Alder"), name="<b>Ash", aliases=[], card=""),
    "a card": lambda session: identities.edit_player(named("Alder"), name="Alder", aliases=[], card="QS"),
    "a merge": lambda session: identities.merge_players(named("Zoë"), into=named("Dunya")),
    "a game of the week before": lambda session: played(
        "hearts", FOUR, [100, 50, 50, 8], day=session.played_on - timedelta(days=7)
    ),
    "a record on another day": lambda session: played(
        "hearts", FOUR, [0, 50, 50, 108], day=session.played_on - timedelta(days=7)
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_no_page_is_stale_after(change, organiser, monkeypatch):
    session = start("hearts", FOUR, DEAL, DEAL)
    played("hearts", FOUR, [20, 30, 50, 108], day=session.played_on - timedelta(days=14))
    played("hearts", [*FOUR[:3], "Zoë"], [10, 40, 50, 108])
    addresses = [
        *("/", "/meetups/", "/sessions/", "/leaderboard/", "/leaderboard/?game=hearts"),
        *(session.get_absolute_url(), session.meetup.get_absolute_url(), named("Alder").get_absolute_url()),
    ]

    def pages():
        return [re.sub(r"\w{32,}", "", organiser.get(each).content.decode()) for each in addresses]

    before = pages()
    CHANGES[change](fresh(session))
    after = pages()
    monkeypatch.setattr(Memory, "find", lambda memory, key: None)
    sheets._row.cache_clear()
    deals._parsed.cache_clear()
    assert before != after == pages()
    assert not any("<b>Ash" in page for page in after)


def test_each_reader_gets_a_sheet_in_their_own_language_and_with_their_own_rights(client):
    session = start("hearts", FOUR, DEAL)
    phone, german = joined(session.meetup), Client(headers={"Accept-Language": "de"})
    assert "Correct or delete" in visit(phone, session).text
    assert "Correct or delete" not in (text := visit(client, session).text)
    assert "Dealt by Alder" in text
    assert "Dealt by" not in visit(german, session).text


def test_a_phone_whose_cookie_has_expired_is_a_stranger():
    session = start("hearts", FOUR, DEAL)
    phone = joined(session.meetup)
    Session.objects.update(expire_date=timezone.now())
    assert "Correct or delete" not in visit(phone, session).text


def test_a_kept_fragment_sees_only_what_it_is_kept_under():
    fragment = Engine.get_default().from_string("{% kept a=a %}{{ a }}{{ b }}{% endkept %}")
    assert [fragment.render(Context({"a": a, "b": "!"})) for a in "x<x"] == ["x", "&lt;", "x"]
    with pytest.raises(TypeError, match="plain values"):
        fragment.render(Context({"a": Player(pk=1)}))


def test_a_memory_forgets_what_was_used_longest_ago():
    memory = Memory(2)
    for key in "abac":
        memory.recall(key, key.upper)
    assert [memory.find(key) for key in "abc"] == ["A", None, "C"]


def test_a_prepared_query_asks_the_database_each_time():
    hearts, skat = start("hearts", FOUR), start("skat", FOUR[:3])
    find = prepared(lambda ids, game: GameSession.objects.filter(pk__in=ids, game_slug=game))
    with CaptureQueriesContext(connection) as queries:
        found = [find([hearts.pk, skat.pk], game) for game in ("hearts", "skat", "skat", "' OR ''='")]
    assert found == [[hearts], [skat], [skat], []]
    assert len(queries) == 4
    assert find([], "skat") == find([2**63], "skat") == []
