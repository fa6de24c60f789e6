"""Checks a paper sheet: which deals cannot have happened, and where the addition went wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import Any

from scorekeeper.scoring import fold
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Game, ScoredDeal, Table
from scorekeeper.scoring.paper import Paper, PaperRow
from scorekeeper.scoring.points import Points, exact
from scorekeeper.scoring.seats import Sides, alone
from scorekeeper.scoring.text import Text, Value, Who, _

# Beyond this many different sums among its possible deals, a game has none that a row is due.
MOST_SUMS = 2
# How many slips that are still open a row is tried against.
LOOK_BACK = 3
# Anyone may ask for an audit, so the guessing is bounded: the rows that a guess is tried on,
# and the impossible deals beyond which a sheet's trouble is not slips of the pen.
SAMPLE_ROWS = 40
MOST_TRACED = 60


@dataclass
class AuditLine:
    """A row of the paper, and what is wrong with it. A row of totals has no deal."""

    row: PaperRow
    before: Table[Any]
    deal: ScoredDeal | None = None
    slips: list[Text] = field(default_factory=list)
    remarks: list[Text] = field(default_factory=list)
    wrong_columns: set[int] = field(default_factory=set)

    @property
    def is_impossible(self) -> bool:
        return bool(self.deal and self.deal.warnings)

    @property
    def scores(self) -> tuple[Points, ...]:
        return self.deal.scores if self.deal else ()


@dataclass(frozen=True, eq=False)
class Slip:
    """A row that would be possible with `excess` points less in any one of the `suspects` columns."""

    line: AuditLine
    excess: Points
    suspects: set[int]


@dataclass(frozen=True)
class Audit:
    table: Table[Any]
    # The seats that each column of the paper stands for.
    columns: Sides
    lines: list[AuditLine]
    first_dealer: int

    @property
    def impossible(self) -> list[AuditLine]:
        return [line for line in self.lines if line.is_impossible]


def tables_by_width(game: Game[Any, Any], rules: Mapping[int, Mapping[str, Any]]) -> dict[int, Table[Any]]:
    """For each number of columns, the likeliest table. `rules` has those of each number of players."""
    tables, refusals = [], []
    for players in sorted(rules, key=lambda players: players != game.usual_players):
        try:
            tables.append(fold.sit_down(game, players, rules[players]))
        except Refusal as refusal:
            refusals.append(refusal)
    if not tables:
        raise refusals[0]
    by_side = {len(table.sides): table for table in reversed(tables)}
    return by_side | {table.players: table for table in tables} | {len(tables[0].sides): tables[0]}


def audit(table: Table[Any], paper: Paper, *, running: bool, first_dealer: int | None = None) -> Audit:
    """Checks a paper sheet. An unknown first dealer is whoever leaves the fewest deals impossible."""
    columns = table.sides if paper.columns == len(table.sides) else alone(table.players)

    def dealt_first_by(dealer: int, rows: Sequence[PaperRow]) -> Audit:
        return _read_through(fold.with_dealer(table, {"dealer": dealer}), columns, rows, running)

    best = dealt_first_by(first_dealer or 0, paper.rows)
    if first_dealer is None and best.impossible:
        sample = paper.rows[:SAMPLE_ROWS]
        if dealer := min(table.seats, key=lambda seat: len(dealt_first_by(seat, sample).impossible)):
            best = dealt_first_by(dealer, paper.rows)
    # A slip in one deal's scores does not carry into another deal's, so there is nothing to trace.
    if running and len(best.impossible) <= MOST_TRACED:
        _trace_slips(best)
    return best


def reads_better_the_other_way(checked: Audit, *, running: bool) -> bool:
    """Whether deals were taken for running totals, or the reverse."""
    sample = checked.lines[:SAMPLE_ROWS]
    if (impossible := sum(line.is_impossible for line in sample)) < 2:
        return False
    other = _read_through(sample[0].before, checked.columns, [line.row for line in sample], not running)
    return len(other.impossible) * 2 < impossible


def _read_through(table: Table[Any], columns: Sides, rows: Sequence[PaperRow], running: bool) -> Audit:
    lines: list[AuditLine] = []
    first_dealer, has_ended, number = table.dealer, False, 0
    for row in rows:
        line = AuditLine(row, table)
        if row.is_total or (row is rows[-1] and not running and _looks_like_totals(row, table, columns)):
            _check_totals(line, columns, running)
        else:
            after = _after_totals(table, row, columns) if running else _after(table, _per_seat(row, columns))
            if running and not lines and not any(row.cells) and after.earlier[-1].warnings:
                continue  # The noughts that a column of totals starts from.
            if table.is_over and not has_ended:
                has_ended = True
                line.remarks.append(fold.PAST_THE_END)
            if row.number not in (None, number + 1):
                text = _(
                    "This row is numbered %(given)s, not %(due)s.", given=row.number or 0, due=number + 1
                )
                line.remarks.append(text)
            table, line.deal, number = after, after.earlier[-1], row.number or number + 1
        lines.append(line)
    return Audit(table, columns, lines, first_dealer)


def _per_seat(row: PaperRow, columns: Sides, blanks: Sequence[Points] | None = None) -> list[Points]:
    cells = {seat: cell for seats, cell in zip(columns, row.cells, strict=True) for seat in seats}
    return [(blanks[seat] if blanks else 0) if cell is None else cell for seat, cell in sorted(cells.items())]


def _after(table: Table[Any], scores: Sequence[Points]) -> Table[Any]:
    fold.check_room(len(table.earlier))
    try:
        after = fold.play(table, {"scores": list(scores)}, past_the_end=True)
    except Refusal as refusal:
        return fold.keep(table, {}, scores, refusal.text)
    return (
        fold.with_dealer(after, {"dealer": table.dealer}) if table.game.seems_to_deal_again(after) else after
    )


def _after_totals(table: Table[Any], row: PaperRow, columns: Sides) -> Table[Any]:
    def reaching(totals: Sequence[Points]) -> Table[Any]:
        return _after(table, [exact(new - old) for new, old in zip(totals, table.totals, strict=True)])

    written = _per_seat(row, columns, table.totals)
    after = reaching(written)
    if after.earlier[-1].warnings and 0 in written:
        # A rule may have sent a total back to 0 from the number that it names.
        for landing in (rule for rule in table.written_rules.values() if type(rule) is int):
            reset = reaching(
                [landing if old and not new else new for new, old in zip(written, table.totals, strict=True)]
            )
            if list(reset.totals) == written and not reset.earlier[-1].warnings:
                return reset
    return after


def _looks_like_totals(row: PaperRow, table: Table[Any], columns: Sides) -> bool:
    """For a last row without a label: most of it is the sum of those above, and it is no likely deal."""
    agrees = sum(
        bool(cell) and cell == table.totals[seats[0]] for seats, cell in zip(columns, row.cells, strict=True)
    )
    if row.number is not None or len(table.earlier) < 2 or agrees * 2 < len(columns):
        return False
    is_no_deal = bool(_after(table, _per_seat(row, columns)).earlier[-1].warnings)
    return is_no_deal or (agrees * 2 > len(columns) and (len(table.earlier) > 2 or agrees == len(columns)))


def _check_totals(line: AuditLine, columns: Sides, running: bool) -> None:
    for column, (seats, written) in enumerate(zip(columns, line.row.cells, strict=True)):
        if written is not None and written != (due := line.before.totals[seats[0]]):
            values: dict[str, Value] = {"who": Who(seats), "written": written, "due": due}
            line.wrong_columns.add(column)
            line.slips.append(
                _("%(who)s has a total of %(written)s here, but %(due)s in the row above.", **values)
                if running
                else _("%(who)s has a total of %(written)s, but the deals add up to %(due)s.", **values)
            )


def _trace_slips(audit: Audit) -> None:
    """Pairs a row that is out by some points with a later one that is out by as many the other way."""
    sums = _due_sums(audit)
    unsettled: list[Slip] = []
    for line in audit.impossible:
        for earlier in reversed(unsettled[-LOOK_BACK:]):
            later = _slip(line, -earlier.excess, audit.columns)
            if _belong_together(earlier, later):
                unsettled.remove(earlier)
                _made_good(earlier, later, audit.columns)
                break
        else:
            excesses = sorted(
                (exact(sum(line.scores) - due) for due in sums | _named_sums(line)),
                key=lambda excess: max(excess, -excess),
            )
            slips = (_slip(line, excess, audit.columns) for excess in excesses if excess)
            unsettled += islice((slip for slip in slips if slip.suspects), 1)
    for slip in unsettled:
        slip.line.slips.append(
            _stays(slip, may_be_made_good=-slip.excess in (other.excess for other in unsettled))
        )


def _belong_together(earlier: Slip, later: Slip) -> bool:
    """Two slips of opposite size are common, so it takes more: neighbouring rows, or a sure column."""
    return bool(earlier.suspects & later.suspects) and (
        _are_neighbours(earlier, later) or _has_sure_column(earlier, later)
    )


def _are_neighbours(earlier: Slip, later: Slip) -> bool:
    return later.line.before.deal_number == earlier.line.before.deal_number + 1


def _has_sure_column(earlier: Slip, later: Slip) -> bool:
    return 1 in (len(earlier.suspects), len(later.suspects))


def _stays(slip: Slip, *, may_be_made_good: bool) -> Text:
    points = max(slip.excess, -slip.excess)
    if may_be_made_good and slip.excess > 0:
        return _("A total in this row looks %(points)s too high.", points=points)
    if may_be_made_good:
        return _("A total in this row looks %(points)s too low.", points=points)
    if slip.excess > 0:
        return _(
            "A total in this row looks %(points)s too high, and no later row makes that good.", points=points
        )
    return _("A total in this row looks %(points)s too low, and no later row makes that good.", points=points)


def _named_sums(line: AuditLine) -> set[Points]:
    """The sum that the game's warning holds this row to, such as a moon's."""
    dues = (warning.values.get("due") for warning in (line.deal.warnings if line.deal else ()))
    return {due for due in dues if isinstance(due, int)}


def _due_sums(audit: Audit) -> set[Points]:
    """What a row should add up to, as far as the game or the sheet's possible deals show."""
    seen = {sum(line.scores) for line in audit.lines if line.deal and not line.is_impossible}
    declared = audit.table.game.row_total(audit.table.rules)
    sums = (seen or {0}) if len(seen) <= MOST_SUMS else set()
    return sums if declared is None else sums | {declared}


