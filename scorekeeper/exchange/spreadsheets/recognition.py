"""Proposes each column's meaning, from its header and its cells. One without evidence stays undecided."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import count, pairwise

from scorekeeper.exchange.dates import is_date
from scorekeeper.exchange.spreadsheets import headers, player_columns
from scorekeeper.exchange.spreadsheets.contents import ColumnContents
from scorekeeper.exchange.spreadsheets.description import NAMES
from scorekeeper.exchange.spreadsheets.headers import IGNORED, UNDECIDED, Meaning, bare
from scorekeeper.exchange.spreadsheets.names_in_cells import ANY_SEPARATOR, names_in, without_cheers
from scorekeeper.exchange.values import key_of

ONE_OF_A_SERIES = re.compile(
    r"(?:game|g|match|round|rd|r|hand|deal|week|wk|night|spiel|runde|abend|第|no)?\d{1,3}(?:回戦|回目|回|局|戦|半荘)?"
)
RESULT = ("result", "ergebnis", "結果")
# Up to this, a column headed Result may hold places as well as scores.
MOST_PLACES = 10


def recognise(columns: Sequence[ColumnContents], known: Container[str]) -> None:
    """Fills in the meanings that the organiser has not given. `known` holds the keys of the club's names."""
    is_ours = any(bare(column.header) == "uuid" for column in columns)
    _leave_out_side_table(columns)
    for column in _undecided(columns):
        column.meaning = _by_usual_header(column, is_ours=is_ours)
    titles = {key_of(column.header) for column in columns}
    for column in _undecided(columns):
        if (
            bare(column.header) in RESULT
            and column.share(lambda cell: key_of(without_cheers(cell)) in titles) > 0.5
        ):
            column.meaning = Meaning("winner")
    winners = {
        key_of(name)
        for column in columns
        if column.meaning.field == "winner"
        or (not column.is_told and headers.side_named(column.header) == "winner")
        for cell in column.values
        for name in (cell, *names_in(without_cheers(cell), ANY_SEPARATOR, known))
    }
    for column in _undecided(columns):
        if not (column.has_numbers and (key_of(column.header) in known or key_of(column.header) in winners)):
            column.meaning = _of_a_side(column, columns)
            _take_hint(column, columns)
    _find_dates(columns)
    _pair_repeated_headers(columns)
    _find_partners(columns)
    _find_rounds(columns)
    _settle_lists(columns)
    player_columns.decide(columns, known, winners)


def _undecided(columns: Sequence[ColumnContents]) -> Iterator[ColumnContents]:
    return (column for column in columns if column.meaning == UNDECIDED)


def _with_field(columns: Sequence[ColumnContents], *fields: str) -> list[ColumnContents]:
    return [column for column in columns if column.meaning.field in fields]


def _leave_out_side_table(columns: Sequence[ColumnContents]) -> None:
    """Standings beside the results: after an empty column, with names of their own and other rows."""
    for gap, after in enumerate(columns[1:]):
        left = [column for column in columns[:gap] if column.header]
        if columns[gap].header or columns[gap].values or len(left) < 3 or not after.has_text:
            continue
        right = columns[gap + 1 :]
        has_own_rows = after.values.total() != max(column.values.total() for column in left)
        is_list = max(after.values.values()) == 1 and any(column.has_numbers for column in right)
        if has_own_rows and is_list and not headers.side_named(after.header):
            for column in _undecided(right):
                column.meaning = IGNORED
            return


def _by_usual_header(column: ColumnContents, *, is_ours: bool) -> Meaning:
    meaning = headers.usual_meaning(column.header) or UNDECIDED
    if is_ours:
        return meaning
    match meaning:
        case (field, _) if field in headers.OURS:
            return UNDECIDED
        case ("game", _) if column.counts_up or (len(column.values) > 2 and column.share(str.isdecimal) == 1):
            return Meaning("session")
        case ("place", number) if column.has_text and not column.has_places:
            return Meaning("player", headers.ordinal(int(number))) if number else Meaning("location")
    return meaning


def _of_a_side(column: ColumnContents, columns: Sequence[ColumnContents]) -> Meaning:
    """The meaning of a header such as Winner, 2nd, Team A, Loser score, or Dealer points beside Dealer."""
    side = headers.side_named(column.header)
    if side in ("winner", "loser"):
        return Meaning(side)
    if side and column.has_text:
        return Meaning("players" if bare(column.header) in ("opponents", "otherplayers") else "player", side)
    if not (found := headers.qualified(column.header)):
        return UNDECIDED
    field, owner = found
    side = headers.side_named(owner) or _side_beside(owner, columns) or _side_among(owner, columns)
    if side in ("winner", "loser"):
        return Meaning(side) if field in NAMES else Meaning(field, side)
    if field == "player" and headers.ORDINAL.fullmatch(side) and not _side_among(owner, columns):
        # The first player is the one who began.
        return IGNORED
    if side and field == "player" and any(each.meaning == (field, side) for each in columns):
        field = "partner"
    return Meaning(field, side) if side else UNDECIDED


def _side_beside(owner: str, columns: Sequence[ColumnContents]) -> str:
    """The side of the column of names that is headed `owner`, Player `owner` or Team `owner`."""
    for each in columns:
        if (
            each.has_text
            and not each.is_told
            and bare(each.header) in map(bare, (owner, f"player{owner}", f"team{owner}"))
        ):
            if each.meaning == UNDECIDED:
                taken = {column.meaning.side for column in columns}
                free = next(number for number in map(str, count(1)) if number not in taken)
                each.meaning = Meaning("player", headers.side_named(each.header) or free)
            return each.meaning.side if each.meaning.field in NAMES else ""
    return ""


