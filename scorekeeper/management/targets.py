from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from scorekeeper.services.backups.engines import engine


def check_target(path: Path) -> None:
    """A slip of the keyboard must not write over the club itself."""
    own = [*engine().files(), settings.DATA_FOLDER / "secret-key"]
    if path.resolve() in [each.resolve() for each in own]:
        raise CommandError(f"{path} is one of the club's own files. Choose another name.")
