"""Picks a spreadsheet's usable rows, and reads their cells as its description says."""

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from scorekeeper.exchange.club.checks import read_day
from scorekeeper.exchange.dates import Dates, is_date
from scorekeeper.exchange.records import Reading, shown
from scorekeeper.exchange.spreadsheets.cell_errors import CellErrors
from scorekeeper.exchange.spreadsheets.cell_values import (
    read_deal_number,
    read_one_name,
    read_play_time,
    read_status,
    read_uuid,
    read_yes_or_no,
)
from scorekeeper.exchange.spreadsheets.contents import is_number
from scorekeeper.exchange.spreadsheets.description import Description, SideColumns
from scorekeeper.exchange.spreadsheets.grid import ERROR_CELL, UNCALCULATED, Spreadsheet, TextRow
from scorekeeper.exchange.spreadsheets.headers import language
from scorekeeper.exchange.spreadsheets.parsed_rows import ParsedRow
from scorekeeper.exchange.spreadsheets.seats import SeatReader
from scorekeeper.exchange.spreadsheets.sums_and_blanks import (
    UNKNOWN_DATE,
    fill_down,
    first_rows,
    is_total,
    repeats_header,
    sum_label,
    unlabelled_sums,
)
from scorekeeper.exchange.values import (
    is_blank,
    read_name,
    storable,
)
from scorekeeper.scoring.text import _


