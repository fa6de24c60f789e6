"""Who holds a personal link, and a member's own games."""

import datetime as dt
from collections.abc import Sequence

from django.db.models import Exists, Max, Q, QuerySet
from django.utils import timezone

from scorekeeper.models import Club, Entrant, Event, GameSession, Player, Result, Status
from scorekeeper.queries import players
from scorekeeper.queries.history import LAST_ENDED, played_by
from scorekeeper.queries.sheets import load_sheets
from scorekeeper.sheet.value import Sheet

RECENT = 6
TIME_TO_CORRECT = dt.timedelta(hours=24)


def member_with(digest: str) -> Player | None:
    return Player.objects.filter(personal_links__digest=digest).first()


def players_and_links() -> QuerySet[Player]:
    """The players who have played or come, or hold a link. `linked_at` is when the latest was made."""
    found = Player.objects.annotate(linked_at=Max("personal_links__created_at"))
    return found.filter(
        Q(pk__in=players.active_players().values("pk")) | Q(linked_at__isnull=False)
    ).order_by("search_key")


def own_sheet(player: Player, session_id: int) -> GameSession | None:
    return GameSession.objects.filter(played_by(player), pk=session_id).select_related("meetup").first()


def is_open_to_its_players(session: GameSession) -> bool:
    """A meetup's sheet while that is open. One between meetups while it runs, and for a day after."""
    if not (session.meetup and session.meetup.is_at_home):
        return bool(session.meetup and session.meetup.is_open)
    ended_at = session.ended_at
    return session.is_running or bool(ended_at and timezone.now() - ended_at < TIME_TO_CORRECT)


def counted_results() -> QuerySet[Result]:
    """The results with a place, but of games between meetups only if the club counts them."""
    counts = ~Q(session__meetup__is_at_home=True) | Exists(Club.objects.filter(home_games_count=True))
    return Result.objects.filter(counts, place__isnull=False, session__deleted_at=None)


def running_games(player: Player) -> list[GameSession]:
    """The player's running games, but not those of events, which tell their entrants where they sit."""
    return list(GameSession.objects.filter(played_by(player), status=Status.RUNNING, event_table=None))


def still_seated(player: Player, sessions: Sequence[GameSession]) -> list[GameSession]:
    """These games without those that the player has left, or handed to a substitute."""
    sheets = load_sheets(sessions)

    def sits_at(sheet: Sheet) -> bool:
        people = enumerate(sheet.people_at())
        return any(person.player_id == player.pk and seat not in sheet.away for seat, person in people)

    return [session for session in sessions if sits_at(sheets[session.pk])]


def last_games(player: Player) -> list[GameSession]:
    over = GameSession.objects.filter(played_by(player)).exclude(status=Status.RUNNING)
    return list(over.order_by(*LAST_ENDED)[:RECENT])


def events_of(player: Player, day: dt.date) -> list[Event]:
    """The events that the player is in, on that day or at an earlier meetup that is still open."""
    entries = Entrant.objects.filter(Q(player=player) | Q(partner=player))
    when = Q(meetup__date=day) | Q(meetup__date__lt=day, meetup__is_open=True)
    events = Event.objects.filter(when, pk__in=entries.values("event")).select_related("meetup")
    return [event for event in events if event.meetup.date == day or event.meetup.is_open]
