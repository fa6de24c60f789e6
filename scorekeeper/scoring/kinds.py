"""The kinds of value that a fact or an option can hold. Each reads JSON and refuses what does not fit."""

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, TypeVar

from scorekeeper.scoring.errors import Missing, Refusal
from scorekeeper.scoring.points import DECIMAL_PLACES, MOST_POINTS, Points, exact
from scorekeeper.scoring.seating import Move, Seating, Sides, alternating
from scorekeeper.scoring.text import Text, Value, Who, _, who

T = TypeVar("T")


class Kind(ABC):
    @abstractmethod
    def read(self, value: object, seating: Seating) -> Any: ...

    def blank(self, seating: Seating) -> Any:
        """The JSON that a value left out stands for."""
        return None

    def describe(self, value: Any) -> Value:
        return value  # type: ignore[no-any-return]

    def moved(self, value: Any, move: Move) -> Any:
        """The same JSON after people have changed seats."""
        return value


@dataclass(frozen=True)
class Number(Kind):
    """A whole number, typed on a keypad."""

    low: int = 0
    high: int = MOST_POINTS

    def read(self, value: object, seating: Seating) -> Any:
        number = _number(value)
        if not isinstance(number, int):
            raise Refusal(_("%(value)s is not a whole number.", value=quote(value)))
        _check_range(number, self.low, self.high)
        return number

    def blank(self, seating: Seating) -> Any:
        return 0 if self.low <= 0 else None


@dataclass(frozen=True)
class Count(Number):
    """A number small enough for a button each. Those above `usual` are tucked away."""

    usual: int | None = None


@dataclass(frozen=True)
class Banded(Number):
    """A number, or just the band it lies in. Reads as the range of numbers it may be."""

    bands: Mapping[str, Text] = field(default_factory=dict)

    def read(self, value: object, seating: Seating) -> range:
        if not isinstance(value, str):
            number = super().read(value, seating)
            return range(number, number + 1)
        return self.span(Choice(self.bands).read(value, seating))

    @staticmethod
    def span(band: str) -> range:
        low, high = band.split("-")
        return range(int(low), int(high) + 1)


@dataclass(frozen=True)
class Score(Kind):
    """A number as written on a paper sheet: of either sign, and perhaps with decimals."""

    usually_whole: bool = False

    def read(self, value: object, seating: Seating) -> Points:
        number = _number(value)
        _check_range(number, -MOST_POINTS, MOST_POINTS)
        if round(number, DECIMAL_PLACES) != number:
            raise Refusal(_("A score has at most %(most)s decimal places.", most=DECIMAL_PLACES))
        return number


@dataclass(frozen=True)
class Cards:
    points: int
    counted: Mapping[int, int]


@dataclass(frozen=True)
class CardPoints(Kind):
    """A total of card points, or a count of the cards of each value. Reads as `Cards`."""

    values: Mapping[int, Text]

    def read(self, value: object, seating: Seating) -> Cards:
        if not isinstance(value, dict):
            return Cards(Number().read(value, seating), {})
        known = Choice({str(each): label for each, label in self.values.items()})
        counted = {int(known.read(each, seating)): Number().read(value[each], seating) for each in value}
        return Cards(sum(each * count for each, count in counted.items()), counted)

    def blank(self, seating: Seating) -> int:
        return 0


@dataclass(frozen=True)
class Choice(Kind):
    """One of a few values. Those after the first `usual` are tucked away."""

    labels: Mapping[Any, Value]
    usual: int | None = None

    def read(self, value: object, seating: Seating) -> Any:
        for known in self.labels:
            if known == value and isinstance(known, bool) == isinstance(value, bool):
                return known
        choices = tuple(map(quote, self.labels))
        raise Refusal(_("%(value)s is not one of %(choices)s.", value=quote(value), choices=choices))

    def describe(self, value: Any) -> Value:
        return self.labels[value]


@dataclass(frozen=True)
class Flag(Choice):
    labels: Mapping[Any, Value] = field(default_factory=lambda: {False: _("No"), True: _("Yes")})

    def blank(self, seating: Seating) -> bool:
        return False


@dataclass(frozen=True)
class Seat(Kind):
    """One of the seats that play this deal."""

    def read(self, value: object, seating: Seating) -> int:
        if type(value) is not int or value not in seating.seats:
            raise Refusal(
                _(
                    "%(value)s is not a seat; they run 0 to %(last)s.",
                    value=quote(value),
                    last=seating.seats[-1],
                )
            )
        if value in seating.sitting_out:
            raise _sits_out(value)
        return value

    def moved(self, value: int, move: Move) -> int:
        return move.seats[value]


