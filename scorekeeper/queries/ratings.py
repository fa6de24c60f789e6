"""The stored ratings: everyone's on a board, and one player's by game and over time."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from math import ceil

from django.db.models import OuterRef, Subquery, Value
from django.db.models.functions import Concat

from scorekeeper.competition.ratings import Rated, board_for, rating_for
from scorekeeper.models import Player, Rating, Tally
from scorekeeper.models.leaderboards import ALL_GAMES
from scorekeeper.queries.periods import day_at

CHART_POINTS = 60


def latest_ratings(board: str) -> dict[int, Rated]:
    """Everyone's rating by player id. Each takes one step into the index, however long the history is."""
    theirs = Rating.objects.filter(board=board, player=OuterRef("pk")).order_by("-position")
    latest = Rating.objects.filter(pk__in=Player.objects.values(last=Subquery(theirs.values("pk")[:1])))
    return {player: Rated(mu, games) for player, mu, games in latest.values_list("player", "mu", "games")}


def ratings_on(boards: Iterable[str]) -> dict[str, dict[int, Rated]]:
    """The latest ratings of several boards in one query. It reads their whole history: use it for seasons."""
    latest: dict[str, dict[int, Rated]] = defaultdict(dict)
    found = Rating.objects.filter(board__in=boards).order_by("position")
    for board, player, mu, games in found.values_list("board", "player", "mu", "games"):
        latest[board][player] = Rated(mu, games)
    return latest


def ratings_of(player: Player) -> dict[str, Rated]:
    """The player's all-time ratings, by board."""
    board = Concat(Value(board_for(ALL_GAMES)), OuterRef("game"))
    latest = Rating.objects.filter(board=board, player=player).order_by("-position").values("pk")[:1]
    found = Rating.objects.filter(pk__in=Tally.objects.filter(player=player).values(last=Subquery(latest)))
    return {board: Rated(mu, games) for board, mu, games in found.values_list("board", "mu", "games")}


def rating_history(player: Player, game: str) -> list[tuple[date | None, int]]:
    """The rating after every game or, in a long history, after evenly spaced ones and the latest."""
    ratings = Rating.objects.filter(board=board_for(game), player=player).order_by("position")
    found = list(ratings.values_list("position", "mu"))
    kept = found[:: -(ceil(len(found) / CHART_POINTS) or 1)][::-1]
    return [(day_at(position), rating_for(mu)) for position, mu in kept]
