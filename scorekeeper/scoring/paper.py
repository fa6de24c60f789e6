"""Reads a paper score sheet as it is typed or pasted: a line for each deal, a column for each player."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.kinds import Score
from scorekeeper.scoring.points import Points
from scorekeeper.scoring.seats import NOBODY
from scorekeeper.scoring.shapes.length import MOST_DEALS
from scorekeeper.scoring.text import _, ngettext
from scorekeeper.scoring.typed_numbers import THOUSANDS, check_marks, read_number

SEPARATORS = str.maketrans("，、；｜：\u3000\xa0", ",,;|:  ")
RULE = re.compile(r"[\s|:+]*[-=_─━—]{3,}[-=_─━—\s|:+]*")
BLANK = re.compile(r"[-−‐–—ー－./]?")
SPACED_NUMBERS = re.compile(r"\d\s+[-−–－+＋]?\d")
DEAL_WORDS = r"deal|hand|round|game|no|nr|spiel|runde|ディール|ラウンド|第|#|＃"
DEAL_HEAD = re.compile(rf"(?:{DEAL_WORDS}|局|回|回戦)?[.:]?", re.IGNORECASE)
LABEL_ENDS = r"(?:(?<=:)|(?=[\s,;|]|$))"
# A number with a word or a sign that says it is a deal's: "Deal 3", "#3", "3.", "3)" or "3回戦".
DEAL_LABEL = re.compile(
    rf" *(?:(?:{DEAL_WORDS})\.? *(\d{{1,4}})(?:局|回戦|回)?[.:)]?"
    rf"|(\d{{1,4}})(?:[.:)．）]|局|回戦|回目|回)){LABEL_ENDS}",
    re.IGNORECASE,
)
TOTAL_LABEL = re.compile(
    rf" *(?:(?:sub)?totals?|summe|sum|zwischensumme|gesamt|endstand|合計|小計|計|Σ|∑|=):?{LABEL_ENDS}",
    re.IGNORECASE,
)
LONGEST_LINE = 600


@dataclass(frozen=True)
class PaperRow:
    line: int
    # None where a cell is blank.
    cells: tuple[Points | None, ...]
    number: int | None = None
    is_total: bool = False


@dataclass(frozen=True)
class Paper:
    names: tuple[str, ...]
    rows: tuple[PaperRow, ...]
    columns: int
    # The first column had nothing to say that it numbers the deals, and was taken to.
    guessed_numbers: bool


def read_paper(
    typed: str, *, widths: Sequence[int], whole: bool, decimal_mark: str = ".", numbered: bool | None = None
) -> Paper:
    """Reads a typed sheet.

    `widths` are the numbers of columns that suit the game. Left open, `numbered` is worked out.
    """
    heads, rows = _read_lines(typed, whole, decimal_mark)
    if not (deals := [row for row in rows if not row.is_total]):
        raise Refusal(_("There are no deals to check. Write a line of numbers for each."))
    has_deal_head = bool(heads) and bool(DEAL_HEAD.fullmatch(heads[0]))
    names, guessed = tuple(heads[has_deal_head:]), False
    if any(row.number is not None for row in deals):
        numbered = False
    elif numbered is None:
        numbered = _is_numbered(deals, len(names), widths)
        guessed = numbered and not names
    columns = _commonest_width(deals) - numbered
    if numbered:
        rows = [_without_number(row, columns, len(deals) if row is rows[-1] else None) for row in rows]
    if len(names) == columns + 1 and any(row.number is not None for row in rows):
        names = names[1:]
    if names and len(names) != columns and all(len(row.cells) != len(names) for row in rows):
        raise Refusal(
            _(
                "The first line has %(names)s names, but the rows have %(columns)s scores. "
                "If a name has a space in it, put commas or tabs between the names.",
                names=len(names),
                columns=columns,
            )
        )
    columns = len(names) or columns
    return Paper(names, tuple(_fitted(row, columns) for row in rows), columns, guessed)


def _read_lines(typed: str, whole: bool, decimal_mark: str) -> tuple[list[str], list[PaperRow]]:
    everything = enumerate(typed.translate(SEPARATORS).splitlines(), 1)
    lines = {number: line for number, line in everything if line.strip()}
    for number, line in lines.items():
        if len(line) > LONGEST_LINE:
            raise Refusal(_("Line %(number)s is too long. Give each deal a line of its own.", number=number))
    written = [(number, _unframed(line)) for number, line in lines.items() if not RULE.fullmatch(line)]
    if len(written) > 2 * MOST_DEALS:
        raise Refusal(_("A sheet holds at most %(most)s deals.", most=MOST_DEALS))
    written = _without_title(written)
    if all(line.endswith(",") and ",," not in line for _number, line in written):
        written = [(number, line[:-1]) for number, line in written]
    heads = _heads(written[0][1]) if written else []
    body = written[bool(heads) :]
    rows = [_row(number, line, whole, decimal_mark) for number, line in body]
    if not whole:
        cells = (
            cell for _number, line in body for cell in _cells(line, whole)[1] if not BLANK.fullmatch(cell)
        )
        check_marks(cells, decimal_mark)
    table = [line for number, line in lines.items() if number >= written[0][0]] if rows else []
    if len(rows) > 1 and rows[-1].number is None and _is_ruled_off(table):
        rows[-1] = replace(rows[-1], is_total=True)
    return heads, rows


def _without_title(written: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The names are the last line of words above the numbers. What stands above them is a title."""
    start = 0
    for index, (number, line) in enumerate(written):
        if _heads(line):
            start = index
            continue
        with suppress(Refusal):
            if len(_row(number, line, whole=False, decimal_mark=".").cells) > 1:
                break
    return written[start:]


