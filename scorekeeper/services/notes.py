"""Notes on games and meetups. `seen` is the text that the sender's form was opened on."""

from django.db import transaction

from scorekeeper.models import GameSession, Meetup
from scorekeeper.scoring.text import _
from scorekeeper.services.amendments import Conflict, amendment


@amendment("write notes")
def note_game(session: GameSession, *, notes: str, seen: str) -> None:
    _check_seen(session.notes, notes, seen)
    session.notes = notes


@transaction.atomic
def note_meetup(meetup_id: int, *, notes: str, seen: str) -> None:
    meetup = Meetup.with_deleted.select_for_update().get(pk=meetup_id)
    _check_seen(meetup.notes, notes, seen)
    meetup.notes = notes
    meetup.save(update_fields=["notes"])


def _check_seen(stored: str, notes: str, seen: str) -> None:
    # Browsers rewrite line ends, and forms trim.
    if stored.split() not in (seen.split(), notes.split()):
        raise Conflict(_("Not saved yet: someone else has changed the notes. Saving again replaces theirs."))
