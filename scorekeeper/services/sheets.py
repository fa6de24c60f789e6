"""The one way to change a sheet: lock, load, edit, store the difference and log it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Concatenate, NamedTuple, ParamSpec
from uuid import uuid4

from django.db import transaction

from scorekeeper.models import Change, GameSession, Organiser
from scorekeeper.queries.sheets import load_sheet
from scorekeeper.scoring.text import _
from scorekeeper.services.events.sheets import check_table_may_change
from scorekeeper.services.sheet_rows import store_difference
from scorekeeper.sheet.errors import Conflict, GameDeleted, WinnerWouldChange
from scorekeeper.sheet.log import logged_parts
from scorekeeper.sheet.scores import settle
from scorekeeper.sheet.value import Sheet

P = ParamSpec("P")
# Changing the winner is what these are for, so they do not ask first.
MEANT_TO_CHANGE_THE_WINNER = {"record deal", "record bids", "play on", "delete game"}


@dataclass(frozen=True, kw_only=True)
class Submission:
    """One sending of a form. A retry has the same `id`, and the same `digest` of what was typed."""

    id: str = field(default_factory=lambda: uuid4().hex)
    digest: str = ""
    by: Organiser | None = None
    # Who a joined phone says is holding it, or the name of a program.
    holder: str = ""
    # Sent by a joined phone or a member, and not by an organiser or a program.
    is_from_a_player: bool = False
    # The browser that sent it, or "" for a program.
    device: str = ""
    # The sheet's version when the form was opened, for forms that would overwrite what happened since.
    version: int | None = None
    # Its seating fingerprint then, for forms that say something per seat.
    seating: str | None = None
    accepted_winners: str | None = None
    # A program has nobody to ask.
    accepts_any_winner: bool = False
    # Restoring is all that can be done to a deleted game.
    restores: bool = False

    @property
    def by_name(self) -> str:
        return self.by.username if self.by else self.holder


class Amended(NamedTuple):
    session: GameSession
    before: Sheet
    after: Sheet


@transaction.atomic
def amend(
    session_id: int,
    submission: Submission,
    edit: Callable[Concatenate[Sheet, P], Sheet],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> Amended:
    """Applies an edit once, however often it is sent, and logs it so that it can be undone.

    The transaction is the lock: see `database`. A function that returns its sheet as it is logs nothing.
    """
    session = GameSession.with_deleted.select_related("meetup", "event_table").get(pk=session_id)
    before = load_sheet(session)
    if _is_retry(session_id, submission):
        return Amended(session, before, before)
    if before.deleted_at and not submission.restores:
        raise GameDeleted
    _check_current(before, submission)
    if (edited := edit(before, *args, **kwargs)) is before:
        return Amended(session, before, before)
    after = settle(before, edited)
    if submission.is_from_a_player:
        check_table_may_change(session_id, before, after)
    if edited.action not in MEANT_TO_CHANGE_THE_WINNER:
        _check_winners(before, after, submission)
    store_difference(session, before, after)
    old, new = logged_parts(before, edited, after)
    Change.objects.create(
        session=session,
        submission=submission.id,
        digest=submission.digest,
        action=edited.action,
        at=before.now,
        by=submission.by,
        by_name=submission.by_name,
        device=submission.device,
        undoes_id=edited.undoes,
        before=old,
        after=new,
    )
    return Amended(session, before, after)


def is_saved(session_id: int, submission: Submission) -> bool:
    changes = Change.objects.filter(submission=submission.id, digest=submission.digest)
    return changes.filter(session__in=GameSession.with_deleted.filter(pk=session_id)).exists()


def _is_retry(session_id: int, submission: Submission) -> bool:
    seen = list(
        Change.objects.filter(session=session_id, submission=submission.id).values_list("digest", flat=True)
    )
    if seen and seen != [submission.digest]:
        raise Conflict(
            _("This form was already saved, with other entries. Check the sheet before you save these.")
        )
    return bool(seen)


def _check_current(sheet: Sheet, submission: Submission) -> None:
    if submission.version not in (None, sheet.version):
        raise Conflict(_("The sheet has changed since you opened this page. Check it, then try again."))
    if submission.seating not in (None, sheet.seating_fingerprint):
        raise Conflict(
            _("The seating has changed, so your entries may be under other names. Check each one.")
        )


def _check_winners(before: Sheet, after: Sheet, submission: Submission) -> None:
    old, new = (" & ".join(sorted(map(str, sheet.winners))) for sheet in (before, after))
    if old and new not in (old, submission.accepted_winners) and not submission.accepts_any_winner:
        raise WinnerWouldChange(old, new, reopens=after.is_running)
