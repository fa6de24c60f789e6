"""The `Sheet` and its parts. Fields that the database keeps as JSON hold that JSON."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec

from scorekeeper.scoring import fold, text
from scorekeeper.scoring.bidding import PendingBids
from scorekeeper.scoring.game import Game, ScoredDeal, Step, Table
from scorekeeper.scoring.points import Points, exact, to_json
from scorekeeper.scoring.seats import Sides

RUNNING, FINISHED, ABANDONED, UNRANKED = "running", "finished", "abandoned", "unranked"
P = ParamSpec("P")
# What is kept of a deal that was recorded anyway: its "facts", and the "cause" of their refusal.
Refused = Mapping[str, Any] | None


@dataclass(frozen=True)
class Person:
    """One of the club's players, or else a guest, who is only a name."""

    player_id: int | None = None
    guest: str = ""
    name: str = field(default="", compare=False)
    favourite_card: str = field(default="", compare=False)

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class SheetSeat:
    """A seat and whoever sat down in it. A handover may have passed it on since."""

    person: Person
    side: int
    # Of its row, or 0 until that is stored.
    id: int = field(default=0, compare=False)


@dataclass(frozen=True)
class SheetHandover:
    """A substitute takes a seat, or its earlier holder takes it back."""

    seat: int
    # The key of a deal. A deleted one keeps its place, so neither deleting nor inserting moves the handover.
    after: str
    person: Person


@dataclass(frozen=True)
class SheetResult:
    """Where a seat stands. Only a result with a place counts in a ranking."""

    # Whom it is credited to, which after a substitution need not be who sat down.
    player_id: int | None = None
    total: Points | None = None
    place: int | None = None
    deals: int = 0
    statistics: Mapping[str, Sequence[int]] | None = None
    figures: Mapping[str, int] | None = None


