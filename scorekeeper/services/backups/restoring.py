"""Replacing the club with a backup."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.db import DatabaseError, connection

from scorekeeper.database.pausing import StillAtWork, others_paused
from scorekeeper.database.sqlite.base import DatabaseWrapper
from scorekeeper.models import Club
from scorekeeper.services.backups import archive, copies, sqlite, versions
from scorekeeper.services.backups.access import (
    Access,
    delete_former_organisers,
    keep_access,
    keep_personal_links,
    read_access,
    should_be_kept,
)
from scorekeeper.services.backups.copies import Occasion
from scorekeeper.services.backups.engines import engine
from scorekeeper.services.backups.errors import Damaged, FromANewerVersion, InUse, NotABackup
from scorekeeper.services.club import unpublish_club
from scorekeeper.services.organisers import withdraw_welcome_links
from scorekeeper.services.upgrading import upgrade_club
from scorekeeper.system.faults import DAMAGED, fault_in


class Replaced(NamedTuple):
    """What became of the club that was there, if there was one."""

    kept_in: Path | None
    access_is_kept: bool
    was_published: bool


def restore(backup: Path, *, keeps_access: bool | None = None) -> Replaced:
    """Replaces the club with a backup.

    Unless `keeps_access` says, the present accounts stay if the backup is this club's own past.
    """
    with copies.scratch_copy() as copy:
        _unpack_and_check(backup, copy)
        engine().require_alone()
        access = _present_access()
        kept_in = _keep_present_club()
        engine().load(copy)
    with _going_back_if_unfit(backup, to=kept_in):
        is_kept = access is not None and (should_be_kept(access) if keeps_access is None else keeps_access)
        if access and is_kept:
            keep_access(access)
        upgrade_club()
        if access and is_kept:
            keep_personal_links(access)
        delete_former_organisers()
        # The backup may be older than a link's use, a sign-out, or the choice to make the club private.
        withdraw_welcome_links()
        Session.objects.all().delete()
        if access and access.is_private:
            Club.objects.update_or_create(pk=1, defaults={"is_private": True})
        return Replaced(kept_in, is_kept, unpublish_club())


def restore_while_serving(backup: Path, *, keeps_access: bool) -> Replaced:
    """Restores a club in SQLite from a request. The server's other requests wait until it is done."""
    try:
        with others_paused():
            DatabaseWrapper.close_in_all_threads()
            # Their keys hold ids and versions, which will now stand for something else.
            for cache in caches.all():
                cache.clear()
            return restore(backup, keeps_access=keeps_access)
    except StillAtWork:
        raise InUse from None


def contents_of(backup: Path, *, most_bytes: int | None) -> sqlite.ClubContents:
    with copies.scratch_copy() as copy:
        _unpack_and_check(backup, copy, most_bytes)
        return sqlite.contents(copy)


def present_contents() -> sqlite.ClubContents | None:
    with suppress(Damaged):
        return sqlite.contents(sqlite.files()[0])
    return None


@contextmanager
def _going_back_if_unfit(backup: Path, *, to: Path | None) -> Iterator[None]:
    """Puts the old club back if the backup lacks tables or columns that its migrations promise."""
    try:
        yield
    except DatabaseError as error:
        if fault_in(error) not in (None, DAMAGED) or not (to and to.is_file()):
            raise
        with copies.scratch_copy() as copy:
            archive.unpack(to, copy)
            engine().load(copy)
        raise Damaged(f"{backup} is damaged: {error}. The club is as it was.") from None


def _present_access() -> Access | None:
    """The access of the club that is there, if it can be read. Even a damaged database may still tell."""
    with suppress(Damaged, DatabaseError, ValueError), closing(connection):
        engine().refuse_orphaned_saves()
        if versions.holds_a_club(versions.applied()):
            return read_access()
    return None


def _unpack_and_check(backup: Path, copy: Path, most_bytes: int | None = None) -> None:
    try:
        archive.unpack(backup, copy, most_bytes=most_bytes)
        engine().check(copy)
        migrations = engine().migrations_in(copy)
    except Damaged as error:
        raise Damaged(f"{backup} is damaged or cut short: {error}. Nothing has changed.") from None
    if not versions.holds_a_club(migrations):
        raise NotABackup(backup)
    if versions.is_newer(migrations):
        raise FromANewerVersion(backup)


def _keep_present_club() -> Path | None:
    if engine().set_aside_if_damaged(kept := copies.path_for(Occasion.RESTORE).with_suffix(".damaged")):
        return kept
    versions.refuse_newer_club()
    return copies.keep_backup(Occasion.RESTORE) if versions.holds_a_club(versions.applied()) else None
