"""A deal that is scored by the order in which all the players go out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.fields import fact
from scorekeeper.scoring.game import Doubt, Game, ScoredDeal, Step, Table
from scorekeeper.scoring.kinds import Order
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import _


@dataclass(frozen=True)
class Facts:
    order: tuple[int, ...] = fact(_("Order of going out"), Order(), required=True)

    def ranking(self, seats: Sequence[int]) -> list[int]:
        """The order, with the last seat even if that was left out."""
        return [*self.order, *(seat for seat in seats if seat not in self.order)]


@dataclass(frozen=True)
class FinishingOrder:
    """A deal that is scored by the order of going out.

    `points` gives what the places are worth in the next deal, from the first. Places beyond it score 0.
    """

    points: Callable[[Table[Any]], Sequence[int]]

    def check(self, facts: Facts, table: Table[Any]) -> None:
        if len(facts.order) < (due := table.players - 1):
            text = _("The order needs %(due)s players, not %(given)s.", due=due, given=len(facts.order))
            raise ImpossibleDeal(text, field="order")

    def score_deal(self, facts: Facts, table: Table[Any]) -> Iterator[Step]:
        for place, (seat, points) in enumerate(
            zip(facts.ranking(table.seats), self.row(table), strict=True), 1
        ):
            yield Step((seat,), points, _("Went out in place %(place)s", place=place))

    def review_numbers(self, scores: Sequence[int], table: Table[Any]) -> Iterator[Doubt]:
        if sorted(scores) != sorted(row := self.row(table)):
            yield Doubt(_("No order gives these scores. The places are worth %(points)s.", points=row))

    def game(self, **declared: Any) -> Game[Any, Any]:
        """What is `declared` goes to `Game`, and has the last word."""
        hooks: dict[str, Any] = {
            "facts": Facts,
            "check": self.check,
            "score_deal": self.score_deal,
            "review_numbers": self.review_numbers,
            "statistics": (
                Statistic(
                    "first", _("Out first"), lambda facts, table, seat: facts.order[0] == seat, "share"
                ),
                Statistic(
                    "last",
                    _("Out last"),
                    lambda facts, table, seat: facts.ranking(table.seats)[-1] == seat,
                    "share",
                ),
            ),
        }
        return Game(**hooks | declared)

    def row(self, table: Table[Any]) -> tuple[int, ...]:
        return (*self.points(table), *[0] * table.players)[: table.players]


def ranking_of(deal: ScoredDeal) -> list[int] | None:
    """The seats as they finished. Plain numbers tell that only if they all differ: the highest is first."""
    seats = range(len(deal.scores))
    if isinstance(deal.facts, Facts):
        return deal.facts.ranking(seats)
    return sorted(seats, key=lambda seat: -deal.scores[seat]) if len(set(deal.scores)) == len(seats) else None
