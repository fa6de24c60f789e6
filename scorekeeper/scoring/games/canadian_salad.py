"""Canadian Salad: five penalties, one deal each, and then all of them at once."""

from collections.abc import Sequence
from typing import Any

from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import NoRules
from scorekeeper.scoring.game import Doubt, Table
from scorekeeper.scoring.guide import Guide
from scorekeeper.scoring.shapes import contracts
from scorekeeper.scoring.shapes.contracts import Contract, Schedule, in_order
from scorekeeper.scoring.shapes.length import LOW_IS_GOOD, lowest_after
from scorekeeper.scoring.shapes.shares import PACK
from scorekeeper.scoring.shapes.takings import HEARTS, KINGS_TAKEN, LAST_TRICK, QUEENS, TRICKS, Single
from scorekeeper.scoring.shapes.tallies import check_shared_card, none_gives, wrong_sum
from scorekeeper.scoring.shapes.terms import Each
from scorekeeper.scoring.text import _, who

INGREDIENTS = [
    Contract("no_tricks", contracts.NO_TRICKS, Each(TRICKS.of(lambda table: PACK // table.players), 10)),
    Contract("no_hearts", contracts.NO_HEARTS, Each(HEARTS, 10)),
    Contract("no_queens", contracts.NO_QUEENS, Each(QUEENS, 25)),
    Contract("no_king", contracts.NO_KING, Each(Single("king", _("♠ King of spades")), 100)),
    Contract("no_last_trick", _("No last trick"), Each(LAST_TRICK, 100)),
]
SALAD = Contract("salad", _("Salad"), *(term for each in INGREDIENTS for term in each.terms))
NAMES = [contract.name for contract in (*INGREDIENTS, SALAD)]
SCHEDULE = Schedule(contracts=[*INGREDIENTS, SALAD], deals=lambda table: len(NAMES), due=in_order(*NAMES))


def check(facts: Any, table: Table[Any]) -> None:
    SCHEDULE.check(facts, table)
    if facts.contract != SALAD.name:
        return
    check_shared_card(facts, HEARTS, QUEENS)
    for seat, (tricks, hearts, queens) in enumerate(
        zip(facts.tricks, facts.hearts, facts.queens, strict=True)
    ):
        cards = hearts + queens + (seat == facts.king) - bool(hearts and queens)
        if cards > tricks * table.players:
            text = _(
                "The tricks of %(who)s hold %(room)s cards, too few for %(cards)s penalty cards.",
                who=who(seat),
                room=tricks * table.players,
                cards=cards,
            )
            raise ImpossibleDeal(text, field="tricks")


def review_numbers(scores: Sequence[int], table: Table[Any]) -> list[Doubt]:
    due = SCHEDULE.open(table)
    return (wrong_sum if due == [SALAD] else none_gives)(scores, due, table)


GAME = SCHEDULE.game(
    slug="canadian-salad",
    name=_("Canadian Salad"),
    family=Family.CONTRACTS,
    also_called=("カナディアン・サラダ", "カナディアンサラダ"),
    summary=_("Five things to avoid, and then all of them at once."),
    players=(3, 4, 5, 6),
    usual_players=4,
    rules=NoRules,
    check=check,
    review_numbers=review_numbers,
    lowest_wins=lambda rules: True,
    hints=lambda table: [*SCHEDULE.hints(table), LOW_IS_GOOD],
    statistics=[SCHEDULE.clean_deals(NAMES), KINGS_TAKEN],
    guide=Guide(
        scoring=[
            _("The contracts are played in this order, for one deal each."),
            SCHEDULE.price_table,
            _("In the salad the queen of hearts counts as a heart and as a queen."),
            _(
                "Three players have 17 tricks, four 13, five 10 and six 8. All the hearts and queens are "
                "always in play."
            ),
        ],
        ending=lowest_after(len(NAMES)),
        example=[{"tricks": [3, 5, 0, 5]}, {"hearts": [0, 4, 7, 2]}],
    ),
)
