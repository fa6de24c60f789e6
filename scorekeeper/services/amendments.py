"""The one way to change a sheet: once only, under a lock, rescored and logged."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec
from uuid import uuid4

from django.db import transaction

from scorekeeper.models import GameSession, Organiser
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _
from scorekeeper.services.rescoring import rescore

P = ParamSpec("P")
ENTERED = (
    "meetup_id",
    "order",
    "minutes",
    "rules",
    "just_scores",
    "ending",
    "plays_on",
    "given_totals",
    "given_places",
    "pending",
)


@dataclass(frozen=True, kw_only=True)
class Submission:
    """One sending of a form. A retry has the same `id`, and the same `digest` of what was typed."""

    id: str = field(default_factory=lambda: uuid4().hex)
    digest: str = ""
    by: Organiser | None = None
    # Who a joined phone says is holding it.
    holder: str = ""
    # The sheet's version when the form was opened, for forms that would overwrite what happened since.
    version: int | None = None
    # Its seating mark then, for forms that say something per seat.
    seating: str | None = None
    accepted_winners: str | None = None

    @property
    def by_name(self) -> str:
        return self.by.username if self.by else self.holder


class Conflict(Refusal):
    """The sheet is no longer as the form's sender saw it."""


class WinnerWouldChange(Refusal):
    """Send it again with `accepted_winners` set to `winners` to go ahead."""

    def __init__(self, old: str, new: str, *, reopens: bool) -> None:
        if new:
            super().__init__(_("This changes the winner from %(old)s to %(new)s.", old=old, new=new))
        elif reopens:
            super().__init__(_("This reopens the game and withdraws the win from %(old)s.", old=old))
        else:
            super().__init__(_("This withdraws the win from %(old)s.", old=old))
        self.winners = new


def amendment(
    action: str, *, is_correction: bool = False
) -> Callable[[Callable[Concatenate[GameSession, P], None]], Callable[Concatenate[int, Submission, P], None]]:
    """Turns an edit of a session into a service. A correction asks before it changes the winner."""

    def decorate(
        edit: Callable[Concatenate[GameSession, P], None],
    ) -> Callable[Concatenate[int, Submission, P], None]:
        @wraps(edit)
        @transaction.atomic
        def amend(session_id: int, submission: Submission, /, *args: P.args, **kwargs: P.kwargs) -> None:
            session = GameSession.with_deleted.select_for_update().get(pk=session_id)
            if _is_retry(session, submission):
                return
            _check_current(session, submission)
            before, old_winners = _entered(session), _winners(session)
            edit(session, *args, **kwargs)
            if _entered(session) != before:
                session.version += 1
                rescore(session)
            if is_correction and old_winners:
                new_winners = _winners(session)
                if new_winners not in (old_winners, submission.accepted_winners):
                    raise WinnerWouldChange(old_winners, new_winners, reopens=session.is_running)
            _log(session, submission, action, before, _entered(session))

        return amend

    return decorate


def _is_retry(session: GameSession, submission: Submission) -> bool:
    seen = session.changes.filter(submission=submission.id).first()
    if seen and seen.digest != submission.digest:
        raise Conflict(
            _("This form was already saved, with other entries. Check the sheet before you save these.")
        )
    return seen is not None


def _check_current(session: GameSession, submission: Submission) -> None:
    if session.deleted_at:
        raise Refusal(_("This game has been deleted."))
    if submission.version not in (None, session.version):
        raise Conflict(_("The sheet has changed since you opened this page. Check it, then try again."))
    if submission.seating not in (None, session.seating_mark()):
        raise Conflict(
            _("The seating has changed, so your entries may be under other names. Check each one.")
        )


def _winners(session: GameSession) -> str:
    winners = session.results.filter(place=1).select_related("seat__player")
    return " & ".join(sorted(str(result.seat) for result in winners))


def _entered(session: GameSession) -> dict[str, Any]:
    """Everything on the sheet that a person put there."""
    deals = session.deals.values_list("key", "facts", "refused")
    return {
        **{name: getattr(session, name) for name in ENTERED},
        "played_on": session.played_on and session.played_on.isoformat(),
        "deleted": session.deleted_at is not None,
        "seats": list(session.seats.values("side", "player_id", "guest")),
        **{f"deal {key}": {"facts": facts, "refused": refused} for key, facts, refused in deals},
    }


def _log(
    session: GameSession, submission: Submission, action: str, before: dict[str, Any], after: dict[str, Any]
) -> None:
    changed = [name for name in before | after if before.get(name) != after.get(name)]
    session.changes.create(
        submission=submission.id,
        digest=submission.digest,
        action=action,
        by=submission.by,
        by_name=submission.by_name,
        before={name: before.get(name) for name in changed},
        after={name: after.get(name) for name in changed},
    )
