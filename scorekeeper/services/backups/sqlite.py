"""All that backups need to know about SQLite."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from django.db import connection

from scorekeeper.services.backups.errors import Damaged, InUse

KIND = "sqlite"
FILE_NAME = "club.sqlite3"
SIGNATURE = b"SQLite format 3\x00"


def files() -> list[Path]:
    """The club's database, and those beside it that hold its latest saves."""
    return [Path(f"{connection.settings_dict['NAME']}{suffix}") for suffix in ("", "-wal", "-shm")]


def dump(copy: Path) -> None:
    """Copies the club as it is at one moment. In WAL mode no save waits for it."""
    with _opened(files()[0]) as club:
        # Row by row, since free pages may still hold what was deleted, such as a removed name.
        club.execute("VACUUM INTO ?", [str(copy)])
    with _opened(copy) as target:
        # The key of a browser's session would sign whoever finds the file in to the running server.
        if "django_session" in _tables(target):
            target.executescript("PRAGMA secure_delete=ON; DELETE FROM django_session")
    check(copy)


def check(copy: Path) -> None:
    with _opened(copy) as database:
        (finding,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        (page_size,) = database.execute("PRAGMA page_size").fetchone()
    if finding != "ok":
        raise Damaged(finding.splitlines()[-1])
    # SQLite reads what is missing from the last page as zeros, which may well pass for data.
    if copy.stat().st_size % page_size:
        raise Damaged("its last page is incomplete")


def migrations_in(copy: Path) -> set[tuple[str, str]]:
    with _opened(copy) as database:
        if "django_migrations" not in _tables(database):
            return set()
        return set(database.execute("SELECT app, name FROM django_migrations"))


class ClubContents(NamedTuple):
    name: str
    games: int
    deals: int
    last_day: date | None
    organisers: list[str]


def contents(copy: Path) -> ClubContents:
    """What a copy of the club holds, from columns that every version has."""
    with _opened(copy) as database:
        try:
            (name,) = database.execute("SELECT name FROM scorekeeper_club").fetchone() or [""]
            games, day = database.execute(
                "SELECT count(*), max(played_on) FROM scorekeeper_gamesession WHERE deleted_at IS NULL"
            ).fetchone()
            (deals,) = database.execute(
                "SELECT count(*) FROM scorekeeper_deal AS deal JOIN scorekeeper_gamesession AS game "
                "ON game.id = deal.session_id WHERE deal.deleted_at IS NULL AND game.deleted_at IS NULL"
            ).fetchone()
            names = database.execute("SELECT username FROM scorekeeper_organiser ORDER BY username")
            return ClubContents(
                name, games, deals, day and date.fromisoformat(day), [each for (each,) in names]
            )
        except (sqlite3.OperationalError, ValueError, TypeError) as error:
            raise Damaged(error) from None


def is_whole() -> bool:
    """Whether the club's database is there, and undamaged."""
    if not (files()[0].exists() and files()[0].stat().st_size):
        return False
    with suppress(Damaged):
        check(files()[0])
        return True
    return False


def set_aside_if_damaged(folder: Path) -> bool:
    """Moves a damaged database's files into the folder, since no backup can be made of them."""
    with suppress(Damaged):
        refuse_orphaned_saves()
        check(files()[0])
        return False
    folder.mkdir(mode=0o700)
    for path in filter(Path.exists, files()):
        path.rename(folder / path.name)
    return True


def require_alone() -> None:
    with suppress(Damaged):
        refuse_orphaned_saves()
        with _alone():
            pass


def load(copy: Path) -> None:
    """Replaces the club in one transaction, so a crash leaves either the old club or the new one."""
    with _alone() as club, _opened(copy) as source:
        source.backup(club)


def refuse_orphaned_saves() -> None:
    """Opening a missing database would wipe the latest saves, which still lie beside it."""
    club, saves, _index = (path.exists() and path.stat().st_size for path in files())
    if saves and not club:
        raise Damaged("its file is missing")


@contextmanager
def _alone() -> Iterator[sqlite3.Connection]:
    """Opens the club exclusively. That fails beside a server, whose idle connections hold a lock."""
    connection.close()
    with _opened(files()[0], timeout=1) as club:
        try:
            club.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise InUse from None
            raise
        yield club


@contextmanager
def _opened(path: Path, timeout: float = 20) -> Iterator[sqlite3.Connection]:
    with connection.wrap_database_errors:
        try:
            with closing(sqlite3.connect(path, timeout=timeout)) as database:
                yield database
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise Damaged(error) from None
            raise
        except UnicodeDecodeError:
            raise Damaged("its schema cannot be read") from None


def _tables(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
