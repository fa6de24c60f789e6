"""The operations that read about the club."""

from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from scorekeeper.api import schemas
from scorekeeper.api.access import READERS
from scorekeeper.api.errors import ApiError
from scorekeeper.api.schemas import Paging, errors
from scorekeeper.models import Meetup
from scorekeeper.presenters.games import game_as_json
from scorekeeper.queries.games import all_games, game_with_slug
from scorekeeper.queries.leaderboards import leaderboard
from scorekeeper.queries.periods import Period
from scorekeeper.queries.players import active_players
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.kinds import quote
from scorekeeper.services import ratings

router = Router(tags=["The club"], auth=READERS)

ERRORS = errors(400, 401, 422, 503)
UPDATING = {"description": "Present while ratings are being replayed.", "schema": {"type": "string"}}


def known_game(slug: str) -> Game[Any, Any]:
    if game := game_with_slug(slug):
        return game
    raise ApiError(422, f"{quote(slug)} is not a known game. /api/v1/games lists them.")


@router.get(
    "/leaderboard",
    response={200: list[schemas.Standing]} | ERRORS,
    openapi_extra={"responses": {200: {"headers": {"Ratings-Updating": UPDATING}}}},
)
def read_the_leaderboard(
    request: HttpRequest,
    response: HttpResponse,
    game: Annotated[str, Query(description="A slug. Without it, all games together.")] = "",
    year: Annotated[int | None, Query(ge=1, le=9998, description="Without it, all time.")] = None,
) -> list[dict[str, Any]]:
    """Every player with a ranked result, best first, as the leaderboard command gives them.

    A year is ranked by its wins beyond chance, and `rating` is then still the all-time one.
    """
    if ratings.are_updating():
        response["Ratings-Updating"] = "true"
    board = leaderboard(game and known_game(game).slug, Period(year=year))
    return [standing.as_json() for standing in board.standings]


@router.get("/games", response={200: schemas.Games} | ERRORS)
def list_games(request: HttpRequest, page: Query[Paging]) -> schemas.Games:
    """The built-in games by slug, then the club's own."""
    games = list(all_games().values())
    items = [schemas.Game(**game_as_json(game), built_in=not game.definition) for game in games[page.window]]
    return schemas.Games(items=items, count=len(games))


@router.get("/players", response={200: schemas.Players} | ERRORS)
def list_players(request: HttpRequest, page: Query[Paging]) -> schemas.Players:
    """Everyone who has played or come to a meetup, by name."""
    found = active_players().order_by("search_key", "pk").values_list("pk", "name")
    items = [schemas.Player(id=pk, name=name) for pk, name in found[page.window]]
    return schemas.Players(items=items, count=found.count())


@router.get("/meetups", response={200: schemas.Meetups} | ERRORS)
def list_meetups(request: HttpRequest, page: Query[Paging]) -> schemas.Meetups:
    """Newest first."""
    items = [
        schemas.Meetup(id=each.pk, date=each.date, title=each.title, venue=each.venue, open=each.is_open)
        for each in Meetup.objects.all()[page.window]
    ]
    return schemas.Meetups(items=items, count=Meetup.objects.count())