class RowParser:
    def __init__(
        self,
        grid: Spreadsheet,
        header: TextRow,
        rows: list[TextRow],
        description: Description,
        reading: Reading,
    ) -> None:
        self.rows, self.description, self.reading = list(rows), description, reading
        self.separator, self.errors = grid.separator, CellErrors(description.headers, reading)
        self.header_cells = len(header.cells)
        # By the number of the row above it, each row of totals.
        self.written_totals: dict[int, TextRow] = {}
        self.sums = self._unlabelled_sums()
        self.first_rows = set() if reading.earlier_way.columns else first_rows(rows, description)
        reading.notation.was_described_otherwise |= bool(self.first_rows)
        fill_down(self.rows, description, reading)
        spoken = language(",".join(description.headers))
        dates = [row.cell(description.at.get("date")) for row in self.rows]
        dates += [description.headers[index] for index in description.rounds]
        self.dates = Dates(dates, reading.options.date_order, year_may_lead=spoken == "ja")
        self.seats = SeatReader(self.rows, description, self.errors, separator=grid.separator, spoken=spoken)

    def _unlabelled_sums(self) -> set[int]:
        found = set()
        for row, is_sure in unlabelled_sums(self.rows, self.description):
            if is_sure:
                found.add(row.number)
                self.reading.warn(
                    _("It adds up the rows above it, so it is taken for their totals."), row.where
                )
            else:
                self.reading.warn(
                    _("It adds up the rows above it. If it holds their totals, remove it."), row.where
                )
        return found

    def __iter__(self) -> Iterator[ParsedRow]:
        """The usable rows without errors. Each holds only until the next is asked for."""
        description, errors = self.description, self.errors
        shared, above, line, last = [*description.at.values(), *description.notes], None, None, 0
        for row in self.rows:
            if not self._is_usable(row, last):
                continue
            known, cells = errors.count, [row.cell(index) for index in shared]
            # The rows of one game differ only in their seats, so the rest is read once.
            if line and cells == above:
                line.row, line.seats, line.totals, line.flags = row, [], [], []
            else:
                line = self._line(row)
                above = cells if errors.count == known else None
            line.is_first = row.number in self.first_rows
            line.follows_break, last = 0 < last < row.number - 1, row.number
            for each, sides in self._rounds(line) if description.rounds else [(line, description.sides)]:
                self.seats.read(each, sides)
                if errors.count == known:
                    yield each

    def _is_usable(self, row: TextRow, last: int) -> bool:
        reading, description = self.reading, self.description
        if (label := sum_label(row, description)) or row.number in self.sums:
            reading.skip(
                _("The row of sums “%(typed)s”.", typed=shown(label or " ".join(row.cells))), row.where
            )
            if not label or is_total(label):
                self.written_totals.setdefault(last, row)
        elif repeats_header(row, description.headers):
            reading.skip(_("The header again."), row.where)
        elif self.separator and any(map(is_number, row.cells[self.header_cells :])):
            text = _(
                "It has more cells than the header: %(cells)s", cells=shown(self.separator.join(row.cells))
            )
            self.errors.add(row, None, text)
        elif not self._has_values(row):
            return False
        elif not (
            row.cell(description.at.get("deal")).isdecimal() or row.cell(description.at.get("status"))
        ) and all(is_blank(row.cell(index)) for index in description.of_players):
            reading.skip(_("No player or score in “%(typed)s”.", typed=shown(" ".join(row.cells))), row.where)
        else:
            return True
        return False

    def _has_values(self, row: TextRow) -> bool:
        """Whether every formula in a column that is used has been worked out."""
        failed = [index for index, cell in enumerate(row.cells) if cell.startswith(("#", UNCALCULATED))]
        known = self.errors.count
        for index in (each for each in failed if each in self.description.used):
            if (cell := row.cells[index]) == UNCALCULATED:
                text = _("A formula has no stored value. Open the workbook and save it again.")
                self.errors.add(row, index, text)
            elif ERROR_CELL.fullmatch(cell) and "uuid" not in self.description.at:
                text = _("Cell %(cell)s holds the error %(error)s.", cell=row.address(index), error=cell)
                self.errors.add(row, index, text)
        return self.errors.count == known

    def _line(self, row: TextRow) -> ParsedRow:
        at, options = self.description.at, self.reading.options
        line = ParsedRow(
            row,
            date=self.errors.read(row, at.get("date"), self._date) or options.date,
            meetup=read_name(row.cell(at.get("meetup"))),
            game=self.errors.read(row, at.get("game"), read_one_name) or options.game,
            label=read_name(row.cell(at.get("session"))),
            table_name=read_name(row.cell(at.get("table"))),
            location=read_name(row.cell(at.get("location"))),
            minutes=self.errors.read(row, at.get("duration"), read_play_time),
            notes=[storable(note) for index in self.description.notes if (note := row.cell(index))],
            deal=self.errors.read(row, at.get("deal"), read_deal_number),
            uuid=self.errors.read(row, at.get("uuid"), read_uuid),
            status=self.errors.read(row, at.get("status"), read_status),
            lowest_wins=self.errors.read(row, at.get("lowest_wins"), read_yes_or_no),
        )
        if not line.date and "date" in at and not row.cell(at["date"]):
            self.errors.add(row, at["date"], _("The date is missing."), "date")
        if not line.game:
            self.errors.add(row, at.get("game"), _("The game is missing."), "game")
        if "deal" in at and not row.cell(at["deal"]):
            self.errors.add(row, at["deal"], _("The number of the deal is missing."))
        return line

    def _rounds(self, line: ParsedRow) -> Iterator[tuple[ParsedRow, list[SideColumns]]]:
        """A line for each column that is a game or a deal of its own."""
        description = self.description
        header, (side,) = TextRow(line.row.number, description.headers), description.sides
        for number, index in enumerate(description.rounds, 1):
            if is_blank(line.row.cell(index)):
                continue
            each = replace(line, seats=[], totals=[], flags=[])
            if is_date(header.cell(index)):
                each.date = self.errors.read(header, index, self._date)
            if description.has_deals:
                each.deal = number
            else:
                each.label, each.table_name = (
                    f"{line.label} {header.cell(index)}".strip(),
                    f"{line.table_name} {number}",
                )
            yield each, [replace(side, at=side.at | {"score": index})]

    def _date(self, cell: str) -> dt.date | None:
        if "uuid" in self.description.at:
            # Our own export has any year that a meetup can be given.
            with suppress(ValueError):
                return read_day(str(cell))
        return None if cell.lower() == UNKNOWN_DATE else self.dates.read(cell)