def _is_ruled_off(lines: Sequence[str]) -> bool:
    """A rule above the last line marks the totals, unless rules also part the other rows."""
    return bool(RULE.fullmatch(lines[-2])) and not any(map(RULE.fullmatch, lines[2:-2]))


def _unframed(line: str) -> str:
    framed = re.fullmatch(r"\|(.*)\|", line.strip())
    return framed[1] if framed else line.rstrip(" ")


def _split(line: str, whole: bool) -> list[str]:
    for separator in "\t;|":
        if separator in line:
            return [cell.strip() for cell in line.split(separator)]
    # Between numbers that spaces part, a comma is a decimal point or groups thousands.
    spaced = [cell.rstrip(",") for cell in line.split()]
    are_numbers = len(spaced) > 1 and all(_is_number(cell, whole) for cell in spaced)
    if "," not in line or SPACED_NUMBERS.search(line) or are_numbers:
        return spaced
    return [cell.strip() for cell in line.split(",")]


def _is_number(cell: str, whole: bool) -> bool:
    digits = cell.lstrip("-−–－+＋")
    return bool(THOUSANDS.fullmatch(digits) or re.fullmatch(r"\d+" if whole else r"\d+([.,]\d+)?", digits))


def _heads(line: str) -> list[str]:
    cells = _split(line, whole=True)
    is_words = all(
        not cell or any(unicodedata.category(each)[0] in "LS" or each == "#" for each in cell)
        for cell in cells
    )
    return cells if is_words and any(cells) else []


def _cells(line: str, whole: bool) -> tuple[re.Match[str] | None, list[str]]:
    """A row's label, if it has one, and the cells after it."""
    label = DEAL_LABEL.match(line) or TOTAL_LABEL.match(line)
    return label, _split(re.sub(r"^ *[\t,;|]", "", line[label.end() :]) if label else line, whole)


def _row(line_number: int, line: str, whole: bool, decimal_mark: str) -> PaperRow:
    label, cells = _cells(line, whole)
    try:
        numbers = tuple(
            None
            if BLANK.fullmatch(cell)
            else Score().read(read_number(cell, whole=whole, decimal_mark=decimal_mark), NOBODY)
            for cell in cells
        )
    except Refusal as refusal:
        raise refusal.about(_("Line %(number)s", number=line_number)) from None
    if label and label.re is DEAL_LABEL:
        return PaperRow(line_number, numbers, number=int(label[1] or label[2]))
    return PaperRow(line_number, numbers, is_total=bool(label))


def _commonest_width(rows: Sequence[PaperRow]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def _is_numbered(deals: Sequence[PaperRow], names: int, widths: Sequence[int]) -> bool:
    width = _commonest_width(deals)
    if names and names != width:
        return names == width - 1
    firsts = [
        row.cells[0] for row in deals if len(row.cells) == width and row.cells and row.cells[0] is not None
    ]
    counts_up = firsts == list(range(1, len(firsts) + 1)) and width - 1 in widths
    # A player may well score 1 and then 2, but hardly 3 after that.
    return counts_up and (len(firsts) > 2 or (bool(firsts) and width not in widths))


def _without_number(row: PaperRow, columns: int, last_number: int | None) -> PaperRow:
    """A last row that has no number holds the totals."""
    number, *cells = row.cells or (None,)
    if row.is_total or (last_number and len(row.cells) == columns and number != last_number):
        return replace(row, is_total=True)
    if last_number and number is None:
        return replace(row, cells=tuple(cells), is_total=True)
    return replace(row, cells=tuple(cells), number=number if isinstance(number, int) else None)


def _fitted(row: PaperRow, columns: int) -> PaperRow:
    if len(row.cells) < columns or any(cell is not None for cell in row.cells[columns:]):
        raise Refusal(
            ngettext(
                "Line %(line)s has %(count)s score, not %(columns)s. Write 0 or a dash for an empty cell.",
                "Line %(line)s has %(count)s scores, not %(columns)s. Write 0 or a dash for an empty cell.",
                len(row.cells),
                line=row.line,
                columns=columns,
            )
        )
    return replace(row, cells=row.cells[:columns])
