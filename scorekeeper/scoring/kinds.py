"""The kinds of value that a fact or an option can hold. Each reads JSON and refuses what does not fit."""

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, TypeVar

from scorekeeper.scoring.errors import Missing, Refusal
from scorekeeper.scoring.points import DECIMAL_PLACES, MOST_POINTS, Points, exact
from scorekeeper.scoring.seating import Move, Seating, Sides, alternating
from scorekeeper.scoring.text import Text, Value, Who, _, who

T = TypeVar("T")
When = Mapping[str, Collection[object]]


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
    """One of a few values. Those after the first `usual` are tucked away.

    One that is `closed` is not offered, and is refused with the reason given. If only one is open,
    forms do not ask, and where it is `assumed` JSON need not say it either.
    """

    labels: Mapping[Any, Value]
    usual: int | None = None
    closed: Mapping[Any, Text] = field(default_factory=dict)
    assumed: bool = False

    @property
    def open(self) -> Mapping[Any, Value]:
        return {value: label for value, label in self.labels.items() if value not in self.closed}

    def blank(self, seating: Seating) -> Any:
        return next(iter(self.open)) if self.assumed and len(self.open) == 1 else None

    def read(self, value: object, seating: Seating) -> Any:
        for known in self.labels:
            if known == value and isinstance(known, bool) == isinstance(value, bool):
                if known in self.closed:
                    raise Refusal(self.closed[known])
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

    def describe(self, value: int) -> Value:
        return who(value)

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
class Pair(Kind):
    """Two seats, such as who doubled whom. Forms offer those in `labels`, or else any two in either order."""

    labels: Mapping[tuple[int, int], Value] | None = None

    def read(self, value: object, seating: Seating) -> tuple[int, ...]:
        return tuple(Seat().read(seat, seating) for seat in _list(value, 2))

    def describe(self, value: Any) -> Value:
        return Who(tuple(value))

    def moved(self, value: Any, move: Move) -> Any:
        return [move.seats[seat] for seat in value]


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


class Hand(ListOf):
    """Cards, named by a `Choice` of short ranks and tapped in one after another."""


@dataclass(frozen=True)
class Several(ListOf):
    """Any of some values, each at most once. Forms show one only `when` earlier facts allow it."""

    when: Mapping[Any, When] = field(default_factory=dict)

    def read(self, value: object, seating: Seating) -> tuple[Any, ...]:
        entries = super().read(value, seating)
        for entry in entries:
            if entries.count(entry) > 1:
                raise Refusal(_("%(who)s is listed twice.", who=self.each.describe(entry)))
        return entries

    def narrowed(self, value: list[Any], earlier: Mapping[str, Any]) -> list[Any]:
        def when(entry: Any) -> When:
            return self.when.get(tuple(entry) if isinstance(entry, list) else entry, {})

        return [entry for entry in value if not unmet(when(entry), earlier)]


@dataclass(frozen=True)
class Seats(Several):
    """Any of the seats that play this deal."""

    each: Kind = field(default_factory=Seat)


@dataclass(frozen=True)
class Order(Seats):
    """Seats as they finished. Forms ask for the first `places`, or for all of them."""

    places: int | None = None


@dataclass(frozen=True)
class Keyed(Kind):
    """A value for each of some keys, such as a price for each suit. Reads as a dict of them all.

    A key left out has the value `usual`, and without one it is missing. Forms show a key only `when`
    earlier facts allow it.
    """

    labels: Mapping[str, Value]
    each: Kind
    usual: Any = None
    when: Mapping[str, When] = field(default_factory=dict)

    def read(self, value: object, seating: Seating) -> Any:
        if not isinstance(value, dict):
            raise Refusal(_("%(value)s is not an object.", value=quote(value)))
        for key in value:
            Choice(self.labels).read(key, seating)
        return {
            key: _part(self.each, self.usual if value.get(key) is None else value[key], label, seating)
            for key, label in self.labels.items()
        }

    def blank(self, seating: Seating) -> Any:
        return None if self.usual is None else {}

    def narrowed(self, value: dict[str, Any], earlier: Mapping[str, Any]) -> dict[str, Any]:
        return {key: each for key, each in value.items() if not unmet(self.when.get(key, {}), earlier)}


@dataclass(frozen=True)
class Listed(Kind):
    """A value for each of some `labels`, in their order: one for Re and one for Kontra."""

    labels: Sequence[Value]
    each: Kind

    def read(self, value: object, seating: Seating) -> tuple[Any, ...]:
        entries = _list(value, len(self.labels))
        return tuple(
            _part(self.each, entry, label, seating) for entry, label in zip(entries, self.labels, strict=True)
        )

    def blank(self, seating: Seating) -> list[Any]:
        return [self.each.blank(seating) for _label in self.labels]


@dataclass(frozen=True)
class PerSeat(Kind):
    """A value for each seat. Given the `total` they share, a form fills in the last one.

    Left out, it reads as a blank for each, or as None if it is `optional`.
    """

    each: Kind
    total: int | None = None
    optional: bool = False

    def owners(self, seating: Seating) -> Sides:
        return alternating(seating.players, seating.players)

    def read(self, value: object, seating: Seating) -> tuple[Any, ...]:
        owners = self.owners(seating)
        entries = _list(value, len(owners))
        return tuple(
            self._entry(entry, Who(seats), seating) for entry, seats in zip(entries, owners, strict=True)
        )

    def _entry(self, entry: object, owner: Who, seating: Seating) -> Any:
        if entry and owner.seats == seating.sitting_out:
            raise _sits_out(*owner.seats)
        return _part(self.each, entry, owner, seating)

    def blank(self, seating: Seating) -> list[Any] | None:
        return None if self.optional else [self.each.blank(seating) for _owner in self.owners(seating)]

    def moved(self, value: Any, move: Move) -> Any:
        return reorder(value, move.seats)


class PerSide(PerSeat):
    def owners(self, seating: Seating) -> Sides:
        return seating.sides

    def moved(self, value: Any, move: Move) -> Any:
        return reorder(value, move.sides)


def unmet(when: When, earlier: Mapping[str, Any]) -> str | None:
    """The earlier field, if any, whose value is not among those listed.

    Of a list, any one entry is enough, unless it is named: "tricks-2" is the tricks of seat 2.
    """
    for key, values in when.items():
        name, _dash, index = key.partition("-")
        entries = earlier[name] if isinstance(earlier.get(name), list | tuple) else [earlier.get(name)]
        if index:
            entries = entries[int(index) : int(index) + 1]
        if not any(entry in values for entry in entries):
            return name
    return None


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


def _part(kind: Kind, entry: object, label: Value, seating: Seating) -> Any:
    if entry is None:
        raise Missing(_("Nothing is entered for %(who)s.", who=label))
    try:
        return kind.read(entry, seating)
    except Refusal as refusal:
        raise refusal.about(label) from None


def _list(value: object, length: int | None = None) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise Refusal(_("%(value)s is not a list.", value=quote(value)))
    if length not in (None, len(value)):
        raise Refusal(_("The list needs %(due)s entries, not %(given)s.", due=length or 0, given=len(value)))
    return value


def _sits_out(*seats: int) -> Refusal:
    return Refusal(_("%(who)s sits this deal out.", who=who(*seats)))
