import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from scorekeeper.exchange.club.writing import write_club
from scorekeeper.management import base
from scorekeeper.models import GameSession
from scorekeeper.services.exports import write_results
from scorekeeper.system.files import writing

FORMATS = ("json", "csv", "xlsx")


class Command(base.Command):
    help = "Exports the club: all but its secrets as JSON, or its results as a spreadsheet."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", choices=FORMATS, help="default: as FILE ends, or else json")
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *, format: str | None, output: Path | None, **options: Any) -> None:
        output = None if output == Path("-") else output
        ending = output.suffix[1:].lower() if output else ""
        format = format or (ending if ending in FORMATS else "json")
        if output:
            base.check_target(output)
        elif format == "xlsx" and sys.stdout.isatty():
            raise CommandError("A workbook cannot be shown in a terminal. Use --output club.xlsx.")
        base.open_club()
        with writing(output) if output else nullcontext(sys.stdout.buffer) as file:
            if format == "json":
                write_club(file)
            else:
                write_results(GameSession.objects.all(), format, file)
            file.flush()
