"""Which headers are the names of players. A column is a player's only on evidence."""

import re
from collections.abc import Container, Sequence

from scorekeeper.exchange.dates import is_date
from scorekeeper.exchange.spreadsheets import headers, patterns
from scorekeeper.exchange.spreadsheets.contents import ColumnContents, is_number
from scorekeeper.exchange.spreadsheets.description import NAMES
from scorekeeper.exchange.spreadsheets.headers import IGNORED, UNDECIDED, Meaning
from scorekeeper.exchange.values import key_of, read_name

# As in "Porch temp". The small words in names, such as van and de, are shorter.
PHRASE = re.compile(r"\s[a-zà-ÿ]{4}")


def decide(columns: Sequence[ColumnContents], known: Container[str], winners: set[str]) -> None:
    """Makes each undecided column a player's or leaves it out, unless there is doubt.

    `known` and `winners` hold the keys of the club's names, and of those in the Winner column.
    """
    _reopen_numbered_names(columns)
    rest = [column for column in columns if column.meaning == UNDECIDED]
    told = [column for column in columns if column.meaning.name]
    candidates = _candidates(rest)
    for column in rest:
        column.meaning = IGNORED
    names = {key_of(meaning.name) for meaning in candidates.values()}
    named = {column for column, meaning in candidates.items() if _is_among(meaning.name, winners)}
    sure = named | {column for column, meaning in candidates.items() if key_of(meaning.name) in known}
    players = sorted(sure | _unopposed(candidates), key=lambda column: column.index)
    if not told and _has_name_columns(columns, names):
        return
    has_sides = any(each.meaning.field == "loser" or each.meaning.side == "winner" for each in columns)
    if not told and not named and (has_sides or (winners and len(players) < 2)):
        _ask_about_the_beaten(columns, rest, winners)
        return
    for column in players:
        column.meaning = candidates[column]
    is_settled = sure or told or _has_a_row_per_deal(columns)
    texts = [] if is_settled else [column for column in rest if _is_unexplained(column, names)]
    is_unfounded = bool(texts) or len(players + told) < 2 or bool(winners and not named and not told)
    odd = _odd_ones_out(sorted(players + told, key=lambda column: column.index), columns)
    doubtful = [column for column in players if column not in sure and (is_unfounded or column in odd)]
    if any(column.meaning.field == "place" for column in told) and not any(
        map(_has_name_and_field, players + told)
    ):
        for column in players:
            column.meaning = Meaning("place", column.meaning.side)
    elif not told and not winners and patterns.may_be_places(_with_scores(players)):
        doubtful = players
    for column in (*texts, *doubtful):
        column.meaning = UNDECIDED


def _reopen_numbered_names(columns: Sequence[ColumnContents]) -> None:
    """Over numbers, and with no Score 1 beside it, Player 1 is somebody's name."""
    if {column.meaning.field for column in columns if column.meaning.side} in ({"player"}, {"team"}):
        for column in columns:
            if column.meaning.side and column.has_numbers and not column.is_told:
                column.meaning = UNDECIDED


def _candidates(columns: Sequence[ColumnContents]) -> dict[ColumnContents, Meaning]:
    """What each column would be as a player's: scores, places or, where nobody has those, marks."""
    found, marked = {}, {}
    for column in columns:
        field, name = (_has_name_and_field(column) and headers.qualified(column.header)) or (
            "score",
            column.header,
        )
        if not (name := read_name(name)) or column.has_dates:
            continue
        if column.has_text and column.has_marks:
            marked[column] = Meaning("winner", f"={name}")
        elif column.has_text and column.has_places:
            found[column] = Meaning("place", f"={name}")
        elif any(map(is_number, column.values)):
            found[column] = Meaning(field, f"={name}")
    return found | marked if len(marked) > max(1, len(_unopposed(found))) else found


def _unopposed(candidates: dict[ColumnContents, Meaning]) -> set[ColumnContents]:
    """Those whose header does not speak against them. Beside AB Score and CD Score, nobody else plays."""
    free = {column: key_of(each.name) for column, each in candidates.items() if not _is_figure(each.name)}
    labelled = {name for column, name in free.items() if _has_name_and_field(column)}
    if len(labelled) > 1:
        return {column for column, name in free.items() if name in labelled}
    return {column for column in free if not _is_figure(column.header)}


