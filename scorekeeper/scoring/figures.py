"""What a game counts for each seat of a sheet, for an event's tie-breaks and fees."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from scorekeeper.scoring.points import Points
from scorekeeper.scoring.text import Text

WINS = "wins"
# By the figure's name, for each seat.
Counts = Mapping[str, Sequence[int]]


@dataclass(frozen=True)
class Figure:
    """Something that a game counts for each seat of a sheet, such as games lost or loners.

    `count` gets the table with all its deals so far, and gives a whole number for each seat. It also meets
    deals that were entered as plain numbers, and a table with no deal. The `name` is stored, so it never
    changes. Every game has `wins`, its first places, and declares it only to count it otherwise.
    """

    name: str
    label: Text
    count: Callable[[Any], Sequence[int]]
    # Which way a tie-break reads it, unless the organiser says otherwise.
    lowest_first: bool = False
    # It can be negative, as a spread can.
    signed: bool = False
    # It shows who won, as a spread does, so a typed one is dropped when a correction changes the winner.
    says_who_won: bool = False
    # It tells partners apart, as a loner does, so a fixed pair's two are added up.
    personal: bool = False
    # For a narrow column.
    short: Text | None = None
    # At this table, the points that each one gives its seat, and every other seat. They are in the deals'
    # scores, but a paper list adds them only in its closing sum. A game that declares it gets such a list.
    worth: Callable[[Any], tuple[int, int]] | None = None


class Bonus(NamedTuple):
    """A line of a list's closing sum."""

    figure: Figure
    of_others: bool
    each: int
    # By seat.
    points: Sequence[int]


def bonuses(figures: Sequence[Figure], table: Any, counts: Counts) -> list[Bonus]:
    """What these counts are worth. A figure that is left out counts 0."""
    lines = []
    for figure in figures:
        own, others = figure.worth(table) if figure.worth else (0, 0)
        count = counts.get(figure.name) or [0] * table.players
        lines.append(Bonus(figure, False, own, [own * each for each in count]))
        lines.append(Bonus(figure, True, others, [others * (sum(count) - each) for each in count]))
    return [line for line in lines if line.each]


def without_bonuses(points: Sequence[Points], lines: Sequence[Bonus]) -> list[Points]:
    return [each - sum(line.points[seat] for line in lines) for seat, each in enumerate(points)]