def _slip(line: AuditLine, excess: Points, columns: Sides) -> Slip:
    def is_possible_without(seats: tuple[int, ...]) -> bool:
        share = exact(Decimal(excess) / len(seats))
        scores = [exact(score - share * (seat in seats)) for seat, score in enumerate(line.scores)]
        return not _after(line.before, scores).earlier[-1].warnings

    return Slip(line, excess, {column for column, seats in enumerate(columns) if is_possible_without(seats)})


def _made_good(earlier: Slip, later: Slip, columns: Sides) -> None:
    points = max(earlier.excess, later.excess)
    first, second = earlier.line.before.deal_number, later.line.before.deal_number
    earlier.line.slips.append(
        _("This row is %(points)s over, and deal %(number)s makes that good.", points=points, number=second)
        if earlier.excess > 0
        else _(
            "This row is %(points)s short, and deal %(number)s makes that good.", points=points, number=second
        )
    )
    later.line.slips.append(_("This row makes good the slip in deal %(number)s.", number=first))
    if not _are_neighbours(earlier, later) and len(earlier.suspects | later.suspects) > 1:
        later.line.slips.append(_("If the two slips are in different columns, both totals are still wrong."))
    # A column that merely fits both rows may be a third player's.
    if _has_sure_column(earlier, later):
        suspects = earlier.suspects & later.suspects
        earlier.line.wrong_columns = later.line.wrong_columns = suspects
        text = _("Only a slip in the column of %(who)s explains both rows.", who=Who(columns[min(suspects)]))
        earlier.line.slips.append(text)
