"""Locks that hold across all the processes of a club, and that end with the process that has them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from django.conf import settings
from django.db import Error, connection

# PostgreSQL's advisory locks go by number.
WRITING, SETTING_UP = 0x5C02E, 0x5C02F
HOUR = 60 * 60


@contextmanager
def setting_up() -> Iterator[None]:
    """Of several processes that start at once, one does the work and the others then find it done."""
    with _advisory_lock() if connection.vendor == "postgresql" else _file_lock():
        yield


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
def _file_lock() -> Iterator[None]:
    """An empty database, since SQLite knows how to lock a file on every system."""
    path = settings.DATA_FOLDER / "lock"
    with connection.wrap_database_errors, closing(sqlite3.connect(path, timeout=HOUR)) as lock:
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        yield
