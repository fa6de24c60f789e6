"""Takes an import back, as if it had never been made."""

from django.db import transaction
from django.utils import timezone

from scorekeeper.models import Alias, ClubGame, GameSession, Import, Meetup, Player
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _
from scorekeeper.services.club_imports.undoing import take_back
from scorekeeper.services.rows import batches
from scorekeeper.services.standings import results_changed

# These go with their player. Any other row that names a player keeps them in the club.
BELONGINGS = ("aliases", "foreign_ids")


@transaction.atomic
def undo_import(import_id: int) -> int:
    """Returns how many games went. The ratings are left stale."""
    record = Import.objects.select_for_update().filter(pk=import_id, imported_at__isnull=False).first()
    if record is None:
        raise Refusal(_("There is no import number %(number)s.", number=import_id))
    if record.undone_at:
        raise Refusal(_("This import has been undone already."))
    sessions = list(record.sessions.values_list("pk", flat=True))
    for some in batches(sessions):
        GameSession.with_deleted.filter(pk__in=some).only("pk").delete()
    results_changed(sessions, replay=False)
    take_back(record.created)
    record.foreign_ids.all().delete()
    for some in batches(record.created["aliases"]):
        Alias.objects.filter(pk__in=some).delete()
    record.undone_at = timezone.now()
    record.save()
    # What an earlier undoing had to leave may have been needed by this import alone.
    for created in Import.objects.exclude(undone_at=None).values_list("created", flat=True):
        _remove_unused(created)
    return len(sessions)


def _remove_unused(created: dict[str, list[int]]) -> None:
    for some in batches(created["meetups"]):
        Meetup.with_deleted.filter(pk__in=some, sessions=None, attendees=None, notes="").delete()
    for some in batches(created["games"]):
        played = GameSession.with_deleted.values("game_slug")
        ClubGame.objects.filter(pk__in=some).exclude(slug__in=played).delete()
    uses = [link.name for link in Player._meta.related_objects if link.name not in BELONGINGS]
    for some in batches(created["players"]):
        Player.objects.filter(pk__in=some, **dict.fromkeys(uses)).delete()
