"""What people do to a spreadsheet for the eye: they add rows of sums, and leave repeated values out."""

import re
from itertools import pairwise

from scorekeeper.exchange.records import Reading, shown
from scorekeeper.exchange.sheets.columns import Columns
from scorekeeper.exchange.sheets.grid import Row
from scorekeeper.exchange.values import key_of, remembered
from scorekeeper.scoring.text import _

SUMS = re.compile(r"(?:grand|sub)?totals?|sum|average|(?:gesamt)?summe|gesamt|durchschnitt|[合総小]?計|平均")


def sum_label(row: Row, columns: Columns) -> str:
    """Somebody may be called Sum, but then the row has a date or a deal as well."""
    at = columns.at
    if row.cell(at.get("uuid")):
        return ""
    player = row.cell(columns.seats[0].at["player"]) if columns.is_long else ""
    if any(map(str.isdecimal, row.cell(at.get("deal", at.get("date"))))):
        labels = [row.cell(at.get("game")), row.cell(at.get("session"))]
        labels += [player] if key_of(player) != "sum" else []
    else:
        labels = [next(filter(None, row.cells)), *map(row.cell, at.values()), player]
    return next((label for label in labels if _means_sum(label[:20])), "")


@remembered
def _means_sum(label: str) -> bool:
    return SUMS.fullmatch(key_of(label).rstrip(":")) is not None


def fill_down(rows: list[Row], columns: Columns, reading: Reading) -> None:
    """Where a game has several rows, a column that never repeats a value names it in the first alone."""
    day = columns.at.get("date")
    for name in ("date", "meetup", "game", "session", "table"):
        index = columns.at.get(name)
        if index is None or any(one.cell(index) == other.cell(index) != "" for one, other in pairwise(rows)):
            continue
        above, first = Row(0, ()), None
        for position, row in enumerate(rows):
            if row.cells == columns.headers or sum_label(row, columns):
                continue
            if not row.cell(index) and above.cell(index) and row.cell(day) in ("", above.cell(day)):
                rows[position], first = row.with_cell(index, above.cell(index)), first or row
            above = rows[position]
        if first:
            header = shown(columns.headers[index])
            text = _("An empty cell in “%(header)s” is taken to repeat the one above.", header=header)
            reading.doubt(text, first.where)
