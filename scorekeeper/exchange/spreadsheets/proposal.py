"""Makes a sheet's description from the organiser's answers and the evidence, and asks for what is missing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.exchange.dates import is_date
from scorekeeper.exchange.records import Excerpt, ExcerptColumn, Reading, shown
from scorekeeper.exchange.spreadsheets import answers, headers, patterns
from scorekeeper.exchange.spreadsheets.contents import ColumnContents, columns_of, is_number
from scorekeeper.exchange.spreadsheets.description import Description
from scorekeeper.exchange.spreadsheets.grid import UNCALCULATED, TextRow
from scorekeeper.exchange.spreadsheets.headers import IGNORED, UNDECIDED, Meaning, bare
from scorekeeper.exchange.spreadsheets.recognition import recognise
from scorekeeper.exchange.spreadsheets.sums_and_blanks import carried_down, holds_results
from scorekeeper.exchange.values import key_of
from scorekeeper.scoring.text import _

EXCERPT_ROWS = 8
MAY_REPEAT = ("", "notes", "ignore", "winner", "loser", "partner", "round_score")


def propose(header: TextRow, rows: Sequence[TextRow], reading: Reading) -> Description:
    """Raises `Unreadable` with the questions that matter first."""
    width = max(len(row.cells) for row in (header, *rows))
    titles = [header.cell(index) for index in range(width)]
    columns = columns_of(titles, [row for row in rows if holds_results(row, header)])
    labels = answers.labels_of(titles)
    answers.recall(titles, reading)
    _take_answers(columns, labels, reading)
    _take_remarks(columns)
    recognise(columns, reading.club.players)
    draft = Description(titles, [column.meaning for column in columns])
    what_rows_are = _what_rows_are(draft, columns, reading)
    _number_the_rows(columns, has_deals=what_rows_are == "deals")
    options = reading.options
    description = Description(
        titles,
        [column.meaning for column in columns],
        has_deals=what_rows_are == "deals",
        deal_scores=options.deal_scores,
        blank_rows=options.blank_rows,
    )
    reading.excerpt = _excerpt(description, columns, labels, rows, what_rows_are)
    _ask_about_columns(description, columns, labels, reading)
    reading.stop_at_errors()
    if not what_rows_are:
        text = (
            _("Each column of numbers may be a whole game, or one deal of a game.")
            if description.rounds
            else _("Each row may be a whole game, or one deal of a game.")
        )
        reading.error(text, option="rows")
    _ask_for_date_and_game(description, reading)
    reading.stop_at_errors()
    _report_unused(description, columns, reading)
    answers.remember(titles, description, reading)
    return replace(description, carried_down=carried_down(rows, description, options))


def _take_answers(columns: Sequence[ColumnContents], labels: Sequence[str], reading: Reading) -> None:
    for given, told in reading.options.column.items():
        meant = [each for each in columns if key_of(given) in (key_of(each.header), f"#{each.index + 1}")]
        if not meant:
            reading.error(_("There is no column “%(header)s”.", header=shown(given)), option="column")
        for column in meant:
            if meaning := headers.told_meaning(told, column.header):
                column.meaning, column.is_told = meaning, True
            else:
                text = _("“%(field)s” is none of %(fields)s.", field=shown(told), fields=headers.FIELDS)
                reading.error(text, option="column", subject=labels[column.index])
    # "Player", said of several columns of numbers, can only mean that their headers are players.
    players = [column for column in columns if column.meaning == Meaning("player") and column.has_numbers]
    for column in players if players[1:] else ():
        column.meaning = headers.told_meaning("person", column.header) or column.meaning


def _take_remarks(columns: Sequence[ColumnContents]) -> None:
    """Text beyond the last header is a remark on its row."""
    for column in reversed(columns):
        if column.header:
            break
        if column.values and not column.is_told and not any(map(is_number, column.values)):
            column.meaning = Meaning("notes")


def _rounds_in(columns: Sequence[ColumnContents]) -> list[ColumnContents]:
    """The columns headed Round, which is a game to some clubs and a deal to others."""
    return [
        each
        for each in columns
        if headers.ROUND.match(bare(each.header)) and each.meaning == Meaning("session") and not each.is_told
    ]


def _what_rows_are(draft: Description, columns: Sequence[ColumnContents], reading: Reading) -> str:
    """Either "games" or "deals", or "" if the file does not say."""
    options, at = reading.options, draft.at
    if options.rows:
        return options.rows
    if options.deal_scores or "deal" in at:
        return "deals"
    if draft.rounds:
        titles = [draft.headers[index] for index in draft.rounds]
        are_games = all(is_date(each) or bare(each).startswith(("game", "match", "week")) for each in titles)
        return "games" if are_games else ""
    if "table" in at:
        return "games"
    if any(len(column.values) > 1 for column in _rounds_in(columns)):
        if draft.is_wide or "date" not in at or len(draft.columns("session")) > 1:
            return ""
        reading.warn(_("Each round is taken as a whole game, not as a deal."))
    is_pad = draft.is_wide and not at.keys() & {"date", "game", "session"}
    if is_pad:
        return "" if len(columns[0].first_cells) > 1 else "games"
    scores = [columns[side.at["score"]] for side in draft.sides if side.name and "score" in side.at]
    evenings = [columns[at[name]] for name in ("date", "game", "session") if name in at]
    return "" if scores and not draft.flags and patterns.only_rise(scores, evenings) else "games"


def _number_the_rows(columns: Sequence[ColumnContents], *, has_deals: bool) -> None:
    """Gives the columns that count the meaning that goes with what the rows are."""
    fields = Counter(column.meaning.field for column in columns)
    rounds = _rounds_in(columns)
    if has_deals and not fields["deal"] and not fields["round_score"]:
        counters = [
            each for each in columns[:2] if each.meaning == IGNORED and each.counts_up and not each.is_told
        ]
        for column in (rounds or counters)[:1]:
            column.meaning = Meaning("deal")
    elif fields["session"] > 1 and rounds and not fields["table"]:
        rounds[0].meaning = Meaning("table")
    for column in () if has_deals else columns:
        if column.meaning.field == "deal":
            column.meaning = Meaning("table" if fields["session"] else "session")


def _excerpt(
    description: Description,
    columns: Sequence[ColumnContents],
    labels: Sequence[str],
    rows: Sequence[TextRow],
    what_rows_are: str,
) -> Excerpt:
    filled = [column for column in columns if column.header or column.values]
    is_open = UNDECIDED in description.meanings or not _has_results(description)

    def taken_for(column: ColumnContents) -> Meaning:
        return column.meaning if is_open or column.index in description.used else IGNORED

    return Excerpt(
        [ExcerptColumn(labels[each.index], each.header, str(taken_for(each))) for each in filled],
        [
            (row.number, [shown(row.cell(each.index).replace(UNCALCULATED, "=?")) for each in filled])
            for row in rows[:EXCERPT_ROWS]
        ],
        what_rows_are,
    )


def _has_results(description: Description) -> bool:
    if description.rounds or description.joint_scores is not None:
        return bool(description.sides)
    wanted = {"score", "total"} if description.has_deals else {"score", "place", "winner"}
    has_own = [bool(wanted & side.at.keys()) for side in description.sides]
    if description.has_deals or not has_own:
        return bool(has_own) and all(has_own)
    is_by_header = any(side.is_an_outcome for side in description.sides)
    return all(has_own) or is_by_header or bool(description.flags and not any(has_own))


def _has_only_marks(description: Description, columns: Sequence[ColumnContents]) -> bool:
    """Whether a Winner column of marks is all there is to name the players."""
    named = [index for side in description.sides for index in side.names]
    return named == description.columns("winner") != [] and columns[named[0]].has_marks


def _ask_about_columns(
    description: Description, columns: Sequence[ColumnContents], labels: Sequence[str], reading: Reading
) -> None:
    first: dict[Meaning, ColumnContents] = {}
    for column in columns:
        other = first.setdefault(column.meaning, column)
        is_names = column.meaning.field == "player" and column.meaning.side
        if other is not column and column.meaning.field not in MAY_REPEAT and not is_names:
            text = _(
                "“%(one)s” and “%(other)s” are both the column %(field)s.",
                one=shown(other.header),
                other=shown(column.header),
                field=str(column.meaning),
            )
            reading.error(text, option="column", subject=labels[column.index])
    if undecided := [column for column in columns if column.meaning == UNDECIDED]:
        names = tuple(shown(labels[column.index]) for column in undecided)
        text = _("Nothing shows what these columns hold: %(headers)s.", headers=names)
        reading.error(text, option="column", subject=labels[undecided[0].index] if len(names) == 1 else "")
    elif not description.sides or _has_only_marks(description, columns):
        reading.error(_("No column names the players."), option="column")
    elif not _has_results(description):
        text = (
            _("There is no score column.")
            if description.has_deals
            else _("There is no score or place column.")
        )
        reading.error(text, option="column")


def _ask_for_date_and_game(description: Description, reading: Reading) -> None:
    has_dates = description.rounds and all(
        is_date(description.headers[index]) for index in description.rounds
    )
    if "date" not in description.at and not has_dates and not reading.options.date:
        reading.error(_("There is no column with real dates."), option="date")
    if "game" not in description.at and not reading.options.game:
        reading.error(_("There is no column with the name of the game."), option="game")


def _report_unused(description: Description, columns: Sequence[ColumnContents], reading: Reading) -> None:
    for column in columns:
        header = shown(column.header)
        if column.meaning.field == "table":
            reading.skip(_("The column “%(header)s” only tells the games apart.", header=header))
        elif column.index not in description.used and header:
            reading.skip(_("The column “%(header)s”.", header=header))
        elif column.index not in description.used and column.values:
            reading.skip(_("Column %(number)s, which has no header.", number=column.index + 1))
