"""Runs the commands as a user does: in a process of their own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.databases import database_for

ROOT = Path(__file__).parents[2]
MANAGE = (sys.executable, ROOT / "manage.py")


def scorekeeper_after(code):
    return sys.executable, "-c", f"{code}\nfrom scorekeeper.__main__ import main\nmain()"


def environment(data):
    """Each data folder is a club of its own, on PostgreSQL too."""
    own = {"DATABASE_URL": database_for(data)} if os.environ.get("DATABASE_URL") else {}
    # Without stored bytecode, every command would compile the whole project again.
    return os.environ | {"SCOREKEEPER_DATA": str(data), "PYTHONDONTWRITEBYTECODE": ""} | own


def run(data, *args, stdin="", program=MANAGE):
    done = subprocess.run(
        [*program, *args],
        input=stdin,
        env=environment(data),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert "Traceback" not in done.stderr
    return done


@contextmanager
def serving(data, *args, program=MANAGE, cwd=ROOT):
    """Gives the link that the server prints."""
    command = [*program, "serve", "--port", "0", *args]
    with subprocess.Popen(
        command, env=environment(data), cwd=cwd, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield next(link[0] for line in server.stdout if (link := re.search(r"https?://\S+", line)))
        finally:
            server.terminate()
