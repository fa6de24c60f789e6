"""The totals and figures of a result that comes in on paper. `endings` has the edit that records them."""

from collections.abc import Mapping, Sequence

from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.fields import Field, read_field, refuse_unknown
from scorekeeper.scoring.figures import WINS, Counts, Figure
from scorekeeper.scoring.kinds import Number, PerSeat, Score
from scorekeeper.scoring.points import MOST_POINTS, to_json
from scorekeeper.scoring.seats import Seating
from scorekeeper.scoring.text import _
from scorekeeper.sheet.value import Sheet


def read_totals(sheet: Sheet, totals: object) -> list[float]:
    """A total for each seat, as JSON. Partners must have the same."""
    field = Field(label=_("Final totals"), kind=PerSeat(Score()))
    read = read_field("totals", field, totals, Seating(sides=sheet.sides))
    for side in sheet.sides:
        if len({read[seat] for seat in side}) > 1:
            names = " & ".join(sheet.names_at()[seat] for seat in side)
            raise Refusal(_("%(who)s are partners, but their scores differ.", who=names), field="totals")
    return list(map(to_json, read))


def read_figures(sheet: Sheet, figures: Mapping[str, object]) -> Counts:
    """A count for each seat, of any of the game's figures and of its wins."""
    declared = {WINS: Figure(WINS, _("Wins"), list)} | {figure.name: figure for figure in sheet.game.figures}
    refuse_unknown(figures, declared)
    given = {}
    for name, figure in declared.items():
        field = Field(label=figure.label, kind=PerSeat(Number(-MOST_POINTS if figure.signed else 0)))
        if counts := read_field(name, field, figures.get(name), Seating(sides=sheet.sides)):
            given[name] = list(counts)
    return given


def figures_that_hold(sheet: Sheet, totals: Sequence[float] | None) -> Counts | None:
    """The typed figures to keep beside new totals. Those that say who won go if the winners change."""

    def leaders(points: Sequence[float | None] | None) -> list[bool]:
        known = [each for each in points or () if each is not None]
        best = (min if sheet.lowest_wins else max)(known, default=None)
        return [each == best for each in known]

    if not sheet.given_figures or leaders(totals) == leaders(sheet.given_totals):
        return sheet.given_figures
    outdated = {WINS, *(figure.name for figure in sheet.game.figures if figure.says_who_won)}
    return {name: counts for name, counts in sheet.given_figures.items() if name not in outdated} or None
