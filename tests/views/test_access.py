import re

import pytest
from django.urls import URLResolver, get_resolver

from scorekeeper.models import Change, Club, GameSession, Organiser
from scorekeeper.services.organisers import welcome_token
from tests.club import FOUR, HEARTS_DEAL, start, visit

pytestmark = pytest.mark.django_db
OPEN_TO_ALL = {
    *("home", "healthz", "meetups", "meetup", "sessions", "sheet", "players", "player"),
    *("leaderboard", "games", "calculator", "sign-in"),
}
PASSWORD = {"username": "wren", "new_password1": "four of a kind", "new_password2": "four of a kind"}


def routes(patterns, prefix="/"):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield each.name, prefix + str(each.pattern)


@pytest.fixture
def addresses():
    session = start("hearts", FOUR, HEARTS_DEAL)
    values = {
        "session_id": session.pk,
        "meetup_id": session.meetup_id,
        "player_id": session.seats.first().player_id,
        "key": session.deals.get().key,
        "slug": "skat",
        "token": "wrong",
    }
    return {
        name: re.sub(r"<\w+:(\w+)>", lambda match: str(values[match[1]]), route)
        for name, route in routes(get_resolver().url_patterns)
    }


def test_a_visitor_reads_only_the_open_pages(client, addresses):
    assert {
        name for name, address in addresses.items() if client.get(address).status_code == 200
    } == OPEN_TO_ALL


def test_a_visitor_writes_nowhere(client, addresses):
    for name, address in addresses.items():
        response = client.post(address, {"name": "Intruder"})
        sent_to_sign_in = response.get("Location", "").startswith("/sign-in/")
        assert (
            response.status_code in (403, 405)
            or sent_to_sign_in
            or name in ("healthz", "sign-in", "sign-out")
        )
    assert (Change.objects.count(), GameSession.objects.get().meetup.is_open) == (1, True)


def test_an_empty_form_breaks_no_page(organiser, addresses):
    last = ("delete-game", "sign-out")
    for name in sorted(addresses, key=lambda name: name in last):
        assert organiser.get(addresses[name]).status_code in (200, 302, 405), name
        assert organiser.post(addresses[name], {"stray": "1"}).status_code in (200, 302, 405), name


def test_pages_send_a_strict_content_security_policy(client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_healthz_needs_no_query(organiser, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert organiser.get("/healthz").status_code == 200


def test_the_private_link_signs_in_until_there_is_a_password(client):
    link = f"/welcome/{welcome_token()}/"
    assert "What are you playing?" in visit(client, link).text
    client.logout()
    assert "What are you playing?" in visit(client, link).text
    assert Organiser.objects.count() == 1

    assert "Your password is set" in visit(client, "/settings/password/").send(typed=PASSWORD).text
    assert welcome_token() is None
    client.logout()
    page = visit(client, link)
    assert "That link does not work any more" in page.text
    assert "Start a game" in page.send(typed={"username": "wren", "password": "four of a kind"}).text


def test_a_wrong_link_signs_nobody_in(client):
    assert "Organiser sign-in" in visit(client, f"/welcome/{'0' * 32}/").text
    assert not Organiser.objects.exists()


def test_changing_a_password_needs_the_old_one(organiser):
    page = visit(organiser, "/settings/password/")
    assert "This field is required" in page.send(typed=PASSWORD).text


def test_the_club_gets_a_name_and_a_time_zone(organiser):
    page = visit(organiser, "/settings/")
    assert "Select a valid choice" in page.send(typed={"time_zone": "Mars/Olympus"}).text
    assert "Quince Club" in page.send(typed={"name": "Quince Club", "time_zone": "Asia/Tokyo"}).text
    assert Club.get().time_zone == "Asia/Tokyo"


def test_errors_have_pages_of_our_own(client):
    assert "not in the pack" in client.get("/sessions/" + "9" * 30 + "/").text
    assert "does not know as its own" in client.get("/", headers={"Host": "elsewhere.example"}).text
    client.handler.enforce_csrf_checks = True
    assert "out of date" in client.post("/sign-in/").text


def test_an_absurd_number_in_any_address_is_not_found(organiser, addresses):
    for address in addresses.values():
        if (absurd := re.sub(r"/\d+/", f"/{'9' * 30}/", address)) != address:
            assert {organiser.get(absurd).status_code, organiser.post(absurd).status_code} <= {404, 405}, (
                address
            )
