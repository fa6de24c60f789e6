"""A typed paper sheet, checked and laid out for reading."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from scorekeeper.exchange.spreadsheets.names_in_cells import PARTNERS, names_in
from scorekeeper.exchange.writers.tables import Cell, ExportTable, write_csv
from scorekeeper.language import decimal_mark, show, translator
from scorekeeper.presenters.games import house_rules
from scorekeeper.presenters.guides import numbered_players
from scorekeeper.scoring import fold
from scorekeeper.scoring.audit import Audit, AuditLine, audit, reads_better_the_other_way, tables_by_width
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.paper import read_paper
from scorekeeper.scoring.text import Text, Translator, Value, Who, _, who


@dataclass(frozen=True)
class CheckedRow:
    number: int | None
    # Each column's score and running total, and whether the slip is there.
    cells: list[tuple[str, str, bool]]
    is_impossible: bool
    findings: list[str]


@dataclass(frozen=True)
class Report:
    names: list[str]
    rows: list[CheckedRow]
    totals: list[tuple[str, int]]
    deals: int
    impossible: int
    wrong_totals: int
    assumptions: list[str]
    house_rules: list[str]
    checked: Audit
    # What the paper calls each seat's player, as far as it says.
    seated: list[str]

    @property
    def has_findings(self) -> bool:
        return any(row.findings for row in self.rows)


def check_sheet(
    game: Game[Any, Any],
    rules: Mapping[int, Mapping[str, Any]],
    typed: str,
    *,
    running: bool,
    numbered: bool | None = None,
    first_dealer: int | None = None,
) -> Report:
    """Checks a typed sheet. `rules` has the house rules for each number of players that it may have had."""
    tables = tables_by_width(game, rules)
    paper = read_paper(
        typed, widths=list(tables), whole=game.has_calculator, decimal_mark=decimal_mark(), numbered=numbered
    )
    if not (table := tables.get(paper.columns)):
        text = _(
            "Columns of scores on this sheet: %(columns)s. "
            "With these players and rules, %(game)s needs: %(widths)s.",
            columns=paper.columns,
            game=game.name,
            widths=tuple(sorted(tables)),
        )
        raise Refusal(text)
    if first_dealer is not None and first_dealer not in table.seats:
        raise Refusal(_("The first dealer must be one of the %(players)s players.", players=table.players))
    checked = audit(table, paper, running=running, first_dealer=first_dealer)
    names = list(paper.names) or numbered_players(table.players)
    translate = _voice(checked, names)
    assumptions: list[Text] = []
    if reads_better_the_other_way(checked, running=running):
        assumptions.append(
            _("These rows make more sense as each deal's scores. Try that instead.")
            if running
            else _("These rows make more sense as running totals. Try that instead.")
        )
    if paper.guessed_numbers:
        assumptions.append(_("The first column was read as the deals' numbers."))
    if first_dealer is None and checked.first_dealer:
        assumptions.append(_("The sheet fits best if %(who)s dealt first.", who=who(checked.first_dealer)))
    places = fold.places(checked.table)
    return Report(
        names=[translate(Who(seats)) for seats in checked.columns],
        rows=[_row(line, checked, translate) for line in checked.lines],
        totals=[(show(checked.table.totals[seats[0]]), places[seats[0]]) for seats in checked.columns],
        deals=len(checked.table.earlier),
        impossible=len(checked.impossible),
        wrong_totals=sum(len(line.wrong_columns) for line in checked.lines if not line.deal),
        assumptions=[translate(text) for text in assumptions],
        house_rules=house_rules(table),
        checked=checked,
        seated=_seated(checked, paper.names),
    )


def _seated(checked: Audit, heads: Sequence[str]) -> list[str]:
    seated = [""] * checked.table.players
    for seats, head in zip(checked.columns, heads, strict=False):
        names = names_in(head, PARTNERS, ()) if len(seats) > 1 else (head,)
        for seat, name in zip(seats, names, strict=True) if len(names) == len(seats) else ():
            seated[seat] = name
    return seated


def as_spreadsheet(checked: Audit, names: Sequence[str]) -> bytes:
    """The checked deals as a CSV file that the import reads without a question."""
    table, file = checked.table, BytesIO()
    has_partners = len(table.sides) < table.players
    rows: list[list[Cell]] = [
        [number, name, table.side_of(seat) + 1 if has_partners else None, deal.scores[seat]]
        for number, deal in enumerate(table.earlier, 1)
        for seat, name in enumerate(names)
    ]
    write_csv(ExportTable("", [(header, 0) for header in ("deal", "player", "team", "score")], rows), file)
    return file.getvalue()


class SideTranslator(Translator):
    """Translates for a sheet that has one name for each side, which partners share."""

    def __call__(self, value: Value) -> str:
        if isinstance(value, Who):
            return " & ".join(dict.fromkeys(self.names[seat] for seat in value.seats))
        return super().__call__(value)


def _voice(checked: Audit, names: list[str]) -> Translator:
    if len(names) == checked.table.players:
        return translator(names)
    return SideTranslator(
        [names[checked.table.side_of(seat)] for seat in checked.table.seats], translator().translations, show
    )


def _row(line: AuditLine, checked: Audit, translate: Translator) -> CheckedRow:
    deal, cells = line.deal, []
    for column, (seats, written) in enumerate(zip(checked.columns, line.row.cells, strict=True)):
        if deal:
            figures = show(deal.scores[seats[0]]), show(deal.totals[seats[0]])
        else:
            figures = "" if written is None else show(written), ""
        cells.append((*figures, column in line.wrong_columns))
    findings = (*(deal.warnings if deal else ()), *line.slips, *line.remarks)
    return CheckedRow(
        line.before.deal_number if deal else None, cells, line.is_impossible, list(map(translate, findings))
    )
