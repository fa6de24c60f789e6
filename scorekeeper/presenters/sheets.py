"""A sheet as it is shown: a column for each side and a row for each deal, from the stored scores."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.core.cache import cache
from django.core.cache.utils import make_template_fragment_key
from django.template.loader import get_template
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from scorekeeper.language import show, translate, translator
from scorekeeper.models import GameSession, Meetup
from scorekeeper.presenters.explanations import Explanation, explain
from scorekeeper.presenters.games import house_rules
from scorekeeper.queries.sheets import meetup_for_next_game
from scorekeeper.scoring import fold
from scorekeeper.scoring.bidding import bids_in
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Hint, ScoredDeal, Table, TotalsLine
from scorekeeper.scoring.points import Points
from scorekeeper.scoring.text import Text, Translator, Who, _, ngettext, who
from scorekeeper.sheet.value import Person, Sheet, SheetDeal


@dataclass(frozen=True)
class SheetColumn:
    name: str
    seats: tuple[int, ...]
    # Who plays now or, once the game is over, gets the result. Each with all others who held that seat.
    people: list[tuple[Person, list[Person]]]
    starting_total: str
    has_left: bool
    total: str
    place: int | None
    is_ahead: bool


@dataclass(frozen=True)
class SheetCell:
    score: str
    total: str
    marks: list[str]
    sits_out: bool


@dataclass(frozen=True)
class SheetRow:
    key: str
    number: str
    label: str
    # Empty in a game where it does not matter.
    dealt_by: str
    cells: list[SheetCell]
    explanation: Explanation
    # Who takes over a seat with this deal.
    handovers: list[str]


@dataclass(frozen=True)
class BidsRow:
    """The deal that is being played."""

    number: int
    cells: list[str]
    remarks: list[str]
    warning: str


class ShownSheet:
    """What the templates call `sheet`. It leaves out the first `rows_known` rows, which the page has."""

    def __init__(self, session: GameSession, sheet: Sheet, *, rows_known: int = 0) -> None:
        self.session, self.sheet, self.rows_known = session, sheet, rows_known
        self.deals, self.translate = sheet.deals, translator(sheet.names_at())

    @cached_property
    def table(self) -> Table[Any] | None:
        """None if the stored rules cannot be read any more. The sheet still shows what was stored."""
        sheet = self.sheet
        try:
            needs_deals = sheet.is_running or sheet.game.recap
            return fold.without(sheet.table_as_played if needs_deals else sheet.empty_table, sheet.away)
        except Refusal:
            return None

    @cached_property
    def columns(self) -> list[SheetColumn]:
        sheet, people = self.sheet, self.sheet.column_people
        translate, totals = (
            translator([person.name for person in people]),
            [result.total for result in sheet.results],
        )
        rivals = {seat: totals[seat] for seat, *_partners in sheet.sides if seat not in sheet.left_early}
        known = {total for total in rivals.values() if total is not None}
        best = (min if sheet.lowest_wins else max)(known) if len(known) > 1 and sheet.is_running else None
        return [
            SheetColumn(
                name=translate(Who(side)),
                seats=side,
                people=[
                    (people[n], [each for each in sheet.holders_of(n) if each != people[n]]) for n in side
                ],
                starting_total=_shared([sheet.starting_total(seat) for seat in range(len(people))], side),
                has_left=set(side) <= set(sheet.away),
                total=_shared(totals, side),
                place=sheet.results[side[0]].place,
                is_ahead=sheet.results[side[0]].place == 1
                or (best is not None and rivals.get(side[0]) == best),
            )
            for side in sheet.sides
        ]

    @property
    def winners(self) -> list[SheetColumn]:
        return [column for column in self.columns if column.place == 1]

    def rendered_rows(self, *, may_write: bool, is_last_new: bool) -> SafeString:
        """Every phone at a table fetches the sheet after each deal, so its rows go through Django's cache."""
        shared = {
            "width": str(len(self.columns) + 1),
            "deals_address": reverse("add-deal", args=[self.sheet.id]) if may_write else "",
            "correct": gettext("Correct or delete"),
            "insert": gettext("Insert before"),
        }
        of_sheet = shared, self.sheet.sides, self._shows_dealer, get_language()
        keys = {index: self._row_key(index, of_sheet) for index in range(self.rows_known, len(self.deals))}
        known, template, rows = cache.get_many(keys.values()), get_template("sheets/row.html"), []
        for index, key in keys.items():
            if key not in known:
                known[key] = template.render({"row": self.row(index), **shared})
                cache.set(key, known[key])
            rows.append(known[key])
        if rows and is_last_new:
            rows[-1] = rows[-1].replace('<tr class="deal"', '<tr class="deal new"', 1)
        return SafeString("".join(rows))

    def row(self, index: int) -> SheetRow:
        deal, sides = self.deals[index], self.sheet.sides
        scored, translate = deal.scored, translator(self.sheet.names_at(deal))
        return SheetRow(
            key=deal.key,
            number=str(index + 1),
            label=gettext("Steps of deal %(number)s") % {"number": index + 1},
            dealt_by=translate(_("Dealt by %(name)s", name=who(deal.dealer))) if self._shows_dealer else "",
            cells=[_cell(scored, side, translate) for side in sides],
            explanation=explain(scored, sides, translate),
            handovers=self._handovers_between(self.deals[index - 1], deal) if index else [],
        )

    @property
    def handovers(self) -> list[str]:
        """Who takes over with the next deal."""
        return self._handovers_between(self.deals[-1], None) if self.deals and self.sheet.is_running else []

    @property
    def stints(self) -> Iterator[list[str]]:
        """For each seat that has changed hands, who played which deals."""
        sheet = self.sheet
        for seat in sorted({handover.seat for handover in sheet.handovers}):
            holders = [sheet.names_at(deal)[seat] for deal in self.deals]
            if len(set(holders)) > 1:
                name = sheet.credited[seat].name
                so_far = _("So far the result would go to %(name)s.", name=name)
                result = so_far if sheet.is_running else _("The result goes to %(name)s.", name=name)
                yield [translate(text) for text in (*_who_played(holders), result)]

    @cached_property
    def hints(self) -> list[Hint]:
        """Once the game is over, just its last board."""
        if not (table := self.table):
            return []
        if self.sheet.is_running:
            return list(table.game.hints(table))
        return list(table.game.recap(table)) if table.game.recap else []

    @property
    def figures(self) -> list[tuple[str, list[str]]]:
        lines = (hint for hint in self.hints if isinstance(hint, TotalsLine))
        return [
            (self.translate(line.label), [self.translate(value) for value in line.values]) for line in lines
        ]

    @cached_property
    def bids(self) -> BidsRow | None:
        table, pending = self.table, self.sheet.bids
        if not (table and table.game.open_bids and pending and self.sheet.is_running):
            return None
        bids = bids_in(table.game, pending.facts)
        return BidsRow(
            number=table.deal_number,
            cells=[self.translate(bid) for bid in table.game.open_bids.shown(bids, table)],
            remarks=[self.translate(remark) for remark in table.game.so_far(bids, table)],
            warning=self.translate(pending.doubt(table) or ""),
        )

    @property
    def house_rules(self) -> list[str]:
        """A plain sheet's few rules can be seen from its columns."""
        return house_rules(self.table) if self.table and self.table.game.has_calculator else []

    @property
    def takes_one_more(self) -> bool:
        return self.table is not None and self.table.players + 1 in self.table.game.players

    @property
    def meetup_for_next_game(self) -> Meetup | None:
        return meetup_for_next_game(self.session)

    def _row_key(self, index: int, of_sheet: object) -> str:
        """A digest of all that the row is made from, so that nothing goes stale."""
        names = [self.sheet.names_at(deal) for deal in self.deals[max(index - 1, 0) : index + 1]]
        return make_template_fragment_key("row", [ascii((of_sheet, index, self.deals[index], names))])

    @cached_property
    def _shows_dealer(self) -> bool:
        return self.table is None or self.table.game.shows_dealer(self.table)

    def _handovers_between(self, one: SheetDeal, following: SheetDeal | None) -> list[str]:
        return [
            translate(_("%(new)s takes over from %(old)s", new=new, old=old))
            for old, new in zip(self.sheet.names_at(one), self.sheet.names_at(following), strict=True)
            if old != new
        ]


