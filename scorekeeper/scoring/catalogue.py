from typing import Any

from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.games import canasta, hearts, skat
from scorekeeper.scoring.kinds import quote
from scorekeeper.scoring.text import _

GAMES: dict[str, Game[Any, Any]] = {game.slug: game for game in (canasta.GAME, hearts.GAME, skat.GAME)}


def built_in(slug: object) -> Game[Any, Any]:
    if not isinstance(slug, str) or slug not in GAMES:
        raise Refusal(_("%(slug)s is not a known game. The games command lists them.", slug=quote(slug)))
    return GAMES[slug]
