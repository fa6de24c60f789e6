import json
from typing import Any

from django.core.management import CommandParser

from scorekeeper.management import base
from scorekeeper.scoring import fold
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.scoring.game import Game
from scorekeeper.speech import say


class Command(base.Command):
    help = "Lists the built-in games. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print a JSON list")

    def handle(self, **options: Any) -> None:
        if options["json"]:
            self.stdout.write(json.dumps([_entry(game) for game in GAMES.values()], indent=2))
            return
        for game in GAMES.values():
            self.stdout.write(f"{game.slug:12} {say(game.name):12} {say(fold.player_counts(game))} players")


def _entry(game: Game[Any, Any]) -> dict[str, object]:
    return {
        "slug": game.slug,
        "name": say(game.name),
        "calculator": game.has_calculator,
        "players": list(game.players),
        "options": list(game.option_fields),
        "facts": list(game.fact_fields),
    }