def marks_of(deal: ScoredDeal, side: tuple[int, ...]) -> list[Text]:
    """The few words that stand beside a side's score, such as a contract or a moon."""
    idle = [seat for seat in side if seat in deal.sitting_out]
    marks = [step.mark for step in deal.steps if step.mark and side[0] in step.seats]
    return [*marks, _("without %(who)s", who=who(*idle))] if 0 < len(idle) < len(side) else marks


def _cell(deal: ScoredDeal, side: tuple[int, ...], translate: Translator) -> SheetCell:
    return SheetCell(
        score=_shared(deal.scores, side),
        total=_shared(deal.totals, side),
        marks=[translate(mark) for mark in marks_of(deal, side)],
        sits_out=all(seat in deal.sitting_out for seat in side),
    )


def _shared(values: Sequence[Points | None], side: tuple[int, ...]) -> str:
    """One number for a side, unless a paper sheet gave its partners different ones."""
    return " / ".join(
        show(value) for value in dict.fromkeys(values[seat] for seat in side) if value is not None
    )


def _who_played(holders: list[str]) -> Iterator[Text]:
    spans = defaultdict(list)
    for name, run in groupby(enumerate(holders, 1), itemgetter(1)):
        numbers = [number for number, _name in run]
        spans[name].append("–".join(map(str, sorted({numbers[0], numbers[-1]}))))
    for name, its in spans.items():
        yield ngettext(
            "%(name)s played deal %(deals)s.",
            "%(name)s played deals %(deals)s.",
            holders.count(name),
            name=name,
            deals=tuple(its),
        )
