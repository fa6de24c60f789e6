"""What a table may and may not do to its sheet in an event."""

import pytest
from django.urls import reverse

from scorekeeper.models import Change, GameSession
from tests import club
from tests.club import Page, per_seat, visit
from tests.events.evening import an_event, next_round
from tests.phones import joined, phone_of

pytestmark = pytest.mark.django_db
PASSED = {"contract": "passed"}
PLAY_ON = "only an organiser can let a table play on"


@pytest.fixture
def session():
    """Of two deals."""
    [table] = next_round(an_event(players=4, first_seating="numbers", length="deals", deals=2))
    return GameSession.objects.get(pk=table.session_id)


def post(phone, route, session, *args, **data):
    return Page(phone, phone.post(reverse(route, args=[session.pk, *args]), data, follow=True))


def seating(phone, session):
    return visit(phone, reverse("setup", args=[session.pk]))


@pytest.mark.parametrize("is_member", [False, True])
def test_a_table_puts_its_seats_right_and_only_an_organiser_its_rules(session, organiser, is_member):
    phone, rules = phone_of("Alder") if is_member else joined(session.meetup), session.rules
    order = ["Briony", "Alder", "Dunya", "Cedric"]
    seating(phone, session).send("narrow", per_seat("seat", order))
    assert seating(phone, session).send("narrow", {"rules-deals": 9}).text.count("only an organiser") == 2
    assert "how many play at a table" in seating(phone, session).send("narrow", {"seat-3": ""}).text
    assert (club.seated(session), club.fresh(session).rules) == (order, rules)

    seating(organiser, session).send("narrow", {"rules-deals": 9})
    assert "only an organiser" in post(phone, "undo", session, Change.objects.latest("pk").pk).text
    assert club.fresh(session).rules["deals"] == 9


def test_a_table_takes_back_an_early_finish_but_does_not_play_past_the_end(session, organiser):
    phone = joined(session.meetup)
    club.add(session, PASSED)
    assert "Play on" in post(phone, "finish", session).text
    post(phone, "play-on", session)
    late = visit(phone, session)
    club.add(session, PASSED)
    last = session.deals.last().key
    assert ["Play on" in visit(each, session).text for each in (phone, organiser)] == [False, True]
    assert PLAY_ON in post(phone, "play-on", session).text
    assert PLAY_ON in late.send("entry", PASSED | {"base": last, "play_on": "", "dealer": 2}).text
    inserting = visit(phone, reverse("insert-deal", args=[session.pk, last]))
    assert PLAY_ON in inserting.send("entry", PASSED).text
    assert (session.deals.count(), club.fresh(session).is_running) == (2, False)

    post(organiser, "play-on", session)
    visit(phone, session).send("entry", PASSED)
    assert session.deals.count() == 3


@pytest.mark.parametrize("route", ["rematch", "carry-on"])
def test_no_sheet_follows_an_events_sheet_but_the_next_rounds(session, organiser, route):
    club.add(session, PASSED)
    assert "belongs to an event" in post(organiser, route, session, name="Zora", left_of=0).text
    assert GameSession.objects.get().is_running
