"""Locks that hold across all the processes of a club, and that end with the process that has them."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from django.conf import settings
from django.db import Error, OperationalError, connection

from scorekeeper.system.faults import BUSY, fault_in

# PostgreSQL's advisory locks go by number.
WRITING, SETTING_UP = 0x5C02E, 0x5C02F
HOUR = 60 * 60


@contextmanager
def setting_up() -> Iterator[None]:
    """Of several processes that start at once, one does the work and the others then find it done."""
    with _advisory_lock() if connection.vendor == "postgresql" else _file_lock("lock", timeout=HOUR):
        yield


@contextmanager
def first_server() -> Iterator[bool]:
    """Whether no other server is running on this data folder."""
    settings.DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            held.enter_context(_file_lock("server.lock", timeout=0.1))
            is_first = True
        except OperationalError as error:
            if fault_in(error) is not BUSY:
                raise
            is_first = False
        yield is_first


@contextmanager
def _advisory_lock() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [SETTING_UP])
    try:
        yield
    finally:
        # A lost connection has let go already.
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [SETTING_UP])


@contextmanager
def _file_lock(name: str, *, timeout: float) -> Iterator[None]:
    """Holds a lock on a file. That is an empty database, since SQLite can lock one on every system."""
    with ExitStack() as held:
        try:
            lock = held.enter_context(closing(sqlite3.connect(settings.DATA_FOLDER / name, timeout=timeout)))
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise OperationalError(error) from error
        yield
