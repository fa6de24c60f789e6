"""Lists of games and meetups, each in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Count, Min, QuerySet

from scorekeeper.models import GameSession, Meetup, Result, Status
from scorekeeper.models.sessions import sittings
from scorekeeper.queries.games import all_games
from scorekeeper.queries.search import matching
from scorekeeper.scoring.points import Points
from scorekeeper.speech import say


@dataclass
class SideResult:
    total: Points | None
    place: int | None
    names: list[str] = field(default_factory=list)
    # Their favourite cards, where they have one.
    cards: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Summary:
    session: GameSession
    sides: list[SideResult]


@dataclass(frozen=True)
class Evening:
    meetup: Meetup
    games: int
    game_names: list[str]
    players: int


def find_sessions(
    *,
    game: str = "",
    player: int | None = None,
    since: date | None = None,
    until: date | None = None,
    q: str = "",
) -> QuerySet[GameSession]:
    wanted = {"game_slug": game, "played_on__gte": since, "played_on__lte": until}
    found = GameSession.objects.filter(**{lookup: value for lookup, value in wanted.items() if value})
    found = found.filter(GameSession.played_by(player)) if player else found
    return found.filter(matching(q)) if q else found


def running_sessions() -> QuerySet[GameSession]:
    return GameSession.objects.filter(status=Status.RUNNING)


def summarise(sessions: Iterable[GameSession]) -> list[Summary]:
    sessions = list(sessions)
    sides: dict[int, dict[int, SideResult]] = defaultdict(dict)
    results = Result.objects.filter(session__in=sessions).select_related("seat", "player")
    for result in results.order_by("place", "seat__number"):
        side = SideResult(Result.unscale(result.scaled_total), result.place)
        side = sides[result.session_id].setdefault(result.seat.side, side)
        side.names.append(result.name)
        if result.player and result.player.favourite_card:
            side.cards.append(result.player.favourite_card)
    return [Summary(session, list(sides[session.pk].values())) for session in sessions]


def evenings(meetups: Iterable[Meetup]) -> list[Evening]:
    meetups = list(meetups)
    theirs, games = GameSession.objects.filter(meetup__in=meetups), all_games()
    played: dict[int, dict[str, int]] = defaultdict(dict)
    by_game = theirs.values_list("meetup", "game_slug").annotate(count=Count("pk"), first=Min("order"))
    for meetup_id, slug, count, _first in by_game.order_by("first"):
        played[meetup_id][slug] = count
    names = {
        slug: say(games[slug].name) if slug in games else slug for each in played.values() for slug in each
    }
    players = Counter(meetup_id for meetup_id, _player in attendances(meetups))
    return [
        Evening(
            each, sum(played[each.pk].values()), [names[slug] for slug in played[each.pk]], players[each.pk]
        )
        for each in meetups
    ]


def attendances(meetups: Iterable[Meetup]) -> set[tuple[int, int]]:
    """A meetup's id and a player's, for everyone who had a seat or was ticked off."""
    seated = sittings("session__meetup", "player", session__meetup__in=meetups, player__isnull=False)
    ticked = Meetup.attendees.through.objects.filter(meetup__in=meetups).values_list("meetup", "player")
    return {*seated, *ticked}


def number_that_day(session: GameSession) -> int:
    return GameSession.objects.filter(played_on=session.played_on, order__lte=session.order).count()
