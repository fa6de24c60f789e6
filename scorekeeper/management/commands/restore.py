from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from scorekeeper.management import base
from scorekeeper.models import GameSession
from scorekeeper.services.backups.restoring import restore


class Command(base.Command):
    help = "Replaces the whole club with a backup, and keeps what it replaces. Stop the server first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="written by backup, or downloaded")

    def handle(self, *, file: Path, **options: Any) -> None:
        if kept := restore(file):
            self.stdout.write(f"What it replaces is kept in {kept}")
        base.open_club()
        self.stdout.write(f"The club is restored from {file}. Games: {GameSession.objects.count()}.")
