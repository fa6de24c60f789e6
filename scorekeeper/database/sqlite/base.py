"""SQLite that notices when the club's file has gone.

Left alone, it would go on saving into a deleted file, and open a missing one as a new and empty club.
"""

import gc
import sqlite3
from pathlib import Path
from typing import Any, ClassVar
from weakref import WeakSet

from django.db.backends.sqlite3 import base, features


class Gone(sqlite3.OperationalError):
    # SQLite's own name for it, though it does not look in WAL mode.
    sqlite_errorname = "SQLITE_READONLY_DBMOVED"


class DatabaseFeatures(features.DatabaseFeatures):
    # An earlier one does not tell the ids of rows that are inserted together.
    minimum_database_version = (3, 35)


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = DatabaseFeatures
    _of_all_threads: ClassVar[WeakSet["DatabaseWrapper"]] = WeakSet()

    @classmethod
    def close_in_all_threads(cls) -> None:
        """Closes every thread's connection, which must be idle. Each opens the file again when needed."""
        for each in list(cls._of_all_threads):
            each.inc_thread_sharing()
            each.close()
            each.dec_thread_sharing()
        # A closed connection keeps its lock for as long as a failed request's cursor exists.
        gc.collect()

    @property
    def file(self) -> Path:
        return Path(self.settings_dict["NAME"])

    @property
    def marker(self) -> Path:
        """A file beside the database that shows that it has held a club."""
        return self.file.with_suffix(".started")

    def gone(self) -> Gone:
        return Gone(
            f"{self.file.name} has been moved, deleted or emptied. "
            f"To start a new club instead, delete {self.marker.name} there"
        )

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        # Opening it would also wipe the latest saves, which are in a file beside it.
        if self.marker.exists() and self._inode() is None:
            raise self.gone()
        opened = super().get_new_connection(conn_params)
        self._opened = self._inode()
        self._of_all_threads.add(self)
        return opened

    def commit(self) -> None:
        if self._opened not in (None, self._inode()):
            with self.wrap_database_errors:
                raise self.gone()
        super().commit()

    def _inode(self) -> int | None:
        """The database file's inode, or None if it is missing or empty."""
        try:
            status = self.file.stat()
        except FileNotFoundError:
            return None
        return status.st_ino if status.st_size else None
