"""The terms that a tally adds up: points apiece, a quota, a table by count, points by place."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scorekeeper.scoring.descriptions import labelled
from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.game import Grid, Hint, Table
from scorekeeper.scoring.shapes.takings import Counted, GoingOut, Single, Taking
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import Text, Who, _

# What one side took, by the name of each taking.
Share = Mapping[str, int]


class Term(ABC):
    @property
    @abstractmethod
    def needs(self) -> Sequence[Taking]: ...

    @abstractmethod
    def points(self, side: int, share: Share, table: Table[Any]) -> int: ...

    @abstractmethod
    def reason(self, side: int, share: Share, table: Table[Any]) -> Text | None:
        """None where the side has no part in this term."""

    @abstractmethod
    def hints(self, table: Table[Any]) -> Iterable[Hint]:
        """What to know before the play."""

    def check(self, facts: Any, table: Table[Any]) -> None:
        """Refuses a slip that this term invites, ahead of the general checks."""
        return

    def total(self, table: Table[Any]) -> int | None:
        """What the sides' points add up to, if that is always the same."""
        return None


class Fixed(Term):
    """A term whose `price` is the same at every table."""

    @property
    @abstractmethod
    def price(self) -> Text: ...

    def hints(self, table: Table[Any]) -> Iterable[Hint]:
        return [self.price]


@dataclass(frozen=True)
class Each(Fixed):
    """So many points for each one taken. `wording` replaces the usual words."""

    what: Counted | Single
    worth: int
    wording: Text | None = None

    @property
    def needs(self) -> Sequence[Taking]:
        return [self.what]

    @property
    def price(self) -> Text:
        if isinstance(self.what, Counted):
            return self.wording or _("%(what)s %(points)s each", what=self.what.label, points=self.worth)
        return self.wording or _("%(what)s %(points)s", what=self.what.label, points=self.worth)

    def points(self, side: int, share: Share, table: Table[Any]) -> int:
        return self.worth * share[self.what.name]

    def reason(self, side: int, share: Share, table: Table[Any]) -> Text | None:
        if not (taken := share[self.what.name]):
            return None
        if isinstance(self.what, Single):
            return self.wording or self.what.label
        return _("%(what)s: %(taken)s × %(points)s", what=self.what.label, taken=taken, points=self.worth)

    def total(self, table: Table[Any]) -> int:
        return self.worth * self.what.total(table)


@dataclass(frozen=True)
class Flat(Fixed):
    """Points that do not depend on the play."""

    wording: Text
    dealer: int
    others: int

    @property
    def price(self) -> Text:
        return self.wording

    @property
    def needs(self) -> Sequence[Taking]:
        return []

    def points(self, side: int, share: Share, table: Table[Any]) -> int:
        return self.dealer if table.dealer in table.sides[side] else self.others

    def reason(self, side: int, share: Share, table: Table[Any]) -> Text:
        return self.price

    def total(self, table: Table[Any]) -> int:
        return self.dealer + self.others * (len(table.sides) - 1)


@dataclass(frozen=True)
class Places(Fixed):
    """Points for going out first, second and so on."""

    what: GoingOut
    worth: tuple[int, ...]

    @property
    def needs(self) -> Sequence[Taking]:
        return [self.what]

    @property
    def price(self) -> Text:
        return _("Going out, from the first: %(points)s", points=self.worth)

    def points(self, side: int, share: Share, table: Table[Any]) -> int:
        return (0, *self.worth)[share[self.what.name]]

    def reason(self, side: int, share: Share, table: Table[Any]) -> Text | None:
        place = share[self.what.name]
        return _("Went out in place %(place)s", place=place) if place else None

    def total(self, table: Table[Any]) -> int:
        return sum(self.worth)


