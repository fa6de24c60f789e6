"""A real server on loopback stays of use while some of its requests are stuck."""

import json
import resource
import socket
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from select import select
from urllib.parse import urlsplit

import psycopg
import pytest
from django.db import connection as database
from django.test.utils import CaptureQueriesContext

from scorekeeper.database.locks import WRITING
from scorekeeper.management.queues import kind_of
from tests.ci import ci_only
from tests.club import FOUR, start
from tests.commands.running import run, scorekeeper_after, serving
from tests.databases import SERVER, database_for
from tests.routes import addresses_around

# Any request with the header `Slow` is stuck until the file that it names exists.
WITH_SLOW_REQUESTS = """
import os, time
from django.core.signals import request_started

def dawdle(environ, **others):
    while not os.path.exists(environ.get("HTTP_SLOW", ".")):
        time.sleep(0.05)

request_started.connect(dawdle)
"""


class Hall:
    def __init__(self, link, token, connections):
        self.address, self.token, self.connections = urlsplit(link).netloc, token, connections

    def send(self, method, path, body=None, **headers):
        """Does not wait for the answer."""
        connection = self.connections.enter_context(closing(HTTPConnection(self.address, timeout=60)))
        headers |= {"Authorization": f"Bearer {self.token}", "Connection": "close"}
        connection.request(method, path, body and json.dumps(body), headers)
        return connection

    def send_deal(self, number):
        return self.send("PUT", f"/api/v1/sessions/1/deals/k{number}", {"scores": [1, 0, 0]})

    def deals(self):
        return json.load(self.send("GET", "/api/v1/sessions/1").getresponse())["deals"]


def status(connection):
    with connection.getresponse() as response:
        response.read()
        return response.status


@contextmanager
def hall_with_a_game(data, code=""):
    token = run(data, "api_token", "bot").stdout.strip()
    with serving(data, program=scorekeeper_after(code)) as link, ExitStack() as connections:
        hall, game = (
            Hall(link, token, connections),
            {"game": "stich-meister", "players": ["Alder", "Bo", "Cy"]},
        )
        assert status(hall.send("POST", "/api/v1/sessions", game)) == 201
        yield hall


@contextmanager
def write_lock(data):
    if SERVER:
        with psycopg.connect(database_for(data)) as other:
            other.execute("SELECT pg_advisory_xact_lock(%s)", [WRITING])
            yield
    else:
        with closing(sqlite3.connect(data / "club.sqlite3")) as other:
            other.execute("BEGIN IMMEDIATE")
            yield


@ci_only
def test_pages_are_served_however_many_saves_wait_and_each_save_is_stored_once(data):
    with hall_with_a_game(data) as hall:
        with write_lock(data):
            saves = [hall.send_deal(number) for number in range(110)]
            (answered, *_others), _, _ = select([save.sock for save in saves], [], [], 60)
            turned_away = next(save for save in saves if save.sock is answered).getresponse()
            assert (turned_away.status, "Try again" in json.load(turned_away)["error"]) == (503, True)
            for page in ("/", "/sessions/1/", "/sessions/1/poll/", "/export/results.csv", "/healthz"):
                assert status(hall.send("GET", page)) == 200
            assert hall.deals() == []
        for number, save in enumerate(saves):
            if save.sock is None or status(save) == 503:
                assert status(hall.send_deal(number)) == 200
        assert sorted(deal["key"] for deal in hall.deals()) == sorted(f"k{n}" for n in range(110))


def test_no_visitors_requests_hold_up_a_save(data):
    with hall_with_a_game(data, WITH_SLOW_REQUESTS) as hall:

        def stuck(*request):
            return [hall.send(*request, Slow=str(data / "go")) for _each in range(8)]

        try:
            slow = [
                *stuck("GET", "/meetups/1/file/"),
                *stuck("GET", "/export/results.csv"),
                *stuck("POST", "/api/v1/score", {"game": "hearts", "players": 4, "deals": []}),
                *stuck("GET", "/sessions/1/poll/?version=0"),
            ]
            assert status(hall.send("GET", "/sessions/1/")) == 200
            slow += stuck("GET", "/sessions/?q=e")
            assert status(hall.send_deal(1)) == 200
        finally:
            (data / "go").touch()
        assert {status(each) for each in slow} == {200}


def test_a_request_whose_turn_does_not_come_is_turned_away_and_never_carried_out(data):
    impatient = "from scorekeeper.database import choice\nchoice.PATIENCE = 1"
    with hall_with_a_game(data, WITH_SLOW_REQUESTS + impatient) as hall:
        try:
            slow = [hall.send("PUT", "/api/v1/sessions/9", Slow=str(data / "go")) for _each in range(3)]
            assert status(hall.send("GET", "/healthz")) == 200
            assert status(hall.send_deal(1)) == 503
        finally:
            (data / "go").touch()
        assert {status(each) for each in slow} == {405}
        assert status(hall.send_deal(2)) == 200
        assert [deal["key"] for deal in hall.deals()] == ["k2"]


def test_nothing_in_the_queue_of_pages_waits_for_the_write_lock(organiser):
    reads = {"SELECT", "WITH", "DECLARE"}
    for name, address in addresses_around(start("stich-meister", FOUR, [1, 0, 0, 0])):
        if kind_of({"REQUEST_METHOD": "GET", "PATH_INFO": address}) == "pages":
            with CaptureQueriesContext(database) as queries:
                organiser.get(address)
            assert {query["sql"].split()[0].strip("(") for query in queries} <= reads, name


@ci_only
@pytest.mark.parametrize("may_be_raised", [True, False])
def test_a_low_limit_on_open_files_breaks_no_page(data, may_be_raised):
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1] if may_be_raised else 256
    limited = f"import resource\nresource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}))"
    with hall_with_a_game(data, limited) as hall:
        phones = [hall.connections.enter_context(closing(HTTPConnection(hall.address))) for _ in range(300)]
        for phone in phones:
            phone.timeout = 60
            phone.connect()
        for phone in [*phones[:5], *(phones[-5:] if may_be_raised else [])]:
            for address in ("/static/icon.svg", "/", "/export/results.xlsx"):
                phone.request("GET", address)
                assert status(phone) == 200


@pytest.mark.parametrize("options", [[], ["--demo"]])
def test_a_port_in_use_is_refused_before_anything_is_set_up_even_if_it_could_be_shared(tmp_path, options):
    # SO_REUSEPORT shares a port as Windows does with SO_REUSEADDR, or between 127.0.0.1 and --lan.
    sharing = """
import socket
bind = socket.socket.bind
def share(self, address):
    self.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    bind(self, address)
    raise SystemExit("It has taken the port.")
socket.socket.bind = share
"""
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        port = str(taken.getsockname()[1])
        done = run(tmp_path, "serve", "--port", port, *options, program=scorekeeper_after(sharing))
    assert (done.returncode, f"Port {port} is in use" in done.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []
