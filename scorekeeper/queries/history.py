"""Lists of games and meetups, each in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from django.db.models import QuerySet

from scorekeeper.models import GameSession, Meetup, Result, Status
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
    wanted = {"game_slug": game, "seats__player": player, "played_on__gte": since, "played_on__lte": until}
    found = GameSession.objects.filter(**{lookup: value for lookup, value in wanted.items() if value})
    return found.filter(matching(q)) if q else found


def running_sessions() -> QuerySet[GameSession]:
    return GameSession.objects.filter(status=Status.RUNNING)


def summarise(sessions: Iterable[GameSession]) -> list[Summary]:
    sessions = list(sessions)
    sides: dict[int, dict[int, SideResult]] = defaultdict(dict)
    results = Result.objects.filter(session__in=sessions).select_related("seat__player")
    for result in results.order_by("place", "seat__number"):
        side = SideResult(Result.unscale(result.scaled_total), result.place)
        side = sides[result.session_id].setdefault(result.seat.side, side)
        side.names.append(str(result.seat))
        if result.seat.player and result.seat.player.favourite_card:
            side.cards.append(result.seat.player.favourite_card)
    return [Summary(session, list(sides[session.pk].values())) for session in sessions]


def evenings(meetups: Iterable[Meetup]) -> list[Evening]:
    meetups = list(meetups)
    games, players = defaultdict(list), defaultdict(set)
    for session in GameSession.objects.filter(meetup__in=meetups).order_by("order"):
        games[session.meetup_id].append(say(session.game.name))
    seated = GameSession.objects.filter(meetup__in=meetups).values_list("meetup", "seats__player")
    ticked = Meetup.objects.filter(pk__in=[meetup.pk for meetup in meetups]).values_list("pk", "attendees")
    for meetup_id, player_id in (*seated, *ticked):
        if player_id:
            players[meetup_id].add(player_id)
    return [
        Evening(meetup, len(games[meetup.pk]), list(dict.fromkeys(games[meetup.pk])), len(players[meetup.pk]))
        for meetup in meetups
    ]


def number_that_day(session: GameSession) -> int:
    return GameSession.objects.filter(played_on=session.played_on, order__lte=session.order).count()
