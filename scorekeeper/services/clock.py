"""Play time runs from the start of a sheet to its latest deal."""

from datetime import timedelta

from django.utils import timezone

from scorekeeper.models import GameSession

# What comes after a longer silence was typed in afterwards, not played then.
LONGEST_PAUSE = timedelta(hours=3)

# Anything quicker was a finished game being typed in.
SHORTEST_GAME = timedelta(minutes=5)


def tick(session: GameSession) -> None:
    now = timezone.now()
    if session.clocked_at and session.clocked_at <= now <= session.clocked_at + LONGEST_PAUSE:
        played, session.clocked_at = now - session.created_at, now
        session.minutes = round(played / timedelta(minutes=1)) if played >= SHORTEST_GAME else None
