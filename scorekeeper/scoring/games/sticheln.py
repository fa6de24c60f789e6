"""Sticheln: every card won is worth 1, unless it is of the pain colour that its winner chose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import fact
from scorekeeper.scoring.game import Doubt, Game, Step, Table
from scorekeeper.scoring.guide import Guide, GuideTable
from scorekeeper.scoring.kinds import Number, SeatRows
from scorekeeper.scoring.shapes.length import (
    HIGHEST_AFTER_A_DEAL_EACH,
    all_dealt,
    deals_option,
    one_deal_each,
    progress,
)
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import _, pgettext, who

TRICKS = 14
# By the number of players. We could not confirm the pack for eight.
HIGHEST_CARD = {3: 8, 4: 11, 5: 14, 6: 14, 7: 17}
WHOLE_COLOUR = {players: sum(range(highest + 1)) for players, highest in HIGHEST_CARD.items()}
OTHER_CARDS, PAIN = _("Cards of other colours"), _("Pain points")


@dataclass(frozen=True)
class Rules:
    deals: int = deals_option(one_deal_each, help=_("Some tables always play five."))


@dataclass(frozen=True)
class Facts:
    cards: tuple[int, ...] = fact(OTHER_CARDS, SeatRows(Number()), required=True)
    pain: tuple[int, ...] = fact(PAIN, SeatRows(Number()), required=True, help=_("With the card laid aside."))


def check(facts: Facts, table: Table[Rules]) -> None:
    if (cards := sum(facts.cards)) > TRICKS * table.players:
        text = _(
            "That makes %(given)s cards, but only %(most)s are played.",
            given=cards,
            most=TRICKS * table.players,
        )
        raise ImpossibleDeal(text, field="cards")
    for seat, pain in enumerate(facts.pain):
        if pain > (most := WHOLE_COLOUR.get(table.players, pain)):
            text = _(
                "%(who)s has %(given)s pain points, but a whole colour holds %(most)s.",
                who=who(seat),
                given=pain,
                most=most,
            )
            raise ImpossibleDeal(text, field="pain")


def score_deal(facts: Facts, table: Table[Rules]) -> Iterator[Step]:
    for seat in table.seats:
        yield Step((seat,), facts.cards[seat], OTHER_CARDS)
        if facts.pain[seat]:
            yield Step((seat,), -facts.pain[seat], PAIN)


def review_numbers(scores: Sequence[int], table: Table[Rules]) -> Iterator[Doubt]:
    if sum(scores) > (most := TRICKS * table.players):
        yield Doubt(
            _("The row adds up to %(sum)s, but only %(most)s cards are played.", sum=sum(scores), most=most)
        )


GAME = Game(
    slug="sticheln",
    name=pgettext("game", "Sticheln"),
    family=Family.OTHER_TRICKS,
    also_called=("Stick 'Em", "シュテッヒルン", "シュティッヒルン"),
    summary=_("Pick your own pain colour, and then win anything but that."),
    guide=Guide(
        scoring=(
            _(
                "Everyone lays one of their 15 cards aside. Its colour is their pain colour, and 14 tricks "
                "follow."
            ),
            _("Each card that you won in another colour scores 1, whatever its number."),
            _(
                "Each card of your pain colour costs the number on it, and so does the card that you laid "
                "aside. These are your pain points. A 0 of that colour neither costs nor earns."
            ),
            GuideTable(
                _("The pack"),
                [
                    (players, f"0–{highest}", WHOLE_COLOUR[players])
                    for players, highest in HIGHEST_CARD.items()
                ],
                heads=(pgettext("how many", "Players"), _("Each colour"), _("Most pain points")),
            ),
        ),
        ending=HIGHEST_AFTER_A_DEAL_EACH,
        unconfirmed=(_("With eight players, any number of pain points is accepted."),),
        example=({"cards": [13, 20, 0, 9], "pain": [11, 25, 2, 0]},),
    ),
    players=range(3, 9),
    usual_players=4,
    rules=Rules,
    facts=Facts,
    check=check,
    score_deal=score_deal,
    review_numbers=review_numbers,
    is_over=all_dealt,
    hints=lambda table: progress(table, table.rules.deals),
    statistics=(
        Statistic(
            "painless", _("Deals without pain"), lambda facts, table, seat: not facts.pain[seat], "share"
        ),
        Statistic("most_pain", _("Most pain points"), lambda facts, table, seat: facts.pain[seat], "best"),
    ),
)
