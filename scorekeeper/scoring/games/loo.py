"""Jun Kusaba's five-card Japanese Loo: tricks share a pot, and playing without winning one feeds the next."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scorekeeper.scoring.errors import ImpossibleDeal, Missing
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.game import Doubt, Game, Hint, Step, Table, TotalsLine, working
from scorekeeper.scoring.guide import Guide
from scorekeeper.scoring.kinds import Choice, Number, Seats
from scorekeeper.scoring.shapes.carried import POT
from scorekeeper.scoring.shapes.length import all_dealt, deals_option, one_deal_each, progress
from scorekeeper.scoring.shapes.rows import possible_totals
from scorekeeper.scoring.shapes.shares import TRICKS, check_shares, shares_of, tricks_step
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import Text, _, who

STARTING_CHIPS = 100


@dataclass(frozen=True)
class Rules:
    cards: int = option(_("Cards in a hand"), Choice({5: 5, 3: 3}), default=5, of_the_play=True)
    ante: int = option(_("The dealer's ante"), Number(), default=5)
    fold_fee: int = option(_("Cost of folding"), Number(), default=5)
    loo_fee: int = option(_("Cost of being looed"), Number(), default=10)
    deals: int = deals_option(one_deal_each)


@dataclass(frozen=True)
class Facts:
    folded: tuple[int, ...] = fact(_("Folded"), Seats())
    tricks: tuple[int, ...] = fact(TRICKS, lambda table: shares_of(table.rules.cards))

    @property
    def stayed(self) -> list[int]:
        return [seat for seat in range(len(self.tricks)) if seat not in self.folded]

    @property
    def is_played(self) -> bool:
        return len(self.stayed) > 1

    @property
    def looed(self) -> list[int]:
        return [seat for seat in self.stayed if self.is_played and not self.tricks[seat]]


def check(facts: Facts, table: Table[Rules]) -> None:
    for seat in facts.folded:
        if facts.tricks[seat]:
            raise ImpossibleDeal(_("%(who)s folded, so cannot win a trick.", who=who(seat)), field="tricks")
    if facts.is_played and not any(facts.tricks):
        text = _("%(what)s add up to %(given)s, not %(due)s.", what=TRICKS, given=0, due=table.rules.cards)
        raise Missing(text, field="tricks")
    if facts.is_played:
        check_shares(facts.tricks, table.rules.cards)
    elif any(facts.tricks):
        raise ImpossibleDeal(_("No tricks are played when fewer than two stay in."), field="tricks")


def score_deal(facts: Facts, table: Table[Rules]) -> Iterator[Step]:
    rules, pot = table.rules, _pot(table, len(facts.folded))
    yield working(
        _(
            "Pot: %(carried)s carried + %(ante)s ante + %(fees)s for folding = %(pot)s",
            carried=_carried(table),
            ante=rules.ante,
            fees=rules.fold_fee * len(facts.folded),
            pot=pot,
        )
    )
    yield Step((table.dealer,), -rules.ante, _("The dealer's ante"))
    if facts.folded:
        yield Step(tuple(sorted(facts.folded)), -rules.fold_fee, _("Folded"), mark=_("Folded"))
    if facts.is_played:
        yield from _pay_for_tricks(facts, pot // rules.cards)
    elif facts.stayed:
        yield Step(tuple(facts.stayed), pot, _("Stayed in alone: the whole pot"))
    if facts.looed:
        yield Step(tuple(facts.looed), -rules.loo_fee, _("No trick: pays into the next pot"), mark=_("Looed"))


def _pay_for_tricks(facts: Facts, each: int) -> Iterator[Step]:
    for seat, taken in enumerate(facts.tricks):
        if taken:
            yield tricks_step(seat, taken, each)


def _carried(table: Table[Rules]) -> int:
    """What the players have paid in and not won back, on top of any pot that the calculator starts with."""
    return max(int((table.carried_in or 0) - sum(table.totals)), 0)


def _pot(table: Table[Rules], folds: int) -> int:
    return _carried(table) + table.rules.ante + folds * table.rules.fold_fee


def review_numbers(scores: Sequence[int], table: Table[Rules]) -> Iterator[Doubt]:
    row = [score + table.rules.ante * (seat == table.dealer) for seat, score in enumerate(scores)]
    if (excess := sum(scores) - _carried(table)) > 0:
        yield Doubt(_("The row pays out %(excess)s more than the pot holds.", excess=excess))
    elif not any(_fits(row, folds, table) for folds in range(table.players + 1)):
        yield Doubt(_("No folds and tricks give these scores."))


def _fits(row: Sequence[int], folds: int, table: Table[Rules]) -> bool:
    """Whether scores before the ante can come from a deal in which so many folded."""
    rules, pot, stayed = table.rules, _pot(table, folds), table.players - folds
    if stayed < 2:
        return sorted(row) == [-rules.fold_fee] * folds + [pot] * stayed
    # A fold counts as more than any tricks can add up to, so that one sum holds both counts.
    fold = rules.cards * table.players + 1
    pays = {taken: taken * (pot // rules.cards) for taken in range(1, rules.cards + 1)}
    pays |= {0: -rules.loo_fee, fold: -rules.fold_fee}
    choices = ([count for count, paid in pays.items() if paid == score] for score in row)
    return folds * fold + rules.cards in possible_totals(choices)


def hints(table: Table[Rules]) -> Iterator[Hint]:
    yield TotalsLine(_("Chips"), [STARTING_CHIPS + total for total in table.totals])
    yield from progress(table, table.rules.deals)
    if carried := _carried(table):
        yield _("Left in the pot: %(left)s", left=carried)
    if table.earlier and (facts := table.earlier[-1].facts) and facts.looed:
        yield _("Looed last deal: %(who)s", who=who(*facts.looed))


def so_far(facts: Mapping[str, Any], table: Table[Rules]) -> Iterator[Text]:
    folds = len(facts.get("folded") or ())
    if table.players - folds > 1:
        pot = _pot(table, folds)
        yield _("The pot is %(pot)s, so a trick pays %(each)s.", pot=pot, each=pot // table.rules.cards)


def _was_looed(facts: Facts, table: Table[Rules], seat: int) -> bool | None:
    return seat in facts.looed if facts.is_played and seat in facts.stayed else None


GAME = Game(
    slug="loo",
    name=_("Loo"),
    family=Family.OTHER_TRICKS,
    also_called=("ルー", "Japanese Loo", "ジャパニーズ・ルー"),
    summary=_("Fold, or play for a share of the pot and risk being looed."),
    guide=Guide(
        scoring=(
            _(
                "The pot starts with whatever the last deal left. The dealer puts in 5 chips, and so does "
                "everyone who folds instead of playing."
            ),
            _(
                "Each of the five tricks wins a fifth of the pot, rounded down, and the rest carries "
                "over. With three cards it is a third. If only one player stays in, they take the whole "
                "pot without playing."
            ),
            _("Play and win no trick, and you are looed: you pay 10 into the next pot."),
            _(
                "Your score is the chips that you took less those that you paid, including the 10 for "
                "being looed in this deal. Flushes and Pam score nothing."
            ),
        ),
        ending=_("The game ends when everyone has dealt once. The highest total wins."),
        unconfirmed=(
            _(
                "A dealer who folds pays both the ante and the fee, and if all fold the pot carries over. "
                "If you play otherwise, enter such a deal as just the scores."
            ),
            _("A pot left at the end goes to nobody. To pay it out, enter the last deal as just the scores."),
        ),
        example=({"folded": [4, 5], "tricks": [2, 2, 1, 0, 0, 0]}, {"folded": [0, 1, 3, 4, 5]}),
    ),
    players=range(3, 11),
    usual_players=6,
    rules=Rules,
    presets=((_("English three-card Loo"), {"cards": 3, "ante": 3, "fold_fee": 0}),),
    scale_options=("ante", "fold_fee", "loo_fee"),
    facts=Facts,
    check=check,
    score_deal=score_deal,
    review_numbers=review_numbers,
    carries=POT,
    is_over=all_dealt,
    hints=hints,
    so_far=so_far,
    statistics=(
        Statistic("stayed", _("Stayed in"), lambda facts, table, seat: seat in facts.stayed, "share"),
        Statistic("looed", _("Looed"), _was_looed, "share"),
        Statistic("tricks", TRICKS, lambda facts, table, seat: facts.tricks[seat]),
    ),
)
