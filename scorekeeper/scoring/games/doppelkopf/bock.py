"""Bock rounds, each of which doubles as many deals as there are players."""

from scorekeeper.scoring.game import Table
from scorekeeper.scoring.games.doppelkopf.declaration import Rules


def factor(table: Table[Rules]) -> int:
    """What the next deal is multiplied by."""
    return 1 << sum(table.deal_number in deals for deals in _rounds(table))


def deals_left(table: Table[Rules]) -> int:
    return max([0, *(deals.stop - table.deal_number for deals in _rounds(table))])


def _rounds(table: Table[Rules]) -> list[range]:
    """The numbers of the deals that each round covers."""
    rounds: list[range] = []
    if table.rules.bock == "off":
        return rounds
    for number, deal in enumerate(table.earlier, 1):
        if deal.facts and deal.facts.starts_bock:
            waits = rounds and table.rules.bock == "queue"
            first = max(number + 1, rounds[-1].stop) if waits else number + 1
            rounds.append(range(first, first + table.players))
    return rounds
