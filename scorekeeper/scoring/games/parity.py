"""Parity, the Japanese club game: tricks count plus or minus by whether their number is even."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import option
from scorekeeper.scoring.game import Hint, Table
from scorekeeper.scoring.guide import Guide
from scorekeeper.scoring.kinds import Choice, Number
from scorekeeper.scoring.shapes.length import (
    HIGHEST_AFTER_THE_DEALS,
    all_dealt,
    deals_option,
    one_deal_each,
    progress,
)
from scorekeeper.scoring.shapes.shares import PACK, check_hand_size, so_many_tricks
from scorekeeper.scoring.shapes.takings import TRICKS, Taking, most_tricks
from scorekeeper.scoring.shapes.tallies import TalliedDeal
from scorekeeper.scoring.shapes.terms import Share, Term
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import Text, _

PLUS = {"even": _("Even is plus"), "odd": _("Odd is plus")}


@dataclass(frozen=True)
class Rules:
    plus: str = option(
        _("Good number of tricks"), Choice(PLUS), default="even", up_front=True, unconfirmed=True
    )
    cards: int = option(
        _("Cards each"),
        Number(1, PACK),
        default=lambda so_far: PACK // so_far.players // 2 * 2,
        of_the_play=True,
    )
    deals: int = deals_option(one_deal_each, unconfirmed=True)


def _is_good(tricks: int, table: Table[Rules]) -> bool:
    return tricks % 2 == (table.rules.plus == "odd")


class ByParity(Term):
    @property
    def needs(self) -> Sequence[Taking]:
        return [TRICKS.of(lambda table: table.rules.cards)]

    def points(self, side: int, share: Share, table: Table[Any]) -> int:
        return share["tricks"] if _is_good(share["tricks"], table) else -share["tricks"]

    def reason(self, side: int, share: Share, table: Table[Any]) -> Text:
        if share["tricks"] % 2:
            return _("Tricks: %(taken)s, an odd number", taken=share["tricks"])
        return _("Tricks: %(taken)s, an even number", taken=share["tricks"])

    def hints(self, table: Table[Any]) -> Iterable[Hint]:
        return [so_many_tricks(table.rules.cards), PLUS[table.rules.plus]]


TALLY = TalliedDeal(ByParity())
GAME = TALLY.game(
    slug="parity",
    name=_("Parity"),
    family=Family.OTHER_TRICKS,
    also_called=("パリティ",),
    summary=_("An even number of tricks is plus, and an odd one minus."),
    players=range(3, 9),
    usual_players=4,
    rules=Rules,
    check_rules=lambda rules, players: check_hand_size(
        rules.cards, players, largest=PACK // players, field="cards"
    ),
    is_over=all_dealt,
    hints=lambda table: [*progress(table, table.rules.deals), *TALLY.hints(table)],
    statistics=[
        Statistic(
            "good_parity",
            _("Deals on the plus side"),
            lambda facts, table, seat: facts.tricks[seat] > 0 and _is_good(facts.tricks[seat], table),
            "share",
        ),
        most_tricks(),
    ],
    guide=Guide(
        scoring=[_("You score your number of tricks: as plus if it is even, and as minus if it is odd.")],
        ending=HIGHEST_AFTER_THE_DEALS,
        example=[{"tricks": [4, 3, 5, 0]}],
    ),
)
