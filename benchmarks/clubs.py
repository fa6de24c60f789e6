"""Sample clubs, and the real server on loopback. Every run works on a copy that is thrown away."""

import os
import re
import secrets
import shutil
import subprocess
import sys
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
DATABASE = "club.sqlite3"
SECRET_KEY = secrets.token_hex(32)


class Failed(Exception):
    """Scorekeeper did not do what the run expects of it."""


@dataclass
class Club:
    folder: Path
    database_url: str = ""
    # Whether it is served as on the internet, where only those who have joined may read.
    is_hosted: bool = True

    def start(self, *arguments: str, stderr: int | None = None) -> subprocess.Popen[str]:
        """Starts a command of manage.py. A real club's settings in the environment must not reach it."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("SCOREKEEPER_")}
        own = {
            "SCOREKEEPER_DATA": str(self.folder),
            "SCOREKEEPER_SECRET_KEY": SECRET_KEY,
            "DATABASE_URL": self.database_url,
            "SCOREKEEPER_URL": "http://127.0.0.1" if self.is_hosted else "",
        }
        command = [sys.executable, str(MANAGE), *arguments]
        return subprocess.Popen(
            command, env=inherited | own, stdout=subprocess.PIPE, stderr=stderr, encoding="utf-8"
        )

    def run(self, *arguments: str) -> str:
        with self.start(*arguments, stderr=subprocess.PIPE) as process:
            printed, errors = process.communicate()
        if process.returncode:
            raise Failed(f"{' '.join(arguments)} failed. {errors}")
        return printed

    def fill(self, sessions: int) -> None:
        print(f"Building a club of {sessions:,} game sessions.", file=sys.stderr)
        self.run("demo", "--sessions", str(sessions))


class Server:
    def __init__(self, club: Club) -> None:
        self.club, self.port = club, 0

    def start(self) -> None:
        """Returns once it listens. After a kill it comes back on the same port."""
        self.process = self.club.start("serve", "--port", str(self.port))
        printed = ""
        for line in self.process.stdout or ():
            printed += line
            if "Ctrl+C" in line:
                break
        link, port = re.search(r"/welcome/\S+", printed), re.search(r"(?:on port |0\.1:)(\d+)", printed)
        if not (link and port):
            self.kill()
            raise Failed(f"The server did not start. {printed}")
        self.welcome, self.port = link[0], int(port[1])

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def megabytes(self) -> float:
        """The most that has been resident. Where there is no /proc, what is resident now."""
        status = Path(f"/proc/{self.process.pid}/status")
        if status.exists():
            return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) * 1024 / 1e6

    def cpu_seconds(self) -> float:
        """The processor time that it has used so far."""
        stat = Path(f"/proc/{self.process.pid}/stat")
        if stat.exists():
            user, system = stat.read_text().rpartition(")")[2].split()[11:13]
            return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
        clock = subprocess.check_output(["ps", "-o", "time=", "-p", str(self.process.pid)], text=True)
        return sum(float(part) * 60**place for place, part in enumerate(reversed(clock.split(":"))))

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
def sample_club(sessions: int, kept_in: Path | None = None, *, postgresql: str = "") -> Iterator[Club]:
    """`postgresql` is the address of a server on which to create a database. Such a club is never kept."""
    with (
        TemporaryDirectory(prefix="scorekeeper-bench-") as folder,
        _new_database(postgresql) if postgresql else nullcontext("") as url,
    ):
        club = Club(Path(folder), url)
        if kept_in is None or postgresql:
            club.fill(sessions)
        else:
            shutil.copy(_kept_database(kept_in, sessions), club.folder / DATABASE)
        yield club


def _kept_database(folder: Path, sessions: int) -> Path:
    """It gets its name last, so that a copy which was cut short is never reused."""
    if not (kept := folder / f"club-{sessions}.sqlite3").exists():
        folder.mkdir(parents=True, exist_ok=True)
        with sample_club(sessions) as club:
            shutil.copy(club.folder / DATABASE, partial := kept.with_suffix(".partial"))
        partial.rename(kept)
    return kept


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
