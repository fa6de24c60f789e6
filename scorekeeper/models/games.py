from typing import Any

from django.db import models

from scorekeeper.names import LONGEST_NAME
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.games.plain import plain_sheet


class ClubGame(models.Model):
    """A game that the club has added. Each session keeps its own copy of the definition."""

    slug = models.SlugField(max_length=60, unique=True, allow_unicode=True)
    name = models.CharField(max_length=LONGEST_NAME)
    key = models.TextField(unique=True)
    definition = models.JSONField()

    def __str__(self) -> str:
        return self.name


def defined_game(slug: str, definition: dict[str, Any] | None) -> Game[Any, Any]:
    """A definition wins over a built-in game of the same slug, which a later release may add."""
    if definition:
        return plain_sheet(slug, definition["name"])
    return GAMES.get(slug) or plain_sheet(slug, slug)
