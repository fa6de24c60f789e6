from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from scorekeeper.management import base
from scorekeeper.models import GameSession
from scorekeeper.services.backups.copies import save_backup


class Command(base.Command):
    help = "Copies the whole club into one file. The server may keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as club.zip")

    def handle(self, *, file: Path, **options: Any) -> None:
        base.check_target(file)
        base.open_club()
        save_backup(file)
        if file.is_file():
            self.stdout.write(f"The club is backed up in {file}. Games: {GameSession.objects.count()}.")
