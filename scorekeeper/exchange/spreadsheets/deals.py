"""Spreadsheets kept deal by deal. A row is a whole deal, or one player's share of it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from scorekeeper.exchange import limits
from scorekeeper.exchange.places import sides_of
from scorekeeper.exchange.records import Play, Reading, SeatInFile, shown
from scorekeeper.exchange.spreadsheets.breaks import Breaks
from scorekeeper.exchange.spreadsheets.description import Description
from scorekeeper.exchange.spreadsheets.grid import TextRow
from scorekeeper.exchange.spreadsheets.names_in_cells import PARTNERS, names_in
from scorekeeper.exchange.spreadsheets.parsed_rows import ParsedRow
from scorekeeper.exchange.spreadsheets.rows import RowParser
from scorekeeper.exchange.spreadsheets.seats import seat_partners_apart
from scorekeeper.exchange.values import check_score, key_of, number_in
from scorekeeper.scoring import fold
from scorekeeper.scoring.points import Points, exact
from scorekeeper.scoring.text import Text, _


@dataclass(slots=True)
class _DealScore:
    score: Points | None
    total: Points | None
    row: int


@dataclass
class _DealList:
    play: Play
    seats: dict[str, SeatInFile] = field(default_factory=dict)
    deals: dict[int, dict[str, _DealScore]] = field(default_factory=dict)
    last: int = 0

    def is_followed_by(self, line: ParsedRow, *, is_long: bool) -> bool:
        """Whether this row starts the next game: its deal numbers start again, not just for a new player."""
        number, names = line.deal or 0, [key_of(seat.person.name) for seat in line.seats]
        if not is_long:
            return number <= self.last
        if any(name in self.deals.get(number, ()) for name in names):
            return True
        is_by_player = all(len(shares) == len(self.seats) for shares in self.deals.values())
        return number < self.last and not (is_by_player and not self.seats.keys() & names)

    def next_number(self, line: ParsedRow, *, is_long: bool) -> int:
        """The deal number of a row that has none. It rises with each row, or when a player comes again."""
        is_again = any(key_of(seat.person.name) in self.deals.get(self.last, ()) for seat in line.seats)
        return self.last + (is_again or not is_long or not self.last)

    def column(self, name: str) -> Iterator[Points]:
        shares = (self.deals[number].get(name) for number in sorted(self.deals))
        return (share.score for share in shares if share and share.score is not None)


def read(lines: RowParser, description: Description, reading: Reading) -> None:
    sheets = _sheets(lines, description, reading)
    lines.errors.report()
    if "game" in description.at and "deal" in description.at:
        _check_game_column(sheets, description.headers[description.at["game"]], reading)
    reading.stop_at_errors()
    if not description.deal_scores and (description.is_wide or "deal" not in description.at):
        _ask_if_running(sheets, reading, is_numbered="deal" in description.at)
    for sheet in sheets:
        with reading.at(sheet.play.where):
            _add_up(sheet, reading, is_running=description.deal_scores == "running")
        if written := lines.written_totals.get(sheet.play.rows[-1]):
            _check_totals(sheet, written, description, reading)


def _sheets(lines: RowParser, description: Description, reading: Reading) -> list[_DealList]:
    sheets: list[_DealList] = []
    latest: dict[object, _DealList] = {}
    breaks, is_long = Breaks(description.blank_rows, reading), description.is_long
    for line in lines:
        sheet = latest.get(line.table)
        if line.is_labelled:
            is_next = False
        elif line.deal is None:
            is_other = not sheet or sheet is not sheets[-1]
            is_next = breaks.part(line, is_next=is_other, above=len(sheet.deals) if sheet else 0)
        else:
            is_next = bool(sheet and sheet.is_followed_by(line, is_long=is_long))
        if sheet is None or is_next:
            sheet = latest[line.table] = _DealList(line.start_play())
            sheets.append(sheet)
            reading.add(sheet.play)
        line.add_details(sheet.play, reading)
        sheet.last = sheet.next_number(line, is_long=is_long) if line.deal is None else line.deal
        if sheet.last not in sheet.deals:
            with reading.at(line.row.where):
                fold.check_room(len(sheet.deals))
                sheet.deals[sheet.last] = {}
        shares = sheet.deals.get(sheet.last, {})
        for seat, total in zip(line.seats, line.totals, strict=True):
            name = key_of(seat.person.name)
            if name in shares:
                text = _(
                    "%(name)s is in deal %(number)s twice.", name=shown(seat.person.name), number=sheet.last
                )
                reading.error(text, line.row.where)
            shares[name] = _DealScore(seat.score, total, line.row.number)
            first = sheet.seats.setdefault(name, seat)
            first.team = first.team or seat.team
        if len(sheet.seats) > limits.SEATS:
            reading.refuse(_("A game has at most %(most)s players.", most=limits.SEATS), line.row.where)
    if description.is_wide:
        order = {name: index for index, name in enumerate(_columns_by_name(description, reading))}
        for sheet in sheets:
            sheet.seats = dict(sorted(sheet.seats.items(), key=lambda each: order.get(each[0], 0)))
    return sheets


def _columns_by_name(description: Description, reading: Reading) -> dict[str, int | None]:
    return {
        key_of(name): side.at.get("score")
        for side in description.sides
        for name in names_in(side.name, PARTNERS, reading.club.players)
    }


def _check_game_column(sheets: list[_DealList], header: str, reading: Reading) -> None:
    """Deals that are numbered straight through several "games" are one game with several contracts."""
    series = defaultdict(list)
    for sheet in sheets:
        series[sheet.play.date, key_of(sheet.play.meetup), key_of(sheet.play.label)].append(sheet)
    for its_sheets in series.values():
        games = tuple(dict.fromkeys(shown(sheet.play.game) for sheet in its_sheets))
        if len(games) > 1 and any(min(sheet.deals) > 1 for sheet in its_sheets):
            text = _(
                "The column “%(header)s” changes from deal to deal (%(games)s), so it is not the game. "
                "Take it as notes, and name the game.",
                header=shown(header),
                games=games[:5],
            )
            reading.error(text, its_sheets[1].play.where, option="column", subject=header)
            reading.refuse(_("There is no column with the name of the game."), option="game")


def _ask_if_running(sheets: list[_DealList], reading: Reading, *, is_numbered: bool) -> None:
    steps = [step for sheet in sheets for name in sheet.seats for step in pairwise(sheet.column(name))]
    falls = sum(after < before for before, after in steps)
    if steps and not falls:
        text = _("No column ever falls, so the numbers may be each deal's scores or running totals.")
        reading.refuse(text, option="deal_scores")
    # Totals fall only by a slip or, where scores can be negative, stay close to those in the row above.
    change = sum(max(after - before, before - after) for before, after in steps)
    size = sum(max(after, -after) for _before, after in steps)
    if 10 * falls < len(steps) or (change < size and len(steps) > 5 and any(min(step) < 0 for step in steps)):
        text = _("The numbers look like running totals, but may be each deal's scores.")
        if not is_numbered:
            reading.refuse(text, option="deal_scores")
        reading.warn(text)


def _check_totals(sheet: _DealList, written: TextRow, description: Description, reading: Reading) -> None:
    for name, index in _columns_by_name(description, reading).items():
        seat, total = sheet.seats.get(name), number_in(written.cell(index))
        if seat and seat.score is not None and total is not None and total != seat.score:
            text = _(
                "%(who)s has a total of %(written)s, but the deals add up to %(due)s.",
                who=seat.person.name,
                written=total,
                due=seat.score,
            )
            reading.warn(text, written.where)


def _add_up(sheet: _DealList, reading: Reading, *, is_running: bool) -> None:
    sheet.seats = {key_of(seat.person.name): seat for seat in seat_partners_apart(list(sheet.seats.values()))}
    play, names = sheet.play, list(sheet.seats)
    play.seats, play.is_running_totals = list(sheet.seats.values()), is_running
    totals: list[Points] = [0] * len(names)
    for before, number in pairwise([min(sheet.deals) - 1, *sorted(sheet.deals)]):
        if number != before + 1:
            reading.warn(
                _("Deal %(number)s follows deal %(before)s.", number=number, before=before), play.where
            )
        shares = [sheet.deals[number].get(name) for name in names]
        if any(share and share.total is not None for share in shares) and len(sides_of(play.seats)) == len(
            names
        ):
            for entrant in (entrant for entrant, share in zip(play.seats, shares, strict=True) if not share):
                text = _("%(name)s has no row in deal %(number)s.", name=entrant.person.name, number=number)
                reading.warn(text, play.where)
        scores = [
            share and _score(share, total, reading, is_running=is_running)
            for share, total in zip(shares, totals, strict=True)
        ]
        row: list[Points] = [0] * len(names)
        for side in sides_of(play.seats):
            written = next((scores[seat] for seat in side if scores[seat] is not None), None)
            for seat in side:
                row[seat] = check_score((written if scores[seat] is None else scores[seat]) or 0)
        play.deals.append(row)
        totals = [exact(total + score) for total, score in zip(totals, row, strict=True)]
    shares_written = (share for shares in sheet.deals.values() for share in shares.values())
    if all(share.score is None and share.total is None for share in shares_written):
        play.deals.clear()
    elif not is_running:
        play.is_running_totals = any(
            share.score is None and share.total is not None
            for shares in sheet.deals.values()
            for share in shares.values()
        )
    for entrant, total in zip(play.seats, totals, strict=True):
        entrant.score = check_score(total) if play.deals else None


def _score(share: _DealScore, so_far: Points, reading: Reading, *, is_running: bool) -> Points | None:
    score, total = (None, share.score) if is_running and share.total is None else (share.score, share.total)
    if score is None and total is None:
        reading.warn(_("It has no score, so the total stays as it was."), _row(share))
    elif score is not None and total not in (None, so_far + score):
        text = _(
            "The total is %(total)s, but the deals add up to %(sum)s.", total=total or 0, sum=so_far + score
        )
        reading.warn(text, _row(share))
    return exact(total - so_far) if score is None and total is not None else score


def _row(share: _DealScore) -> Text:
    return _("Row %(number)s", number=share.row)
