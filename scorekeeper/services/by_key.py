"""Changes from a program, which says what should stand under a key and leaves the rest to us.

What that takes is decided under the sheet's lock. Where it is so already, nothing is written or logged.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction

from scorekeeper.models import Deal, GameSession, Status
from scorekeeper.models.deals import PendingBids
from scorekeeper.scoring.bidding import bids_in, is_just_bids
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.fold import Entry
from scorekeeper.scoring.text import _
from scorekeeper.services import deals, endings
from scorekeeper.services.amendments import Submission, WinnerWouldChange


@dataclass(frozen=True)
class Sender:
    name: str
    # The versions of the sheet that the change is meant for, or None for any.
    versions: Collection[int] | None = None

    def submission(self) -> Submission:
        return Submission(holder=self.name)


class Stale(Exception):
    def __init__(self, version: int) -> None:
        self.version = version


class KeySpent(Exception):
    """Its deal was deleted, and a late retry must not bring it back."""


@transaction.atomic
def put_deal(session_id: int, sender: Sender, *, key: str, facts: Entry) -> None:
    session = _locked(session_id, sender)
    deal = Deal.with_deleted.filter(session=session, key=key).first()
    if deal is None:
        _append(session, sender, key, _without_leavers(session, facts))
    elif deal.deleted_at:
        raise KeySpent
    elif not _is_retry(session, deal, facts):
        _correct(deals.correct_deal, deal, sender, facts=facts)


@transaction.atomic
def remove_deal(session_id: int, sender: Sender, *, key: str) -> None:
    session = _locked(session_id, sender)
    if (pending := PendingBids.of(session)) and pending.key == key:
        deals.clear_bids(session_id, sender.submission())
    elif not (deal := Deal.with_deleted.get(session=session, key=key)).deleted_at:
        _correct(deals.delete_deal, deal, sender)


@transaction.atomic
def finish_game(session_id: int, sender: Sender) -> None:
    session = _locked(session_id, sender)
    if session.status == Status.ABANDONED:
        raise Refusal(_("This game was abandoned."))
    if session.is_running:
        endings.finish(session_id, sender.submission())


def _locked(session_id: int, sender: Sender) -> GameSession:
    session = GameSession.objects.select_for_update().get(pk=session_id)
    if sender.versions is not None and session.version not in sender.versions:
        raise Stale(session.version)
    return session


def _append(session: GameSession, sender: Sender, key: str, facts: Entry) -> None:
    last, pending = session.deals.last(), PendingBids.of(session)
    after = last.key if last else ""
    if not is_just_bids(session.game, facts):
        deals.record_deal(session.pk, sender.submission(), key=key, after=after, facts=facts)
    elif not (pending and (pending.key, pending.facts) == (key, facts) and session.is_running):
        deals.record_bids(session.pk, sender.submission(), key=key, after=after, facts=facts)


def _without_leavers(session: GameSession, facts: Entry) -> Entry:
    return {"sitting_out": session.away, **facts} if session.away else facts


def _is_retry(session: GameSession, deal: Deal, facts: Entry) -> bool:
    """Of the deal, or of the bids that were sent ahead of it."""
    game = session.game
    if is_just_bids(game, facts) and "scores" not in deal.facts:
        return bids_in(game, facts) == bids_in(game, deal.facts)
    return deal.facts in (facts, _without_leavers(session, facts))


def _correct(service: Callable[..., None], deal: Deal, sender: Sender, **details: Any) -> None:
    """A program has nobody to ask whether the winner may change."""
    submission, details = sender.submission(), {"key": deal.key, "revision": str(deal.revision), **details}
    try:
        service(deal.session_id, submission, **details)
    except WinnerWouldChange as change:
        service(deal.session_id, replace(submission, accepted_winners=change.winners), **details)
