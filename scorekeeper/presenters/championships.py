"""A championship in the reader's language: its formula, its grid of players by dates, and its log."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext

from scorekeeper.competition.championships import Formula, SeasonRow, read_formula
from scorekeeper.language import show, translate
from scorekeeper.models import ChampionshipChange, Club, Player, Season
from scorekeeper.presenters.log import BLANK, LogEntry, LogLine, signature
from scorekeeper.queries.championship_log import Terms, obstacle, terms_of
from scorekeeper.queries.championships import SeasonColumn, SeasonStanding
from scorekeeper.queries.games import game_with_slug
from scorekeeper.queries.records import Podium
from scorekeeper.scoring.text import Text, _, ngettext

# So many results fit across a sheet of A4.
PRINTED_COLUMNS = 12


class GridHead(NamedTuple):
    day: date
    round: int
    # The event's name and page, or "" for sheets outside events.
    title: str
    address: str


class GridRow(NamedTuple):
    rank: int | None
    player: Player
    total: str
    played: int
    # Each result, and whether it is dropped.
    cells: Sequence[tuple[str, bool]]


class ChampionshipGrid(NamedTuple):
    heads: Sequence[GridHead]
    rows: list[GridRow]


class ShownChampionship:
    def __init__(self, standing: SeasonStanding) -> None:
        self.standing, self.game = standing, game_name(standing.game_slug)
        self.about = list(map(translate, formula_in_words(standing.formula, standing.lowest_first)))
        self.is_average = standing.formula.combine == "average"
        self.has_dropped = any(row.dropped for row in standing.rows)

    @cached_property
    def grid(self) -> ChampionshipGrid:
        return ChampionshipGrid(
            list(map(_head, self.standing.columns)), list(map(self._row, self.standing.rows))
        )

    @property
    def printed_grids(self) -> list[ChampionshipGrid]:
        """The grid in parts, if it is too wide for paper."""
        heads, rows = self.grid
        parts = [slice(at, at + PRINTED_COLUMNS) for at in range(0, len(heads), PRINTED_COLUMNS)]
        if len(parts) < 2:
            return []
        return [
            ChampionshipGrid(heads[part], [row._replace(cells=row.cells[part]) for row in rows])
            for part in parts
        ]

    def _row(self, row: SeasonRow) -> GridRow:
        cells = [
            (show(row.results[at]) if at in row.results else BLANK, at in row.dropped)
            for at in range(len(self.standing.columns))
        ]
        return GridRow(row.rank, self.standing.players[row.player], show(row.total), len(row.results), cells)


def _head(column: SeasonColumn) -> GridHead:
    day, event, number, _results = column
    if not event:
        return GridHead(day, 0, "", "")
    address = reverse("event-round", args=[event.pk, number]) if number else event.get_absolute_url()
    return GridHead(day, number, str(event), address)


def game_name(slug: str) -> str:
    return translate(game.name) if (game := game_with_slug(slug)) else slug


def formula_in_words(formula: Formula, lowest_first: bool = False) -> Iterator[Text]:
    if formula.result == "round":
        yield _("Each round of an event is a result.")
    else:
        yield _("Each event is a result.")
    if formula.free_play:
        yield _("So is each sheet outside an event.")
    if formula.worth == "place":
        yield _("Its places are worth %(points)s.", points=formula.place_points)
    if formula.combine == "best":
        yield ngettext("The best result counts.", "The best %(count)s results are added.", formula.best or 0)
    else:
        yield _("All results are added.") if formula.combine == "sum" else _("The results are averaged.")
    if lowest_first and formula.combine != "average":
        yield _("The lowest total leads, among those with the most results that count.")
    if formula.minimum and formula.below == "zero" and not lowest_first:
        yield _("Below a minimum of %(minimum)s, missing results count 0.", minimum=formula.minimum)
    elif formula.minimum:
        yield _("Below a minimum of %(minimum)s, a player is unranked.", minimum=formula.minimum)


def beside_championship(podiums: Sequence[Podium], slug: str) -> list[Podium]:
    """The rating crowns nobody in the championship's game, nor overall if that is the only game."""
    has_others = any(each.game and each.game.slug != slug for each in podiums)
    return [
        replace(each, standings=[]) if each.game and each.game.slug == slug else each
        for each in podiums
        if each.game or has_others
    ]


def log_entries(season: Season, changes: Iterable[ChampionshipChange]) -> list[LogEntry]:
    club, now = Club.get(), terms_of(season.pk)
    return [
        LogEntry(
            at=club.wall_clock(change.at),
            by=signature(change.by_name),
            headline=translate(_headline(change)),
            lines=[
                LogLine(label, old, new)
                for label, old, new in zip(
                    (gettext("Game"), gettext("Formula")),
                    _described(change.before),
                    _described(change.after),
                    strict=True,
                )
                if old != new
            ],
            change_id=change.pk,
            is_undone=_is_undone(change),
            obstacle=translate(obstacle(change, now) or ""),
        )
        for change in changes
    ]


def _headline(change: ChampionshipChange) -> Text:
    undoings = 0
    while change.undoes:
        change, undoings = change.undoes, undoings + 1
    text = _("Championship changed") if change.before else _("Championship set up")
    text = text if change.after else _("Championship removed")
    if not undoings:
        return text
    return _("Undone: %(change)s", change=text) if undoings % 2 else _("Redone: %(change)s", change=text)


def _is_undone(change: ChampionshipChange) -> bool:
    return hasattr(change, "undone_by") and not _is_undone(change.undone_by)


def _described(terms: Terms) -> tuple[str, str]:
    if not terms:
        return BLANK, BLANK
    words = map(translate, formula_in_words(read_formula(terms["choices"])))
    return game_name(terms["game_slug"]), " ".join(words)
