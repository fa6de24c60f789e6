"""Reads who played in a row of a spreadsheet, with whom, and with what result."""

import re
from collections.abc import Mapping
from functools import partial

from scorekeeper.exchange.places import sides_of
from scorekeeper.exchange.records import PersonInFile, SeatInFile, shown
from scorekeeper.exchange.spreadsheets.cell_errors import CellErrors
from scorekeeper.exchange.spreadsheets.cell_values import (
    read_yes_or_no,
    split_scores,
    within_one_row,
)
from scorekeeper.exchange.spreadsheets.contents import is_absent, marks_in
from scorekeeper.exchange.spreadsheets.description import Description, SideColumns
from scorekeeper.exchange.spreadsheets.grid import DateCell, TextRow
from scorekeeper.exchange.spreadsheets.headers import side_named
from scorekeeper.exchange.spreadsheets.names_in_cells import (
    PARTNERS,
    PARTNERS_IN_A_TEAM,
    is_nobody,
    names_in,
    opponents_in,
)
from scorekeeper.exchange.spreadsheets.parsed_rows import ParsedRow
from scorekeeper.exchange.spreadsheets.winners import WinnerCell
from scorekeeper.exchange.thousands import read_game_score
from scorekeeper.exchange.values import (
    DOTTED,
    cached,
    is_blank,
    key_of,
    narrow,
    read_name,
    read_place,
    read_score,
    rounded,
    storable,
)
from scorekeeper.names import tidy
from scorekeeper.scoring.points import Points
from scorekeeper.scoring.text import _

DECIMAL_COMMA = re.compile(r"\d,(?:\d{1,2}|\d{4})(?![\d,])")
# The team of partners who are named together starts with this.
TOGETHER = "&"

person_named = cached(PersonInFile)


