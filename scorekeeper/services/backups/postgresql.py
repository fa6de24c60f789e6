"""All that backups need to know about PostgreSQL. Its own tools do the work."""

import os
import re
import subprocess
import time
from pathlib import Path

from django.db import connection

from scorekeeper.services.backups.errors import Damaged, InUse, Unusable

KIND = "postgresql"
FILE_NAME = "club.dump"
SIGNATURE = b"PGDMP"
# Our tables begin with these. Whatever else is in the database is neither copied nor replaced.
PREFIXES = ("scorekeeper_", "auth_", "axes_", "django_")
OTHERS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""


def files() -> list[Path]:
    return []


def dump(copy: Path) -> None:
    """Copies the club as it is at one moment. No save waits for it."""
    tables = [f"--table={prefix}*" for prefix in PREFIXES]
    # The key of a browser's session would sign whoever finds the file in to the running server.
    _run("pg_dump", *_login(), "--format=custom", *tables, "--exclude-table-data=django_session", to=copy)
    check(copy)


def check(copy: Path) -> None:
    _run("pg_restore", f"--file={os.devnull}", copy, failure=Damaged)


def migrations_in(copy: Path) -> set[tuple[str, str]]:
    script = _run("pg_restore", "--data-only", "--table=django_migrations", "--file=-", copy, failure=Damaged)
    return set(re.findall(r"^\d+\t(\w+)\t(\w+)\t", script, re.MULTILINE))


def set_aside_if_damaged(folder: Path) -> bool:
    """Does nothing: the files are the database server's, and a damaged club needs a new database."""
    return False


def refuse_orphaned_saves() -> None:
    """Does nothing: PostgreSQL has no files here that could be left without their database."""


def require_alone() -> None:
    # A process that has just ended stays on the list for a moment.
    for _attempt in range(10):
        with connection.cursor() as cursor:
            cursor.execute(OTHERS)
            if cursor.fetchone() == (0,):
                return
        time.sleep(0.1)
    raise InUse


def load(copy: Path) -> None:
    """Replaces the club in one transaction, so a crash leaves either the old club or the new one.

    pg_restore's own --clean would leave behind the tables that an older backup does not know.
    """
    script = copy.with_suffix(".sql")
    _run("pg_restore", "--no-owner", "--no-privileges", "--no-tablespaces", copy, to=script)
    require_alone()
    ours = [name for name in connection.introspection.table_names() if name.startswith(PREFIXES)]
    steps = [
        *([f"--command=DROP TABLE {', '.join(map(connection.ops.quote_name, ours))}"] if ours else []),
        f"--file={script}",
        # This fails if the backup's tables went into another schema than the one that is served.
        "--command=RESET search_path; SELECT FROM django_migrations LIMIT 0",
    ]
    connection.close()
    _run("psql", *_login(), "--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1", *steps)
    with connection.cursor() as cursor:
        # A dump has no statistics, and without them the first pages would be slow.
        cursor.execute("ANALYZE")


def _login() -> list[str]:
    """The tools' arguments for connecting, without the password: anyone can read a command line."""
    from psycopg.conninfo import make_conninfo

    given = connection.get_connection_params()
    public = {
        key: value for key, value in given.items() if isinstance(value, str | int) and "password" not in key
    }
    return ["--no-password", f"--dbname={make_conninfo('', **public)}"]


def _run(tool: str, *args: str | Path, to: Path | None = None, failure: type[Unusable] = Unusable) -> str:
    password = connection.get_connection_params().get("password")
    try:
        done = subprocess.run(
            [tool, *([f"--file={to}"] if to else []), *args],
            env=os.environ | ({"PGPASSWORD": password} if password else {}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except FileNotFoundError:
        raise Unusable(
            f"{tool} is not on the PATH. Install PostgreSQL's client tools in the version of its server "
            "(on Debian: apt install postgresql-client)."
        ) from None
    if done.returncode:
        cause = " ".join(done.stderr.split()) or f"{tool} was stopped"
        raise failure(cause if failure is Damaged else f"{tool} failed, and nothing has changed. {cause}")
    return done.stdout
