"""The errors in a sheet's cells. A column that fails in the same way in many rows gets one line."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import TypeVar

from scorekeeper.exchange.records import NeedsOption, Reading, Remark, shown
from scorekeeper.exchange.spreadsheets.answers import labels_of
from scorekeeper.exchange.spreadsheets.grid import TextRow
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import Text, _

T = TypeVar("T")

MOST_LISTED = 5


class CellErrors:
    def __init__(self, headers: Sequence[str], reading: Reading) -> None:
        self.labels, self.reading = labels_of(headers), reading
        self.count = 0
        self._times = Counter[tuple[int | None, str]]()
        self._first: dict[tuple[int | None, str], list[tuple[int, int, Remark]]] = defaultdict(list)

    def add(self, row: TextRow, column: int | None, text: Text, option: str = "") -> None:
        self.count += 1
        kind = column, text.message
        self._times[kind] += 1
        if self._times[kind] <= MOST_LISTED:
            subject = self.labels[column] if option == "column" and column is not None else ""
            self._first[kind].append((row.number, self.count, Remark(text, row.where, option, subject)))

    def read(self, row: TextRow, column: int | None, read: Callable[[str], T]) -> T | None:
        """The cell's value. None if it is empty, or if `read` refuses it, which adds an error."""
        if column is None or not (cell := row.cell(column)):
            return None
        try:
            return read(cell)
        except Refusal as refusal:
            option = refusal.field if isinstance(refusal, NeedsOption) else ""
            self.add(row, column, refusal.text, option or "")
            return None

    def report(self) -> None:
        found = []
        for (column, message), first in self._first.items():
            if (times := self._times[column, message]) <= MOST_LISTED:
                found += first
                continue
            number, order, remark = first[0]
            rows = tuple(str(each[0]) for each in first)
            text = _(
                "%(cause)s The same in %(times)s rows, starting with %(rows)s.",
                cause=remark.text,
                times=times,
                rows=rows,
            )
            if column is None:
                found.append((number, order, remark._replace(text=text, where="")))
            else:
                where = _("Column “%(header)s”", header=shown(self.labels[column]))
                found.append(
                    (number, order, Remark(text, where, remark.option or "column", self.labels[column]))
                )
        for _row, _order, remark in sorted(found, key=lambda each: each[:2]):
            self.reading.error(remark.text, remark.where, option=remark.option, subject=remark.subject)
