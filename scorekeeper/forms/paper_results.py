"""One table's part of the grid that takes a round's paper results."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from scorekeeper.language import decimal_mark, show, translator
from scorekeeper.queries.meetups import digest
from scorekeeper.scoring.errors import Missing, Refusal, still_to_enter
from scorekeeper.scoring.figures import WINS
from scorekeeper.scoring.kinds import Number, Score
from scorekeeper.scoring.points import MOST_POINTS, Points, exact
from scorekeeper.scoring.seats import NOBODY
from scorekeeper.scoring.shapes.results import doubts_about
from scorekeeper.scoring.text import Text, Who, _, ngettext
from scorekeeper.scoring.typed_numbers import read_number
from scorekeeper.sheet.value import Sheet

# The name of the first column. A figure's name is that of its own.
TOTALS = "totals"
# By the column's name, for each seat. A column that was left empty is not in it.
Columns = Mapping[str, Sequence[Points]]


class ResultColumn(NamedTuple):
    name: str
    label: Text
    kind: Number | Score
    # Partners have a box each, and not one between them.
    personal: bool = False
    short: Text | None = None

    @property
    def head(self) -> Text:
        return self.short or self.label


class Box(NamedTuple):
    name: str
    column: ResultColumn
    seats: tuple[int, ...]


class ShownBox(NamedTuple):
    name: str
    column: str
    label: str
    text: str
    # What it holds while nobody types in it, and what the deals give.
    stored: str
    from_deals: str
    rows: int
    is_signed: bool
    is_faulty: bool


class TableResultForm:
    """It is saved only if it was typed in. Whatever it `asks` has to be accepted first.

    `needed` names the figures that tie-breaks and fees go by.
    """

    def __init__(self, number: int, sheet: Sheet, needed: Collection[str], data: Mapping[str, str]) -> None:
        self.number, self.sheet, self.needed = number, sheet, needed
        self.prefix, self.translate = f"sheet-{sheet.id}", translator(list(map(str, sheet.column_people)))
        self.problem: Refusal | None = None
        self.seen = f"{sheet.version}:{digest(self._stored_texts)}"
        self.texts, self._accepted = self._stored_texts, data.get(f"{self.prefix}-accepted")
        typed = {box.name: data.get(box.name, "").strip() for box in self.boxes}
        seen = data.get(f"{self.prefix}-seen", "")
        self.is_typed_in = bool(seen) and seen.partition(":")[2] != digest(typed)
        self.entered: Columns = self.stored
        if self.is_typed_in:
            self.texts, self.seen = typed, seen
            try:
                self.entered = self._read()
            except Refusal as refusal:
                self.problem = refusal

    @cached_property
    def columns(self) -> list[ResultColumn]:
        figures = (
            ResultColumn(
                each.name, each.label, Number(-MOST_POINTS if each.signed else 0), each.personal, each.short
            )
            for each in self.sheet.game.figures
        )
        return [ResultColumn(TOTALS, _("Total"), Score()), *figures]

    @cached_property
    def boxes(self) -> list[Box]:
        """In the order of typing: partners come together, and each row runs across the columns."""
        return [
            Box(f"{self.prefix}-{column.name}-{seat}", column, (seat,) if column.personal else side)
            for side in self.sheet.sides
            for seat in side
            for column in self.columns
            if column.personal or seat == side[0]
        ]

    @cached_property
    def stored(self) -> Columns:
        totals = self.sheet.given_totals
        given = {TOTALS: [exact(total or 0) for total in totals]} if totals else {}
        return given | {name: list(counts) for name, counts in (self.sheet.given_figures or {}).items()}

    @property
    def has_changed(self) -> bool:
        return self.entered != self.stored

    @property
    def figures(self) -> Mapping[str, Sequence[Points]]:
        return {name: counts for name, counts in self.entered.items() if name != TOTALS}

    @property
    def is_ready(self) -> bool:
        return self.has_changed and (not self.asks or self.is_accepted)

    @property
    def is_held_back(self) -> bool:
        return bool(self.problem) or (self.has_changed and not self.is_ready)

    @cached_property
    def asks(self) -> list[str]:
        return list(map(self.translate, (*self._overwrites(), *self._doubts()))) if self.has_changed else []

    @property
    def acceptance(self) -> str:
        """The tick's value. It lapses when there is something else to ask, or the sheet changes again."""
        return digest((self.asks, self.sheet.version))

    @property
    def is_accepted(self) -> bool:
        return self._accepted == self.acceptance

    @property
    def cause(self) -> str:
        return self.translate(self.problem.text) if self.problem else ""

    @property
    def is_incomplete(self) -> bool:
        return isinstance(self.problem, Missing)

    @property
    def is_on_a_phone(self) -> bool:
        return bool(self.sheet.deals) and not self.sheet.has_given_result

    @property
    def is_awaited(self) -> bool:
        return not (self.sheet.deals or self.sheet.has_given_result or self.sheet.deleted_at)

    @property
    def rows(self) -> Iterator[tuple[str, list[ShownBox]]]:
        for seat in (seat for side in self.sheet.sides for seat in side):
            boxes = [self._shown(box) for box in self.boxes if box.seats[0] == seat]
            yield self.translate(Who((seat,))), boxes

    def _shown(self, box: Box) -> ShownBox:
        result, name = self.sheet.results[box.seats[0]], box.column.name
        so_far = result.total if name == TOTALS else (result.figures or {}).get(name)
        return ShownBox(
            name=box.name,
            column=name,
            label=self.translate(_label(box)),
            text=self.texts[box.name],
            stored=self._stored_texts[box.name],
            from_deals=show(so_far) if self.is_on_a_phone and so_far is not None else "",
            rows=len(box.seats),
            is_signed=isinstance(box.column.kind, Score) or box.column.kind.low < 0,
            is_faulty=bool(self.problem and self.problem.field == box.name),
        )

    @cached_property
    def _stored_texts(self) -> dict[str, str]:
        return {
            box.name: show(each[box.seats[0]]) if (each := self.stored.get(box.column.name)) else ""
            for box in self.boxes
        }

    def _read(self) -> Columns:
        """A figure's empty box is 0 if another in its column is filled."""
        entered: dict[str, list[Points]] = {}
        for box in (box for box in self.boxes if self.texts[box.name]):
            is_whole = self.sheet.game.has_calculator or box.column.name != TOTALS
            try:
                number = read_number(self.texts[box.name], whole=is_whole, decimal_mark=decimal_mark())
                number = box.column.kind.read(number, NOBODY)
            except Refusal as refusal:
                raise refusal.about(_label(box), field=box.name) from None
            for seat in box.seats:
                entered.setdefault(box.column.name, [0] * len(self.sheet.seats))[seat] = number
        for box in self.boxes:
            if entered and box.column.name == TOTALS and not self.texts[box.name]:
                raise still_to_enter(_label(box), field=box.name)
        return entered

    def _overwrites(self) -> Iterator[Text]:
        sheet = self.sheet
        if not self.entered:
            yield _("This removes the result that was entered.")
        elif self.is_on_a_phone:
            yield ngettext(
                "This table has entered %(count)s deal. A paper result overrules it.",
                "This table has entered %(count)s deals. A paper result overrules them.",
                len(sheet.deals),
            )
        if self.seen.partition(":")[0] != str(sheet.version) and not self.is_on_a_phone:
            if totals := self.stored.get(TOTALS):
                yield _("Someone else has just entered a result here: %(totals)s.", totals=tuple(totals))
            else:
                yield _("The sheet has changed since you opened this page. Check the names.")

    def _doubts(self) -> Iterator[Text]:
        if not self.entered:
            return
        # Without a count of wins, the totals tell who won.
        for column in self.columns:
            if column.name in self.needed and column.name not in (*self.entered, WINS):
                yield _("“%(figure)s” is empty, and tie-breaks or fees go by it.", figure=column.label)
        counts = {name: list(map(int, each)) for name, each in self.figures.items()}
        yield from (
            doubt.text for doubt in doubts_about(self.entered[TOTALS], counts, self.sheet.empty_table)
        )


def _label(box: Box) -> Text:
    return _("%(figure)s (%(who)s)", figure=box.column.label, who=Who(box.seats))
