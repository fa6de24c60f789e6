"""An uploaded backup waits in the folder of backups until an organiser has seen what it holds."""

import shutil
from pathlib import Path
from secrets import token_hex
from typing import IO

from scorekeeper.services.backups import copies
from scorekeeper.system.files import PARTIAL, writing

# With this beginning, one that is forgotten is deleted like any leftover.
UPLOADED = f"{PARTIAL}upload-"


def keep_upload(upload: IO[bytes]) -> Path:
    """Stores an uploaded backup, in place of any earlier one."""
    discard_uploads()
    with writing(path := copies.made_folder() / (UPLOADED + token_hex(8)), mode=copies.PRIVATE) as file:
        shutil.copyfileobj(upload, file)
    return path


def discard_uploads() -> None:
    for path in _uploads():
        path.unlink(missing_ok=True)


def is_upload(backup: Path) -> bool:
    return backup.name.startswith(UPLOADED)


def backup_named(name: str) -> Path | None:
    """An automatic backup or an upload, and no other file."""
    known = [*(each.path for each in copies.kept_backups()), *_uploads()]
    return next((path for path in known if path.name == name), None)


def _uploads() -> list[Path]:
    return list(copies.folder().glob(f"{UPLOADED}*"))
