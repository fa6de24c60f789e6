"""Which version a database is from. It is a newer one if it has a migration that this one does not know."""

from collections.abc import Iterable
from datetime import datetime

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from scorekeeper.database.choice import whereabouts
from scorekeeper.services.backups.errors import Unusable

APP = "scorekeeper"
Migrations = Iterable[tuple[str, str]]


def applied() -> Migrations:
    return MigrationRecorder(connection).applied_migrations()


def founded_at() -> datetime:
    """When the club's database was set up. Its backups say the same, and no other club's do."""
    first: datetime = MigrationRecorder(connection).migration_qs.earliest("applied").applied
    return first


def holds_a_club(migrations: Migrations) -> bool:
    return any(app == APP for app, _name in migrations)


def is_newer(migrations: Migrations) -> bool:
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(tuple(old) for each in on_disk.values() for old in each.replaces)}
    return any(app == APP and (app, name) not in known for app, name in migrations)


def refuse_newer_club() -> None:
    if is_newer(applied()):
        raise Unusable(
            f"The club in {whereabouts()} is from a newer version of Scorekeeper, and was left as it is. "
            "Upgrade, or restore an older backup into a new data folder or an empty database."
        )
