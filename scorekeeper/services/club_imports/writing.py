"""Carries out the plan of an export: all of it, or nothing."""

import datetime as dt
from collections.abc import Generator, Iterable, Mapping, Sequence
from typing import TypeVar

from django.db import models
from django.db.models import Max

from scorekeeper.models import GameSession, Import, ImportedSession, Meetup, Result, StaleMark
from scorekeeper.models.sessions import Sitter
from scorekeeper.models.standings import position_of
from scorekeeper.services import rows
from scorekeeper.services.bulk import add_sheets
from scorekeeper.services.club_imports.planning import ClubPlan
from scorekeeper.services.club_imports.register import Register
from scorekeeper.services.club_imports.sessions import Arrival
from scorekeeper.services.imports.repeats import Mark
from scorekeeper.services.imports.writing import recorded

M = TypeVar("M", bound=models.Model)


def carry_out(plan: ClubPlan, record: Import) -> Generator[float, None, None]:
    """Yields the share that is done. Closing it early stores nothing. The ratings are left stale."""
    with recorded(record, added=plan.added):
        record.created = _add_register(plan.register, record)
        record.save()
        last = dict(GameSession.with_deleted.values_list("played_on").annotate(Max("order")).order_by())
        done = 0
        for arrivals in plan.arrivals():
            _add_sessions(arrivals, plan.register, last, record)
            done += len(arrivals)
            yield done / plan.added
        if seasons := plan.register.seasons:
            StaleMark.objects.create(position=position_of(min(season.first_day for season in seasons)))
        Meetup.with_deleted.filter(deleted_at__isnull=False, sessions__origin__source=record).update(
            deleted_at=None
        )


def _add_register(register: Register, record: Import) -> dict[str, list[int]]:
    if register.club:
        register.club.save()
    noted = [meetup for meetup in register.meetups.values() if meetup.notes and not meetup.pk]
    created = {
        "players": _create(register.players.values()),
        "aliases": _create(register.aliases),
        "games": _create(register.games.values()),
        "house_rules": _create(register.house_rules),
        "seasons": _create(register.seasons),
        "meetups": _create(register.meetups.values()),
    }
    created["sit_outs"], created["absences"] = _create(register.sit_outs), _create(register.absences)
    created["meetups_with_notes"] = [each.pk for each in noted]
    present = dict.fromkeys((meetup.pk, player.pk) for meetup, player in register.attendance)
    attendance = Meetup.attendees.through
    created["attendees"] = _create(
        attendance(meetup_id=meetup, player_id=player) for meetup, player in present
    )
    for foreign_id in register.foreign_ids:
        foreign_id.source = record
    _create(register.foreign_ids)
    return created


def _create(found: Iterable[M]) -> list[int]:
    new = list({id(each): each for each in found if not each.pk}.values())
    return [each.pk for each in type(new[0])._base_manager.bulk_create(new)] if new else []


def _add_sessions(
    arrivals: Sequence[Arrival], register: Register, last: Mapping[dt.date | None, int], record: Import
) -> None:
    """On a day when the club has games already, the new ones follow them."""
    for (session, seats, _deals, results), _mark, meetup, handovers in arrivals:
        session.order += last.get(session.played_on, 0)
        session.meetup_id = register.meetups[meetup].pk if meetup else None
        named: list[Sitter | Result] = [*seats, *handovers, *results]
        for row in named:
            row.player_id = row.player_id and register.numbered[row.player_id].pk
    add_sheets([each.sheet for each in arrivals])
    for arrival in arrivals:
        for handover in arrival.handovers:
            handover.session = arrival.sheet.session
            handover.after = handover.session.deals.get(key=handover.after.key)
            handover.save()
    marks = ((each.sheet.session.pk, record.pk, *each.mark) for each in arrivals)
    rows.insert(ImportedSession, ["session_id", "source_id", *Mark._fields], marks)
