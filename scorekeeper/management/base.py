import io
import sys
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.base import OutputWrapper
from django.db import Error, connection, connections
from django.db.migrations.executor import MigrationExecutor

from scorekeeper.database.choice import whereabouts
from scorekeeper.database.sqlite import base as sqlite
from scorekeeper.faults import fault_in
from scorekeeper.services.backups import versions
from scorekeeper.services.backups.errors import Unusable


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
    settings.DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
    versions.refuse_newer_club()
    database = connections["default"]
    on_sqlite = database if isinstance(database, sqlite.DatabaseWrapper) else None
    if on_sqlite and on_sqlite.marker.exists() and not versions.holds_a_club(versions.applied()):
        with on_sqlite.wrap_database_errors:
            raise on_sqlite.gone()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
    if on_sqlite and not on_sqlite.marker.exists():
        on_sqlite.marker.touch()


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
