"""Starting and running a server when several do so at once, or when something is wrong."""

import errno
import json
import os
import re
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from http.cookiejar import CookieJar
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, Request, build_opener

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command

from scorekeeper.database import choice
from scorekeeper.management import base
from tests.ci import ci_only
from tests.commands.running import run, scorekeeper_after, serving
from tests.databases import ask_postgresql, database_for, needs_postgresql, needs_sqlite


@pytest.fixture
def idle_port():
    """Ours for the length of the test, with nothing listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@ci_only
def test_processes_that_start_at_once_set_up_one_club(tmp_path):
    run(tmp_path, "check")
    with ThreadPoolExecutor(3) as starts:
        done = list(starts.map(lambda _: run(tmp_path, "leaderboard", "--json"), range(3)))
    assert [(each.returncode, each.stderr, json.loads(each.stdout)) for each in done] == [(0, "", [])] * 3


@needs_postgresql
def test_two_servers_with_one_key_serve_one_club(tmp_path, monkeypatch, capfd):
    url = database_for(tmp_path)
    monkeypatch.setattr("tests.commands.running.database_for", lambda data: url)
    monkeypatch.setenv("SCOREKEEPER_SECRET_KEY", "a royal flush beats four of a kind")
    browser = build_opener(HTTPCookieProcessor(cookies := CookieJar()))
    with serving(tmp_path / "one") as one, serving(tmp_path / "two") as two:
        browser.open(one)
        assert browser.open(settings := two.split("welcome/")[0] + "settings/").url == settings
        kept = {cookie.name: cookie.value for cookie in cookies}
        browser.open(
            one.split("welcome/")[0] + "sign-out/", f"csrfmiddlewaretoken={kept['scorekeeper-csrf']}".encode()
        )
        old_cookie = {"Cookie": f"scorekeeper-session={kept['scorekeeper-session']}"}
        assert "/sign-in/" in build_opener().open(Request(settings, headers=old_cookie)).url
    assert "SCOREKEEPER_SECRET_KEY" not in capfd.readouterr().err
    monkeypatch.delenv("SCOREKEEPER_SECRET_KEY")
    with serving(tmp_path / "one") as link:
        browser.open(link)
    assert "SCOREKEEPER_SECRET_KEY is not set" in capfd.readouterr().err


def test_a_phone_that_joined_under_release_0_1_keeps_its_ticket(client, db, settings):
    settings.SECRET_KEY = "k"
    stored = (
        "eyJ0aWNrZXQiOnsibWVldHVwIjoxLCJ0b2tlbiI6ImFiYyIsImhvbGRlciI6IkFsZGVyIn19"
        ":1xiQiH:kvbCyxprhvghoC7m4FHDJR6eNRC7Gee-T_jnINauvPA"
    )
    Session.objects.create(session_key="from-0-1", session_data=stored, expire_date="2999-01-01T00:00Z")
    client.cookies["scorekeeper-session"] = "from-0-1"
    assert client.session["ticket"] == {"meetup": 1, "token": "abc", "holder": "Alder"}


@needs_postgresql
def test_the_sample_club_leaves_postgresql_alone(tmp_path):
    with serving(tmp_path, "--demo") as link:
        assert "Lantern Card Club" in build_opener().open(link).read().decode()
    assert ask_postgresql("SELECT count(*) FROM pg_stat_user_tables", database_for(tmp_path)) == [(0,)]


@pytest.mark.parametrize(
    "url", ["mysql://u:secret@h/db", "postgres://u:secret@h", "postgres://u:secret/@h/db", "x"]
)
def test_a_database_address_that_cannot_work_is_refused_without_its_password(url):
    with pytest.raises(SystemExit, match="DATABASE_URL must be like") as refusal:
        choice.postgresql_at(url)
    assert "secret" not in str(refusal.value)


def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(SystemExit, match=r"pip install 'psycopg\[binary\]'"):
        choice.postgresql_at("postgresql:///club")


def test_an_unreachable_database_is_explained_at_the_start(tmp_path, monkeypatch, idle_port):
    url = f"postgresql://club:secret@127.0.0.1:{idle_port}/club"
    monkeypatch.setenv("DATABASE_URL", url)
    monkeypatch.setattr("tests.commands.running.database_for", lambda data: url)
    done = run(tmp_path, "serve", "--port", "0")
    assert (done.returncode, "Check that it is running" in done.stderr) == (1, True)
    assert f"club on 127.0.0.1:{idle_port}" in done.stderr
    assert "secret" not in done.stderr


@pytest.mark.parametrize(
    ("number", "advice"), [(errno.ENOSPC, "Free some space"), (errno.EROFS, "not read-only")]
)
def test_a_command_says_what_to_do_about_the_disk(settings, number, advice):
    class Failing(base.Command):
        def handle(self, **options):
            raise OSError(number, os.strerror(number), str(settings.DATA_FOLDER / "secret-key"))

    with pytest.raises(CommandError, match=advice):
        call_command(Failing())


@needs_sqlite
def test_a_folder_that_cannot_hold_the_database_is_explained(tmp_path):
    (tmp_path / "club.sqlite3").mkdir()
    done = run(tmp_path, "serve", "--port", "0")
    assert (done.returncode, "Check who owns it" in done.stderr) == (1, True)


@ci_only
@needs_sqlite
def test_a_club_whose_file_has_gone_does_not_start_over(data, tmp_path):
    file = data / "club.sqlite3"
    run(data, "backup", tmp_path / "club.zip")
    for lose in (file.unlink, file.touch, lambda: empty_database(file)):
        lose()
        done = run(data, "leaderboard")
        assert (done.returncode, "put the file back" in done.stderr) == (1, True)
        assert "restore a backup" in done.stderr
    file.unlink()
    assert run(data, "restore", tmp_path / "club.zip").returncode == 0
    file.unlink()
    (data / re.search(r"move (\S+) out of", done.stderr)[1]).unlink()
    assert run(data, "leaderboard").returncode == 0


@needs_sqlite
def test_an_sqlite_that_is_too_old_is_named(data):
    older = "import sqlite3; sqlite3.dbapi2.sqlite_version_info = (3, 34, 1)"
    done = run(data, "leaderboard", program=scorekeeper_after(older))
    assert (done.returncode, "SQLite 3.35 or later is required (found 3.34.1)" in done.stderr) == (1, True)


def empty_database(file):
    with closing(sqlite3.connect(file)) as database:
        database.execute("VACUUM")


@needs_sqlite
def test_nothing_is_confirmed_while_the_clubs_file_is_away(data):
    def start_a_game():
        connection = HTTPConnection(urlsplit(link).netloc, timeout=30)
        game = json.dumps({"game": "skat", "players": ["Alder", "Briony", "Cedric"]})
        connection.request("POST", "/api/v1/sessions", game, {"Authorization": f"Bearer {token}"})
        with connection.getresponse() as response:
            return response.status, json.load(response).get("id")

    token, file = run(data, "api_token", "bot").stdout.strip(), data / "club.sqlite3"
    with serving(data) as link:
        assert [start_a_game() for _thread in range(4)] == [(201, number) for number in (1, 2, 3, 4)]
        away = file.rename(data / "away")
        assert [start_a_game() for _again in range(8)] == [(503, None)] * 8
        away.rename(file)
        assert start_a_game() == (201, 5)


def test_a_damaged_key_and_damaged_static_files_are_made_anew(data):
    (data / "secret-key").write_text("\n")
    (data / "static" / "staticfiles.json").write_bytes(b"\xff{")
    with serving(data) as link:
        page = build_opener(HTTPCookieProcessor()).open(link).read().decode()
    assert re.search(r"/static/css/base\.\w{12}\.css", page)


def test_a_huge_request_is_refused_before_its_body_is_sent(data):
    with serving(data) as link, closing(HTTPConnection(urlsplit(link).netloc, timeout=30)) as connection:
        connection.request("POST", "/imports/", headers={"Content-Length": "100000000"})
        assert connection.getresponse().status == 413
