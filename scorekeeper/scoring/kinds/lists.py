"""Kinds that hold several values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from scorekeeper.scoring.errors import Missing, Refusal
from scorekeeper.scoring.kinds.base import Kind, When, quote, unmet
from scorekeeper.scoring.kinds.choices import Choice, OneSeat, sits_out
from scorekeeper.scoring.seats import Move, Seating, Sides, alone
from scorekeeper.scoring.text import Value, Who, _

T = TypeVar("T")


@dataclass(frozen=True)
class Pair(Kind):
    """Two seats, such as who doubled whom. Forms offer those in `labels`, or else any two in either order."""

    labels: Mapping[tuple[int, int], Value] | None = None
    # What forms call the two.
    roles: tuple[Value, Value] = (_("Player"), _("Player"))

    def read(self, value: object, seating: Seating) -> tuple[int, ...]:
        if len(_list(value)) < 2:
            raise Missing(_("Choose two players."))
        return tuple(OneSeat().read(seat, seating) for seat in _list(value, 2))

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

    each: Kind = field(default_factory=OneSeat)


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
    """A value for each seat. Given the `total` they share, a form fills in the last one, `less`
    what the fact of that name counts.

    Left out, it reads as a blank for each, or as None if it is `optional`. Forms do not ask
    the seat that the earlier fact `except_for` names, and give it `its_value`. So too with a seat
    that is asked only `when` earlier facts allow it.
    """

    each: Kind
    total: int | None = None
    optional: bool = False
    except_for: str | None = None
    its_value: int = 0
    when: Mapping[int, When] = field(default_factory=dict)
    less: str | None = None

    def owners(self, seating: Seating) -> Sides:
        return alone(seating.players)

    def read(self, value: object, seating: Seating) -> tuple[Any, ...]:
        owners = self.owners(seating)
        entries = _list(value, len(owners))
        return tuple(
            self._entry(entry, Who(seats), seating) for entry, seats in zip(entries, owners, strict=True)
        )

    def _entry(self, entry: object, owner: Who, seating: Seating) -> Any:
        if entry and owner.seats == seating.sitting_out:
            raise sits_out(*owner.seats)
        return _part(self.each, entry, owner, seating)

    def blank(self, seating: Seating) -> list[Any] | None:
        return None if self.optional else [self.each.blank(seating) for _owner in self.owners(seating)]

    def narrowed(self, value: list[Any], earlier: Mapping[str, Any]) -> list[Any]:
        seats = range(len(value))
        return [
            self.its_value if unmet(self.asked_when(seat, seats), earlier) else value[seat] for seat in seats
        ]

    def asked_when(self, seat: int, seats: Iterable[int]) -> When:
        if self.except_for:
            return {self.except_for: [None, *(other for other in seats if other != seat)]}
        return self.when.get(seat, {})

    def moved(self, value: Any, move: Move) -> Any:
        return reorder(value, move.seats)


class SeatRows(PerSeat):
    """Numbers, or lists of them. Forms set a game's first facts side by side, with a row for each seat."""


class PerSide(PerSeat):
    def owners(self, seating: Seating) -> Sides:
        return seating.sides

    def moved(self, value: Any, move: Move) -> Any:
        return reorder(value, move.sides)


class SideBySide(PerSide):
    """A value for each side. Forms give each side a column, as a paper pad does, and each fact a line."""


def reorder(values: Sequence[T], new_places: Sequence[int]) -> list[T]:
    return [values[new_places.index(place)] for place in range(len(values))]


def _part(kind: Kind, entry: object, label: Value, seating: Seating) -> Any:
    if entry is None and isinstance(kind, Keyed):
        entry = kind.blank(seating)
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