@dataclass(frozen=True)
class Quota(Term):
    """Points for each trick `over` a side's quota, and for each it is `short`.

    `quotas` gives one for each side, or None where the table plays without them.
    """

    what: Counted
    quotas: Callable[[Table[Any]], Sequence[int] | None]
    over: int = 1
    short: int = -1

    @property
    def needs(self) -> Sequence[Taking]:
        return [self.what]

    def excess(self, side: int, share: Share, table: Table[Any]) -> int:
        quotas = self.quotas(table)
        return share[self.what.name] - (quotas[side] if quotas else 0)

    def points(self, side: int, share: Share, table: Table[Any]) -> int:
        excess = self.excess(side, share, table)
        return abs(excess) * (self.over if excess > 0 else self.short)

    def reason(self, side: int, share: Share, table: Table[Any]) -> Text | None:
        if not (quotas := self.quotas(table)):
            return Each(self.what, self.over).reason(side, share, table)
        if table.sides[side] == table.sitting_out:
            return None
        excess, took = (
            self.excess(side, share, table),
            {"taken": share[self.what.name], "quota": quotas[side]},
        )
        if not excess:
            return _("Took %(taken)s, exactly the quota of %(quota)s", **took)
        if excess > 0:
            return _("Took %(taken)s, %(by)s over the quota of %(quota)s", by=excess, **took)
        return _("Took %(taken)s, %(by)s under the quota of %(quota)s", by=-excess, **took)

    def hints(self, table: Table[Any]) -> Iterable[Hint]:
        if not (quotas := self.quotas(table)):
            return Each(self.what, self.over).hints(table)
        each = tuple(
            _("%(who)s %(count)s", who=Who(seats), count=quota)
            for seats, quota in zip(table.sides, quotas, strict=True)
            if seats != table.sitting_out
        )
        return [_("Quotas: %(quotas)s", quotas=each)]

    def total(self, table: Table[Any]) -> int | None:
        if self.over != -self.short:
            return None
        return self.over * (self.what.total(table) - sum(self.quotas(table) or ()))


def counted_from(first: int, quotas: Sequence[int], table: Table[Any]) -> list[int]:
    """Each side's quota, when they run clockwise from the seat `first`. Sides beyond them have none."""
    sides = len(table.sides)
    places = ((side - table.side_of(first)) % sides for side in range(sides))
    return [quotas[place] if place < len(quotas) else 0 for place in places]


def from_the_dealer(*quotas: int) -> Callable[[Table[Any]], Sequence[int]]:
    return lambda table: counted_from(table.dealer, quotas, table)


@dataclass(frozen=True)
class ByCount(Term):
    """A table of the points for taking none, one, two and so on. Past its end each is worth `beyond`.

    One trick may count `twice`.
    """

    what: Counted
    worth: Callable[[Table[Any]], Sequence[int]]
    beyond: int = 0
    twice: Single | None = None

    @property
    def needs(self) -> Sequence[Taking]:
        return [self.what, self.twice] if self.twice else [self.what]

    def check(self, facts: Any, table: Table[Any]) -> None:
        if self.twice and sum(getattr(facts, self.what.name)) == (due := self.what.total(table)) + 1:
            text = _(
                "That makes %(given)s tricks, not %(due)s. Enter the last trick once: it is doubled for you.",
                given=due + 1,
                due=due,
            )
            raise ImpossibleDeal(text, field=self.what.name)

    def count(self, share: Share) -> int:
        return sum(share[taking.name] for taking in self.needs)

    def points(self, side: int, share: Share, table: Table[Any]) -> int:
        count, worth = self.count(share), self.worth(table)
        return worth[count] if count < len(worth) else count * self.beyond

    def reason(self, side: int, share: Share, table: Table[Any]) -> Text:
        taken, count = share[self.what.name], self.count(share)
        counted = (
            count if count == taken else _("%(taken)s + 1 for the last = %(sum)s", taken=taken, sum=count)
        )
        return labelled(self.what.label, counted)

    def hints(self, table: Table[Any]) -> Iterable[Hint]:
        most = sum(taking.total(table) for taking in self.needs)
        worth = self.worth(table)[: most + 1]
        rows: list[list[int | Text]] = [[count, points] for count, points in enumerate(worth)]
        if len(worth) <= most:
            more = _("%(count)s or more", count=len(worth))
            rows.append([more, _("%(points)s each", points=self.beyond) if self.beyond else 0])
        return [Grid(_("Points by the number taken"), [], rows)]


def quota_met(terms_of: Callable[[Any], Iterable[Term]]) -> Statistic:
    """The statistic of quotas met. `terms_of` gives the terms that a deal's facts are scored by."""

    def is_met(facts: Any, table: Table[Any], seat: int) -> bool | None:
        [quota] = (term for term in terms_of(facts) if isinstance(term, Quota))
        side = table.side_of(seat)
        share = {quota.what.name: getattr(facts, quota.what.name)[side]}
        return quota.points(side, share, table) >= 0 if quota.quotas(table) else None

    return Statistic("quotas_met", _("Quotas met"), is_met, "share")