@dataclass(frozen=True)
class SheetDeal:
    key: str
    facts: fold.Entry
    refused: Refused = None
    revision: int = 1
    deleted_at: datetime | None = None
    # What the facts gave. It is stored, so that a sheet shows what the table saw.
    dealer: int = 0
    sitting_out: Sequence[int] = ()
    scores: Sequence[float] = ()
    totals: Sequence[float] = ()
    steps: Sequence[dict[str, Any]] = ()
    warnings: Sequence[dict[str, Any]] = ()

    @property
    def replay_input(self) -> tuple[fold.Entry, list[Points]]:
        """Its entry and its stored scores, as `fold.replay` takes them."""
        return {**self.settled_dealer, **self.facts}, [exact(score) for score in self.scores]

    @property
    def settled_dealer(self) -> dict[str, int]:
        """The table saw who sat out, so a change to an earlier deal must not hand this one on."""
        return {"dealer": self.dealer} if self.sitting_out else {}

    @property
    def scored(self) -> ScoredDeal:
        """The stored scores and steps, as the scoring package has them."""
        return ScoredDeal(
            facts=None,
            dealer=self.dealer,
            sitting_out=tuple(self.sitting_out),
            scores=tuple(map(exact, self.scores)),
            totals=tuple(map(exact, self.totals)),
            steps=tuple(map(Step.from_json, self.steps)),
            warnings=tuple(map(text.load_text, self.warnings)),
        )

    def with_scores(self, scored: ScoredDeal) -> "SheetDeal":
        """The same deal with these scores, steps and warnings."""
        return replace(
            self,
            dealer=scored.dealer,
            sitting_out=list(scored.sitting_out),
            scores=[to_json(score) for score in scored.scores],
            totals=[to_json(total) for total in scored.totals],
            steps=[step.as_json() for step in scored.steps],
            warnings=[text.dump(warning) for warning in scored.warnings],
        )


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """One game at one table. `GameSession` describes the fields that have its names."""

    # Of its session's row, or 0 until that is stored.
    id: int = 0
    game: Game[Any, Any]
    rules: Mapping[str, Any]
    seats: tuple[SheetSeat, ...]
    # In order of play, like the handovers, and with the deleted ones.
    all_deals: tuple[SheetDeal, ...] = ()
    handovers: tuple[SheetHandover, ...] = ()
    bids: PendingBids | None = None
    away: Sequence[int] = field(default_factory=list)
    starting_totals: Sequence[float | None] | None = None
    just_scores: bool = False
    notes: str = ""

    meetup_id: int | None = None
    played_on: date | None = None
    order: int = 0
    minutes: int | None = None
    created_at: datetime
    clocked_at: datetime | None = None
    deleted_at: datetime | None = None

    ending: str = ""
    plays_on: bool = False
    plays_on_after: str = ""
    given_totals: Sequence[float | None] | None = None
    given_places: Sequence[int] | None = None
    given_figures: Mapping[str, Sequence[int]] | None = None
    unranked: str = ""

    # What `scores` derives from the rest.
    results: tuple[SheetResult, ...] = ()
    status: str = RUNNING
    ended_at: datetime | None = None
    lowest_wins: bool = False
    scale: str = ""
    kept_outcome: Mapping[str, Any] | None = None
    version: int = 1

    # When it was read, which is the time of any edit.
    now: datetime = field(compare=False)
    # The edit that made it, as the log names it, and the change which that took back.
    action: str = field(default="", compare=False)
    undoes: int | None = field(default=None, compare=False)

    @property
    def is_running(self) -> bool:
        return self.status == RUNNING

    @property
    def has_given_result(self) -> bool:
        return self.given_totals is not None or self.given_places is not None

    @property
    def winners(self) -> list[Person]:
        return [
            person for person, result in zip(self.credited, self.results, strict=True) if result.place == 1
        ]

    def starting_total(self, seat: int) -> Points | None:
        total = self.starting_totals[seat] if self.starting_totals else None
        return None if total is None else exact(total)

    # Deals

    @cached_property
    def deals(self) -> tuple[SheetDeal, ...]:
        """The deals that count: all but the deleted ones."""
        return tuple(deal for deal in self.all_deals if not deal.deleted_at)

    @cached_property
    def positions(self) -> Mapping[str, int]:
        """Each key's index in `all_deals`."""
        return {deal.key: position for position, deal in enumerate(self.all_deals)}

    @property
    def last_key(self) -> str:
        return self.deals[-1].key if self.deals else ""

    def deal(self, key: str) -> SheetDeal | None:
        """The deal with this key, deleted or not."""
        return self.all_deals[self.positions[key]] if key in self.positions else None

    def deals_before(self, deal: SheetDeal) -> list[SheetDeal]:
        return [each for each in self.all_deals[: self.positions[deal.key]] if not each.deleted_at]

    def with_deals(self, *changed: SheetDeal) -> "Sheet":
        """The same sheet with these deals in place of those with the same keys."""
        by_key = {deal.key: deal for deal in changed}
        return replace(self, all_deals=tuple(by_key.get(deal.key, deal) for deal in self.all_deals))

    # Tables. They raise a `Refusal` if the game no longer takes the stored rules.

    @cached_property
    def empty_table(self) -> Table[Any]:
        table = fold.sit_down(self.game, len(self.seats), self.rules)
        return replace(
            table, starting_totals=tuple(exact(total or 0) for total in self.starting_totals or ())
        )

    @cached_property
    def table(self) -> Table[Any]:
        """The table after the last deal, replayed by this release's rules."""
        return fold.replay(self.empty_table, (deal.replay_input for deal in self.deals))

    @cached_property
    def table_as_played(self) -> Table[Any]:
        """The same with the stored scores, which an earlier release may have worked out differently."""
        both = list(zip(self.deals, self.table.earlier, strict=True))
        if all((tuple(old.scores), tuple(old.totals)) == (new.scores, new.totals) for old, new in both):
            return self.table
        earlier = tuple(
            replace(new, scores=tuple(map(exact, old.scores)), totals=tuple(map(exact, old.totals)))
            for old, new in both
        )
        return replace(self.table, earlier=earlier)

    def table_after(self, count: int) -> Table[Any]:
        if count == len(self.deals):
            return self.table
        return fold.replay(self.empty_table, (deal.replay_input for deal in self.deals[:count]))

    def table_before(self, deal: SheetDeal) -> Table[Any]:
        return self.table_after(len(self.deals_before(deal)))

    # Who holds which seat

    @property
    def seated(self) -> list[Person]:
        """Those who sat down."""
        return [seat.person for seat in self.seats]

    @property
    def sides(self) -> Sides:
        sides = sorted({seat.side for seat in self.seats})
        return tuple(tuple(n for n, seat in enumerate(self.seats) if seat.side == side) for side in sides)

    def people_at(self, deal: SheetDeal | None = None) -> list[Person]:
        """Who holds each seat in a deal, or else in the next one."""
        people = self.seated
        for handover in self.handovers:
            if deal is None or self.positions[handover.after] < self.positions[deal.key]:
                people[handover.seat] = handover.person
        return people

    def names_at(self, deal: SheetDeal | None = None) -> list[str]:
        return [person.name for person in self.people_at(deal)]

    @property
    def line_ups(self) -> list[list[Person]]:
        """Everyone at the table at first, and after each round of handovers."""
        before_each = (
            self.people_at(self.deal(key)) for key in dict.fromkeys(each.after for each in self.handovers)
        )
        return [*before_each, self.people_at()]

    def holders_of(self, seat: int) -> list[Person]:
        """Everyone who has held a seat, in the order in which they first sat there."""
        later = (handover.person for handover in self.handovers if handover.seat == seat)
        return list(dict.fromkeys((self.seats[seat].person, *later)))

    @cached_property
    def credited(self) -> Sequence[Person]:
        """Each seat's result goes to whoever played most of its deals, and among equals to the earlier."""
        credited = self.seated
        for seat in {handover.seat for handover in self.handovers}:
            played = Counter(
                self.people_at(deal)[seat] for deal in self.deals if seat not in deal.sitting_out
            )
            credited[seat] = max(played, key=played.__getitem__, default=credited[seat])
        return credited

    @property
    def left_early(self) -> set[int]:
        """The seats of the sides that went home before the last deal, if that has kept their totals low."""
        gone = set(self.away) & set(self.deals[-1].sitting_out) if self.lowest_wins and self.deals else set()
        return {seat for side in self.sides if gone.issuperset(side) for seat in side}

    @property
    def column_people(self) -> Sequence[Person]:
        """Whose names head the columns: those who play now or, once the game is over, get the results."""
        return self.people_at() if self.is_running else self.credited

    @property
    def seating_fingerprint(self) -> str:
        """A form's note of the seating. It differs whenever a column of the sheet means other people."""
        seats = (f"{seat.person.player_id}.{seat.side}" for seat in self.seats)
        handovers = (f"{each.person.player_id}.{each.seat}" for each in self.handovers)
        return "-".join([*seats, *handovers, *map(str, self.away)])


Edit = Callable[Concatenate[Sheet, P], Sheet]


def edit(action: str) -> Callable[[Edit[P]], Edit[P]]:
    """Declares an edit, under the name that the log stores for it."""

    def declare(function: Edit[P]) -> Edit[P]:
        @wraps(function)
        def named(sheet: Sheet, /, *args: P.args, **kwargs: P.kwargs) -> Sheet:
            return replace(function(sheet, *args, **kwargs), action=action)

        return named

    return declare
