"""Bock rounds, each of which doubles as many deals as there are players."""

from scorekeeper.scoring.game import ScoredDeal, Table
from scorekeeper.scoring.games.doppelkopf.declaration import Rules


def factor(table: Table[Rules]) -> int:
    """What the next deal is multiplied by."""
    return 1 << sum(table.deal_number in deals for deals in _rounds(table))


def deals_left(table: Table[Rules]) -> int:
    return max([0, *(deals.stop - table.deal_number for deals in _rounds(table))])


def carry_rounds(deal: ScoredDeal, table: Table[Rules]) -> tuple[range, ...]:
    first = table.deal_number + 1
    rounds = tuple(deals for deals in _rounds(table) if deals.stop > first)
    if not (deal.facts and deal.facts.starts_bock):
        return rounds
    if rounds and table.rules.bock == "queue":
        return (range(rounds[0].start, rounds[0].stop + table.players),)
    return (*rounds, range(first, first + table.players))


def _rounds(table: Table[Rules]) -> tuple[range, ...]:
    """The numbers of the deals that each unfinished round covers. Queued rounds make one long one."""
    return table.carried or ()
