import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="scorekeeper-tests-")
os.environ["SCOREKEEPER_DATA"] = _folder.name

from scorekeeper.settings import *  # noqa: E402, F403
from scorekeeper.settings import DATA_FOLDER, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in real use, so that threads and the live server each have a connection of their own.
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
    # PostgreSQL gives rows in any order unless asked, so nothing may rely on SQLite's.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA reverse_unordered_selects=ON"
    # Nothing here has to survive a power cut.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TIME_ZONE = "UTC"
# Otherwise each test's client would scan the static files.
WHITENOISE_AUTOREFRESH = True
