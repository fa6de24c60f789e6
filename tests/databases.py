"""With DATABASE_URL set the tests run on that PostgreSQL server, in databases that they create and drop."""

import atexit
import os
from functools import cache
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest

SERVER = os.environ.get("DATABASE_URL", "")
needs_postgresql = pytest.mark.skipif(not SERVER, reason="It needs PostgreSQL: see .ci/with-postgresql.")
needs_sqlite = pytest.mark.skipif(bool(SERVER), reason="It is about SQLite's own files.")


def ask_postgresql(sql, url=SERVER):
    with psycopg.connect(url, autocommit=True) as database:
        cursor = database.execute(sql)
        return cursor.fetchall() if cursor.description else None


def database_for(data):
    return _database_for(str(data))


@cache
def _database_for(data):
    name = f"test_{uuid4().hex}"
    ask_postgresql(f"CREATE DATABASE {name}")
    atexit.register(ask_postgresql, f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
    return urlsplit(SERVER)._replace(path=f"/{name}").geturl()
