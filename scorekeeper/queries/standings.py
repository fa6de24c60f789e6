"""Leaderboards. All-time ones are read from the tallies, and others counted from the placings."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

from scorekeeper.models import Rating, Tally
from scorekeeper.models.prepared import prepared
from scorekeeper.models.standings import ALL_GAMES
from scorekeeper.queries import players
from scorekeeper.queries.periods import ALL_TIME, Period
from scorekeeper.queries.records import Rated, Record, Scale, Sums, scales_of
from scorekeeper.scoring.points import Points, to_json

_tallies = prepared(lambda game: Tally.objects.filter(game=game).values_list(*Sums._fields))
_ratings = prepared(lambda board: Rating.latest(board).values_list("player", "mu", "games"))
_ranked_games = prepared(
    lambda: Tally.objects.exclude(game=ALL_GAMES).values_list("game", flat=True).distinct()
)


@dataclass
class Standing:
    player_id: int
    name: str
    record: Record
    # None until they have played a game that can be rated.
    rated: Rated | None
    card: str = ""
    rank: int | None = None

    def as_json(self) -> dict[str, Any]:
        record = self.record
        figures = {
            "win_rate": record.win_rate,
            "chance_rate": record.chance_rate,
            "average_place": record.average_place,
            "average": record.average,
            "points_per_deal": record.per_deal,
        }
        return {
            "rank": self.rank,
            "player": self.name,
            "played": record.played,
            "wins": record.wins,
            "rating": self.rated and self.rated.rating,
            "provisional": not self.rated or self.rated.is_provisional,
            **{name: None if value is None else round(value, 4) for name, value in figures.items()},
            "best": None if record.best is None else to_json(record.best),
        }


@dataclass(frozen=True)
class Leaderboard:
    standings: list[Standing] = field(default_factory=list)
    # Those with fewer games than the minimum, who have no rank.
    unqualified: list[Standing] = field(default_factory=list)
    # The one that the scores are on, among all that were played.
    scale: Scale | None = None
    scales: list[Scale] = field(default_factory=list)


# What a leaderboard can be ranked by, as a number of which more is better. Scores depend on the game.
MERITS: dict[str, Callable[[Standing], Points | float | None]] = {
    "rating": lambda each: each.rated and each.rated.rating,
    "played": lambda each: each.record.played,
    "wins": lambda each: each.record.wins,
    "win_rate": lambda each: each.record.win_rate,
    "average_place": lambda each: -each.record.average_place,
    "points_per_deal": lambda each: each.record.per_deal,
    "average": lambda each: each.record.average,
    "best": lambda each: each.record.best,
}
SCORES = ("points_per_deal", "average", "best")


def leaderboard(
    game: str = ALL_GAMES,
    period: Period | None = None,
    *,
    minimum: int = 0,
    sort: str = "rating",
    scale: str = "",
) -> Leaderboard:
    """Scores of different games, or of one game on different scales, are never combined."""
    period = period or ALL_TIME
    if period.is_all_time:
        sums = list(map(Sums._make, _tallies(game)))
    else:
        sums = Sums.counted(period.placings(), game)
    scales = scales_of(sums)
    shown = next((each for each in scales if each.key == scale), scales[0] if scales else None)
    by_player = defaultdict(list)
    for each in sums:
        by_player[each.player_id].append(each)
    rated = {player: Rated(mu, games) for player, mu, games in _ratings(period.board(game))}
    everyone = [
        Standing(player, name, Record(by_player[player], shown), rated.get(player), card)
        for player, name, card in players.everyone()
        if player in by_player
    ]
    merit = _merit(sort, lowest_wins=bool(shown and shown.lowest_wins))
    everyone.sort(key=merit, reverse=True)
    qualified = [each for each in everyone if each.record.played >= minimum]
    give_ranks(qualified, merit)
    return Leaderboard(qualified, [each for each in everyone if not each.rank], shown, scales)


def give_ranks(best_first: Iterable[Standing], merit: Callable[[Standing], Hashable]) -> None:
    """Those who are level share a rank: 1, 1, 3."""
    ranks: dict[Hashable, int] = {}
    for number, standing in enumerate(best_first, 1):
        standing.rank = ranks.setdefault(merit(standing), number)


def ranked_games() -> set[str]:
    return set(_ranked_games())


def _merit(sort: str, *, lowest_wins: bool) -> Callable[[Standing], tuple[bool, Points | float]]:
    """Whoever lacks the figure comes last."""
    figure, sign = MERITS[sort], -1 if lowest_wins and sort in SCORES else 1

    def merit(standing: Standing) -> tuple[bool, Points | float]:
        value = figure(standing)
        return value is not None, sign * (value or 0)

    return merit
