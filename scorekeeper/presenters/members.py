"""A member's card, and where they stand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from textwrap import wrap
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext

from scorekeeper.language import show
from scorekeeper.models import Player, Season
from scorekeeper.presenters.events import ShownEvent
from scorekeeper.presenters.joining import Invitation
from scorekeeper.queries.championships import SeasonStanding, standing_of
from scorekeeper.queries.events import remembered
from scorekeeper.queries.leaderboards import leaderboard
from scorekeeper.queries.periods import Period
from scorekeeper.scoring.points import Points


@dataclass(frozen=True)
class MemberCard:
    player: Player
    code: str
    # Where phones can reach the server, or "" if they cannot.
    origin: str

    @property
    def grouped_code(self) -> str:
        return "-".join(wrap(self.code, 4))

    @property
    def invitation(self) -> Invitation | None:
        """The personal link. Its code is in the fragment, so that no log or Referer can have it."""
        path = reverse("member-sign-in", fragment=self.code)
        return Invitation(self.origin, path, []) if self.origin else None


class OwnRank(NamedTuple):
    title: str
    address: str
    # None in a championship that asks for more results.
    rank: int | None
    out_of: int
    detail: str


def ranks_in_events(player: Player, events: Sequence[ShownEvent]) -> Iterator[OwnRank]:
    for shown in events:
        if found := _ranks_in(shown).get(player.pk):
            rank, out_of, total = found
            detail = f"{gettext('Total')}: {show(total)}"
            yield OwnRank(str(shown.event), shown.event.get_absolute_url(), rank, out_of, detail)


def _ranks_in(shown: ShownEvent) -> dict[int, tuple[int, int, Points]]:
    """By player. Every member's phone asks after every deal, so it is worked out once for all."""

    def work_out() -> dict[int, tuple[int, int, Points]]:
        rows = {row.entrant: row for row in shown.standing.rows if shown.standing.has_begun}
        return {
            player: (row.rank, len(rows), row.total)
            for player, entrant in shown.loaded.entrant_of.items()
            if player and (row := rows.get(entrant)) and row.rank
        }

    return remembered(f"event-ranks-{shown.event.uuid}", shown.version, work_out)


def ranks_in_club(player: Player, today: date) -> list[OwnRank]:
    """A player's rank in each season under way, by its championship if it has one, and of all time."""
    ranks = [
        _in_championship(player, standing)
        if (standing := standing_of(season))
        else _on_leaderboard(player, season)
        for season in Season.objects.filter(first_day__lte=today, last_day__gte=today)
    ]
    return list(filter(None, [*ranks, _on_leaderboard(player, None)]))


def _in_championship(player: Player, standing: SeasonStanding) -> OwnRank | None:
    if not (own := next((row for row in standing.rows if row.player == player.pk), None)):
        return None
    season, detail = standing.season, f"{gettext('Total')}: {show(own.total)}"
    return OwnRank(str(season), season.get_absolute_url(), own.rank, len(standing.rows), detail)


def _on_leaderboard(player: Player, season: Season | None) -> OwnRank | None:
    rows = leaderboard(period=Period(season=season)).standings
    if not (own := next((row for row in rows if row.player_id == player.pk), None)):
        return None
    figures: dict[str, object] = {gettext("Played"): own.record.played, gettext("Wins"): own.record.wins}
    if own.rated:
        figures = {gettext("Rating"): f"{own.rated.rating}{'?' if own.is_provisional else ''}"} | figures
    return OwnRank(
        title=str(season or gettext("All time")),
        address=reverse("leaderboard", query={"season": season.pk} if season else None),
        rank=own.rank,
        out_of=len(rows),
        detail=" · ".join(f"{label}:\N{NO-BREAK SPACE}{figure}" for label, figure in figures.items()),
    )
