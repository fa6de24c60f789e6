"""What the commands share: failing with a message, opening the club, and showing progress."""

import io
import os
import sys
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.management.base import OutputWrapper
from django.db import Error, connection, connections

from scorekeeper.database.choice import whereabouts
from scorekeeper.database.sqlite import base as sqlite
from scorekeeper.services.backups import copies, versions
from scorekeeper.services.backups.engines import engine
from scorekeeper.services.backups.errors import Unusable
from scorekeeper.services.upgrading import upgrade_club
from scorekeeper.system.faults import fault_in


class Command(BaseCommand):
    """Fails with a message and never a traceback, and can print any name on any console."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().execute(*args, **options)
        except BrokenPipeError:
            # Whoever was reading, such as `head`, has seen enough.
            sys.stdout = io.StringIO()
            raise SystemExit(1) from None
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
        except Unusable as error:
            raise CommandError(str(error)) from None
        except Error as error:
            cause = " ".join(str(error).split()).rstrip(".")
            raise _advised(f"The database in {whereabouts()} cannot be used: {cause}", error) from error
        except OSError as error:
            cause = f"{error.strerror}: {error.filename}" if error.filename else str(error)
            raise _advised(cause, error) from error
        except UnicodeEncodeError as error:
            raise _advised(f"{error.object[:80]!a} is not valid text", error) from error


def _advised(cause: str, error: Exception) -> CommandError:
    fault = fault_in(error)
    return CommandError(f"{cause}\n{fault.advice}" if fault else cause)


def open_club() -> None:
    """Creates the data folder and the database, or brings them up to date."""
    check_club()
    upgrade_club()
    if not (marker := _marker()).exists():
        marker.touch()


def check_club() -> None:
    """Refuses a club from a newer version, and an empty database where there has been a club."""
    settings.DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
    versions.refuse_newer_club()
    # Before the look at the database, which another process may be setting up.
    traces = _traces_of_a_club()
    if traces and not versions.holds_a_club(versions.applied()):
        latest = max(_backups(), key=os.path.getmtime, default="FILE")
        raise Unusable(
            f"There is no club in {whereabouts()}, but there has been one. Nothing was started.\n"
            "If DATABASE_URL is wrong or missing, correct it. If club.sqlite3 was moved, put the file back.\n"
            f'To restore a backup, run: scorekeeper restore "{latest}"\n'
            f"To start a new club instead, move {' and '.join(traces)} out of {settings.DATA_FOLDER}"
        )


def _marker() -> Path:
    """A file that is there once this kind of database has held the club."""
    database = connections["default"]
    if isinstance(database, sqlite.DatabaseWrapper):
        return database.marker
    return Path(settings.DATA_FOLDER, "postgresql.started")


def _traces_of_a_club() -> list[str]:
    markers = sorted(path.name for path in settings.DATA_FOLDER.glob("*.started"))
    if connection.vendor == "postgresql" and markers == ["club.started"]:
        # The club is moving from SQLite, and its old database stays beside it.
        return []
    return [*markers, *(["backups"] if _backups() else [])]


def _backups() -> list[Path]:
    return list(copies.folder().glob("*.zip"))


def check_target(path: Path) -> None:
    """Refuses to write to one of the club's own files, which a slip of the keyboard would destroy."""
    own = [*engine().files(), settings.DATA_FOLDER / "secret-key"]
    if path.resolve() in [each.resolve() for each in own]:
        raise CommandError(f"{path} is one of the club's own files. Choose another name.")


def show_progress(label: str, shares: Iterable[float], stream: OutputWrapper) -> None:
    """A bar on a terminal, and a line for each tenth in a log."""
    if stream.isatty():
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as progress:
            task = progress.add_task(label, total=1)
            for share in shares:
                progress.update(task, completed=share)
        return
    for tenths, _same in groupby(shares, lambda share: int(share * 10)):
        stream.write(f"{label}: {tenths * 10}%", style_func=str)
