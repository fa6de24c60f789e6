"""Scott Marley's Guillotine, for 32 cards: six contracts each, and the lowest total wins."""

from typing import Any

from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import NoRules
from scorekeeper.scoring.game import Table
from scorekeeper.scoring.guide import Guide
from scorekeeper.scoring.shapes import takings
from scorekeeper.scoring.shapes.contracts import DOMINOES, Contract, Schedule, each_of
from scorekeeper.scoring.shapes.length import LOW_IS_GOOD, lowest_after
from scorekeeper.scoring.shapes.rows import not_multiples
from scorekeeper.scoring.shapes.takings import KING_OF_HEARTS, LAST_TRICK, QUEENS, TRICKS, Counted, Single
from scorekeeper.scoring.shapes.tallies import check_shared_card, wrong_sum
from scorekeeper.scoring.shapes.terms import Each, Places
from scorekeeper.scoring.suits import SUITS
from scorekeeper.scoring.text import _, pgettext

SPADES = Counted("spades", SUITS["spades"], 8)
GOOD_KING = Each(KING_OF_HEARTS, -10)
CONTRACTS = [
    Contract(
        "royalty", _("Royalty"), Each(KING_OF_HEARTS, 20), Each(Single("queen", _("♠ Queen of spades")), 10)
    ),
    Contract("queens", QUEENS.label, Each(QUEENS, 10), GOOD_KING),
    Contract("spades", pgettext("contract", "Spades"), Each(SPADES, 5), GOOD_KING),
    Contract("parliament", _("Parliament"), Each(TRICKS.of(8), -5), GOOD_KING),
    Contract(
        "guillotine",
        _("Guillotine"),
        Each(SPADES, 5),
        Each(QUEENS, 10),
        Each(KING_OF_HEARTS, 10),
        Each(Single("first_trick", _("First trick")), 5),
        Each(LAST_TRICK, 5),
    ),
    Contract("dominoes", DOMINOES, Places(takings.going_out(2), (-30, -10))),
]
SCHEDULE = Schedule(contracts=CONTRACTS, deals=lambda table: 24, limits=each_of(CONTRACTS), assumed=False)


def check(facts: Any, table: Table[Any]) -> None:
    SCHEDULE.check(facts, table)
    if facts.contract == "guillotine":
        check_shared_card(facts, SPADES, QUEENS)


GAME = SCHEDULE.game(
    slug="guillotine",
    name=_("Guillotine"),
    family=Family.CONTRACTS,
    also_called=("ギロチン",),
    summary=_("Six contracts each with a short pack. Low is good."),
    players=(4,),
    usual_players=4,
    rules=NoRules,
    check=check,
    review_numbers=lambda scores, table: wrong_sum(scores, CONTRACTS, table) or not_multiples(scores, 5),
    lowest_wins=lambda rules: True,
    hints=lambda table: [*SCHEDULE.hints(table), LOW_IS_GOOD],
    statistics=[
        SCHEDULE.clean_deals(["royalty", "guillotine"]),
        takings.FIRST_OUT,
        takings.most_tricks("parliament"),
    ],
    guide=Guide(
        scoring=[
            _("The dealer chooses a contract that they have not chosen before."),
            SCHEDULE.price_table,
            _("In guillotine the queen of spades counts as a spade and as a queen."),
            _(
                "The 32 cards make 8 tricks, and 8 of them are spades. Dominoes is a race to lay out your "
                "cards, in which the last two score 0."
            ),
        ],
        ending=lowest_after(24),
        example=[
            {"contract": "parliament", "tricks": [4, 1, 0, 3], "king": 3},
            {"contract": "dominoes", "order": [2, 0]},
        ],
    ),
)