def _has_name_columns(columns: Sequence[ColumnContents], headers_names: set[str]) -> bool:
    """A column that only points to headers, such as a list's declarer, does not say who played."""
    has_results = any(column.meaning in (Meaning("score"), Meaning("place")) for column in columns)
    return any(
        has_results or column.is_told or column.share(lambda cell: key_of(cell) in headers_names) <= 0.5
        for column in columns
        if column.meaning.field in (*NAMES, "team") and (column.values or column.is_told)
    )


def _ask_about_the_beaten(
    columns: Sequence[ColumnContents], rest: Sequence[ColumnContents], winners: set[str]
) -> None:
    """With no column for the losers, any other that has the winners' names may be it."""
    if not any(column.meaning.field == "loser" for column in columns):
        for column in rest:
            if not _is_figure(column.header) and column.share(lambda cell: key_of(cell) in winners):
                column.meaning = UNDECIDED


def _has_name_and_field(column: ColumnContents) -> bool:
    """Whether the header has a name and says what the numbers are, as AB Score does."""
    found = headers.qualified(column.header)
    return found is not None and found[0] in ("score", "total", "place")


def _is_among(name: str, winners: set[str]) -> bool:
    """Whether the name is a winner's, who may be given by an initial or a first name."""
    shortened = {key_of(name[:1]), key_of(name.split()[0])}
    return key_of(name) in winners or (not _has_figure(name) and not shortened.isdisjoint(winners))


def _is_figure(header: str) -> bool:
    """Whether all its words speak against a player."""
    words = headers.words_of(header)
    is_against = headers.bare(header) in headers.NO_NAMES or (words and headers.NO_NAMES.issuperset(words))
    return bool(is_against) and not headers.side_named(header).isdecimal()


def _has_figure(name: str) -> bool:
    """Whether a part of it does."""
    is_against = headers.PART_OF_A_FIGURE.search(name.lower()) or headers.NO_NAMES & {*headers.words_of(name)}
    return bool(is_against) and not headers.side_named(name).isdecimal()


def _has_a_row_per_deal(columns: Sequence[ColumnContents]) -> bool:
    """A list with a row per player would repeat each deal's number."""
    deals = [column.values for column in columns if column.meaning.field == "deal"]
    return any(len(numbers) == numbers.total() > 1 for numbers in deals)


def _is_unexplained(column: ColumnContents, names: set[str]) -> bool:
    """Whether it holds text that may be the players' names, which would make the numbers something else."""
    if not column.has_text or column.meaning != IGNORED or column.counts_up or _is_figure(column.header):
        return False
    is_sparse = 2 * sum(map(bool, column.first_cells)) < len(column.first_cells)
    is_constant = len(column.values) == 1 < column.values.total()
    return not (is_sparse or is_constant or column.share(lambda cell: key_of(cell) in names) > 0.5)


def _with_scores(columns: Sequence[ColumnContents]) -> list[ColumnContents]:
    return [column for column in columns if column.meaning.field == "score"]


def _odd_ones_out(
    players: Sequence[ColumnContents], columns: Sequence[ColumnContents]
) -> set[ColumnContents]:
    """Those that differ from the other players' columns in their header, position or numbers."""
    scores = _with_scores(players)
    is_history = any(each.meaning.field == "date" for each in columns)
    phrases = [column for column in players if PHRASE.search(column.meaning.name)]
    return {
        *(column for column in players if _has_figure(column.meaning.name) or is_date(column.meaning.name)),
        *(phrases if 2 * len(phrases) < len(players) else ()),
        *_cut_off(scores, columns),
        *patterns.beside_a_balance(scores),
        *(column for column in scores if _has_odd_numbers(column, scores, is_history=is_history)),
    }


def _cut_off(scores: Sequence[ColumnContents], columns: Sequence[ColumnContents]) -> list[ColumnContents]:
    """Those that a date, a total, the notes or the like part from the longest run of players."""
    runs: list[list[ColumnContents]] = [[]]
    for column in columns:
        if column.meaning.name:
            runs[-1] += [column] if column in scores else []
        elif column.meaning != IGNORED:
            runs.append([])
    longest = max(runs, key=len)
    return [column for run in runs if len(run) < len(longest) for column in run]


def _has_odd_numbers(column: ColumnContents, scores: Sequence[ColumnContents], *, is_history: bool) -> bool:
    """On one pad a player may lead from first to last, but hardly in every game of a history."""
    others = [each for each in scores if each is not column]
    tests = [patterns.is_counter, patterns.is_worked_out]
    tests += [patterns.stands_apart, patterns.is_in_round_amounts] if is_history else []
    return column.has_text or any(test(column, others) for test in tests)
