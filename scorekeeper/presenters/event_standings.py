"""An event's standing as people read it: its columns, and each row with its working."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from scorekeeper.competition import standings
from scorekeeper.competition.formats import LOWEST, SCORE, figure_labels
from scorekeeper.competition.standings import Row
from scorekeeper.language import show, translate
from scorekeeper.models import Adjustment
from scorekeeper.queries.events import LoadedEvent
from scorekeeper.scoring.figures import WINS
from scorekeeper.scoring.text import Text, _, ngettext

BLANK = "–"


@dataclass(frozen=True)
class StandingLine:
    entrant: int
    # "" before anything is scored, and a dash for someone who has withdrawn.
    rank: str
    name: str
    total: str
    figures: list[str]
    rounds: list[str]
    withdrawn: bool


class ShownStanding:
    def __init__(self, loaded: LoadedEvent, after: int | None = None) -> None:
        self.loaded, self.after, self.rows = loaded, after, loaded.standing(after)
        self.labels = {name: translate(label) for name, label in figure_labels(loaded.setup.game).items()}
        self.round_numbers = [each.number for each in loaded.started[:after]]
        # Until something is scored the order is the lot's, which is no standing.
        self.has_begun = any(score.place for each in loaded.played[:after] for score in each.scores)

    @cached_property
    def figure_names(self) -> list[str]:
        """The tie-breaks in their order, then what else the game counts."""
        setup = self.loaded.setup
        breaks = (name.removeprefix(LOWEST) for name in setup.choices.tie_breaks)
        own = (figure.name for figure in setup.game.figures if figure.name != WINS)
        counted = self.rows[0].figures if self.rows else {}
        return [name for name in dict.fromkeys((*breaks, *own, SCORE)) if name in counted]

    @property
    def figure_heads(self) -> list[str]:
        short = {each.name: each.short for each in self.loaded.setup.game.figures}
        return [translate(short.get(name) or self.labels[name]) for name in self.figure_names]

    @cached_property
    def lines(self) -> list[StandingLine]:
        rows = self.rows if self.has_begun else sorted(self.rows, key=lambda row: (not row.rank, row.entrant))
        return [
            StandingLine(
                entrant=row.entrant,
                rank=BLANK if not row.rank else str(row.rank) if self.has_begun else "",
                name=self._name(row),
                total=show(row.total),
                figures=[show(row.figures[name]) for name in self.figure_names],
                rounds=[BLANK if points is None else show(points) for points in row.rounds],
                withdrawn=not row.rank,
            )
            for row in rows
        ]

    def working(self, entrant: int) -> list[str]:
        """What the columns do not tell: byes, missed rounds, adjustments, and what parts it from the next."""
        return list(map(translate, self._working(self._positions[entrant])))

    def rendered_rows(self, most: int | None = None) -> SafeString:
        """Not a template, since an event can have hundreds of rows and they change with every deal."""
        address = reverse("event", args=[self.loaded.event.pk]) + "entrants/"
        width = 2 + len(self.figure_names) + len(self.round_numbers)
        more, gone, html = escape(gettext("Round by round")), escape(gettext("withdrawn")), []
        for line in self.lines[:most]:
            key = f"entrant-{self.loaded.event.pk}-{line.entrant}"
            note = f" <small>{gone}</small>" if line.withdrawn else ""
            cells = "".join(f"<td>{cell}</td>" for cell in (*line.figures, *line.rounds))
            working = "".join(f"<p>{escape(words)}</p>" for words in self.working(line.entrant))
            html.append(
                f'<tr class="deal{" won" if line.rank == "1" else ""}" data-key="{key}">'
                f'<th scope="row" class="name"><a href="#{key}"><span class="place">{line.rank}</span> '
                f"<span>{escape(line.name)}{note}</span></a></th>"
                f"<td><b>{line.total}</b></td>{cells}</tr>"
                f'<tr class="steps" id="{key}"><td colspan="{width}"><div>{working}'
                f'<a class="link" href="{address}{line.entrant}/">{more}</a></div></td></tr>'
            )
        return mark_safe("".join(html))

    @cached_property
    def _positions(self) -> dict[int, int]:
        return {row.entrant: at for at, row in enumerate(self.rows)}

    @cached_property
    def _adjustments(self) -> dict[int, list[Adjustment]]:
        by_entrant = defaultdict(list)
        for each in self.loaded.adjustments:
            if self.after is None or each.round_number <= self.after:
                by_entrant[each.entrant.number].append(each)
        return by_entrant

    def _name(self, row: Row) -> str:
        return str(self.loaded.entrants[row.entrant])

    def _working(self, at: int) -> Iterator[Text | str]:
        row = self.rows[at]
        parts = [points for points in (*row.rounds, row.adjusted or None) if points is not None]
        if len(parts) > 1:
            terms = " ".join(
                f"{'−' if points < 0 else '+'} {show(max(points, -points))}" for points in parts[1:]
            )
            yield f"{show(parts[0])} {terms} = {show(row.total)}"
        for number in row.byes:
            yield _bye(self.loaded.setup.choices.bye, number, row)
        if row.missed:
            yield _missed(row.missed)
        for each in self._adjustments.get(row.entrant, ()):
            yield _("%(subject)s: %(cause)s", subject=show(each.points, signed=True), cause=each.reason)
        if not row.rank:
            yield _("Has withdrawn, and so has no place.")
        elif self.has_begun:
            if at and self.rows[at - 1].ahead_by != standings.TOTAL:
                yield self._compared(row, self.rows[at - 1], is_ahead=False)
            if row.ahead_by:
                yield self._compared(row, self.rows[at + 1], is_ahead=True)

    def _compared(self, row: Row, other: Row, *, is_ahead: bool) -> Text:
        name, how = self._name(other), (row if is_ahead else other).ahead_by
        if how == standings.TOTAL:
            return _("%(points)s ahead of %(name)s.", points=abs(row.total - other.total), name=name)
        if how == standings.MISSED:
            if is_ahead:
                return _("Ahead of %(name)s, who has played fewer rounds.", name=name)
            return _("Behind %(name)s, who has played more rounds.", name=name)
        level = {
            standings.SHARED: _("they share the place"),
            standings.LOT: _("ahead by lot") if is_ahead else _("behind by lot"),
            standings.BY_HAND: _("ahead by the organiser's decision")
            if is_ahead
            else _("behind by the organiser's decision"),
        }.get(how) or self._by_figure(how.removeprefix(LOWEST), row, other, is_ahead)
        return _(
            "Level with %(name)s on %(total)s; %(decision)s.", name=name, total=row.total, decision=level
        )

    def _by_figure(self, name: str, row: Row, other: Row, is_ahead: bool) -> Text:
        # Only English writes a heading's word differently within a sentence.
        figure = self.labels[name].lower() if get_language().startswith("en") else self.labels[name]
        own, theirs = row.figures[name], other.figures[name]
        if is_ahead:
            return _("ahead on %(figure)s, %(own)s to %(other)s", figure=figure, own=own, other=theirs)
        return _("behind on %(figure)s, %(own)s to %(other)s", figure=figure, own=own, other=theirs)


def _bye(scores: str, number: int, row: Row) -> Text:
    points = row.rounds[number - 1] or 0
    if scores == "average":
        return _(
            "Round %(number)s was a bye, worth their own average: %(points)s.", number=number, points=points
        )
    return _("Round %(number)s was a bye, worth %(points)s.", number=number, points=points)


def _missed(numbers: Sequence[int]) -> Text:
    return ngettext(
        "Missed round %(numbers)s.", "Missed rounds %(numbers)s.", len(numbers), numbers=tuple(numbers)
    )
