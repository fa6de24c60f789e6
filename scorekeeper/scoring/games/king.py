"""King, as played in Portugal and Brazil: six negative deals, then four that their dealers may sell."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.game import Hint, Step, Table, TotalsLine
from scorekeeper.scoring.guide import Guide
from scorekeeper.scoring.kinds import Choice, Count, OneSeat
from scorekeeper.scoring.shapes import contracts
from scorekeeper.scoring.shapes.contracts import Contract, Schedule, each_of, six_negatives, trump_fact
from scorekeeper.scoring.shapes.length import highest_after
from scorekeeper.scoring.shapes.takings import KINGS_TAKEN, TRICKS, most_tricks
from scorekeeper.scoring.shapes.tallies import wrong_sum
from scorekeeper.scoring.shapes.terms import Each, Flat
from scorekeeper.scoring.text import _, pgettext, who

DEALS = 10
TRICK = 25
NEGATIVE = six_negatives(trick=-20, heart=-20, queen=-50, man=-30, king=-160, last=-90)
NEGATIVE_NAMES = [contract.name for contract in NEGATIVE]
POSITIVE = [
    Contract("trump", contracts.TRUMP, Each(TRICKS, TRICK)),
    Contract("no_trump", contracts.NO_TRUMP, Each(TRICKS, TRICK)),
    Contract("nullo", contracts.NULLO, Flat(_("Everyone starts with 325"), 325, 325), Each(TRICKS, -75)),
    Contract("passed", _("Passed"), Flat(_("100 for the dealer, 75 for the others"), 100, 75)),
]


@dataclass(frozen=True)
class Rules:
    sequence: str = option(
        _("Order of the negative deals"),
        Choice({"fixed": _("Fixed"), "free": _("Any")}),
        default="fixed",
        of_the_play=True,
    )
    short_buyer: str = option(
        _("A buyer who falls short pays"),
        Choice({"pays_all": _("The whole price"), "pays_taken": _("Only the tricks taken")}),
        default="pays_all",
        unconfirmed=True,
        help=_("One who took fewer tricks than they promised. In nullo the whole price is always due."),
    )
    nullo_price: int = option(
        _("Points for a trick promised in nullo"), Choice({75: 75, 25: 25}), default=75, unconfirmed=True
    )


def _due(number: int, table: Table[Rules]) -> Collection[str]:
    if number > len(NEGATIVE):
        return [contract.name for contract in POSITIVE]
    return NEGATIVE_NAMES if table.rules.sequence == "free" else [NEGATIVE_NAMES[number - 1]]


SCHEDULE = Schedule(
    contracts=[*NEGATIVE, *POSITIVE],
    deals=lambda table: DEALS,
    due=_due,
    limits=each_of(NEGATIVE, whole_table=True),
)


def check(facts: Any, table: Table[Rules]) -> None:
    if facts.buyer == table.dealer:
        raise ImpossibleDeal(_("%(who)s deals, so cannot be the buyer.", who=who(facts.buyer)), field="buyer")
    SCHEDULE.check(facts, table)


def score_deal(facts: Any, table: Table[Rules]) -> Iterator[Step]:
    yield from SCHEDULE.score_deal(facts, table)
    if facts.buyer is None:
        return
    tricks, each = facts.price, table.rules.nullo_price if facts.contract == "nullo" else TRICK
    if facts.contract != "nullo" and table.rules.short_buyer == "pays_taken":
        tricks = min(tricks, facts.tricks[facts.buyer])
    bought = _(
        "Bought from %(who)s: %(tricks)s × %(points)s", who=who(table.dealer), tricks=tricks, points=each
    )
    sold = _("Sold to %(who)s: %(tricks)s × %(points)s", who=who(facts.buyer), tricks=tricks, points=each)
    yield Step((facts.buyer,), -tricks * each, bought)
    yield Step((table.dealer,), tricks * each, sold)


def hints(table: Table[Rules]) -> Iterator[Hint]:
    yield from SCHEDULE.hints(table)
    if len(NEGATIVE) <= len(table.earlier) <= DEALS:
        negative = table.earlier[len(NEGATIVE) - 1].totals
        yield TotalsLine(_("Negative"), negative)
        yield TotalsLine(_("Positive"), [table.totals[seat] - negative[seat] for seat in table.seats])


GAME = SCHEDULE.game(
    slug="king",
    name=pgettext("game", "King"),
    family=Family.CONTRACTS,
    also_called=("キング",),
    summary=_("Six deals of penalties, then four to win them back."),
    players=(4,),
    usual_players=4,
    rules=Rules,
    facts=SCHEDULE.facts(
        trump=trump_fact("trump"),
        buyer=fact(
            _("Buyer"),
            lambda table: OneSeat(not_offered=(table.dealer,)),
            when={"contract": ["trump", "no_trump", "nullo"]},
        ),
        price=fact(_("Price in tricks"), Count(1, 13), required=True, when={"buyer": range(4)}),
    ),
    check=check,
    score_deal=score_deal,
    review_numbers=lambda scores, table: wrong_sum(scores, SCHEDULE.open(table), table),
    hints=hints,
    statistics=[SCHEDULE.clean_deals(NEGATIVE_NAMES), KINGS_TAKEN, most_tricks("trump", "no_trump")],
    guide=Guide(
        scoring=[
            _(
                "The six negative contracts come first, in this order. In the last four deals the dealer "
                "picks any of the other four. There are 13 tricks, and the deal moves left."
            ),
            SCHEDULE.price_table,
            _(
                "The dealer may sell the choice for a number of tricks. Everyone scores the tricks they "
                "really took, and then the buyer pays the dealer 25 for each trick promised, or 75 in "
                "nullo. A passed deal is not played."
            ),
        ],
        ending=highest_after(DEALS),
        unconfirmed=[
            _(
                "This is the Portuguese and Brazilian King. "
                "Turkish King is Rıfkı; keep the Russian game on a plain sheet."
            )
        ],
        example=[{"tricks": [2, 5, 3, 3]}, {"hearts": [6, 0, 4, 3]}],
    ),
)
