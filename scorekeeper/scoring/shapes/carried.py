"""What several games carry from one deal to the next: a pot, or the deals that each seat has won."""

from typing import Any

from scorekeeper.scoring.fields import Field
from scorekeeper.scoring.game import Table
from scorekeeper.scoring.kinds import Number
from scorekeeper.scoring.text import _

POT = Field(label=_("Left in the pot from earlier deals"), kind=Number())


def deals_won(table: Table[Any]) -> tuple[int, ...]:
    return table.carried or (0,) * table.players


def one_more_for(winner: int | None, table: Table[Any]) -> tuple[int, ...]:
    """What a deal carries to the next."""
    return tuple(won + (seat == winner) for seat, won in enumerate(deals_won(table)))
