import json
from typing import Any

from django.core.management import CommandError, CommandParser

from scorekeeper.management import base
from scorekeeper.queries.games import all_games
from scorekeeper.queries.standings import Standing, leaderboard
from scorekeeper.scoring.points import to_json


class Command(base.Command):
    help = "Prints the leaderboard of one game, or of all games together."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--game", default="", metavar="SLUG")
        parser.add_argument("--json", action="store_true", help="print a JSON list")

    def handle(self, *, game: str, **options: Any) -> None:
        base.open_club()
        if game and game not in (games := all_games()):
            raise CommandError(f"There is no game {game!r}. The club has: {', '.join(games)}.")
        standings = leaderboard(game).standings
        if options["json"]:
            self.stdout.write(json.dumps([_entry(standing) for standing in standings], indent=2))
            return
        self.stdout.write("Rank  Played  Wins  Win rate  Player")
        for each in standings:
            record = each.record
            self.stdout.write(
                f"{each.rank:4}  {record.played:6}  {record.wins:4}  {record.win_rate:8.0%}  {each.name}"
            )


def _entry(standing: Standing) -> dict[str, object]:
    record = standing.record
    return {
        "rank": standing.rank,
        "player": standing.name,
        "played": record.played,
        "wins": record.wins,
        "win_rate": round(record.win_rate, 4),
        "average": None if record.average is None else round(record.average, 4),
        "best": None if record.best is None else to_json(record.best),
        "rating": None,
    }
