"""The games that this club can pick from, and the house rules that it plays them by."""

from typing import Any

from django.utils.text import slugify

from scorekeeper.models import ClubGame, GameSession
from scorekeeper.models.games import defined_game
from scorekeeper.names import name_key, search_key, tidy
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.scoring.fields import usual_option
from scorekeeper.scoring.game import Game, Table
from scorekeeper.scoring.games.plain import plain_sheet
from scorekeeper.speech import say


def all_games() -> dict[str, Game[Any, Any]]:
    own = ClubGame.objects.order_by("key").values_list("slug", "definition")
    return GAMES | {slug: defined_game(slug, definition) for slug, definition in own if slug not in GAMES}


def game_named(name: str) -> Game[Any, Any]:
    """A built-in game by any of its names, or else a plain sheet."""
    for game in GAMES.values():
        if search_key(name) in map(search_key, (game.slug, say(game.name), *game.also_called)):
            return game
    if own := ClubGame.objects.filter(key=name_key(name)).first():
        return defined_game(own.slug, own.definition)
    slug = slugify(name, allow_unicode=True)[:50] or "game"
    return plain_sheet(f"{slug}-sheet" if slug in GAMES else slug, tidy(name))


def last_house_rules(game: Game[Any, Any]) -> dict[str, Any]:
    sessions = GameSession.objects.filter(game_slug=game.slug, definition__isnull=not game.definition)
    last = sessions.first()
    return departures(game, last.rules, last.seats.count()) if last else {}


def departures(game: Game[Any, Any], rules: dict[str, Any], players: int) -> dict[str, Any]:
    """The rules that differ from the usual ones. The others go on following the number of players."""
    return {
        name: rules[name]
        for name, field in game.option_fields.items()
        if name in rules and rules[name] != usual_option(field, players, rules)
    }


def house_rules(table: Table[Any]) -> list[str]:
    """In words, where this table departs from the usual rules."""
    rules, fields = table.written_rules, table.game.option_fields
    return [
        f"{say(fields[name].label)}: {say(fields[name].kind_at(table).describe(rule))}"
        for name, rule in departures(table.game, rules, table.players).items()
    ]
