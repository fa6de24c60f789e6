"""A browser reduced to what the server sees of it: cookies, open connections and the pages' own forms."""

import gzip
import json
import re
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from http.client import HTTPConnection, HTTPMessage
from itertools import cycle
from random import Random
from selectors import EVENT_READ, DefaultSelector
from socket import socket
from typing import Any, Self
from urllib.parse import urlencode
from uuid import uuid4

from benchmarks.clubs import Failed, Server

Typed = Mapping[str, object]
# Longer than a save waits for its turn, so that a slow answer is measured and not cut off.
PATIENCE = 60
# Skat has a long entry form, and no end of its own.
SEATING = "/sessions/new/seats/?game=skat"
UPDATING = 'class="updating"'


@dataclass(frozen=True)
class Form:
    action: str
    values: Typed

    def filled(self, typed: Typed) -> "Form":
        return Form(self.action, {**self.values, **typed})


@dataclass(frozen=True)
class Reply:
    address: str
    status: int
    headers: HTTPMessage
    # As it came over the wire.
    body: bytes
    seconds: float

    @cached_property
    def text(self) -> str:
        return (gzip.decompress(self.body) if self.headers["Content-Encoding"] else self.body).decode()

    def json(self) -> Any:
        return json.loads(self.text)

    def find(self, pattern: str) -> str:
        if not (found := re.search(pattern, self.text, re.DOTALL)):
            raise Failed(f"{self.address} shows nothing like {pattern}")
        return unescape(found[1])

    @property
    def poll(self) -> str:
        """The address that this page asks for changes."""
        return self.find('data-poll="(.*?)"') + "?version=" + self.find('data-version="(.*?)"')

    @property
    def pauses(self) -> int:
        """How many times the usual pause this page waits between polls."""
        return int(found[1]) if (found := re.search(r'data-pauses="(\d+)"', self.text)) else 1

    def form(self, marker: str) -> Form:
        """The first form whose opening tag holds the marker, with the values that it starts with."""
        for opening, inside in re.findall("(<form[^>]*>)(.*?)</form>", self.text, re.DOTALL):
            if marker in opening:
                action = _attributes(opening).get("action", self.address).partition("#")[0]
                return Form(action, _values(inside))
        raise Failed(f"{self.address} has no form with {marker}")


def _attributes(tag: str) -> dict[str, str]:
    return {name: unescape(value) for name, value in re.findall(r'\s([\w-]+)(?:="([^"]*)")?', tag)}


def _values(form: str) -> dict[str, str]:
    values = {}
    for each in map(_attributes, re.findall("<input[^>]* name=[^>]*>", form)):
        if each.get("type") not in ("radio", "checkbox") or "checked" in each:
            values[each["name"]] = each.get("value", "")
    chosen = r'<select name="([^"]*)"(?:(?!</select>).)*?<option value="([^"]*)" selected'
    return values | dict(re.findall(chosen, form, re.DOTALL))


def _has_hung_up(idle: socket) -> bool:
    """The server closes a connection that has been idle for two minutes."""
    with DefaultSelector() as selector:
        selector.register(idle, EVENT_READ)
        return bool(selector.select(timeout=0))


class Phone:
    """One browser. Given several servers it asks them in turn, as a proxy in front of them would."""

    def __init__(self, servers: Sequence[Server]) -> None:
        self.cookies: dict[str, str] = {}
        self._connections = cycle([HTTPConnection("127.0.0.1", each.port, PATIENCE) for each in servers])

    def after_visiting(self, link: str) -> Self:
        self.get(link)
        return self

    def get(self, address: str) -> Reply:
        return self.ask("GET", address, None, {})

    def send(self, form: Form, *, target: str = "") -> Reply:
        """Posts the form. With a `target`, it does so as htmx would."""
        htmx = {"HX-Request": "true", "HX-Target": target} if target else {}
        headers = {"Content-Type": "application/x-www-form-urlencoded", **htmx}
        return self.ask("POST", form.action, urlencode(form.values).encode(), headers)

    def save(self, deal: Form) -> Reply:
        """Fails unless this very deal is confirmed. The answer has its row, the totals and the next form."""
        answer = self.send(deal, target="sheet")
        if answer.headers["Scorekeeper-Saved"] != deal.values["submission"]:
            raise Failed(f"{deal.action} did not save: " + answer.find('class="problem"[^>]*>(.*?)</p>'))
        return answer

    def ask(self, method: str, address: str, body: bytes | None, headers: Mapping[str, str]) -> Reply:
        connection, cookies = next(self._connections), "; ".join(map("=".join, self.cookies.items()))
        if connection.sock and _has_hung_up(connection.sock):
            connection.close()
        started = time.perf_counter()
        try:
            connection.request(
                method, address, body, {"Accept-Encoding": "gzip", "Cookie": cookies, **headers}
            )
            response = connection.getresponse()
            content = response.read()
        except BaseException:
            connection.close()
            raise
        answer = Reply(address, response.status, response.headers, content, time.perf_counter() - started)
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, _equals, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        if answer.status >= 400:
            raise Failed(f"{method} {address} was answered with {answer.status}.")
        return self.get(answer.headers["Location"].partition("#")[0]) if answer.status == 302 else answer


