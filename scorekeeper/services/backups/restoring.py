from pathlib import Path

from scorekeeper.services.backups import archive, copies, versions
from scorekeeper.services.backups.copies import Occasion
from scorekeeper.services.backups.engines import engine
from scorekeeper.services.backups.errors import Damaged


def restore(backup: Path) -> Path | None:
    """Returns where the club that it replaced is kept, if there was one. Migrate afterwards."""
    with copies.scratch_copy() as copy:
        _unpack_and_check(backup, copy)
        engine().require_alone()
        kept = _keep_present_club()
        engine().load(copy)
    return kept


def _unpack_and_check(backup: Path, copy: Path) -> None:
    try:
        archive.unpack(backup, copy)
        engine().check(copy)
        migrations = engine().migrations_in(copy)
    except Damaged as error:
        raise Damaged(f"{backup} is damaged or cut short: {error}. Nothing has changed.") from None
    if not versions.holds_a_club(migrations):
        raise archive.not_a_backup(backup)
    if versions.is_newer(migrations):
        raise archive.from_the_future(backup)


def _keep_present_club() -> Path | None:
    if engine().set_aside_if_damaged(kept := copies.path_for(Occasion.RESTORE).with_suffix(".damaged")):
        return kept
    versions.refuse_newer_club()
    return copies.keep_backup(Occasion.RESTORE) if versions.holds_a_club(versions.applied()) else None
