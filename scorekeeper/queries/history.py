"""Lists of games and meetups, each in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Min, QuerySet
from django.utils.translation import gettext

from scorekeeper.models import GameSession, Meetup, Result, Status
from scorekeeper.models.sessions import Unranked, sittings
from scorekeeper.queries.games import all_games
from scorekeeper.queries.search import matching
from scorekeeper.scoring.points import Points
from scorekeeper.speech import say


class SideResult(NamedTuple):
    total: Points | None
    place: int | None
    names: tuple[str, ...] = ()
    # Their favourite cards, where they have one.
    cards: tuple[str, ...] = ()


class Heading(NamedTuple):
    """What a list says about a game, beside its sides."""

    pk: int
    game: str
    status: str
    unranked: str
    played_on: date | None
    minutes: int | None

    @property
    def state(self) -> str:
        return Unranked(self.unranked).label if self.status == Status.UNRANKED else Status(self.status).label


@dataclass(frozen=True)
class Summary:
    session: GameSession
    sides: tuple[SideResult, ...]

    @property
    def heading(self) -> Heading:
        game = self.session
        return Heading(game.pk, say(game.game.name), game.status, game.unranked, game.played_on, game.minutes)


class Evening(NamedTuple):
    pk: int
    title: str
    day: date
    venue: str
    is_open: bool
    games: int
    game_names: tuple[str, ...]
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


def number_of_sessions() -> int:
    """SQLite can count a whole table without reading it, and the deleted ones have an index."""
    sessions = GameSession.with_deleted
    return sessions.count() - sessions.filter(deleted_at__isnull=False).count()


def running_sessions() -> QuerySet[GameSession]:
    return GameSession.objects.filter(status=Status.RUNNING)


def summarise(sessions: Iterable[GameSession]) -> list[Summary]:
    sessions = list(sessions)
    sides: dict[int, dict[int, SideResult]] = defaultdict(dict)
    results = Result.objects.filter(session__in=[session.pk for session in sessions]).values_list(
        "session",
        "seat__side",
        "scaled_total",
        "place",
        "player__name",
        "player__favourite_card",
        "seat__guest",
    )
    for pk, number, total, place, name, card, guest in results.order_by("place", "seat__number"):
        side = sides[pk].get(number) or SideResult(Result.unscale(total), place)
        names, cards = (*side.names, name or guest or gettext("Guest")), (*side.cards, *filter(None, [card]))
        sides[pk][number] = SideResult(side.total, side.place, names, cards)
    return [Summary(session, tuple(sides[session.pk].values())) for session in sessions]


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
            pk=each.pk,
            title=str(each),
            day=each.date,
            venue=each.venue,
            is_open=each.is_open,
            games=sum(played[each.pk].values()),
            game_names=tuple(names[slug] for slug in played[each.pk]),
            players=players[each.pk],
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
