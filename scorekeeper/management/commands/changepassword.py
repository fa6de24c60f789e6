from typing import Any

from axes.utils import reset
from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError, CommandParser

from scorekeeper.management import base
from scorekeeper.models import Organiser


class Command(base.Command, changepassword.Command):
    help = "Sets a new password for an organiser, and lets them try to sign in again at once."
    requires_migrations_checks = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", nargs="?", help="not needed if there is only one organiser")

    def handle(self, *args: Any, username: str | None, **options: Any) -> str | None:
        base.open_club()
        username = _organiser(username)
        try:
            done = changepassword.Command.handle(self, username=username, database="default")
        except EOFError:
            raise CommandError("No password was typed, so nothing has changed.") from None
        reset(username=username)
        return done


def _organiser(asked: str | None) -> str:
    names = sorted(Organiser.objects.values_list("username", flat=True))
    if asked in names or (not asked and len(names) == 1):
        return asked or names[0]
    problem = f"The organiser {asked!r} does not exist." if asked else "Say whose password to change."
    if not names:
        raise CommandError(f"{problem} The club has none yet: `serve` prints a link that makes the first.")
    raise CommandError(f"{problem} The organisers are: {', '.join(names)}.")
