"""A session as its score sheet: a column per side and a row per deal, from what is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scorekeeper.models import Deal, GameSession, Result, Seat
from scorekeeper.models.deals import PendingBids
from scorekeeper.queries.explanations import Explanation, explain
from scorekeeper.queries.games import house_rules
from scorekeeper.scoring import fold
from scorekeeper.scoring.bidding import bids_in
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Figures, ScoredDeal, Table
from scorekeeper.scoring.points import Points, show
from scorekeeper.scoring.seating import Sides
from scorekeeper.scoring.text import Voice, Who, who
from scorekeeper.speech import voice


@dataclass(frozen=True)
class Column:
    name: str
    seats: list[Seat]
    total: str
    place: int | None
    is_ahead: bool


@dataclass(frozen=True)
class Cell:
    score: str
    total: str
    marks: list[str]
    sits_out: bool


@dataclass(frozen=True)
class Row:
    key: str
    number: int
    dealer: str
    cells: list[Cell]
    explanation: Explanation


@dataclass(frozen=True)
class BidsRow:
    """The deal that is being played."""

    number: int
    cells: list[str]
    remarks: list[str]
    warning: str


@dataclass(frozen=True)
class Sheet:
    session: GameSession
    say: Voice
    columns: list[Column]
    rows: list[Row]
    # None if the stored rules cannot be read any more. The sheet still shows what was stored.
    table: Table[Any] | None

    @property
    def winners(self) -> list[Column]:
        return [column for column in self.columns if column.place == 1]

    @property
    def figures(self) -> list[tuple[str, list[str]]]:
        hints = self.table.game.hints(self.table) if self.table and self.session.is_running else ()
        lines = (hint for hint in hints if isinstance(hint, Figures))
        return [(self.say(line.label), [self.say(value) for value in line.values]) for line in lines]

    @cached_property
    def bids(self) -> BidsRow | None:
        table, pending = self.table, PendingBids.of(self.session)
        if not (table and table.game.open_bids and pending and self.session.is_running):
            return None
        bids, doubt = bids_in(table.game, pending.facts), pending.doubt(table)
        return BidsRow(
            number=table.deal_number,
            cells=[self.say(bid) for bid in table.game.open_bids.shown(bids, table)],
            remarks=[self.say(remark) for remark in table.game.so_far(bids, table)],
            warning=self.say(doubt or ""),
        )

    @property
    def shows_dealer(self) -> bool:
        return self.table is None or self.table.game.shows_dealer(self.table)

    @property
    def house_rules(self) -> list[str]:
        """A plain sheet's few rules can be seen from its columns."""
        return house_rules(self.table) if self.table and self.table.game.has_calculator else []

    @property
    def last_key(self) -> str:
        return self.rows[-1].key if self.rows else ""


def score_sheet(session: GameSession) -> Sheet:
    seats, deals = list(session.seats.select_related("player", "result")), list(session.deals.all())
    say = voice([str(seat) for seat in seats])
    numbers = sorted({seat.side for seat in seats})
    sides = tuple(tuple(seat.number for seat in seats if seat.side == side) for side in numbers)
    return Sheet(
        session=session,
        say=say,
        columns=_columns(session, seats, sides, say),
        rows=[_row(number, deal, sides, say) for number, deal in enumerate(deals, 1)],
        table=_table(session, deals, len(seats)),
    )


def _table(session: GameSession, deals: list[Deal], players: int) -> Table[Any] | None:
    try:
        return fold.without(session.table_after(deals if session.is_running else (), players), session.away)
    except Refusal:
        return None


def _columns(session: GameSession, seats: list[Seat], sides: Sides, say: Voice) -> list[Column]:
    totals = [Result.unscale(seat.result.scaled_total) for seat in seats]
    known = {total for side in sides if (total := totals[side[0]]) is not None}
    best = (min if session.lowest_wins else max)(known) if len(known) > 1 else None
    columns = []
    for side in sides:
        place = seats[side[0]].result.place
        is_ahead = (
            place == 1 if place else session.is_running and best is not None and totals[side[0]] == best
        )
        columns.append(
            Column(say(Who(side)), [seats[seat] for seat in side], _shared(totals, side), place, is_ahead)
        )
    return columns


def _row(number: int, deal: Deal, sides: Sides, say: Voice) -> Row:
    scored = deal.scored
    cells = [_cell(scored, side, say) for side in sides]
    return Row(deal.key, number, say(who(deal.dealer)), cells, explain(scored, sides, say))


def _cell(deal: ScoredDeal, side: tuple[int, ...], say: Voice) -> Cell:
    return Cell(
        score=_shared(deal.scores, side),
        total=_shared(deal.totals, side),
        marks=[say(step.mark) for step in deal.steps if step.mark and side[0] in step.seats],
        sits_out=all(seat in deal.sitting_out for seat in side),
    )


def _shared(values: Sequence[Points | None], side: tuple[int, ...]) -> str:
    """One number for a side, unless a paper sheet gave its partners different ones."""
    return " / ".join(
        show(value) for value in dict.fromkeys(values[seat] for seat in side) if value is not None
    )
