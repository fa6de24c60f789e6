import errno
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse
from waitress.server import create_server

from scorekeeper import machine
from scorekeeper.demo.club import fill_club
from scorekeeper.management import base
from scorekeeper.services.organisers import welcome_token
from scorekeeper.static_files import collect_if_changed


class Command(base.Command):
    help = "Runs the app."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
        parser.add_argument("--lan", action="store_true", help="let phones on this network connect")
        parser.add_argument("--demo", action="store_true", help="serve a sample club from a throwaway folder")

    def handle(self, *, port: int, lan: bool, demo: bool, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("--port takes a number from 0 to 65535.")
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
        with _throwaway_folder() if demo else nullcontext():
            base.open_club()
            if demo:
                fill_club()
            collect_if_changed()
            server = _listen("0.0.0.0" if lan else "127.0.0.1", port)
            self._announce(server.effective_port, lan=lan)
            server.run()

    def _announce(self, port: int, *, lan: bool) -> None:
        addresses = [
            f"http://{host}:{port}" for host in ["127.0.0.1", *(machine.network_addresses() if lan else [])]
        ]
        if settings.DEMO:
            intro, path = "A sample club is ready. Nothing you enter in it is kept. Open", "/"
        elif token := welcome_token():
            intro, path = (
                "Open this private link to sign in and start a game:",
                reverse("welcome", args=[token]),
            )
        else:
            intro, path = "Scorekeeper is ready at", "/"
        self.stdout.write(f"{intro}\n\n    {addresses[0]}{path}\n\n")
        if addresses[1:]:
            links = "".join(f"    {address}{path}\n" for address in addresses[1:])
            self.stdout.write(f"or, on a phone in the same network,\n\n{links}\n")
        elif lan:
            self.stdout.write("This computer is on no network, so phones cannot connect.")
        else:
            self.stdout.write(
                "Only this computer can connect. For phones, start it with --lan (make run ARGS=--lan)."
            )
        if not settings.DEMO:
            self.stdout.write(f"The club's data is in {settings.DATA_FOLDER}")
        self.stdout.write("Ctrl+C stops the server.")
        self.stdout.flush()


def _listen(host: str, port: int) -> Any:
    try:
        # A hall of phones exceeds waitress's default of 100 connections.
        return create_server(get_wsgi_application(), host=host, port=port, threads=4, connection_limit=500)
    except OSError as error:
        cause = (
            "is in use, perhaps by Scorekeeper itself"
            if error.errno == errno.EADDRINUSE
            else "cannot be opened"
        )
        raise CommandError(
            f"Port {port} {cause}. Choose another with --port (make run ARGS=--port=8001)."
        ) from error


@contextmanager
def _throwaway_folder() -> Iterator[None]:
    with TemporaryDirectory(prefix="scorekeeper-demo-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        connection.close()
        connection.settings_dict["NAME"] = folder / "club.sqlite3"
        settings.DATA_FOLDER, settings.STATIC_ROOT = folder, folder / "static"
        settings.SECRET_KEY = machine.secret_key(folder)
        settings.SESSION_COOKIE_NAME = "scorekeeper-demo"
        settings.DEMO = True
        yield
