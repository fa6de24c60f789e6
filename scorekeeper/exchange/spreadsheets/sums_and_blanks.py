"""Rows of sums, repeated headers, and cells that are left blank because they repeat the one above."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from scorekeeper.exchange.dates import is_date
from scorekeeper.exchange.records import Options, Reading, shown
from scorekeeper.exchange.spreadsheets.description import Description
from scorekeeper.exchange.spreadsheets.grid import TextRow
from scorekeeper.exchange.values import cached, key_of, number_in
from scorekeeper.scoring.points import Points
from scorekeeper.scoring.text import _

TOTAL = re.compile(r"(?:grand|sub)?totals?|sum|(?:gesamt|zwischen)?summe|gesamt|endstand|[合総小]?計|σ|∑")
AVERAGE = re.compile("average|durchschnitt|平均")
# These are taken for sums only in a row that has no date or deal of its own.
OTHER_SUMS = re.compile(
    r"(?:total|average|gesamt|合計|平均).*|final(?:scores?)?|avg|mean|wins|gameswon|(?:games)?played|rank(?:ing)?"
    r"|place|position|siege|schnitt|platz|順位|勝数"
)
DITTO = frozenset(('"', "''", "〃", "″", "同上", "ditto", "dito"))
UNKNOWN_DATE = "unknown"
CARRIED = ("date", "meetup", "game", "session", "table")


def repeats_header(row: TextRow, headers: Sequence[str]) -> bool:
    """Whether the row repeats the header, or only its names, as at the foot of a pad."""
    if row.cells[0][:1].isdecimal() and row.cells[0] != headers[0]:
        return False
    same = sum(
        cell == header != ""
        for cell, header in zip(map(key_of, row.cells), map(key_of, headers), strict=False)
    )
    return same > 1 and 2 * same > sum(map(bool, row.cells))


def holds_results(row: TextRow, header: TextRow) -> bool:
    """Whether the row is neither sums nor the header, as far as that shows before the columns are known."""
    label = next(filter(None, row.cells))[:20]
    return not (_means_sum(label) or _means_other_sum(label) or repeats_header(row, header.cells))


def sum_label(row: TextRow, description: Description) -> str:
    """The word that makes it a row of sums, if any. A player called Sum has a date or a deal too."""
    at = description.at
    if row.cell(at.get("uuid")):
        return ""
    player = row.cell(description.sides[0].names[0]) if description.is_long else ""
    if any(map(str.isdecimal, row.cell(at.get("deal", at.get("date"))))):
        labels = [row.cell(at.get("game")), row.cell(at.get("session"))]
        labels += [player] if key_of(player) != "sum" else []
        return next((label for label in labels if _means_sum(label[:20])), "")
    labels = [first := next(filter(None, row.cells)), *map(row.cell, at.values()), player]
    return (
        first
        if _means_other_sum(first[:20])
        else next((each for each in labels if _means_sum(each[:20])), "")
    )


def is_total(label: str) -> bool:
    return TOTAL.fullmatch(key_of(label).rstrip(":")) is not None


@cached
def _means_sum(label: str) -> bool:
    return is_total(label) or AVERAGE.fullmatch(key_of(label).rstrip(":")) is not None


@cached
def _means_other_sum(label: str) -> bool:
    return OTHER_SUMS.fullmatch(key_of(label).rstrip(":")) is not None


def unlabelled_sums(rows: Sequence[TextRow], description: Description) -> Iterator[tuple[TextRow, bool]]:
    """Each row that ends a block and adds up those above it, and whether that can hardly be chance."""
    scores = [side.at["score"] for side in description.sides if side.name and "score" in side.at]
    if not scores:
        return
    details, day = list(description.at.values()), description.at.get("date")
    # Such as "September", where a date belongs.
    captions = {
        cell for cell in {row.cell(day) for row in rows} - {"", UNKNOWN_DATE, *DITTO} if not is_date(cell)
    }
    if details and not captions and all(any(map(row.cell, details)) for row in rows):
        return
    since_top, since_sums, since_gap = (_Block(scores) for _each in range(3))
    for row, below in zip(rows, [*rows[1:], None], strict=True):
        if sum_label(row, description) or repeats_header(row, description.headers):
            since_sums, since_gap = _Block(scores), _Block(scores)
            continue
        ends_block = not below or below.number > row.number + 1
        is_last = ends_block or (
            below
            and (any(map(below.cell, details)) or not holds_results(below, TextRow(0, description.headers)))
        )
        may_be_sums = row.cell(day) in captions or (is_last and not any(map(row.cell, details)))
        if may_be_sums and any(block.adds_up_to(row) for block in (since_top, since_sums, since_gap)):
            sizes = {max(number, -number) for index in scores if (number := number_in(row.cell(index)))}
            yield (
                row,
                len(sizes) >= min(3, len(scores)) or "deal" in description.at or row.cell(day) in captions,
            )
            since_sums, since_gap = _Block(scores), _Block(scores)
            continue
        for block in (since_top, since_sums, since_gap):
            block.add(row)
        if ends_block:
            since_gap = _Block(scores)


class _Block:
    def __init__(self, columns: Sequence[int]) -> None:
        self.sums: dict[int, Points] = dict.fromkeys(columns, 0)
        self.rows = 0

    def add(self, row: TextRow) -> None:
        self.rows += 1
        for index in self.sums:
            self.sums[index] += number_in(row.cell(index)) or 0

    def adds_up_to(self, row: TextRow) -> bool:
        """Under a longer block, most of the sums will do: one may have been added up wrongly."""
        agree = Counter(number_in(row.cell(index)) == total for index, total in self.sums.items() if total)
        return self.rows > 1 and agree[True] > max(1, agree[False]) and (self.rows > 3 or not agree[False])


def carried_down(rows: Sequence[TextRow], description: Description, options: Options) -> list[int]:
    """The columns that never repeat a value in the next row. Dates may, if most are left out."""
    if "uuid" in description.at:
        return []
    found = []
    for name in CARRIED:
        if (index := description.at.get(name)) is None:
            continue
        repeats = sum(one.cell(index) == other.cell(index) != "" for one, other in pairwise(rows))
        is_mostly_blank = (
            name == "date" and not options.date and repeats < sum(not row.cell(index) for row in rows) / 2
        )
        is_given = name == "game" and options.game and not (description.is_long or description.has_deals)
        if (not repeats or is_mostly_blank) and not is_given:
            found.append(index)
    return found


def first_rows(rows: Sequence[TextRow], description: Description) -> set[int]:
    """The numbers of the rows that write out again a date or game which those above them leave blank."""
    columns = [
        description.at[name]
        for name in ("date", "game")
        if description.at.get(name) in description.carried_down
    ]
    return {
        row.number
        for index in columns
        for above, row in pairwise(rows)
        if row.cell(index) and row.cell(index) not in DITTO and not above.cell(index)
    }


def fill_down(rows: list[TextRow], description: Description, reading: Reading) -> None:
    """Fills ditto marks, and the blank cells of the columns that are carried down, within an evening."""
    day = description.at.get("date")
    is_a_game_a_row = not (description.is_long or description.has_deals)
    for index in (
        description.at[name] for name in CARRIED if name in description.at and "uuid" not in description.at
    ):
        above, first, is_carried = TextRow(0, ()), None, index in description.carried_down
        for position, row in enumerate(rows):
            cell = row.cell(index)
            if cell and cell not in DITTO and any(map(str.isdecimal, row.cell(day))):
                above = row
                continue
            if repeats_header(row, description.headers):
                continue
            if sum_label(row, description):
                above = TextRow(0, ()) if is_a_game_a_row else above
                continue
            is_blank = not cell and is_carried and row.cell(day) in ("", above.cell(day))
            if (is_blank or cell in DITTO) and above.cell(index):
                rows[position], first = row.with_cell(index, above.cell(index)), first or row
            above = rows[position]
        if first:
            header = shown(description.headers[index])
            text = _("An empty cell in “%(header)s” is taken to repeat the one above.", header=header)
            reading.warn(text, first.where)
