import sys
import time
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from scorekeeper.database.locks import first_server
from scorekeeper.management import base
from scorekeeper.management.commands import serve
from scorekeeper.management.keeping_awake import meetup_is_open
from scorekeeper.management.listening import USUAL_PORT, open_free_port, open_port
from scorekeeper.models import Club
from scorekeeper.services.backups import copies, sqlite
from scorekeeper.system import desktop
from scorekeeper.system.desktop import LastStart


class Command(serve.Command):
    help = "Opens the club in your browser, and runs the app if need be. This is what no command does."
    default_port = None

    def handle(self, *, port: int | None, lan: bool, demo: bool, **options: Any) -> None:
        if serve.is_behind_a_proxy():
            super().handle(port=USUAL_PORT if port is None else port, lan=lan, demo=demo)
        elif demo:
            with open_free_port(lan) if port is None else open_port(port, lan=lan) as listener:
                self.run_demo(listener, lan=lan)
        else:
            while not (self._run_if_first(port, lan=lan) or self._open_running_club()):
                # Another server is just starting or stopping.
                time.sleep(0.2)

    def _run_if_first(self, port: int | None, *, lan: bool) -> bool:
        with first_server() as is_first:
            if not is_first:
                return False
            # One that was killed has left its token behind.
            (last := LastStart.read())._replace(token="").write()
            self._offer_to_restore()
            base.open_club()
            # Phones keep their waiting deals for one address, so a restart in mid-evening changes nothing.
            lan = lan or (last.lan and meetup_is_open())
            with open_free_port(lan, last.port) if port is None else open_port(port, lan=lan) as listener:
                self.run(listener, lan=lan, is_first=True)
        return True

    def _open_running_club(self) -> bool:
        """Opens a browser on a running server. It may be an older version, so the database is left alone."""
        if not (running := LastStart.read()).token:
            return False
        link = _link(running.port, running.token)
        self.stdout.write(f"Scorekeeper is running already. If no browser opens, go to\n\n    {link}\n\n")
        self.stdout.flush()
        desktop.open_browser(link)
        return True

    def _offer_to_restore(self) -> None:
        """The page for restoring needs a club that opens."""
        kept = copies.kept_backups()
        if not (kept and connection.vendor == "sqlite" and sys.stdin.isatty()) or sqlite.is_whole():
            return
        self.stdout.write(f"The club's database in {settings.DATA_FOLDER} is missing or damaged.")
        self.stdout.write(f"The latest backup is from {Club().wall_clock(kept[0].at):%Y-%m-%d %H:%M}.")
        if input("To restore it, type yes and press Enter: ").strip().lower() in ("y", "yes"):
            call_command("restore", kept[0].path, stdout=self.stdout)

    def announce(self, port: int) -> None:
        if not desktop.app:
            super().announce(port)
            return
        link = _link(port, "" if settings.DEMO else desktop.app.token)
        self.stdout.write(f"Scorekeeper is running. If no browser opens, go to\n\n    {link}\n\n")
        if not settings.DEMO:
            self.stdout.write("That link signs you in, once. For a new one, start Scorekeeper again.")
        self.stdout.write('For the code that phones scan, choose "Let phones join".')
        self.say_where_the_data_is()
        self.stdout.write('Leave this window open. To stop, choose "Stop Scorekeeper" or press Ctrl+C.')
        self.stdout.flush()
        # Some browsers' commands return only when the window is closed.
        Thread(target=desktop.open_browser, args=[link], daemon=True).start()


def _link(port: int, token: str) -> str:
    return f"http://127.0.0.1:{port}" + (reverse("welcome", args=[token]) if token else "/")
