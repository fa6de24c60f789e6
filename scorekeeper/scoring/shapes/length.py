"""Games that last a set number of deals, and how their rules pages say who wins."""

from typing import Any

from scorekeeper.scoring.fields import option
from scorekeeper.scoring.game import Table
from scorekeeper.scoring.kinds import Number
from scorekeeper.scoring.text import Text, _

MOST_DEALS = 1000
DEALS, DEALS_IN_THE_SERIES = _("Number of deals"), _("Deals in the series")
HIGHEST_AFTER_THE_DEALS = _("After the agreed number of deals the highest total wins.")
HIGHEST_AFTER_A_DEAL_EACH = _("When everyone has dealt once, the highest total wins.")
LOW_IS_GOOD = _("Low is good")


def deals_option(
    default: object, *, label: Text = DEALS, unconfirmed: bool = False, help: Text | None = None
) -> Any:
    """Named `deals` among a game's rules. None leaves the length open."""
    return option(label, Number(1, MOST_DEALS), default=default, unconfirmed=unconfirmed, help=help)


def one_deal_each(table: Any) -> int:
    return int(table.players)


def all_dealt(table: Table[Any]) -> bool:
    return table.rules.deals is not None and len(table.earlier) >= table.rules.deals


def progress(table: Table[Any], deals: int | None, *, played: int | None = None) -> list[Text]:
    """The hint "Deal 3 of 8". `played` is for games in which not every deal on the sheet counts."""
    number = table.deal_number if played is None else played + 1
    if deals is None or number > deals:
        return []
    return [_("Deal %(number)s of %(deals)s", number=number, deals=deals)]


def highest_after(deals: int) -> Text:
    return _("After deal %(deals)s the highest total wins.", deals=deals)


def lowest_after(deals: int) -> Text:
    return _("After deal %(deals)s the lowest total wins.", deals=deals)
