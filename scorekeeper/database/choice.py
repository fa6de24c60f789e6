"""Which database the settings name."""

import os
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import dj_database_url
from django.conf import settings
from django.db import connection

# How many seconds a save waits for its turn.
PATIENCE = 20
# A database that has gone silent must not hold a thread for the many minutes that TCP would wait.
CONNECTION = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 2, "keepalives_count": 3}
PRAGMAS = (
    "journal_mode=WAL",
    # A confirmed save survives a power cut. Without the second, macOS leaves it in the drive's cache.
    "synchronous=FULL",
    "fullfsync=ON",
    # What is deleted, such as a removed name, is overwritten.
    "secure_delete=ON",
    # In kB. Each thread has its own copy of what the system holds in memory anyway.
    "cache_size=-1000",
)


def chosen(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    return postgresql_at(url) if url else sqlite_in(folder)


def whereabouts() -> str:
    """Where the club is, for messages. It holds no password."""
    if connection.vendor == "sqlite":
        return str(settings.DATA_FOLDER)
    host = ":".join(str(part) for key in ("HOST", "PORT") if (part := connection.settings_dict[key]))
    return f"PostgreSQL ({connection.settings_dict['NAME']} on {host or 'this machine'})"


def sqlite_in(folder: Path) -> dict[str, Any]:
    """The settings for SQLite. Unless transactions are IMMEDIATE, concurrent saves fail as "locked"."""
    return {
        "ENGINE": "scorekeeper.database.sqlite",
        "NAME": folder / "club.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in PRAGMAS),
            "transaction_mode": "IMMEDIATE",
            "timeout": PATIENCE,
        },
    }


def postgresql_at(url: str) -> dict[str, Any]:
    given = _parsed(url)
    try:
        import_module("psycopg")
    except ImportError:
        raise SystemExit(
            "DATABASE_URL is set, but the PostgreSQL driver is missing. "
            "Install it where Scorekeeper is installed: pip install 'psycopg[binary]'"
        ) from None
    options = CONNECTION | given.get("OPTIONS", {})
    return given | {"ENGINE": "scorekeeper.database.postgresql", "OPTIONS": options}


def _parsed(url: str) -> dict[str, Any]:
    with suppress(ValueError):
        given = dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
        if given["ENGINE"] == "django.db.backends.postgresql" and given["NAME"]:
            return dict(given)
    # It is not repeated here, since it may hold a password.
    raise SystemExit(
        "DATABASE_URL must be like postgresql://USER:PASSWORD@HOST:5432/NAME, with any of @:/?#% in the "
        "password percent-encoded. Leave it unset for SQLite."
    )
