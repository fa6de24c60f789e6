from typing import Any

from django.db.models import F
from django.utils import timezone

from scorekeeper.models import Deal, GameSession
from scorekeeper.scoring import fold
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.fold import Entry
from scorekeeper.scoring.points import exact
from scorekeeper.scoring.text import _
from scorekeeper.services.amendments import Conflict, amendment
from scorekeeper.services.clock import tick
from scorekeeper.services.endings import resume

# What is kept of a deal that was recorded anyway: its "facts", and the "cause" of their refusal.
Refused = dict[str, Any] | None


@amendment("record deal")
def record_deal(
    session: GameSession,
    *,
    key: str,
    after: str,
    facts: Entry,
    refused: Refused = None,
    play_on: bool = False,
) -> None:
    """`after` is the key of the last deal that the sender saw, or "" on an empty sheet."""
    last = session.deals.last()
    if after != (last.key if last else ""):
        raise _overtaken(session, last)
    if session.has_given_result:
        raise Conflict(_("This game has a final result. Remove that before you add a deal."))
    if not session.is_running:
        if not play_on:
            raise Conflict(_("This game is over. To add a deal, play on."))
        resume(session)
    position = Deal.with_deleted.filter(session=session).count() + 1
    _add(session, key, position, facts, refused)
    tick(session)


@amendment("insert deal", is_correction=True)
def insert_deal(
    session: GameSession, *, key: str, before: str, after: str, facts: Entry, refused: Refused = None
) -> None:
    following = _deal(session, before)
    position, previous = following.position, session.deals_before(following).last()
    if after != (previous.key if previous else ""):
        raise _overtaken(session, previous)
    Deal.with_deleted.filter(session=session, position__gte=position).update(position=F("position") + 1)
    _add(session, key, position, facts, refused)


@amendment("correct deal", is_correction=True)
def correct_deal(
    session: GameSession, *, key: str, revision: str, facts: Entry, refused: Refused = None
) -> None:
    deal = _deal(session, key, revision)
    if facts != deal.facts:
        deal.facts, deal.refused = facts, refused
        deal.revision += 1
        _check_and_save(session, deal)


@amendment("delete deal", is_correction=True)
def delete_deal(session: GameSession, *, key: str, revision: str) -> None:
    deal = _deal(session, key, revision)
    deal.deleted_at = timezone.now()
    deal.save()


def _add(session: GameSession, key: str, position: int, facts: Entry, refused: Refused) -> None:
    fold.check_room(session.deals.count())
    if Deal.with_deleted.filter(session=session, key=key).exists():
        raise Conflict(_("This sheet already has a deal with that key."))
    _check_and_save(session, Deal(session=session, key=key, position=position, facts=facts, refused=refused))


def _check_and_save(session: GameSession, deal: Deal) -> None:
    table = session.table_before(deal)
    deal.scored = fold.play(table, deal.settled_dealer | deal.facts, past_the_end=True).earlier[-1]
    deal.save()


def _deal(session: GameSession, key: str, revision: str | None = None) -> Deal:
    deal = session.deals.filter(key=key).first()
    if deal is None:
        raise Refusal(_("That deal has been deleted in the meantime."))
    if revision not in (None, str(deal.revision)):
        raise Conflict(
            _(
                "This deal has just been changed, and now scores %(scores)s. Save again to overrule that.",
                scores=tuple(map(exact, deal.scores)),
            )
        )
    return deal


def _overtaken(session: GameSession, previous: Deal | None) -> Conflict:
    if previous is None:
        return Conflict(_("The deals before this one have been deleted. Check the sheet, then save again."))
    return Conflict(
        _(
            "The sheet has changed. Yours would now follow deal %(number)s, with %(scores)s. "
            "If that is right, save again.",
            number=session.deals.filter(position__lte=previous.position).count(),
            scores=tuple(map(exact, previous.scores)),
        )
    )
