import json
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from scorekeeper.management import base
from scorekeeper.scoring.protocol import answer_line


class Command(base.Command):
    help = "Scores games given as JSON Lines, and answers each with a line of JSON. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: standard input")

    def handle(self, *, file: Path | None, **options: Any) -> None:
        refused = 0
        with file.open("rb") if file else nullcontext(sys.stdin.buffer) as lines:
            for line in filter(bytes.strip, lines):
                answer = answer_line(line)
                refused += "error" in answer
                self.stdout.write(json.dumps(answer))
                self.stdout.flush()
        if refused:
            raise CommandError(f"{refused} of the lines could not be scored; their answers say why.")
