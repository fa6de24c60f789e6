"""The table before any deal of a game, for checking that deal on its own."""

from typing import Any

from scorekeeper.scoring import fold
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import ScoredDeal, Table
from scorekeeper.scoring.text import _

SKIPPED = _("Earlier deals are taken to have scored nothing and left nothing behind: no bags and no pot.")


def skip_to(table: Table[Any], number: int) -> Table[Any]:
    while table.deal_number < number:
        table = fold.keep(table, {}, [0] * table.players, SKIPPED)
        if table.is_over:
            raise Refusal(_("This game ends with deal %(number)s.", number=len(table.earlier)))
    return table


def was_skipped(deal: ScoredDeal) -> bool:
    """Whether `skip_to` made this deal up, for games in which noughts would leave something behind."""
    return SKIPPED in deal.warnings
