"""Opening, editing and closing meetups, and finding the one that a game belongs to."""

from collections.abc import Mapping
from datetime import date
from uuid import UUID

from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone

from scorekeeper.models import Club, Event, GameSession, Meetup, Organiser, Status
from scorekeeper.queries.meetups import home_games_of, meetup_of_day
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _
from scorekeeper.services.backups.copies import Occasion, keep_backup_soon
from scorekeeper.services.joining import withdraw_link
from scorekeeper.services.leaderboards import results_changed
from scorekeeper.services.players import player_named
from scorekeeper.services.sheets import Submission, amend
from scorekeeper.sheet import endings
from scorekeeper.sheet.details import check_notes_seen


class PlayedMeanwhile(Refusal):
    def __init__(self, sessions: list[int]) -> None:
        super().__init__(
            _("Not closed yet: a game has changed since you opened this page. Choose for it again.")
        )
        self.sessions = sessions


@transaction.atomic
def open_meetup(*, uuid: UUID, day: date, title: str = "", venue: str = "") -> Meetup:
    details = {"date": day, "title": title, "venue": venue, "opened_on": Club.get().today()}
    _back_up_forgotten_meetups()
    return Meetup.with_deleted.get_or_create(uuid=uuid, defaults=details)[0]


@transaction.atomic
def edit_meetup(meetup: Meetup, *, day: date, title: str, venue: str) -> None:
    meetup = _as_stored(meetup)
    if not meetup.is_open:
        # One that closed itself must not get its code back with a later date.
        _close(meetup)
    elif day != meetup.date:
        Meetup.objects.filter(pk=meetup.pk).update(opened_on=Club.get().today())
    moving = GameSession.with_deleted.filter(meetup=meetup).exclude(played_on=day).order_by("order")
    if day > Club.get().today():
        # Only deleted games can be left, and they keep their day, so that none comes back in the future.
        moving = moving.none()
    for session in (moved := list(moving)):
        session.played_on, session.order = day, next_in_order(day)
        session.version += 1
        session.save()
    Meetup.objects.filter(pk=meetup.pk).update(date=day, title=title, venue=venue)
    if moved:
        results_changed([session.pk for session in moved])


@transaction.atomic
def note_meetup(meetup_id: int, *, notes: str, seen: str) -> None:
    meetup = Meetup.with_deleted.get(pk=meetup_id)
    check_notes_seen(meetup.notes, notes, seen)
    meetup.notes = notes
    meetup.save(update_fields=["notes"])


@transaction.atomic
def close_meetup(
    meetup: Meetup,
    decisions: Mapping[int, str],
    by: Organiser | None = None,
    *,
    versions: Mapping[int, int] | None = None,
) -> None:
    """Closes a meetup.

    `decisions` says whether to finish or abandon each running session, seen at one of the `versions`.
    """
    running, seen = list(meetup.sessions.filter(status=Status.RUNNING)), versions or {}
    if changed := [each.pk for each in running if seen.get(each.pk, each.version) != each.version]:
        raise PlayedMeanwhile(changed)
    for session in running:
        if session.pk not in decisions:
            raise Refusal(_("Say for each running game whether to finish or abandon it."))
        end = endings.finish if decisions[session.pk] == Status.FINISHED else endings.abandon
        amend(session.pk, Submission(by=by), end)
    _close(meetup)
    keep_backup_soon(Occasion.MEETUP)


@transaction.atomic
def reopen_meetup(meetup: Meetup) -> None:
    if not (stored := _as_stored(meetup)).is_open and not stored.is_at_home:
        withdraw_link(meetup)
        Meetup.objects.filter(pk=meetup.pk).update(is_open=True, opened_on=Club.get().today())


@transaction.atomic
def turn_into_meetup(meetup: Meetup) -> None:
    """Makes a meetup of the games that members started in the hall before anyone had opened one."""
    becomes_tonights = meetup.date == Club.get().today() and not meetup_of_day(meetup.date)
    at_home = Meetup.objects.filter(pk=meetup.pk, is_at_home=True)
    if at_home.update(is_at_home=False, is_open=becomes_tonights):
        meetup.sessions.update(version=F("version") + 1)
        results_changed(meetup.sessions.values_list("pk", flat=True))


def _close(meetup: Meetup) -> None:
    Meetup.objects.filter(pk=meetup.pk).update(is_open=False)
    withdraw_link(meetup)


def _back_up_forgotten_meetups() -> None:
    """Stores that overdue meetups are closed, and takes their backup. They close without a write."""
    forgotten = [meetup.pk for meetup in Meetup.objects.filter(is_open=True) if not meetup.is_open]
    if Meetup.objects.filter(pk__in=forgotten).update(is_open=False, join_token="", phones_joined=0):
        keep_backup_soon(Occasion.MEETUP)


def _as_stored(meetup: Meetup) -> Meetup:
    return Meetup.with_deleted.get(pk=meetup.pk)


@transaction.atomic
def add_attendee(meetup: Meetup, name: str) -> None:
    meetup.attendees.add(player_named(name))


def remove_attendee(meetup: Meetup, player_id: int) -> None:
    meetup.attendees.remove(*meetup.attendees.filter(pk=player_id))


def meetup_on(day: date, *, at_home: bool = False) -> Meetup:
    """The meetup that a game of this day belongs to, new if there is none."""
    if at_home:
        if not (holder := home_games_of(day)).pk:
            holder.save()
        return holder
    if meetup := meetup_of_day(day):
        return meetup
    _back_up_forgotten_meetups()
    return Meetup.objects.create(date=day, is_open=day == Club.get().today())


@transaction.atomic
def tonights_meetup() -> Meetup:
    return meetup_on(Club.get().today())


def discard_if_unused(meetup_id: int | None, *, leaving: int) -> None:
    """A meetup that a game opened by itself goes again with its last game, unless its code is out."""
    meetup = Meetup.objects.filter(pk=meetup_id or 0).first()
    if meetup and _is_bare(meetup) and not meetup.sessions.exclude(pk=leaving).exists():
        Meetup.objects.filter(pk=meetup.pk).update(deleted_at=timezone.now())


def meetup_to_return_to(meetup: Meetup | None, day: date) -> Meetup:
    """A game's old meetup comes back with it, unless it has moved, or another has taken its place."""
    if meetup is None or meetup.date != day:
        return meetup_on(day, at_home=bool(meetup and meetup.is_at_home))
    successor = home_games_of(day) if meetup.is_at_home else meetup_of_day(day)
    if meetup.deleted_at and _is_bare(meetup) and successor and successor.pk:
        return successor
    Meetup.with_deleted.filter(pk=meetup.pk).update(deleted_at=None)
    return meetup


def _is_bare(meetup: Meetup) -> bool:
    if meetup.title or meetup.venue or meetup.notes or meetup.join_token:
        return False
    return not (meetup.attendees.exists() or Event.with_deleted.filter(meetup=meetup).exists())


def next_in_order(day: date | None) -> int:
    last: int = GameSession.with_deleted.filter(played_on=day).aggregate(last=Max("order", default=0))["last"]
    return last + 1
