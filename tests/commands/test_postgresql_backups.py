import json
import shutil
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

from tests.commands.running import run, serving
from tests.commands.test_backups import FUTURE
from tests.databases import ask_postgresql, database_for, needs_postgresql

pytestmark = needs_postgresql


def ask(data, sql):
    return ask_postgresql(sql, database_for(data))


def name_of(data):
    return ask(data, "SELECT name FROM scorekeeper_club")[0][0]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    data = tmp_path_factory.mktemp("original")
    run(data, "demo", "--sessions", "12")
    ask(data, "INSERT INTO django_session VALUES ('signed-in', '', '2099-01-01')")
    assert run(data, "backup", data / "club.zip").returncode == 0
    return data


@pytest.fixture
def club(original, tmp_path):
    """The club of the backup, which has since been renamed."""
    done = run(tmp_path, "restore", original / "club.zip")
    assert (done.returncode, done.stdout.count("Games: 12")) == (0, 1)
    ask(tmp_path, "UPDATE scorekeeper_club SET name = 'Renamed'")
    return tmp_path


def test_a_restored_club_is_the_same_and_signs_nobody_in(original, club):
    restored = run(club, "export_results").stdout.replace("Renamed", "Lantern Card Club")
    assert restored == run(original, "export_results").stdout != ""
    assert ask(club, "SELECT count(*) FROM django_session") == [(0,)]
    next_id = "SELECT nextval('scorekeeper_gamesession_id_seq')"
    assert ask(club, next_id) == [(13,)]
    with ZipFile(original / "club.zip") as archive:
        assert json.loads(archive.read("backup.json"))["database"] == "postgresql"


def test_restoring_replaces_only_the_clubs_tables_and_keeps_a_copy(original, club):
    ask(
        club, "CREATE TABLE scorekeeper_later (id bigint REFERENCES scorekeeper_club); CREATE TABLE guests ()"
    )
    done = run(club, "restore", original / "club.zip")
    (kept,) = (club / "backups").iterdir()
    assert (str(kept) in done.stdout, name_of(club)) == (True, "Lantern Card Club")
    assert ask(club, "SELECT to_regclass('scorekeeper_later'), to_regclass('guests')") == [(None, "guests")]
    run(club, "restore", kept)
    assert name_of(club) == "Renamed"


def test_a_running_server_may_be_backed_up_but_not_restored(club):
    with serving(club):
        assert run(club, "backup", club / "live.zip").returncode == 0
        done = run(club, "restore", club / "live.zip")
    assert (done.returncode, "Stop the server" in done.stderr) == (1, True)


def test_a_backup_that_cannot_be_used_changes_nothing(original, club):
    with ZipFile(original / "club.zip") as archive:
        (club / "short.dump").write_bytes(archive.read("club.dump")[:-2000])
    (club / "club.sqlite3").write_bytes(b"SQLite format 3\0")
    ask(club, FUTURE)
    for file, cause in [
        (club / "short.dump", "damaged or cut short"),
        (club / "club.sqlite3", "export_results --format json"),
        (original / "club.zip", "newer version"),
    ]:
        done = run(club, "restore", file)
        assert (done.returncode, cause in done.stderr, name_of(club)) == (1, True, "Renamed")


def test_a_restore_that_fails_halfway_changes_nothing(original, club):
    ask(club, "ALTER TABLE scorekeeper_club DROP CONSTRAINT scorekeeper_club_pkey")
    ask(club, "CREATE TABLE in_the_way (id int); CREATE INDEX scorekeeper_club_pkey ON in_the_way (id)")
    done = run(club, "restore", original / "club.zip")
    assert (done.returncode, "already exists" in done.stderr, name_of(club)) == (1, True, "Renamed")


def test_the_tools_are_named_when_missing_and_never_given_the_password(original, tmp_path, monkeypatch):
    real = {tool: shutil.which(tool) for tool in ("pg_dump", "pg_restore", "psql")}
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "postgresql-client" in run(original, "backup", tmp_path / "club.zip").stderr
    for tool, path in real.items():
        (tmp_path / tool).write_text(f'#!/bin/sh\necho {tool} "$@" >>{tmp_path}/calls\nexec {path} "$@"\n')
        (tmp_path / tool).chmod(0o700)
    assert run(original, "backup", tmp_path / "club.zip").returncode == 0
    assert run(tmp_path / "new", "restore", tmp_path / "club.zip").returncode == 0
    calls = (tmp_path / "calls").read_text()
    assert {line.split()[0] for line in calls.splitlines()} == set(real)
    assert (urlsplit(database_for(original)).password or "password=") not in calls


def test_a_club_moves_to_sqlite_and_back_by_its_export(original, tmp_path, monkeypatch):
    run(original, "export_results", "--format", "json", "--output", tmp_path / "there.json")
    with monkeypatch.context() as patch:
        patch.delenv("DATABASE_URL")
        run(tmp_path / "laptop", "import_results", tmp_path / "there.json")
        run(tmp_path / "laptop", "export_results", "--format", "json", "--output", tmp_path / "back.json")
    assert (tmp_path / "laptop" / "club.sqlite3").exists()
    run(tmp_path / "server", "import_results", tmp_path / "back.json")
    boards = [
        json.loads(run(club, "leaderboard", "--json").stdout) for club in (original, tmp_path / "server")
    ]
    assert boards[0] == boards[1] != []
