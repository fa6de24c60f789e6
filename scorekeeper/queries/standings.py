"""Leaderboards, counted from the results on every request so that they cannot be stale."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, Self

from django.db.models import Avg, Count, Max, Min, Q, QuerySet

from scorekeeper.models import GameSession, Player, Result, Status
from scorekeeper.names import search_key
from scorekeeper.scoring.points import DECIMAL_PLACES, Points


@dataclass
class Record:
    played: int = 0
    wins: int = 0
    average: float | None = None
    best: Points | None = None

    @property
    def win_rate(self) -> float:
        return self.wins / self.played

    @classmethod
    def over(cls, records: Collection[Self]) -> Self:
        return cls(sum(record.played for record in records), sum(record.wins for record in records))


@dataclass
class Standing:
    player_id: int
    name: str
    record: Record
    rank: int = 0


@dataclass(frozen=True)
class Leaderboard:
    standings: list[Standing] = field(default_factory=list)
    # Games that count as played and won, but whose totals are on another scale than most.
    scored_otherwise: int = 0


def leaderboard(game: str = "", year: int | None = None) -> Leaderboard:
    """Ranked by wins, then by win rate. Totals of different games are never combined."""
    sessions = GameSession.objects.filter(status=Status.FINISHED)
    if game:
        sessions = sessions.filter(game_slug=game)
    if year:
        sessions = sessions.filter(played_on__year=year)
    results = _ranked().filter(session__in=sessions) if game or year else _ranked()
    records, scored_otherwise = _records(results, "player", sessions if game else None)
    names = dict(Player.objects.values_list("pk", "name"))
    standings = [Standing(player_id, names[player_id], record) for player_id, record in records.items()]
    standings.sort(key=lambda standing: (_merit(standing), search_key(standing.name)))
    ranks: dict[tuple[int, float], int] = {}
    for number, standing in enumerate(standings, 1):
        standing.rank = ranks.setdefault(_merit(standing), number)
    return Leaderboard(standings, scored_otherwise)


def records_by_game(player: Player) -> dict[str, Record]:
    """Most played first. Averages rest on the same games as in each game's leaderboard."""
    finished = GameSession.objects.filter(status=Status.FINISHED)
    records, _left_out = _records(_ranked().filter(player=player), "session__game_slug", finished)
    return dict(sorted(records.items(), key=lambda item: -item[1].played))


def years() -> list[int]:
    span = GameSession.objects.aggregate(first=Min("played_on"), last=Max("played_on"))
    return list(range(span["last"].year, span["first"].year - 1, -1)) if span["first"] else []


def _ranked() -> QuerySet[Result]:
    return Result.objects.filter(place__isnull=False, player__isnull=False)


def _merit(standing: Standing) -> tuple[int, float]:
    return -standing.record.wins, -standing.record.win_rate


def _records(
    results: QuerySet[Result], by: str, sessions: QuerySet[GameSession] | None
) -> tuple[dict[Any, Record], int]:
    """Totals are looked at only if `sessions` are given to settle each game's usual scale."""
    counts = results.values_list(by).annotate(played=Count("pk"), wins=Count("pk", filter=Q(place=1)))
    records = {key: Record(played, wins) for key, played, wins in counts}
    if sessions is None:
        return records, 0
    usual, left_out = _usual_scales(sessions)
    totals = results.exclude(scaled_total=None).values_list(
        by, "session__game_slug", "session__scale", "session__lowest_wins"
    )
    for key, game, scale, lowest_wins, mean, low, high in totals.annotate(
        Avg("scaled_total"), Min("scaled_total"), Max("scaled_total")
    ):
        if key in records and scale == usual.get(game):
            records[key].average = mean / 10**DECIMAL_PLACES
            records[key].best = Result.unscale(low if lowest_wins else high)
    return records, left_out


def _usual_scales(sessions: QuerySet[GameSession]) -> tuple[dict[str, str], int]:
    usual: dict[str, str] = {}
    left_out = 0
    scales = (
        sessions.filter(given_places__isnull=True)
        .values_list("game_slug", "scale")
        .annotate(games=Count("pk"))
    )
    for game, scale, games in scales.order_by("-games", "scale"):
        if usual.setdefault(game, scale) != scale:
            left_out += games
    return usual, left_out
