"""What can be said of a later deal before those in between are known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from scorekeeper.scoring import fold
from scorekeeper.scoring.game import Table
from scorekeeper.scoring.text import Text

# Made-up courses of a game: all level, and two with opposite leaders. What differs between them is unknown.
STEPS = (0, 1000, -1000)


@dataclass(frozen=True)
class Prospect:
    """A deal with one dealer. Its table has no facts on it, so no contract is used up."""

    table: Table[Any]
    hints: list[Text]
    next_dealer: int


def prospects(
    table: Table[Any], *, plays_on: bool = False, away: Sequence[int] = ()
) -> Iterator[list[Prospect]]:
    """For the table's next deal and each later one, a prospect for each seat that might deal it."""
    courses = [fold.sit_down(table.game, table.players, table.written_rules) for _step in STEPS]
    for number in count(1):
        if number > table.deal_number and courses[0].is_over and not plays_on:
            return
        if number >= table.deal_number:
            yield [_prospect(courses, dealer, away) for dealer in table.seats]
        courses = [_one_deal_on(course, step) for course, step in zip(courses, STEPS, strict=True)]


def _prospect(courses: list[Table[Any]], dealer: int, away: Sequence[int]) -> Prospect:
    level, *others = (fold.with_dealer(course, {"dealer": dealer}) for course in courses)
    elsewhere = [list(other.game.hints(other)) for other in others]
    hints = [
        hint
        for hint in level.game.hints(level)
        if isinstance(hint, Text) and all(hint in each for each in elsewhere)
    ]
    return Prospect(fold.without(level, away), hints, fold.without(_one_deal_on(level, 0), away).dealer)


def _one_deal_on(table: Table[Any], step: int) -> Table[Any]:
    return fold.keep(table, {}, [step * (table.side_of(seat) + 1) for seat in table.seats], fold.SCORES.label)
