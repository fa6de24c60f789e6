from typing import Any

from django.core.management import CommandError, CommandParser

from scorekeeper.management import base
from scorekeeper.models import ApiToken, Club
from scorekeeper.scoring.errors import Refusal
from scorekeeper.services.tokens import issue_token, revoke_tokens_named


class Command(base.Command):
    help = "Prints a new token for the API, or lists or revokes tokens."

    def add_arguments(self, parser: CommandParser) -> None:
        one_of = parser.add_mutually_exclusive_group(required=True)
        one_of.add_argument("name", nargs="?", metavar="NAME", help="of the program that will use it")
        one_of.add_argument("--list", action="store_true", help="show each token's date, ending and name")
        one_of.add_argument("--revoke", metavar="NAME", help="withdraw every token of this name")

    def handle(self, *, name: str | None, revoke: str | None, **options: Any) -> None:
        base.open_club()
        if name is not None:
            self._issue(name)
        elif revoke is not None:
            self._revoke(revoke)
        else:
            club = Club.get()
            for token in ApiToken.objects.all():
                self.stdout.write(f"{club.wall_clock(token.created_at):%Y-%m-%d}  ...{token.ending}  {token}")

    def _issue(self, name: str) -> None:
        try:
            secret = issue_token(name)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        except UnicodeError:
            raise CommandError("The name is not readable text.") from None
        self.stderr.write("Keep this token secret. It cannot be shown again.", style_func=str)
        self.stdout.write(secret)

    def _revoke(self, name: str) -> None:
        if not (count := revoke_tokens_named(name)):
            raise CommandError(f"No token is named {name!r}. api_token --list shows them.")
        self.stdout.write(f"Revoked {count} {'token' if count == 1 else 'tokens'}.")
