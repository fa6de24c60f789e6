import json
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests.ci import ci_only, in_ci
from tests.commands.running import run, serving
from tests.databases import needs_sqlite

pytestmark = needs_sqlite
FUTURE = (
    "INSERT INTO django_migrations (app, name, applied) VALUES ('scorekeeper', '9999_future', '2099-01-01')"
)


@pytest.fixture(scope="module")
def original(served_once, tmp_path_factory):
    data = shutil.copytree(served_once, tmp_path_factory.mktemp("original") / "data")
    run(data, "demo", "--sessions", "12")
    assert run(data, "backup", data / "club.zip").returncode == 0
    return data


@pytest.fixture
def club(original, tmp_path):
    """The club of the backup, which has since been renamed."""
    data = shutil.copytree(original, tmp_path / "club")
    ask(data, "UPDATE scorekeeper_club SET name = 'Renamed'")
    return data


def ask(data, sql):
    with closing(sqlite3.connect(data / "club.sqlite3")) as database, database:
        return database.execute(sql).fetchall()


def name_of(data):
    return ask(data, "SELECT name FROM scorekeeper_club")[0][0]


def unpacked(backup, folder):
    with ZipFile(backup) as archive:
        archive.extractall(folder)
    return folder


def test_a_backup_restores_into_an_empty_install(original, tmp_path):
    done = run(tmp_path / "new", "restore", original / "club.zip")
    assert (done.returncode, done.stdout.count("Games: 12")) == (0, 1)
    for command in (["export_results"], *in_ci([["leaderboard", "--json"]], [])):
        assert run(tmp_path / "new", *command).stdout == run(original, *command).stdout != ""
    assert list((tmp_path / "new" / "backups").iterdir()) == []


def test_a_backup_is_private_and_names_its_format(original):
    assert (original / "club.zip").stat().st_mode & 0o077 == 0
    with ZipFile(original / "club.zip") as archive:
        assert json.loads(archive.read("backup.json"))["version"] == 1


def test_restoring_keeps_what_it_replaces(club, tmp_path):
    done = run(club, "restore", club / "club.zip")
    (kept,) = (club / "backups").iterdir()
    assert str(kept) in done.stdout
    assert name_of(club) == "Lantern Card Club"
    assert name_of(unpacked(kept, tmp_path / "kept")) == "Renamed"


@pytest.mark.parametrize(
    "start", [pytest.param(0, id="header", marks=ci_only), pytest.param(50_000, id="pages")]
)
def test_a_damaged_club_is_set_aside_and_restored(club, start):
    whole = (club / "club.sqlite3").read_bytes()
    (club / "club.sqlite3").write_bytes(damaged := whole[:start] + b"\xff" * (len(whole) - start))
    assert run(club, "backup", club / "club.zip").returncode == 1
    assert run(club, "restore", club / "club.zip").returncode == 0
    assert name_of(club) == "Lantern Card Club"
    assert [path.read_bytes() for path in club.glob("backups/*.damaged/club.sqlite3")] == [damaged]


def test_restoring_keeps_the_latest_saves_of_a_file_that_was_moved_away(club, tmp_path):
    (club / "club.sqlite3").rename(tmp_path / "moved.sqlite3")
    (club / "club.sqlite3-wal").write_bytes(b"the latest saves")
    assert run(club, "restore", club / "club.zip").returncode == 0
    assert name_of(club) == "Lantern Card Club"
    assert [path.read_bytes() for path in club.glob("backups/*.damaged/*-wal")] == [b"the latest saves"]


def test_a_running_server_may_be_backed_up_but_not_restored(club):
    with serving(club):
        assert run(club, "backup", club / "live.zip").returncode == 0
        done = run(club, "restore", club / "club.zip")
    assert (done.returncode, "Stop the server" in done.stderr) == (1, True)
    assert name_of(club) == "Renamed"


def test_an_older_backup_is_migrated_after_a_backup_of_its_own(club, tmp_path):
    # Any app's missing migration makes a club older.
    run(club, "migrate", "sessions", "zero")
    done = run(new := tmp_path / "new", "restore", club / "club.sqlite3")
    (kept,) = new.glob("backups/*-before-upgrade.zip")
    assert str(kept) in done.stderr
    migrated = "SELECT count(*) FROM django_migrations WHERE app = 'sessions'"
    assert ask(new, migrated) == [(1,)]
    assert ask(unpacked(kept, tmp_path / "kept"), migrated) == [(0,)]


@pytest.mark.parametrize(
    "command", ["serve --port 0", "restore FILE", *in_ci(["migrate", "backup FILE", "export_results"], [])]
)
def test_a_newer_club_is_refused_and_left_untouched(club, command):
    ask(club, FUTURE)
    before = {path: path.read_bytes() for path in club.rglob("*") if path.is_file()}
    done = run(club, *(club / "club.zip" if word == "FILE" else word for word in command.split()))
    assert (done.returncode, "newer version" in done.stderr) == (1, True)
    assert {path: path.read_bytes() for path in club.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize("target", ["club.sqlite3", *in_ci(["no/such/folder.zip", "."], [])])
def test_a_backup_with_a_bad_target_names_it(club, target):
    done = run(club, "backup", club / target)
    assert (done.returncode, str(club / target) in done.stderr) == (1, True)
    assert name_of(club) == "Renamed"
