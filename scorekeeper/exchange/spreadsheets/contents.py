"""What kind of cells a column holds."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from scorekeeper.exchange.dates import is_date
from scorekeeper.exchange.spreadsheets.grid import ERROR_CELL, NUMBER, UNCALCULATED, DateCell, TextRow
from scorekeeper.exchange.spreadsheets.headers import UNDECIDED, Meaning
from scorekeeper.exchange.values import PLACE, is_blank, key_of, narrow, number_in
from scorekeeper.scoring.points import Points

# So many rows, and so many of the commonest values, show what a column is.
SAMPLE = 200
COUNTING = re.compile(r"\D{0,12}?(\d{1,9})(?:[.,]0*)?\D{0,12}")
SCORE_PAIR = re.compile(r"([\d.½]+)\s*[-−–:]\s*([\d.½]+)")
MARKS = (
    "yes y true 1 1.0 w win won winner ja j wahr sieg sieger gewonnen 勝 勝ち 勝利 はい 優勝 "
    "○ ◯ 〇 ◎ ● ✓ ✔ ✅ ☑ ★ * 🏆",
    "no n false 0 0.0 l loss lose lost loser nein falsch niederlage verloren 負 負け 敗 いいえ ☐",
    "draw drawn tie tied d t unentschieden remis 引き分け 引分 分 △",
    "x × ✗ ✕ ❌",
)
YES, NO, DRAWS, CROSSES = (frozenset(marks.split()) for marks in MARKS)
ABSENT = frozenset(("dnp", "absent", "abwesend", "fehlt", "欠", "欠席", "休", "休み"))


@dataclass(eq=False)
class ColumnContents:
    index: int
    header: str
    values: Counter[str] = field(default_factory=Counter)
    first_cells: list[str] = field(default_factory=list)
    meaning: Meaning = UNDECIDED
    is_told: bool = False

    def share(self, fits: Callable[[str], object]) -> float:
        """The share of the cells that fit, among those that are not empty."""
        total = sum(times for _cell, times in self._commonest)
        return sum(times for cell, times in self._commonest if fits(cell)) / total if total else 0

    @cached_property
    def _commonest(self) -> list[tuple[str, int]]:
        return self.values.most_common(SAMPLE)

    @cached_property
    def has_dates(self) -> bool:
        """Scores that are shown as dates lie far in the past or the future."""
        are_scores = self.share(lambda cell: isinstance(cell, DateCell) and not "1970" < cell < "2050")
        return not are_scores and self.share(is_date) > 0.5

    @cached_property
    def has_numbers(self) -> bool:
        return not self.has_dates and self.share(is_number) >= 0.5

    @property
    def has_text(self) -> bool:
        return bool(self.values) and not (self.has_dates or self.has_numbers)

    @cached_property
    def has_marks(self) -> bool:
        return self.share(lambda cell: key_of(cell) in YES | NO | DRAWS | CROSSES) == 1

    @cached_property
    def has_places(self) -> bool:
        return self.share(lambda cell: PLACE.fullmatch(narrow(cell).lower())) >= 0.5

    @property
    def has_score_pairs(self) -> bool:
        return self.share(lambda cell: SCORE_PAIR.fullmatch(cell)) >= 0.5

    @cached_property
    def numbers(self) -> list[Points | None]:
        return list(map(number_in, self.first_cells))

    @cached_property
    def counts_up(self) -> bool:
        """Whether it runs 1, 2, 3, perhaps starting again."""
        found = [COUNTING.fullmatch(narrow(cell)) for cell in self.first_cells if cell]
        counts = [int(each[1]) for each in found if each]
        steps = all(after in (1, before, before + 1) for before, after in pairwise(counts))
        return len(counts) == len(found) and counts[:1] == [1] and steps


def columns_of(headers: Sequence[str], rows: Sequence[TextRow]) -> list[ColumnContents]:
    columns = [ColumnContents(index, header) for index, header in enumerate(headers)]
    for row in rows:
        for column, cell in zip(columns, row.cells, strict=False):
            if cell:
                column.values[cell] += 1
    for column in columns:
        for cell in list(filter(is_absent, column.values)):
            del column.values[cell]
        column.first_cells = [row.cell(column.index) for row in rows[:SAMPLE]]
    return columns


def is_absent(cell: str) -> bool:
    return is_blank(cell) or cell.lower() in ABSENT


def is_number(cell: str) -> bool:
    """Whether a cell is meant as a number, even one too large for a score or a formula that failed."""
    is_failed = cell == UNCALCULATED or ERROR_CELL.fullmatch(cell)
    return (
        bool(is_failed or isinstance(cell, DateCell) or NUMBER.fullmatch(cell)) or number_in(cell) is not None
    )


def marks_in(cells: Iterable[str]) -> dict[str, bool]:
    """Whether each mark says yes. A cross does, unless another mark is there for that."""
    crosses_win = YES.isdisjoint(map(key_of, cells))
    return dict.fromkeys(YES, True) | dict.fromkeys(NO, False) | dict.fromkeys(CROSSES, crosses_win)
