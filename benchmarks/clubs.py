"""Sample clubs, and the real server on loopback. Every run works on a copy that is thrown away."""

import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self
from urllib.parse import urlsplit
from uuid import uuid4

MANAGE = Path(__file__).resolve().parents[1] / "manage.py"
DATABASE, BUILD_TIME = "club.sqlite3", "seconds-to-build"
SECRET_KEY = secrets.token_hex(32)


class Failed(Exception):
    """Scorekeeper did not do what the run expects of it."""


@dataclass
class Club:
    folder: Path
    database_url: str = ""
    seconds_to_build: float = 0

    def start(self, *arguments: str) -> subprocess.Popen[str]:
        """The settings of a real club, in the caller's environment, must not reach it."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("SCOREKEEPER_")}
        own = {
            "SCOREKEEPER_DATA": str(self.folder),
            "SCOREKEEPER_SECRET_KEY": SECRET_KEY,
            "DATABASE_URL": self.database_url,
            # Without a public address, a server on loopback shows no code to join by.
            "SCOREKEEPER_URL": "http://127.0.0.1",
        }
        command = [sys.executable, str(MANAGE), *arguments]
        return subprocess.Popen(command, env=inherited | own, stdout=subprocess.PIPE, encoding="utf-8")

    def run(self, *arguments: str) -> str:
        with self.start(*arguments) as process:
            printed, _errors = process.communicate()
        if process.returncode:
            raise Failed(f"{' '.join(arguments)} failed.")
        return printed

    def fill(self, sessions: int) -> None:
        print(f"Building a club of {sessions:,} game sessions.", file=sys.stderr)
        started = time.monotonic()
        self.run("demo", "--sessions", str(sessions))
        self.seconds_to_build = time.monotonic() - started


class Server:
    def __init__(self, club: Club) -> None:
        self.club, self.port = club, 0

    def start(self) -> None:
        """After a kill it comes back on the same port."""
        self.process = self.club.start("serve", "--port", str(self.port))
        printed = ""
        for line in self.process.stdout or ():
            printed += line
            if "Ctrl+C" in line:
                break
        if not (found := re.search(r"(/welcome/\S+).*on port (\d+)", printed, re.DOTALL)):
            self.kill()
            raise Failed(f"The server did not start. {printed}")
        self.welcome, self.port = found[1], int(found[2])

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def megabytes(self) -> float:
        """The most that has been resident. Where there is no /proc, what is resident now."""
        status = Path(f"/proc/{self.process.pid}/status")
        if status.exists():
            return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) * 1024 / 1e6

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()


def parser_for(description: str | None, *, sessions: int) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--sessions", type=int, default=sessions, help="in the club; default: %(default)s")
    parser.add_argument("--clubs", type=Path, metavar="FOLDER", help="keep built clubs here, and reuse them")
    return parser


@contextmanager
def sample_club(sessions: int, shelf: Path | None = None, *, postgresql: str = "") -> Iterator[Club]:
    """`postgresql` is the address of a server on which to create a database. Such a club is never kept."""
    with (
        TemporaryDirectory(prefix="scorekeeper-bench-") as folder,
        _new_database(postgresql) if postgresql else nullcontext("") as url,
    ):
        club = Club(Path(folder), url)
        if shelf is None or postgresql:
            club.fill(sessions)
        else:
            kept = _kept(shelf.resolve() / f"club-{sessions}", sessions)
            shutil.copy(kept / DATABASE, folder)
            club.seconds_to_build = float((kept / BUILD_TIME).read_text())
        yield club


def _kept(folder: Path, sessions: int) -> Path:
    if not (folder / BUILD_TIME).exists():
        with sample_club(sessions) as club:
            folder.mkdir(parents=True, exist_ok=True)
            if (folder / DATABASE).exists():
                raise Failed(f"{folder} holds a club that is not the benchmark's, or was left half copied.")
            shutil.move(club.folder / DATABASE, folder)
            (folder / BUILD_TIME).write_text(str(club.seconds_to_build))
    return folder


@contextmanager
def _new_database(server: str) -> Iterator[str]:
    import psycopg

    name = f"bench_{uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
