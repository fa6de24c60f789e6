"""Taking a change back, which is a change of its own."""

from collections.abc import Mapping
from datetime import date
from typing import Any
from uuid import uuid4

from django.utils import timezone

from scorekeeper.models import Change, Deal, GameSession, Handover, Meetup, Seat
from scorekeeper.queries.snapshots import FIELDS, Snapshot, deals_in, entered
from scorekeeper.queries.trail import Footprint, Trail
from scorekeeper.scoring import fold
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _
from scorekeeper.services.amendments import amendment
from scorekeeper.services.meetups import discard_if_unused, meetup_to_return_to, next_in_order
from scorekeeper.services.reseating import check_one_seat_each
from scorekeeper.services.sessions import move_in_order, put_in_bin


@amendment("undo", is_correction=True)
def undo(session: GameSession, *, change_id: int, is_organiser: bool) -> Change:
    trail = Trail(session)
    step = next((each for each in trail if each.change.pk == change_id), None)
    if step is None:
        raise Refusal(_("There is nothing to undo."))
    return _take_back(session, trail, step, is_organiser=is_organiser)


@amendment("undo", is_correction=True)
def restore_deal(session: GameSession, *, key: str) -> Change:
    """Undoes whatever last took it off the sheet."""
    trail = Trail(session)
    step = next((each for each in trail if each.deal_removed == key), None)
    if step is None:
        raise Refusal(_("There is nothing to undo."))
    return _take_back(session, trail, step, is_organiser=True)


def _take_back(session: GameSession, trail: Trail, step: Footprint, *, is_organiser: bool) -> Change:
    if obstacle := trail.obstacle(step, is_organiser=is_organiser):
        raise Refusal(obstacle)
    before, after = step.change.before, step.change.after
    since = {name for name in step.side_effects if entered(name, after) != entered(name, trail.now)}
    old = {name: part for name, part in before.items() if name not in since}
    if key := step.deal_removed:
        fold.check_room(session.deals.count())
        Deal.with_deleted.filter(session=session, key=key).update(deleted_at=None)
    else:
        _put_back_deals(session, deals_in(old))
    if old.get("pending"):
        old["pending"] = _bids(session, old["pending"], for_any_deal=not step.side_effects)
    for name in old.keys() & FIELDS:
        setattr(session, name, old[name])
    _put_back_people(session, old)
    _put_back_date(session, old)
    if "deleted" in old:
        put_in_bin(session)
    return step.change


def _put_back_deals(session: GameSession, old: Mapping[str, Any]) -> None:
    for deal in Deal.with_deleted.filter(session=session, key__in=old):
        if was := old[deal.key]:
            deal.facts, deal.refused, shown = was["facts"], was["refused"], was["shown"]
            # A deal that no longer fits goes on counting with these.
            deal.scores, deal.dealer, deal.sitting_out = (
                shown["scores"],
                shown["dealer"],
                shown["sitting_out"],
            )
        if not was or was["deleted"]:
            deal.deleted_at = deal.deleted_at or timezone.now()
        deal.revision += 1
        deal.save()


def _bids(session: GameSession, bids: dict[str, Any], *, for_any_deal: bool) -> dict[str, Any] | None:
    """Under a new key, since a deleted deal may have kept theirs."""
    is_due = for_any_deal or bids["number"] == session.deals.count() + 1
    return bids | {"key": uuid4().hex} if is_due else None


def _put_back_people(session: GameSession, old: Snapshot) -> None:
    if "seats" in old:
        session.seats.all().delete()
        Seat.objects.bulk_create(
            Seat(session=session, number=n, **seat) for n, seat in enumerate(old["seats"])
        )
    if "handovers" in old:
        deals = dict(Deal.with_deleted.filter(session=session).values_list("key", "pk"))
        session.handovers.all().delete()
        for each in old["handovers"]:
            sitter = {"player_id": each["player_id"], "guest": each["guest"]}
            Handover.objects.create(
                session=session, seat=each["seat"], after_id=deals[each["after__key"]], **sitter
            )
        check_one_seat_each(session)


def _put_back_date(session: GameSession, old: Snapshot) -> None:
    if "minutes" in old:
        session.minutes = old["minutes"]
    if "played_on" in old:
        discard_if_unused(session.meetup, leaving=session)
        day = old["played_on"] and date.fromisoformat(old["played_on"])
        meetup = Meetup.with_deleted.filter(pk=old.get("meetup_id") or 0).first()
        session.meetup, session.played_on = meetup_to_return_to(meetup, day) if day else None, day
        order = old.get("order", session.order)
        is_taken = GameSession.with_deleted.filter(played_on=day, order=order).exists()
        session.order = next_in_order(day) if is_taken else order
    elif "order" in old:
        earlier = GameSession.objects.filter(played_on=session.played_on, order__lt=old["order"])
        move_in_order(session, earlier.count() + 1)
