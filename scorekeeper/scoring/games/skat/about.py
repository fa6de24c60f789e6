"""Skat's rules page and statistics."""

from collections.abc import Callable, Collection

from scorekeeper.scoring.game import Table
from scorekeeper.scoring.games.skat import contracts
from scorekeeper.scoring.games.skat.declaration import DECLARED, SUIT_VALUES, Facts, Rules
from scorekeeper.scoring.guide import Guide
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import _

GUIDE = Guide(
    scoring=[
        _("The base value is 9 for diamonds, 10 for hearts, 11 for spades, 12 for clubs and 24 for Grand."),
        _(
            "Multiply it by the matadors, with or without, plus one for the game and one each for Hand, "
            "Schneider, Schwarz, an announcement of either, and ouvert."
        ),
        _("Null is worth 23, Null Hand 35, Null ouvert 46 and Null ouvert Hand 59."),
        _(
            "The declarer wins that value with 61 card points, or in Null with no trick, and otherwise "
            "loses twice the value. A game worth less than the bid is lost."
        ),
        _("Kontra and a Bock round each double the value, and Re doubles it again."),
        _("In a Ramsch, whoever took the most card points loses them, along with the skat."),
    ],
    ending=_("The table stops when it likes, or after an agreed number of deals. The highest total wins."),
    example=[
        {"contract": "grand", "declarer": 1, "matadors": 4, "card_points": 93},
        {"contract": "hearts", "declarer": 2, "matadors": -1, "card_points": 58},
    ],
)


def _won(games: Collection[str]) -> Callable[[Facts, Table[Rules], int], bool | None]:
    def measure(facts: Facts, table: Table[Rules], seat: int) -> bool | None:
        declared = facts.declarer == seat and facts.contract in games
        return contracts.is_won(facts, table.rules) if declared else None

    return measure


def _value_won(facts: Facts, table: Table[Rules], seat: int) -> int | None:
    return contracts.value_won(facts, table.rules) if facts.declarer == seat else None


STATISTICS = (
    Statistic("won", _("Games won as declarer"), _won(DECLARED["contract"]), "share"),
    Statistic("suit", _("Suit games won"), _won(SUIT_VALUES), "share"),
    Statistic("grand", _("Grands won"), _won(["grand"]), "share"),
    Statistic("null", _("Nulls won"), _won(["null"]), "share"),
    Statistic("highest", _("Highest game"), _value_won, "best"),
)
