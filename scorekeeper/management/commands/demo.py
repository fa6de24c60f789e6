from typing import Any

from django.core.management import CommandError, CommandParser

from scorekeeper.database.choice import whereabouts
from scorekeeper.demo.club import USUAL_SESSIONS, fill_club
from scorekeeper.management import base
from scorekeeper.models import Meetup, Player

MOST_SESSIONS = 1_000_000


class Command(base.Command):
    help = "Fills an empty club with invented players and games, up to today."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--sessions", type=int, default=USUAL_SESSIONS, metavar="N", help="how many games"
        )

    def handle(self, *, sessions: int, **options: Any) -> None:
        if not 1 <= sessions <= MOST_SESSIONS:
            raise CommandError(f"--sessions takes a number from 1 to {MOST_SESSIONS}.")
        base.open_club()
        if Player.objects.exists() or Meetup.with_deleted.exists():
            raise CommandError(
                f"The club in {whereabouts()} is not empty. "
                "Use serve --demo, or set SCOREKEEPER_DATA to a new folder and leave DATABASE_URL unset."
            )
        fill_club(
            sessions, progress=lambda done: self.stderr.write(f"{done} of {sessions} games", style_func=str)
        )
        self.stdout.write(f"The club now has {Player.objects.count()} players and {sessions} games.")
