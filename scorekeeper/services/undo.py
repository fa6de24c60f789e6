"""Edits that take a logged change back. `sheet.undo` has the rules; this finds the game its old place."""

from dataclasses import replace

from scorekeeper.models import GameSession, Meetup
from scorekeeper.queries.log import undo_history
from scorekeeper.services.meetups import discard_if_unused, meetup_to_return_to, next_in_order
from scorekeeper.services.sessions import move_in_order
from scorekeeper.sheet.undo import undo
from scorekeeper.sheet.value import Sheet


def undo_change(sheet: Sheet, *, change_id: int, is_organiser: bool) -> Sheet:
    history = undo_history(sheet)
    change = next((each for each in history.changes if each.id == change_id), None)
    return _in_its_old_place(sheet, undo(sheet, history=history, change=change, is_organiser=is_organiser))


def undo_deletion(sheet: Sheet, *, key: str) -> Sheet:
    """Undoes whatever last took that deal off the sheet."""
    history = undo_history(sheet)
    change = next((each for each in history.changes if each.deal_removed == key), None)
    return undo(sheet, history=history, change=change, is_organiser=True)


def _in_its_old_place(before: Sheet, undone: Sheet) -> Sheet:
    """The undone sheet in its old meetup and order of play, as far as those are still to be had."""
    day = undone.played_on
    if day != before.played_on or undone.deleted_at:
        discard_if_unused(before.meetup_id, leaving=before.id)
    if day != before.played_on:
        meetup = Meetup.with_deleted.filter(pk=undone.meetup_id or 0).first()
        is_taken = GameSession.with_deleted.filter(played_on=day, order=undone.order).exists()
        meetup_id = meetup_to_return_to(meetup, day).pk if day else None
        return replace(undone, meetup_id=meetup_id, order=next_in_order(day) if is_taken else undone.order)
    sheet = replace(undone, meetup_id=before.meetup_id, order=before.order)
    if undone.order == before.order:
        return sheet
    return move_in_order(sheet, GameSession.objects.filter(played_on=day, order__lt=undone.order).count() + 1)
