"""Black Lady by the Nakayoshi-mura club's rules, and its two-pack Cancellation form.

Penalties are minus, there is no moon, and those who stay clear share a pot.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.game import Doubt, Game, Hint, ScoredDeal, Step, Table, working
from scorekeeper.scoring.guide import Guide
from scorekeeper.scoring.kinds import Count, Flag, Number, PerSeat
from scorekeeper.scoring.shapes.carried import POT
from scorekeeper.scoring.shapes.length import all_dealt, deals_option, one_deal_each, progress
from scorekeeper.scoring.shapes.penalty_cards import (
    HEARTS,
    HEARTS_TAKEN,
    QUEEN,
    penalty_statistics,
    queen_fact,
    so_many_hearts,
)
from scorekeeper.scoring.shapes.shares import check_shares, shares_of
from scorekeeper.scoring.skipping import was_skipped
from scorekeeper.scoring.text import _, pgettext

POINTS_IN_PACK = HEARTS + QUEEN
QUEENS_TAKEN = _("♠ Queens of spades")


def _bonus_option(default: int, *, unconfirmed: bool = False) -> Any:
    return option(
        _("Pot for staying clear"),
        Number(),
        default=default,
        unconfirmed=unconfirmed,
        help=_("Added each deal. 0 turns the bonus off."),
    )


@dataclass(frozen=True)
class Rules:
    clear_bonus: int = _bonus_option(POINTS_IN_PACK)
    carry_over: bool = option(_("What is not paid out carries over"), Flag(), default=True)
    deals: int = deals_option(one_deal_each)


@dataclass(frozen=True)
class CancellationRules(Rules):
    clear_bonus: int = _bonus_option(2 * POINTS_IN_PACK, unconfirmed=True)


@dataclass(frozen=True)
class Facts:
    hearts: tuple[int, ...] = fact(HEARTS_TAKEN, shares_of(HEARTS), required=True)
    queen: int = queen_fact()

    @property
    def queens(self) -> tuple[int, ...]:
        return tuple(int(seat == self.queen) for seat in range(len(self.hearts)))


@dataclass(frozen=True)
class CancellationFacts:
    hearts: tuple[int, ...] = fact(
        HEARTS_TAKEN, PerSeat(Count(0, 2 * HEARTS, usual=5), total=2 * HEARTS), required=True
    )
    queens: tuple[int, ...] = fact(QUEENS_TAKEN, shares_of(2), ask=True)
    unclaimed: bool = fact(_("The last trick cancelled out and went to nobody"), Flag())


def check(facts: Facts, table: Table[Rules]) -> None:
    check_shares(facts.hearts, HEARTS, label=HEARTS_TAKEN, field="hearts")


def check_cancellation(facts: CancellationFacts, table: Table[Rules]) -> None:
    for field, label, due in (("hearts", HEARTS_TAKEN, 2 * HEARTS), ("queens", QUEENS_TAKEN, 2)):
        taken = getattr(facts, field)
        if not facts.unclaimed:
            check_shares(taken, due, label=label, field=field)
        elif sum(taken) > due:
            text = _("Two packs hold %(due)s, not %(given)s.", due=due, given=sum(taken))
            raise ImpossibleDeal(text).about(label, field=field)


def score_deal(facts: Facts | CancellationFacts, table: Table[Rules]) -> Iterator[Step]:
    for seat, (hearts, queens) in enumerate(zip(facts.hearts, facts.queens, strict=True)):
        if hearts:
            yield Step((seat,), -hearts, so_many_hearts(hearts))
        if queens:
            text = _("Queen of spades") if queens == 1 else _("Both queens of spades")
            yield Step((seat,), -QUEEN * queens, text)
    yield from _share_the_pot(tuple(seat for seat in table.seats if _is_clear(facts, table, seat)), table)


def _is_clear(facts: Facts | CancellationFacts, table: Table[Rules], seat: int) -> bool:
    return not facts.hearts[seat] and not facts.queens[seat]


def _share_the_pot(clear: tuple[int, ...], table: Table[Rules]) -> Iterator[Step]:
    pot = table.rules.clear_bonus + _carried(table)
    share = pot // len(clear) if clear else 0
    if clear:
        shared = _("Clear: the pot of %(pot)s ÷ %(clear)s", pot=pot, clear=len(clear))
        yield Step(
            clear, share, shared if pot else _("No penalty card"), mark=pgettext("no penalty card", "Clear")
        )
    if left := pot - share * len(clear):
        kept = _("Left in the pot: %(left)s", left=left)
        yield working(kept if table.rules.carry_over else _("Not paid out: %(left)s", left=left))


def _carried(table: Table[Rules]) -> int:
    return int(table.carried or 0)


def carry_pot(deal: ScoredDeal, table: Table[Rules]) -> int:
    """Only the pot pays plus scores, so this also holds for deals given as plain numbers."""
    if was_skipped(deal) or not table.rules.carry_over:
        return 0
    paid = sum(score for score in deal.scores if score > 0)
    return max(int(_carried(table) + table.rules.clear_bonus - paid), 0)


def review_numbers(due: int, scores: Sequence[int], table: Table[Rules]) -> Iterator[Doubt]:
    if (penalties := sum(score for score in scores if score < 0)) != due:
        yield Doubt(_("The minus scores add up to %(sum)s, not %(due)s.", sum=penalties, due=due))


def hints(table: Table[Rules]) -> Iterator[Hint]:
    yield from progress(table, table.rules.deals)
    bonus = table.rules.clear_bonus
    if carried := _carried(table):
        yield _("Pot: %(bonus)s + %(carried)s carried", bonus=bonus, carried=carried)
    elif bonus:
        yield _("Pot: %(pot)s", pot=bonus)
    yield _("Pass right: two cards, then one")


CLEAR = _(
    "Those who take no penalty card are clear, and share the pot equally, rounded down. What is left, or the "
    "whole pot if nobody is clear, joins the next deal's pot. In a deal entered as just the scores, the plus "
    "scores are what the pot paid out."
)
WIDOW = _(
    "The cards left over in dealing, the widow, count for whoever wins the last trick. Taking "
    "every penalty card earns nothing."
)
ENDING = _("The game ends when everyone has dealt once. The highest total wins.")
LAST_POT = _("A pot left at the end goes to nobody. To pay it out, enter the last deal as just the scores.")

BLACK_LADY: Game[Any, Any] = Game(
    slug="black-lady",
    name=_("Black Lady"),
    family=Family.PENALTY_CARDS,
    also_called=("ブラックレディ", "ブラックレディー"),
    summary=_("Dodge the hearts and the queen of spades, and share a pot for staying clear."),
    guide=Guide(
        scoring=(
            _("Each heart is −1 and the queen of spades −13. Each deal puts 26 in the pot."),
            CLEAR,
            WIDOW,
        ),
        ending=ENDING,
        unconfirmed=(LAST_POT,),
        example=({"hearts": [9, 4, 0, 0, 0], "queen": 1}, {"hearts": [1, 1, 1, 10, 0], "queen": 0}),
    ),
    players=range(3, 8),
    usual_players=5,
    rules=Rules,
    scale_options=("clear_bonus",),
    facts=Facts,
    check=check,
    score_deal=score_deal,
    review_numbers=partial(review_numbers, -POINTS_IN_PACK),
    carry=carry_pot,
    carries=POT,
    is_over=all_dealt,
    hints=hints,
    statistics=penalty_statistics(_is_clear, lambda facts, table, seat: facts.queens[seat] > 0),
)

CANCELLATION = replace(
    BLACK_LADY,
    slug="cancellation-black-lady",
    name=_("Cancellation Black Lady"),
    family=Family.PENALTY_CARDS,
    also_called=("キャンセレーションブラックレディ",),
    summary=_("Black Lady for a crowd: two packs, and twin cards cancel out."),
    guide=Guide(
        scoring=(
            _("Each heart is −1 and each queen of spades −13. Each deal puts 52 in the pot."),
            CLEAR,
            WIDOW,
        ),
        ending=ENDING,
        unconfirmed=(
            _(
                "If the last trick cancels out, you may give its cards to nobody: say so in the deal. "
                "If your table gives them to someone, count them as that player's."
            ),
            LAST_POT,
        ),
        example=({"hearts": [10, 8, 8, 0, 0, 0, 0], "queens": [1, 0, 0, 1, 0, 0, 0]},),
    ),
    players=range(5, 13),
    usual_players=7,
    rules=CancellationRules,
    facts=CancellationFacts,
    check=check_cancellation,
    review_numbers=partial(review_numbers, -2 * POINTS_IN_PACK),
)

GAMES = (BLACK_LADY, CANCELLATION)
