"""Tribello: twelve deals in a fixed order, against quotas of 6, 4 and 3."""

from collections.abc import Iterator
from typing import Any

from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import NoRules
from scorekeeper.scoring.game import Hint, Table
from scorekeeper.scoring.guide import Guide, GuideTable
from scorekeeper.scoring.shapes.contracts import (
    NO_TRUMP,
    NULLO,
    TRUMP,
    Contract,
    Schedule,
    in_order,
    trump_fact,
)
from scorekeeper.scoring.shapes.length import highest_after
from scorekeeper.scoring.shapes.takings import TRICKS, most_tricks
from scorekeeper.scoring.shapes.terms import Quota, from_the_dealer, quota_met
from scorekeeper.scoring.text import _

DEALS = 12
TO_TAKE = Quota(TRICKS, from_the_dealer(6, 4, 3))
SCHEDULE = Schedule(
    contracts=[
        Contract("trump", TRUMP, TO_TAKE),
        Contract("no_trump", NO_TRUMP, TO_TAKE),
        Contract("nullo", NULLO, Quota(TRICKS, from_the_dealer(3, 4, 6), over=-1, short=1)),
    ],
    deals=lambda table: DEALS,
    due=in_order(*["trump"] * 6, *["no_trump"] * 3, *["nullo"] * 3),
)


def hints(table: Table[Any]) -> Iterator[Hint]:
    yield from SCHEDULE.hints(table)
    if (played := len(table.earlier) % DEALS) < 6:
        yield _("Cut for trump") if played < 3 else _("The dealer names trump")


GAME = SCHEDULE.game(
    slug="tribello",
    name=_("Tribello"),
    family=Family.CONTRACTS,
    also_called=("トリベーロ",),
    summary=_("Beat your quota through trump, no trump and nullo."),
    players=(3,),
    usual_players=3,
    rules=NoRules,
    facts=SCHEDULE.facts(trump=trump_fact("trump")),
    hints=hints,
    statistics=[
        quota_met(lambda facts: SCHEDULE.named[facts.contract].terms),
        most_tricks("trump", "no_trump"),
    ],
    guide=Guide(
        scoring=[
            _("Trump is cut in deals 1 to 3 and named by the dealer in 4 to 6. Deals 7 to 9 have none."),
            GuideTable(
                _("Quotas"),
                [(_("With or without trumps"), 6, 4, 3), (NULLO, 3, 4, 6)],
                heads=("", _("Dealer"), _("Their left"), _("Third player")),
            ),
            _(
                "There are 13 tricks, and the deal moves left. Each trick over your quota scores 1, and "
                "each under −1. Deals 10 to 12 are nullo, where it is the other way round."
            ),
        ],
        ending=highest_after(DEALS),
        example=[{"tricks": [8, 3, 2]}, {"tricks": [4, 5, 4]}],
    ),
)
