"""A leaderboard's columns and rows. The rows are built here, since a template tag per cell is too slow."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from scorekeeper.competition.ratings import Rated
from scorekeeper.language import decimal_mark, translate
from scorekeeper.presenters.numbers import percent, points, rating, rounded, signed_tenths
from scorekeeper.presenters.playing_cards import avatar
from scorekeeper.queries.leaderboards import ALL_TIME_FIGURES, LeaderboardRow
from scorekeeper.queries.tallies import PlayerRecord, Scale
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.games.plain import WINS
from scorekeeper.scoring.kinds import Choice
from scorekeeper.scoring.own.definition import scoring_fingerprint
from scorekeeper.scoring.text import Value

ON_A_PHONE = 4


@dataclass(frozen=True)
class LeaderboardColumn:
    name: str
    label: str
    # Gives HTML, which is not escaped: it must hold nothing that a user typed.
    cell: Callable[[PlayerRecord, Rated | None], object]
    detail: str = ""


def columns(
    *games: Game[Any, Any], names: Sequence[str] = ("rating", *ALL_TIME_FIGURES)
) -> list[LeaderboardColumn]:
    """The columns with these names. Points per deal are left out unless one of the games ranks by them."""
    separator = decimal_mark()

    def hundredths(value: float | None) -> str:
        return "–" if value is None else f"{value:z.2f}".replace("-", "−").replace(".", separator)

    every = [
        LeaderboardColumn("rating", gettext("Rating"), lambda record, rated: rating(rated)),
        LeaderboardColumn("played", gettext("Played"), lambda record, rated: record.played),
        LeaderboardColumn("wins", gettext("Wins"), lambda record, rated: record.wins),
        LeaderboardColumn(
            "wins_over_chance",
            gettext("Wins beyond chance"),
            lambda record, rated: signed_tenths(record.wins_over_chance),
        ),
        LeaderboardColumn("win_rate", gettext("Win rate"), _win_rate, detail=gettext("by chance")),
        LeaderboardColumn(
            "average_place", gettext("Average place"), lambda record, rated: hundredths(record.average_place)
        ),
        LeaderboardColumn("total", gettext("Total"), lambda record, rated: points(record.total) or "–"),
        LeaderboardColumn(
            "average", gettext("Average"), lambda record, rated: rounded(record.average) or "–"
        ),
        LeaderboardColumn("best", gettext("Best"), lambda record, rated: points(record.best) or "–"),
    ]
    if any(game.ranks_per_deal for game in games):
        label = gettext("Points per deal")
        every.append(
            LeaderboardColumn("points_per_deal", label, lambda record, rated: hundredths(record.per_deal))
        )
    return [column for name in names for column in every if column.name == name]


def ranking_column_first(shown: Sequence[LeaderboardColumn], name: str) -> list[LeaderboardColumn]:
    """The column that the rows are ranked by comes first, if a phone would have to scroll to it."""
    is_far = name not in [column.name for column in shown[:ON_A_PHONE]]
    return sorted(shown, key=lambda column: not (is_far and column.name == name))


def cells(shown: Sequence[LeaderboardColumn], record: PlayerRecord, rated: Rated | None) -> SafeString:
    return SafeString("".join([f"<td>{column.cell(record, rated)}</td>" for column in shown]))


def rows(shown: Sequence[LeaderboardColumn], standings: Iterable[LeaderboardRow]) -> SafeString:
    players = reverse("players")
    return mark_safe(
        "".join(
            f'<tr{" class=won" if each.rank == 1 else ""}><th scope="row" class="name">'
            f'<a href="{players}{each.player_id}/"><span class="place">{each.rank or ""}</span> '
            f"{avatar(each.name[:1], each.card)} <span>{escape(each.name)}</span></a></th>"
            f"{cells(shown, each.record, each.rated)}</tr>"
            for each in standings
        )
    )


def scale_name(scale: Scale, game: Game[Any, Any]) -> str:
    """The way of scoring in words, for a game that has been scored in several."""
    values, said = scale.rules.split(), []
    # Any game can have plain sheets: imported at a table that its rules forbid, or from before an edit.
    if scale.rules in WINS.labels:
        wins = gettext("Lowest total wins") if scale.lowest_wins else gettext("Highest total wins")
        return f"{gettext('Plain sheet')} · {wins}" if game.has_calculator else wins
    # A club's own game counts for the built-in one that has taken its name.
    if values and not game.definition and re.fullmatch("[0-9a-f]{12}", values[0]):
        return " ".join([gettext("The club's own scoring (%(mark)s)") % {"mark": values[0]}, *values[1:]])
    if values and game.definition:
        fingerprint, *values = values
        if not game.has_calculator or fingerprint != scoring_fingerprint(game.definition):
            return " ".join([gettext("Earlier scoring (%(mark)s)") % {"mark": fingerprint}, *values])
        said.append(gettext("Current scoring"))
    if len(values) != len(game.scale_options):
        return scale.rules or gettext("Usual rules")
    for name, value in zip(game.scale_options, values, strict=True):
        field = game.option_fields[name]
        labels = field.kind.labels if isinstance(field.kind, Choice) else {}
        label: Value = next((labels[key] for key in labels if str(key) == value), value)
        said.append(f"{translate(field.label)}: {translate(label)}")
    return " · ".join(said) or gettext("Usual rules")


def _win_rate(record: PlayerRecord, rated: Rated | None) -> str:
    return f"{percent(record.win_rate)} <small>{percent(record.chance_rate)}</small>"
