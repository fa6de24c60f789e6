"""What a sheet says beside its scores: notes, the way of entering deals, and the play time."""

from dataclasses import replace
from datetime import timedelta

from scorekeeper.scoring.text import _
from scorekeeper.sheet.errors import Conflict
from scorekeeper.sheet.value import Sheet, edit

# What comes after a longer silence was typed in afterwards, not played then.
LONGEST_PAUSE = timedelta(hours=3)
# Anything quicker was a finished game being typed in.
SHORTEST_GAME = timedelta(minutes=5)


@edit("write notes")
def write_notes(sheet: Sheet, *, notes: str, seen: str) -> Sheet:
    check_notes_seen(sheet.notes, notes, seen)
    return replace(sheet, notes=notes)


def check_notes_seen(stored: str, notes: str, seen: str) -> None:
    """Refuses to overwrite notes that have changed since the sender's form was opened on `seen`."""
    # Browsers rewrite line ends, and forms trim.
    if stored.split() not in (seen.split(), notes.split()):
        raise Conflict(_("Not saved yet: someone else has changed the notes. Saving again replaces theirs."))


@edit("switch entry")
def switch_entry(sheet: Sheet, *, just_scores: bool) -> Sheet:
    return replace(sheet, just_scores=just_scores)


def clocked(sheet: Sheet) -> Sheet:
    """The sheet with its play time brought up to now. That runs from its start to its latest deal."""
    if not (sheet.clocked_at and sheet.clocked_at <= sheet.now <= sheet.clocked_at + LONGEST_PAUSE):
        return sheet
    played = sheet.now - sheet.created_at
    minutes = round(played / timedelta(minutes=1)) if played >= SHORTEST_GAME else None
    return replace(sheet, clocked_at=sheet.now, minutes=minutes)
