"""The built-in games: the `GAME`, or the `GAMES`, of every module in `games`."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from scorekeeper.scoring import games
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.kinds import quote
from scorekeeper.scoring.text import _


def _declared() -> Iterator[Game[Any, Any]]:
    for found in iter_modules(games.__path__):
        module = import_module(f"{games.__name__}.{found.name}")
        yield from [module.GAME] if hasattr(module, "GAME") else getattr(module, "GAMES", ())


GAMES: dict[str, Game[Any, Any]] = {
    game.slug: game for game in sorted(_declared(), key=lambda game: game.slug)
}


def built_in(slug: object) -> Game[Any, Any]:
    if not isinstance(slug, str) or slug not in GAMES:
        raise Refusal(_("%(slug)s is not a known game. The games command lists them.", slug=quote(slug)))
    return GAMES[slug]