class ApiClient:
    """A program with a token. It names a sheet by the address of its page."""

    def __init__(self, server: Server) -> None:
        self.phone = Phone([server])
        self.token = server.club.run("api_token", "benchmark").strip()

    def start_game(self, names: Sequence[str]) -> str:
        started = self.call("POST", "/sessions", {"game": "skat", "players": names})
        return f"/sessions/{started.json()['id']}/"

    def save(self, sheet: str, dice: Random, **facts: object) -> Reply:
        return self.call("PUT", f"{sheet}deals/{uuid4()}", _skat_deal(dice) | facts)

    def delete(self, sheet: str, key: str) -> None:
        self.call("DELETE", f"{sheet}deals/{key}")

    def finish(self, sheet: str) -> None:
        self.call("POST", f"{sheet}finish")

    def call(self, method: str, address: str, body: Typed | None = None) -> Reply:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        return self.phone.ask(
            method, f"/api/v1{address}", None if body is None else json.dumps(body).encode(), headers
        )


class SkatEvent:
    """An event that is run through the API. Its entrants are new to the club."""

    def __init__(self, api: ApiClient, format: str, entrants: int, rounds: int) -> None:
        names = [f"Entrant {number + 1}" for number in range(entrants)]
        asked = {"format": format, "game": "skat", "players": names, "rounds": rounds}
        self.api, self.address = api, f"/events/{api.call('POST', '/events', asked).json()['id']}/"
        # The players at each sheet of the round that is being played.
        self.tables: dict[str, list[str]] = {}
        # Each entrant's total in the rounds on paper.
        self.on_paper: Counter[str] = Counter()

    def next_round(self) -> Reply:
        started = self.api.call("POST", f"{self.address}rounds", {})
        self.tables = {f"/sessions/{each['session']}/": each["players"] for each in started.json()["tables"]}
        return started

    def hand_in(self, dice: Random) -> None:
        """A paper result for every table."""
        for sheet, names in self.tables.items():
            totals = {name: dice.randrange(1500) for name in names}
            figures = {figure: [dice.randrange(9) for _name in names] for figure in ("won", "lost")}
            self.api.call("PUT", f"{sheet}result", {"totals": list(totals.values()), "figures": figures})
            self.on_paper.update(totals)


@dataclass(frozen=True)
class Tonight:
    """Tonight's meetup, with an organiser signed in and a code for the phones."""

    servers: Sequence[Server]
    organiser: Phone
    meetup: int
    join_link: str

    @classmethod
    def open(cls, servers: Sequence[Server], *, hosted: bool = False) -> Self:
        """On loopback only a hosted club shows its code. The laptop in a hall is the same club, restarted."""
        organiser = Phone(servers).after_visiting(servers[0].welcome)
        code = organiser.send(organiser.get("/").form("/tonight/code/"))
        for server in () if hosted else servers:
            server.kill()
            server.club.is_hosted = False
            server.start()
        return cls(servers, organiser, int(code.find(r"/join/(\d+)/")), code.find(r"(/join/\d+/[\w-]+/)"))

    def wait_for_ratings(self) -> None:
        while UPDATING in self.organiser.get("/leaderboard/").text:
            time.sleep(1)

    def joined_phone(self) -> Phone:
        return Phone(self.servers).after_visiting(self.join_link)


def seating_form(page: Reply, names: Sequence[str]) -> Form:
    seats = {f"seat-{seat}": name for seat, name in enumerate(names)}
    return page.form("data-seating").filled(seats)


def _skat_deal(dice: Random) -> dict[str, object]:
    return {
        "contract": dice.choice(["diamonds", "hearts", "spades", "clubs", "grand"]),
        "declarer": dice.randrange(3),
        "matadors": dice.choice([1, 1, 2, 3, -1, -2]),
        "card_points": dice.choice(["61-89", "61-89", "90-120", "31-60"]),
    }


def next_deal(sheet: Reply, dice: Random) -> Form:
    typed = _skat_deal(dice)
    typed["card_points-band"] = typed.pop("card_points")
    return sheet.form('id="entry"').filled(typed)


def finish_form(sheet: Reply) -> Form:
    return sheet.form("/finish/")