@dataclass(frozen=True)
class Side(Kind):
    def read(self, value: object, seating: Seating) -> int:
        last = len(seating.sides) - 1
        if type(value) is not int or not 0 <= value <= last:
            raise Refusal(
                _("%(value)s is not a side; they run 0 to %(last)s.", value=quote(value), last=last)
            )
        return value

    def moved(self, value: int, move: Move) -> int:
        return move.sides[value]


@dataclass(frozen=True)
class ListOf(Kind):
    each: Kind
    longest: int = 100

    def read(self, value: object, seating: Seating) -> tuple[Any, ...]:
        if len(entries := _list(value)) > self.longest:
            raise Refusal(_("The list is longer than %(most)s entries.", most=self.longest))
        return tuple(self.each.read(entry, seating) for entry in entries)

    def blank(self, seating: Seating) -> list[Any]:
        return []

    def describe(self, value: Any) -> Value:
        return tuple(map(self.each.describe, value))

    def moved(self, value: Any, move: Move) -> Any:
        return [self.each.moved(entry, move) for entry in value]


@dataclass(frozen=True)
class Seats(ListOf):
    """Any of the seats that play this deal, each at most once."""

    each: Kind = field(default_factory=Seat)

    def read(self, value: object, seating: Seating) -> tuple[int, ...]:
        seats = super().read(value, seating)
        for seat in seats:
            if seats.count(seat) > 1:
                raise Refusal(_("%(who)s is listed twice.", who=who(seat)))
        return seats


@dataclass(frozen=True)
class PerSeat(Kind):
    """A value for each seat. Given the `total` they share, a form fills in the last one."""

    each: Kind
    total: int | None = None

    def owners(self, seating: Seating) -> Sides:
        return alternating(seating.players, seating.players)

    def read(self, value: object, seating: Seating) -> tuple[Any, ...]:
        entries, owners = _list(value), self.owners(seating)
        if len(entries) != len(owners):
            raise Refusal(
                _("The list needs %(due)s entries, not %(given)s.", due=len(owners), given=len(entries))
            )
        return tuple(
            self._entry(entry, Who(seats), seating) for entry, seats in zip(entries, owners, strict=True)
        )

    def _entry(self, entry: object, owner: Who, seating: Seating) -> Any:
        if entry is None:
            raise Missing(_("Nothing is entered for %(who)s.", who=owner))
        if entry and owner.seats == seating.sitting_out:
            raise _sits_out(*owner.seats)
        try:
            return self.each.read(entry, seating)
        except Refusal as refusal:
            raise refusal.about(owner) from None

    def blank(self, seating: Seating) -> list[Any]:
        return [self.each.blank(seating) for _owner in self.owners(seating)]

    def moved(self, value: Any, move: Move) -> Any:
        return reorder(value, move.seats)


class PerSide(PerSeat):
    def owners(self, seating: Seating) -> Sides:
        return seating.sides

    def moved(self, value: Any, move: Move) -> Any:
        return reorder(value, move.sides)


def reorder(values: Sequence[T], new_places: Sequence[int]) -> list[T]:
    return [values[new_places.index(place)] for place in range(len(values))]


def quote(value: object) -> str:
    """Foreign input, short enough to stand in a message."""
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    written = json.dumps(value, ensure_ascii=False, default=float).encode(errors="backslashreplace").decode()
    return written if len(written) <= 40 else written[:39] + "…"


def _number(value: object) -> Points:
    if type(value) is int or (isinstance(value, float | Decimal) and math.isfinite(value)):
        return exact(value)
    raise Refusal(_("%(value)s is not a number.", value=quote(value)))


def _check_range(number: Points, low: int, high: int) -> None:
    value = quote(number).replace("-", "−")
    if number < low:
        raise Refusal(_("%(value)s is too low; the least is %(low)s.", value=value, low=low))
    if number > high:
        raise Refusal(_("%(value)s is too high; the most is %(high)s.", value=value, high=high))


def _list(value: object) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise Refusal(_("%(value)s is not a list.", value=quote(value)))
    return value


def _sits_out(*seats: int) -> Refusal:
    return Refusal(_("%(who)s sits this deal out.", who=who(*seats)))
