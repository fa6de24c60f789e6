"""Deleting a meetup with its games, and restoring either."""

from dataclasses import replace
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from scorekeeper.models import Change, GameSession, Meetup
from scorekeeper.services.amendments import Submission, amendment
from scorekeeper.services.joining import withdraw_link
from scorekeeper.services.meetups import meetup_to_return_to
from scorekeeper.services.sessions import delete_session


@transaction.atomic
def delete_meetup(meetup_id: int, submission: Submission) -> None:
    """Its games get its very time of deletion, which tells them from those that were deleted before."""
    if meetup := Meetup.objects.select_for_update().filter(pk=meetup_id).first():
        games, now = list(meetup.sessions.values_list("pk", flat=True)), timezone.now()
        for game in games:
            delete_session(game, _for_one_game(submission))
        GameSession.with_deleted.filter(pk__in=games).update(deleted_at=now)
        Meetup.with_deleted.filter(pk=meetup_id).update(deleted_at=now)
        withdraw_link(meetup)


@transaction.atomic
def restore_meetup(meetup_id: int, submission: Submission) -> None:
    meetup = Meetup.with_deleted.select_for_update().get(pk=meetup_id)
    if meetup.deleted_at:
        Meetup.with_deleted.filter(pk=meetup_id).update(deleted_at=None)
        games = GameSession.with_deleted.filter(meetup=meetup, deleted_at=meetup.deleted_at)
        for game in list(games.order_by("order").values_list("pk", flat=True)):
            restore_session(game, _for_one_game(submission))


@amendment("restore game", even_if_deleted=True)
def restore_session(session: GameSession) -> Change | None:
    if not session.deleted_at:
        return None
    session.deleted_at = None
    if session.played_on:
        session.meetup = meetup_to_return_to(session.meetup, session.played_on)
    return session.changes.filter(after__deleted=True, undone_by=None).last()


def _for_one_game(submission: Submission) -> Submission:
    return replace(submission, id=uuid4().hex, version=None, seating=None)
