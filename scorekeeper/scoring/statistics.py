"""What a game counts about its players, beyond their scores."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from scorekeeper.scoring.text import Text


@dataclass(frozen=True)
class Statistic:
    """Something that a game counts about each player, deal by deal.

    `measure` gets a deal's facts, the table before it and a seat that played, and gives None where
    the deal says nothing about that seat.

    A "count" adds the values up, a "best" keeps the highest, and a "share" says how many of them were
    true: "won 12 of 20". The `name` is stored, so it never changes.
    """

    name: str
    label: Text
    measure: Callable[[Any, Any, int], int | None]
    kept_as: Literal["count", "share", "best"] = "count"
