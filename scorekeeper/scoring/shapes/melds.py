"""Canasta and its cousins: each side scores its bonuses and its melded cards, less the cards left in hand."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.fields import fact
from scorekeeper.scoring.game import Doubt, Step, Table, TotalsLine
from scorekeeper.scoring.guide import GuideTable
from scorekeeper.scoring.kinds import CardPoints, Cards, Count, Side, SideBySide
from scorekeeper.scoring.points import Points
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import Text, Who, _, ngettext

NATURAL, MIXED, GOING_OUT = 500, 300, 100
# The fewest card points in seven cards: all fives, with one wild card, and all aces or all wild.
LEAST_IN_NATURAL, LEAST_IN_MIXED, LEAST_IN_WILD = 35, 50, 140
MOST_CANASTAS = 11
CARD_VALUES = {
    50: _("Jokers"),
    20: _("Aces and twos"),
    10: _("Kings to eights"),
    5: _("Sevens to black threes"),
}
CARD_TABLE = GuideTable(_("Card values"), [(cards, value) for value, cards in CARD_VALUES.items()])
ADD_THE_CARDS = _(
    "Add every card that the side has melded, those in its sets of seven too, and subtract every card that "
    "its players still hold. Partners share one score."
)


def canastas_fact(label: Text) -> Any:
    return fact(label, SideBySide(Count(0, MOST_CANASTAS)))


def melded_fact(help: Text) -> Any:
    return fact(_("Points melded"), SideBySide(CardPoints(CARD_VALUES)), help=help)


def in_hand_fact() -> Any:
    return fact(_("Points left in hand"), SideBySide(CardPoints(CARD_VALUES)))


def went_out_fact() -> Any:
    return fact(_("Went out"), Side(), ask=True)


@dataclass(frozen=True)
class SideCards:
    """One side's part of a deal whose facts have `melded`, `in_hand` and `went_out`."""

    seats: tuple[int, ...]
    melded: Cards
    in_hand: Cards
    went_out: bool

    @property
    def name(self) -> Who:
        return Who(self.seats)

    def check_fives(self) -> None:
        check_fives(self.name, self.melded.points, self.in_hand.points)

    def check_canastas_hold(self, least: int) -> None:
        if self.melded.points < least:
            raise ImpossibleDeal(
                _(
                    "%(who)s: the canastas alone hold at least %(least)s points, but %(melded)s are melded.",
                    who=self.name,
                    least=least,
                    melded=self.melded.points,
                )
            )

    def check_going_out(self, canastas: int, needed: int) -> None:
        if self.went_out and canastas < needed:
            raise ImpossibleDeal(
                ngettext(
                    "%(who)s cannot go out without a canasta.",
                    "%(who)s cannot go out without %(count)s canastas.",
                    needed,
                    who=self.name,
                )
            )

    def review_first_meld(self, minimum: int) -> Iterator[Doubt]:
        if 0 < self.melded.points < minimum:
            yield Doubt(
                _(
                    "%(who)s melded %(melded)s, but the first meld had to be %(minimum)s.",
                    who=self.name,
                    melded=self.melded.points,
                    minimum=minimum,
                )
            )

    def canasta_steps(self, natural: int, mixed: int) -> Iterator[Step]:
        if natural:
            text = ngettext("%(count)s natural canasta × 500", "%(count)s natural canastas × 500", natural)
            yield Step(self.seats, natural * NATURAL, text)
        if mixed:
            text = ngettext("%(count)s mixed canasta × 300", "%(count)s mixed canastas × 300", mixed)
            yield Step(self.seats, mixed * MIXED, text)

    def going_out_steps(self, bonus: int = GOING_OUT) -> Iterator[Step]:
        if self.went_out:
            yield Step(self.seats, bonus, _("Going out"), mark=_("Out"))

    def card_steps(self) -> list[Step]:
        """What is melded, and what is left in hand."""
        return [
            Step(self.seats, self.melded.points, _with_count(_("Cards melded"), self.melded)),
            Step(self.seats, -self.in_hand.points, _with_count(_("Cards left in hand"), self.in_hand)),
        ]


def cards_by_side(facts: Any, table: Table[Any]) -> list[SideCards]:
    return [
        SideCards(seats, facts.melded[side], facts.in_hand[side], facts.went_out == side)
        for side, seats in enumerate(table.sides)
    ]


def check_fives(name: Who, *totals: int) -> None:
    for points in totals:
        if points % 5:
            raise ImpossibleDeal(
                _("%(who)s: card points go in fives, so not %(points)s.", who=name, points=points)
            )


def check_empty_hand(went_out: Who, held: int) -> None:
    """A partner may still hold cards, but whoever plays alone does not."""
    if held and len(went_out.seats) == 1:
        raise ImpossibleDeal(_("%(who)s went out, so has no cards left in hand.", who=went_out))


def check_card_points(count: int, most: int) -> None:
    if count > most:
        raise ImpossibleDeal(
            _("That makes %(count)s card points; there are %(most)s.", count=count, most=most)
        )


def check_red_threes(count: int, most: int) -> None:
    if count > most:
        raise ImpossibleDeal(
            _("That makes %(count)s red threes; there are %(most)s.", count=count, most=most)
        )


def red_threes_at(count: int, each: int) -> Text:
    return ngettext("%(count)s red three × %(each)s", "%(count)s red threes × %(each)s", count, each=each)


def subtotalled(label: Text, steps: Iterable[Step]) -> list[Step]:
    """The same steps, with their sum as a mark on the sheet, as printed pads have a line for each part."""
    if not (steps := list(steps)):
        return []
    mark = _("%(label)s: %(value)s", label=label, value=sum(step.points for step in steps))
    return [replace(steps[0], mark=mark), *steps[1:]]


def first_meld(ladder: Mapping[int, int], total: Points, *, below: int = 0) -> int:
    """The least that a first meld must be worth. `ladder` gives that from each total on."""
    return max((meld for start, meld in ladder.items() if total >= start), default=below)


def first_melds(minimums: Iterable[int]) -> TotalsLine:
    return TotalsLine(_("First meld"), [minimum or _("any") for minimum in minimums])


def counted(name: str, label: Text) -> Statistic:
    """Adds up the fact of that name, which has a count for each side."""

    def measure(facts: Any, table: Table[Any], seat: int) -> int | None:
        counts = getattr(facts, name)
        return None if counts is None else int(counts[table.side_of(seat)])

    return Statistic(name, label, measure)


WENT_OUT = Statistic(
    "out", _("Went out"), lambda facts, table, seat: facts.went_out == table.side_of(seat), "share"
)


def _with_count(label: Text, cards: Cards) -> Text:
    counts = tuple(f"{count} × {value}" for value, count in cards.counted.items() if count)
    return _("%(label)s (%(counts)s)", label=label, counts=counts) if counts else label