def _side_among(owner: str, columns: Sequence[ColumnContents]) -> str:
    """Its number among those that have both names and scores, as in East name and East score."""
    found = dict.fromkeys(filter(None, (headers.qualified(column.header) for column in columns)))
    owners = [whose for field, whose in found if field == "player" and ("score", whose) in found]
    return str(owners.index(owner) + 1) if owner in owners and owners[1:] else ""


def _take_hint(column: ColumnContents, columns: Sequence[ColumnContents]) -> None:
    if column.meaning != UNDECIDED or not (hint := headers.hinted_meaning(column.header)):
        return
    if (
        hint.field == "score"
        and column.has_text
        and not column.has_score_pairs
        and bare(column.header) != "scores"
    ):
        hint = Meaning("place" if column.has_places else "winner" if column.has_marks else "", hint.side)
    fits = {
        # Beside a count of games lost, 0 and 1 count those won.
        "winner": column.has_marks
        and not any(bare(each.header) in ("lost", "verloren") and each.has_numbers for each in columns),
        "place": column.has_places,
        "score": bare(column.header) not in RESULT or not _may_be_places(column),
        "total": column.has_numbers,
        "session": True,
    }.get(hint.field, column.has_text)
    rivals = [hint, Meaning("total")] if hint == Meaning("score") else [hint]
    if hint.field and fits and column.values and not any(each.meaning in rivals for each in columns):
        column.meaning = hint


def _may_be_places(column: ColumnContents) -> bool:
    numbers = [number for number in column.numbers if number is not None]
    return not column.has_score_pairs and all(1 <= number <= MOST_PLACES for number in numbers)


def _find_dates(columns: Sequence[ColumnContents]) -> None:
    dated = [column for column in _undecided(columns) if column.has_dates]
    if len(dated) == 1 and not _with_field(columns, "date"):
        dated[0].meaning = Meaning("date")


def _pair_repeated_headers(columns: Sequence[ColumnContents]) -> None:
    """In Player, Score, Player, Score each score belongs to the name before it."""
    times = Counter(column.meaning for column in columns)
    side, numbers = "", count(1)
    for column, after in zip(columns, [*columns[1:], None], strict=True):
        field = column.meaning.field
        if (
            not field
            and column.has_text
            and after
            and after.meaning == Meaning("score")
            and times[after.meaning] > 1
        ):
            column.meaning = Meaning("player", side := str(next(numbers)))
            continue
        is_repeated = times[column.meaning] > 1 and not column.meaning.side
        if field in ("winner", "loser"):
            side = field
        elif (
            is_repeated
            and field == ("player" if times[Meaning("player")] else "team")
            and not column.has_numbers
        ):
            column.meaning = Meaning(field, side := str(next(numbers)))
        elif is_repeated and field in (*headers.PER_SEAT, "partner"):
            column.meaning = Meaning(field, side)
        elif field in (*NAMES, "team"):
            side = column.meaning.side


def _find_partners(columns: Sequence[ColumnContents]) -> None:
    """Finds the partners' columns, where each side's header spans two columns of names."""
    spanned = [
        (column, after)
        for column, after in pairwise(columns)
        if column.meaning.field in ("player", "team", "winner", "loser")
        and not (after.header or after.is_told)
        and after.has_text
        and 2 * after.values.total() > column.values.total()
    ]
    for column, after in spanned if spanned[1:] else ():
        field, side = column.meaning
        after.meaning = Meaning("partner", side) if side else column.meaning
        if field == "team" and side:
            column.meaning = Meaning("player", side)


def _find_rounds(columns: Sequence[ColumnContents]) -> None:
    """Finds a league table's columns: one per evening, game or deal, beside a row per player."""
    rounds = [
        column
        for column in _undecided(columns)
        if not column.has_text and (is_date(column.header) or ONE_OF_A_SERIES.fullmatch(bare(column.header)))
    ]
    if (
        len(rounds) < 2
        or _with_field(columns, "score")
        or (_with_field(columns, "date") and _with_field(columns, "total", "place"))
    ):
        return
    if not _with_field(columns, *NAMES, "team") and columns[0].meaning == UNDECIDED and not columns[0].header:
        columns[0].meaning = Meaning("player")
    for column in rounds:
        column.meaning = Meaning("round_score")


def _settle_lists(columns: Sequence[ColumnContents]) -> None:
    """Whether several names or numbers in a row are one side's, or the whole table's."""
    plain = {column.meaning.field: column for column in columns if not column.meaning.side}
    score, names = plain.get("score"), plain.get("players") or plain.get("player")
    sides = {column.meaning.side for column in _with_field(columns, *NAMES, "team")} | plain.keys() & {
        "loser"
    }
    names_winner = "winner" in plain and not plain["winner"].has_marks
    if score and not score.is_told and (sides - {""} or "players" in plain):
        is_list = "players" in plain and score.has_text
        if score.has_score_pairs or is_list:
            score.meaning, score = Meaning("scores"), None
    has_own_result = bool(score or "place" in plain or "winner" in plain) and not names_winner
    if names and not names.is_told:
        has_lists = names.share(lambda cell: len(names_in(cell, ANY_SEPARATOR, ())) > 1) > 0.5
        if names.meaning.field == "players" and (has_own_result or not has_lists):
            names.meaning = (
                IGNORED if "player" in plain else Meaning("team" if "team" not in plain else "player")
            )
        elif has_lists and names_winner and not score and sides == {""}:
            names.meaning = Meaning("players")
    numbered = [column for column in columns if column.meaning.side.isdecimal()]
    if "team" in plain and has_own_result and all(each.meaning.field == "player" for each in numbered):
        for position, column in enumerate(each for each in numbered if not each.is_told):
            column.meaning = Meaning("partner" if position else "player")
