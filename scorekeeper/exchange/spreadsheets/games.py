"""The one reader of spreadsheets: it joins rows into games, as the description says."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from scorekeeper.exchange import limits
from scorekeeper.exchange.places import share_with_partners, sides_of
from scorekeeper.exchange.records import Play, Reading, Remark, Unreadable, shown
from scorekeeper.exchange.spreadsheets import deals, first_release, winners
from scorekeeper.exchange.spreadsheets.breaks import Breaks
from scorekeeper.exchange.spreadsheets.description import Description
from scorekeeper.exchange.spreadsheets.grid import Spreadsheet, TextRow, split_at_header
from scorekeeper.exchange.spreadsheets.parsed_rows import ParsedRow
from scorekeeper.exchange.spreadsheets.proposal import propose
from scorekeeper.exchange.spreadsheets.rows import RowParser
from scorekeeper.exchange.spreadsheets.seats import seat_partners_apart
from scorekeeper.exchange.values import key_of
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _


def read(grid: Spreadsheet, reading: Reading) -> None:
    try:
        header, rows = _table(grid, reading)
        description = _description(header, rows, reading)
    except Unreadable:
        _ask_about_sheets(reading)
        raise
    lines = RowParser(grid, header, rows, description, reading)
    if description.has_deals:
        deals.read(lines, description, reading)
    else:
        _read_games(lines, description, reading)
    for play in reading.plays:
        _check_partners(play, reading)


def _table(grid: Spreadsheet, reading: Reading) -> tuple[TextRow, list[TextRow]]:
    if not (found := split_at_header(grid.rows, reading.options)):
        text = _(
            "No header row with columns such as date, game, player and score was found, "
            "and the file is not from BG Stats or BoardGameGeek, or a meetup report."
        )
        reading.refuse(_("This sheet has no header row.") if reading.sheets else text)
    above, header, rows = found
    for row in above:
        reading.skip(_("Above the header: “%(typed)s”.", typed=shown(" ".join(row.cells))), row.where)
    if not rows:
        reading.refuse(_("The file holds no games."))
    return header, rows


def _description(header: TextRow, rows: list[TextRow], reading: Reading) -> Description:
    earlier = first_release.describe(header, rows, reading.options)
    if reading.earlier_way.columns:
        if not earlier.sides or ("date" not in earlier.at and not reading.options.date):
            reading.refuse(_("The file holds no games."))
        return earlier
    reading.notation.was_described_otherwise = True
    description = propose(header, rows, reading)
    reading.notation.was_described_otherwise = description != replace(earlier, blank_rows="")
    return description


def _ask_about_sheets(reading: Reading) -> None:
    """Asks first which sheet holds the results, if this one of a workbook is unclear."""
    is_unclear = not reading.excerpt or any(each.option in ("column", "date") for each in reading.errors)
    if reading.sheets[1:] and not reading.options.sheet and is_unclear:
        sheets = tuple(map(shown, reading.sheets))
        text = _("The results may be on another sheet. The workbook has %(sheets)s.", sheets=sheets)
        reading.errors.insert(0, Remark(text, option="sheet"))


@dataclass(slots=True)
class _Game:
    play: Play
    table: object
    flags: list[winners.WinnerCell] = field(default_factory=list)
    # The keys of those who are only named as somebody's partner so far.
    without_a_row: list[str] = field(default_factory=list)

    def seated_already(self, line: ParsedRow) -> str:
        seated = [key_of(seat.person.name) for seat in self.play.seats if not seat.person.is_guest]
        names = (seat.person.name for seat in line.seats if not seat.person.is_guest)
        return next((name for name in names if key_of(name) in seated), "")

    def is_partners_row(self, line: ParsedRow) -> bool:
        """Whether the row is Bob's with Ann, after Ann's with Bob."""
        if (
            not self.without_a_row
            or not line.seats
            or key_of(line.seats[0].person.name) not in self.without_a_row
        ):
            return False
        side = [seat for seat in self.play.seats if seat.team == line.seats[0].team]
        scores = {seat.score for seat in (*side, *line.seats)} - {None}
        return bool(side) and (len(scores) < 2 or len(side) == len(self.play.seats) or line.is_labelled)

    def has_room_for(self, line: ParsedRow) -> bool:
        return not self.seated_already(line) or self.is_partners_row(line)

    def add(self, line: ParsedRow, reading: Reading) -> None:
        line.add_details(self.play, reading)
        self.flags += line.flags
        if self.is_partners_row(line):
            self.without_a_row.remove(key := key_of((own := line.seats[0]).person.name))
            self.play.seats = [own if key_of(seat.person.name) == key else seat for seat in self.play.seats]
        elif name := self.seated_already(line):
            reading.error(_("%(name)s is in this game twice.", name=shown(name)), line.row.where)
        elif len(self.play.seats) <= limits.SEATS:
            self.play.seats += line.seats
            self.without_a_row += [key_of(seat.person.name) for seat in line.seats[1:]]


def _read_games(lines: RowParser, description: Description, reading: Reading) -> None:
    games = list(_games(lines, description, reading))
    if description.is_long and "uuid" not in description.at and not reading.earlier_way.columns:
        games = _joined_if_scattered(games, reading)
    for game in games:
        flags = game.flags if len(game.play.seats) <= limits.SEATS else []
        for flag in sorted(flags, key=lambda flag: not flag.is_win):
            try:
                winners.settle(game.play.seats, flag, reading.club.players)
            except Refusal as refusal:
                lines.errors.add(flag.row, flag.column, refusal.text, "column")
        game.play.seats = seat_partners_apart(game.play.seats)
    lines.errors.report()


def _games(lines: RowParser, description: Description, reading: Reading) -> Iterator[_Game]:
    """Each game as it starts. Later rows may add to it."""
    labelled: dict[object, _Game] = {}
    game, table, breaks = None, None, Breaks(description.blank_rows, reading)
    for line in lines:
        is_next, table = line.table != table, line.table
        if not description.is_long:
            game = None
        elif line.is_labelled:
            game = labelled.get((table, key_of(line.location))) or labelled.get(table)
        else:
            above = len(sides_of(game.play.seats)) if game and line.follows_break else 0
            if breaks.part(line, is_next=is_next, above=above) or (game and not game.has_room_for(line)):
                game = None
                breaks.settle()
        if game is None or _is_elsewhere(line, game.play):
            game = _Game(line.start_play(), table)
            reading.add(game.play)
            yield game
        if line.is_labelled:
            labelled[table] = game
            if line.location:
                labelled[table, key_of(line.location)] = game
        game.add(line, reading)


def _joined_if_scattered(games: list[_Game], reading: Reading) -> list[_Game]:
    """Joins the one-player games that a list seems to hold when it is sorted by player or score."""
    if 2 * sum(len(game.play.seats) == 1 for game in games) <= len(games):
        return games
    by_table = defaultdict(list)
    for game in games:
        by_table[game.table, key_of(game.play.location)].append(game)
    joined = []
    for first, *others in by_table.values():
        names = [key_of(seat.person.name) for game in (first, *others) for seat in game.play.seats]
        is_one_game = len(set(names)) == len(names)
        joined += [first] if is_one_game else [first, *others]
        for game in others if is_one_game else ():
            first.flags += game.flags
            first.play.seats += game.play.seats
            first.play.notes += game.play.notes
            first.play.rows += game.play.rows
    if len(joined) == len(games):
        return games
    reading.warn(_("Rows of one day and game are taken as one game, although they stand apart."))
    reading.plays, reading.notation.was_described_otherwise = [game.play for game in joined], True
    return joined


def _is_elsewhere(line: ParsedRow, play: Play) -> bool:
    """A meetup without a name is told by its location."""
    return (
        bool(line.location and play.location)
        and not line.meetup
        and key_of(line.location) != key_of(play.location)
    )


def _check_partners(play: Play, reading: Reading) -> None:
    if play.uuid:
        # In our own export each seat has its result as the club keeps it, and partners may differ.
        _leave_out_onlookers(play, reading)
        return
    for side in share_with_partners(play.seats):
        said = tuple(
            _("%(subject)s: %(cause)s", subject=seat.person.name, cause=_said(seat.score, seat.place))
            for seat in side
        )
        reading.error(_("Partners have different results (%(results)s).", results=said), play.where)


def _leave_out_onlookers(play: Play, reading: Reading) -> None:
    """Whoever sat out every deal has neither total nor place, and would otherwise come last."""
    if any(seat.place for seat in play.seats):
        for seat in [seat for seat in play.seats if not seat.place and seat.score is None]:
            play.seats.remove(seat)
            reading.skip(_("%(name)s took no part in it.", name=shown(seat.person.name)), play.where)


def _said(*values: object) -> str:
    return " / ".join(str(value) for value in values if value is not None)