class SeatReader:
    def __init__(
        self,
        rows: list[TextRow],
        description: Description,
        errors: CellErrors,
        *,
        separator: str,
        spoken: str,
    ) -> None:
        self.description, self.errors, self.reading = description, errors, errors.reading
        self.known = self.reading.club.players
        self.decimal_comma = separator == ";" or self._shows_decimal_comma(
            rows, is_german_csv=spoken == "de" and bool(separator)
        )
        flags = [
            *description.flags,
            *(side.at["winner"] for side in description.sides if "winner" in side.at),
        ]
        self.marks = {index: marks_in({row.cell(index) for row in rows}) for index in flags}

    def _shows_decimal_comma(self, rows: list[TextRow], *, is_german_csv: bool) -> bool:
        """Whether a file without semicolons is plainly written the German way."""
        indexes = [
            side.at[name] for side in self.description.sides for name in ("score", "total") if name in side.at
        ]
        indexes += self.description.rounds
        cells = {narrow(row.cell(index)[:50]) for row in rows for index in indexes}
        if not (dotted := sorted(filter(DOTTED.search, cells))):
            return False
        has_commas = any(map(DECIMAL_COMMA.search, cells))
        has_points = any("." in DOTTED.sub("", cell) for cell in cells)
        is_thousands = not has_points and (has_commas or is_german_csv)
        if is_thousands:
            self.reading.warn(_("The point in “%(typed)s” is taken to mark thousands.", typed=dotted[0]))
        return is_thousands

    def read(self, line: ParsedRow, sides: list[SideColumns]) -> None:
        """Fills in the line's seats, totals and flags from the columns of these sides."""
        seated = {side.key: self._side(line, side) for side in sides}
        if [key for key, seats in seated.items() if seats] == ["winner"]:
            self._seat_guest(line)
        if self.description.joint_scores is not None:
            self.errors.read(line.row, self.description.joint_scores, partial(self._share_out, line))
        for index in () if self.description.rounds else self.description.flags:
            self._flag(line, index, seated)
        if any(side.place for side in sides):
            for seat in seated.get("winner", ()):
                seat.place = 1

    def _side(self, line: ParsedRow, side: SideColumns) -> list[SeatInFile]:
        row, at = line.row, side.at
        mark = self.marks[at["winner"]].get(key_of(row.cell(at["winner"]))) if "winner" in at else None
        # Beside a Winner column, a mark under a name says only that they played.
        marks_presence = bool(side.name and "winner" in at and self.description.flags)
        if side.name and (
            all(is_absent(row.cell(index)) for index in at.values()) or (marks_presence and mark is False)
        ):
            return []
        read = partial(self._score, line)
        score, total = (
            self.errors.read(row, at.get("score"), read),
            self.errors.read(row, at.get("total"), read),
        )
        place, label = self.errors.read(row, at.get("place"), read_place), row.cell(at.get("team"))
        is_guest = bool(self.errors.read(row, at.get("guest"), read_yes_or_no))
        won = side.key == "winner" or bool(mark and not marks_presence)
        groups = self._names(line, side) or ([("",)] if is_guest else [])
        is_needed = (
            score or total or place or (self.description.is_long and line.deal is None and not line.status)
        )
        if not groups and is_needed and side.key != "loser":
            self.errors.add(
                row,
                next(iter(side.names), None),
                _("The player is missing in “%(typed)s”.", typed=shown(" ".join(row.cells))),
            )
        seats = []
        for names in groups:
            team = "" if is_blank(label) else key_of(read_name(label))
            team = team or (TOGETHER + TOGETHER.join(sorted(map(key_of, names))) if len(names) > 1 else "")
            seats += [
                SeatInFile(person_named(name, "", is_guest), score, place or side.place, won, team)
                for name in names
            ]
        line.seats += seats
        line.totals += [total] * len(seats)
        return seats

    def _names(self, line: ParsedRow, side: SideColumns) -> list[tuple[str, ...]]:
        """Each partnership or lone player whom the side's columns name."""
        if side.name:
            return [names_in(side.name, PARTNERS, self.known)]
        if line.uuid:
            # Our own export, where 10.0, a dash and A & B are names like any other.
            return [(name,)] if (name := tidy(storable(line.row.cell(side.names[0])))) else []
        groups: list[tuple[str, ...]] = []
        for index in side.names:
            cell, kind = (
                self.errors.read(line.row, index, within_one_row) or "",
                self.description.meanings[index].field,
            )
            if kind == "players":
                groups += opponents_in(cell, self.known)
                continue
            is_list = kind in ("team", "winner", "loser") or side.is_an_outcome
            if names := tuple(
                filter(None, names_in(cell, PARTNERS_IN_A_TEAM if is_list else PARTNERS, self.known))
            ):
                groups = [groups[0] + names, *groups[1:]] if groups else [names]
        # One winner may have beaten several losers, who were no partners.
        if (
            side.key in ("loser", "opponent")
            and len(line.seats) == 1
            and not PARTNERS.search(line.row.cell(side.names[0]))
        ):
            return [(name,) for names in groups for name in names]
        return groups

    def _seat_guest(self, line: ParsedRow) -> None:
        """A loser whom the file does not name."""
        line.seats.append(
            SeatInFile(
                person_named("", "", True),
                self.errors.read(line.row, self.description.losing_score, partial(self._score, line)),
            )
        )
        line.totals.append(None)

    def _share_out(self, line: ParsedRow, cell: str) -> None:
        sides = sides_of(line.seats)
        for side, typed in zip(sides, split_scores(cell, len(sides)), strict=True):
            for seat in side:
                line.seats[seat].score = self._score(line, typed)

    def _flag(self, line: ParsedRow, index: int, seated: Mapping[str, list[SeatInFile]]) -> None:
        """Takes a mark, or a cell that points to a side. Names wait until the whole table is known."""
        cell, is_win = line.row.cell(index), self.description.meanings[index].field == "winner"
        if is_nobody(cell):
            return
        mark = self.marks[index].get(key_of(cell))
        is_name = any(key_of(seat.person.name) == key_of(cell) for seat in line.seats)
        if self.description.is_long and mark is not None and not is_name:
            winners = line.seats if mark == is_win else []
        elif not is_name and is_win and (side := side_named(cell)) and seated.get(side):
            winners = seated[side]
        elif not is_name and mark is not None and seated.get("") and seated.get("opponent"):
            winners = seated[""] if mark == is_win else seated["opponent"]
        else:
            line.flags.append(WinnerCell(line.row, index, is_win))
            return
        for seat in winners:
            seat.won = True

    def _score(self, line: ParsedRow, cell: str) -> Points | None:
        if line.uuid:
            # Our own export, which writes no thousands marks.
            return read_score(cell, decimal_comma=self.decimal_comma, is_sum=True)
        if isinstance(cell, DateCell):
            if cell >= "2000":
                # A spreadsheet makes a date of a typed 12-5.
                text = _(
                    "A score is shown as the date %(date)s, and is taken as %(number)s.",
                    date=str(cell),
                    number=cell.number,
                )
                self.reading.warn(text, line.row.where)
            cell = cell.number
        return read_game_score(rounded(cell), (line.game, ""), self.reading, decimal_comma=self.decimal_comma)


def seat_partners_apart(seats: list[SeatInFile]) -> list[SeatInFile]:
    """Partners who are named together sat across from each other, as the games' rules have them."""
    if not any(seat.team.startswith(TOGETHER) for seat in seats):
        return seats
    sides = sides_of(seats)
    if len(set(map(len, sides))) > 1:
        return seats
    return [seats[number] for turn in zip(*sides, strict=True) for number in turn]
