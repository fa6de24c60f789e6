"""Walks every route as each kind of visitor."""

import re
from collections import defaultdict
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from scorekeeper.models import Club, Meetup, Organiser
from scorekeeper.services.club import set_up_club
from scorekeeper.services.joining import join_token, withdraw_link
from scorekeeper.services.meetups import close_meetup, open_meetup, reopen_meetup
from scorekeeper.services.members import revoke_links
from scorekeeper.services.players import player_named
from tests.ci import IN_CI, in_ci
from tests.club import FOUR, HEARTS_DEAL, start
from tests.phones import joined, phone_of
from tests.routes import addresses_around, routes

pytestmark = pytest.mark.django_db

# Who is let in, by the route's name. A route that is not listed must be for organisers only.
ACCESS = {
    "all": """healthz api games game calculator audit-game audit sign-in sign-out set-language welcome join
        manifest member-sign-in member-sign-out""",
    "members": "me my-card",
    "readers": """home tonight meetups meetup sessions sheet what-if players player
        poll-sheet sheet-chart poll-meetup projector leaderboard game-results year seasons season
        event entrant event-round event-projector projector-standing projector-tables
        report save-meetup save-leaderboard print-list
        results-csv results-xlsx meetup-csv meetup-xlsx sheet-csv sheet-xlsx
        leaderboard-csv leaderboard-xlsx standings-csv""",
    # Members, and phones joined to any meetup. These write nothing, or only where the phone may start games.
    "joined": "new-game seat-players line-up suggest",
    # Phones joined to the meetup that the address belongs to.
    "hosts": "add-attendee invite poster arrivals sheet-code name-holder",
    # Those phones, and members who play on the sheet.
    "writers": """add-deal correct-deal insert-deal delete-deal setup totals places rematch
        clear-bids finish abandon play-on remove-result just-scores full-entry
        forms-ahead log undo game-notes substitute join-table leave-table carry-on confirm-sheet""",
}
EXPECTED = {name: access for access, names in ACCESS.items() for name in names.split()}
ADMITTED = {
    "stranger": {"all"},
    "phone with a replaced link": {"all"},
    "phone of a closed meetup": {"all"},
    "phone of a reopened meetup": {"all"},
    "phone of another meetup": {"all", "readers", "joined"},
    "joined phone": {"all", "readers", "joined", "writers", "hosts"},
    "revoked member": {"all"},
    "member at another table": {"all", "members", "readers", "joined"},
    "member after the meetup is closed": {"all", "members", "readers", "joined"},
    "member on the sheet": {"all", "members", "readers", "joined", "writers"},
    "member at another table with a joined phone": {
        "all",
        "members",
        "readers",
        "joined",
        "writers",
        "hosts",
    },
    "organiser": {"all", "readers", "joined", "writers", "hosts", "organisers"},
}


@pytest.fixture
def session():
    return start("hearts", FOUR, HEARTS_DEAL)


@pytest.fixture
def addresses(session):
    """Access is settled before anything is looked up, so not every address needs to exist."""
    return addresses_around(session, slug="skat")


def visitor(kind, meetup):
    if kind == "phone of another meetup":
        return joined(open_meetup(uuid=uuid4(), day=Club.get().today() + timedelta(days=1)))
    client = joined(meetup) if "phone" in kind else Client()
    if "member" in kind:
        player = player_named("Onlooker" if "another table" in kind else FOUR[0])
        phone_of(player.name, client)
        if "revoked" in kind:
            revoke_links(player)
    if kind == "organiser":
        client.force_login(Organiser.objects.create_user("wren", password="a full house"))
    if "replaced" in kind:
        withdraw_link(meetup)
    if "closed" in kind or "reopened" in kind:
        close_meetup(meetup, {each.pk: "finished" for each in meetup.sessions.all()})
    if "reopened" in kind:
        reopen_meetup(meetup)
    join_token(Meetup.objects.get(pk=meetup.pk))
    return client


def attempt(client, method, address):
    """The response and the SQL that wrote. Everything is then put back, the cookies too."""
    cookies = client.cookies.output(header="")
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = getattr(client, method)(address, {"name": "Intruder"} if method == "post" else {})
        writes = [each["sql"] for each in queries if each["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    return response, writes


def is_sent_to_sign_in(response, name):
    to = response.get("Location", "")
    return to.startswith("/sign-in/?") or (to == "/me/sign-in/" and name != "member-sign-out")


def test_every_view_declares_the_access_that_is_expected_of_it():
    declared = {
        name: getattr(view, "access", "no decorator from views/access.py") for name, _, view in routes()
    }
    expected = dict.fromkeys(declared, "organisers") | EXPECTED
    assert declared == {name: re.sub("joined|hosts", "writers", access) for name, access in expected.items()}


def test_a_phones_routes_name_their_meetup_so_that_it_is_checked():
    named = {name for name, route, _ in routes() if re.search("(meetup|session)_id>", route)}
    assert set(f"{ACCESS['writers']} {ACCESS['hosts']}".split()) <= named


# Outside CI, only a stranger visits both an open and a private club.
VISITS = [(kind, True) for kind in ADMITTED] + [(kind, False) for kind in in_ci(ADMITTED, ["stranger"])]
# And only these try every route. Between them, they tell each kind of access from the next.
THOROUGH = in_ci(VISITS, [("joined phone", True), ("member on the sheet", True)])


def walk_of(visit, addresses):
    """The other visits share the routes, and each tries some of every kind of access."""
    if visit in THOROUGH:
        return addresses
    by_access = defaultdict(list)
    for name, address in addresses:
        by_access[EXPECTED.get(name)].append((name, address))
    others = [each for each in VISITS if each not in THOROUGH]
    turn = others.index(visit)
    return [each for alike in by_access.values() for each in alike[turn % len(alike) :: len(others)]]


@pytest.mark.parametrize(("kind", "is_private"), VISITS)
def test_who_may_read_and_write_each_route(kind, is_private, session, addresses):
    set_up_club(name="", time_zone="", is_private=is_private)
    client = visitor(kind, session.meetup)
    admitted = ADMITTED[kind] | (set() if is_private else {"readers"})
    for name, address in walk_of((kind, is_private), addresses):
        access = EXPECTED.get(name, "organisers")
        for method in ("get", "post"):
            response, writes = attempt(client, method, address)
            is_refused = response.status_code == 403 or is_sent_to_sign_in(response, name)
            # The link's token is wrong here, so it lets nobody in.
            assert is_refused == (access not in admitted or (method, name) == ("get", "join")), (method, name)
            if is_refused or (access in ("all", "readers") and "sign-out" not in name):
                assert writes == [], (method, name)
            if is_private and "readers" not in admitted:
                assert FOUR[0].encode() not in response.getvalue(), (method, name)
            if "hosts" not in admitted:
                assert f"/join/{session.meetup_id}/" not in str(response.getvalue()), (method, name)


def test_an_absurd_number_in_any_address_is_not_found(organiser, session, addresses):
    phone = phone_of(FOUR[0], joined(session.meetup))
    for name, address in addresses:
        if name != "join" and (absurd := re.sub(r"/\d+/", f"/{'9' * 30}/", address)) != address:
            for method in ("get", "post"):
                assert attempt(organiser, method, absurd)[0].status_code in (302, 404, 405), name
                if IN_CI or name in EXPECTED:
                    assert attempt(phone, method, absurd)[0].status_code in (302, 403, 404, 405), name
