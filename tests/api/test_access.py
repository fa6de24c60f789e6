"""Walks every operation as each kind of caller, and follows a token from its making to its end."""

import re
from datetime import date
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from scorekeeper.api.routes import description
from scorekeeper.models import ApiToken
from scorekeeper.models.accounts import digest_of
from scorekeeper.services.club import set_up_club
from scorekeeper.services.seasons import save_season
from scorekeeper.services.tokens import revoke_tokens_named
from tests.api.bot import Bot, refusal
from tests.club import FOUR, HEARTS_DEAL, start, visit
from tests.events.evening import an_event
from tests.phones import joined

pytestmark = pytest.mark.django_db

BODIES = {
    "score_a_game": {"game": "hearts", "players": 4},
    "start_a_game": {"game": "hearts", "players": FOUR},
    "put_a_deal": HEARTS_DEAL,
    "put_a_result": {"totals": [26, 40, 13, 25]},
    "open_an_event": {"format": "preisskat", "players": FOUR, "rounds": 1},
    "start_a_round": {},
}
# Whether they may read an open club, read a private one, and write.
CALLERS = {
    "stranger": (True, False, False),
    "joined phone": (True, True, False),
    "organiser": (True, True, False),
    "wrong token": (False, False, False),
    "revoked token": (False, False, False),
    "token": (True, True, True),
}


@pytest.mark.parametrize("is_private", [False, True], ids=["open club", "private club"])
@pytest.mark.parametrize("kind", CALLERS)
def test_who_may_use_each_operation(kind, is_private, bot, organiser):
    session = start("hearts", FOUR, HEARTS_DEAL)
    season = save_season(uuid4(), name="Club year", first_day=date.min, last_day=date.max)
    ids = {"events": an_event().pk, "seasons": season.pk}
    set_up_club(name="", time_zone="", is_private=is_private)
    if kind == "revoked token":
        revoke_tokens_named("Table bot")
    caller = {
        "stranger": Bot(),
        "joined phone": Bot(client=joined(session.meetup)),
        "organiser": Bot(client=organiser),
        "wrong token": Bot(digest_of(bot.token)),
    }.get(kind, bot)
    for route, methods in description()["paths"].items():
        address = route.removeprefix("/api/v1/")
        address = address.format(id=ids.get(address.split("/")[0], session.pk), key=session.deals.get().key)
        for method, operation in methods.items():
            with transaction.atomic():
                response = caller.send(method.upper(), address, BODIES.get(operation["operationId"], b""))
                transaction.set_rollback(True)
            if address == "score" or CALLERS[kind][is_private if method == "get" else 2]:
                assert response.status_code in (200, 201), (method, route)
            else:
                assert "token" in refusal(response, 401), (method, route)
                assert response["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize(("public_url", "origins"), [("", None), ("http://club.test", "*")])
def test_other_sites_may_read_only_a_club_with_a_public_address(settings, public_url, origins):
    settings.PUBLIC_URL = public_url
    assert Bot().send("GET", "players").get("Access-Control-Allow-Origin") == origins


def test_the_command_makes_lists_and_revokes_tokens(capsys):
    def run(*arguments):
        call_command("api_token", *arguments)
        return capsys.readouterr().out.splitlines()

    [first], [second], [other] = run("Table bot"), run("Table bot"), run("Website")
    assert first not in str(list(ApiToken.objects.values()))
    assert [line.split("  ")[1:] for line in run("--list")] == [
        [f"...{first[-4:]}", "Table bot"],
        [f"...{second[-4:]}", "Table bot"],
        [f"...{other[-4:]}", "Website"],
    ]
    assert run("--revoke", "table BOT") == ["Revoked 2 tokens."]
    assert [Bot(each).send("GET", "players").status_code for each in (first, second, other)] == [
        401,
        401,
        200,
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "required"),
        ([" "], "1 to 40"),
        (["\udcff"], "not readable"),
        (["--revoke", "Nobody"], "No token"),
    ],
)
def test_the_command_says_what_is_wrong(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("api_token", *arguments)


def test_the_page_shows_a_token_once_and_revokes_it(organiser):
    made = visit(organiser, "/settings/tokens/").send("new-token", {"name": "<b>Bot"})
    [secret] = re.findall(r"score_\w+", made.text)
    assert Bot(secret).start()
    page = visit(organiser, "/settings/tokens/")
    assert f"<b>Bot …{secret[-4:]}" in page.text
    assert secret not in page.text
    assert "<b>Bot" not in page.send("revoke").text
    assert "revoked" in refusal(Bot(secret).send("GET", "players"), 401)
