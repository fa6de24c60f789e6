"""David & Goliath: one or two cards of a colour score their numbers, and more score 1 each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import fact
from scorekeeper.scoring.game import Doubt, Game, Step, Table
from scorekeeper.scoring.guide import Guide
from scorekeeper.scoring.kinds import ListOf, Number, SeatRows
from scorekeeper.scoring.shapes.length import (
    HIGHEST_AFTER_A_DEAL_EACH,
    all_dealt,
    deals_option,
    one_deal_each,
    progress,
)
from scorekeeper.scoring.shapes.rows import negative
from scorekeeper.scoring.shapes.shares import check_counted
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import _, pgettext, who

HAND, COLOURS, MOST_SHORT = 15, 5, 2


@dataclass(frozen=True)
class Rules:
    deals: int = deals_option(one_deal_each)


@dataclass(frozen=True)
class Facts:
    short: tuple[tuple[int, ...], ...] = fact(
        _("Short colours"),
        lambda table: SeatRows(ListOf(Number(1, HAND * table.players // COLOURS))),
        help=_("Colours of one or two cards. Type each card: 8+5+9"),
    )
    long: tuple[int, ...] = fact(_("Other cards"), SeatRows(Number()), help=_("How many"))


def check(facts: Facts, table: Table[Rules]) -> None:
    for number, count in Counter(chain(*facts.short)).items():
        if count > COLOURS:
            text = _("%(number)s is entered %(times)s times; the pack has five.", number=number, times=count)
            raise ImpossibleDeal(text, field="short")
    for seat, (short, long) in enumerate(zip(facts.short, facts.long, strict=True)):
        if 0 < long <= MOST_SHORT:
            text = _("One or two cards are a short colour, so type their numbers.")
            raise ImpossibleDeal(text).about(who(seat), field="long")
        if len(short) > (most := MOST_SHORT * (COLOURS - bool(long))):
            text = _(
                "%(who)s has room for %(most)s cards in short colours, not %(given)s.",
                who=who(seat),
                most=most,
                given=len(short),
            )
            raise ImpossibleDeal(text, field="short")
    cards = sum(map(len, facts.short)) + sum(facts.long)
    check_counted(cards, HAND * table.players, label=_("Cards"), field="long")


def score_deal(facts: Facts, table: Table[Rules]) -> Iterator[Step]:
    for seat, (short, long) in enumerate(zip(facts.short, facts.long, strict=True)):
        if short:
            yield Step((seat,), sum(short), _("Short colours: %(numbers)s", numbers=short))
        if long:
            yield Step((seat,), long, _("%(count)s cards in long colours", count=long))


def review_numbers(scores: Sequence[int], table: Table[Rules]) -> Iterator[Doubt]:
    yield from negative(scores)
    if sum(scores) < (cards := HAND * table.players):
        text = _(
            "The row adds up to %(sum)s, but each of the %(cards)s cards scores.",
            sum=sum(scores),
            cards=cards,
        )
        yield Doubt(text)


GAME = Game(
    slug="david-and-goliath",
    name=pgettext("game", "David & Goliath"),
    family=Family.OTHER_TRICKS,
    also_called=("David and Goliath", "David und Goliath", "ダビデとゴリアテ"),
    summary=_("Win high cards, but no more than two of a colour."),
    guide=Guide(
        scoring=(
            _(
                "The pack has five colours, each numbered from 1 to three times the number of players. "
                "Everyone is dealt 15 cards, and every card is won by somebody."
            ),
            _(
                "Sort what you won by colour. A colour with one or two cards is short: each scores its "
                "number."
            ),
            _("A colour with three cards or more is long: each scores 1, whatever its number."),
        ),
        ending=HIGHEST_AFTER_A_DEAL_EACH,
        example=({"short": [[8, 5, 9, 10, 12], [3], [], [11, 2]], "long": [8, 15, 17, 12]},),
    ),
    players=range(3, 7),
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
            "best_short",
            _("Most points from short colours"),
            lambda facts, table, seat: sum(facts.short[seat]),
            "best",
        ),
    ),
)
