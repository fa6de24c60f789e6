"""Exports, moves and backs up a sample club: python benchmarks/exporting.py [SESSIONS]"""

import filecmp
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

MANAGE = Path(__file__).resolve().parents[1] / "manage.py"
STEPS = [
    ("old", "export_results --output club.json"),
    ("old", "export_results --output club.csv"),
    ("old", "export_results --output club.xlsx"),
    ("old", "backup club.zip"),
    ("restored", "restore club.zip"),
    ("new", "import_results club.json"),
    ("new", "export_results --output again.json"),
]


def measure(folder: Path, club: str, command: str) -> None:
    started, environment = time.monotonic(), os.environ | {"SCOREKEEPER_DATA": str(folder / club)}
    process = subprocess.Popen(
        [sys.executable, MANAGE, *command.split()], cwd=folder, env=environment, stdout=subprocess.DEVNULL
    )
    _pid, status, used = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed.")
    seconds, cpu = time.monotonic() - started, used.ru_utime + used.ru_stime
    memory = used.ru_maxrss // (1024**2 if sys.platform == "darwin" else 1024)
    file = folder / command.split()[-1]
    size = f", a file of {file.stat().st_size / 1024**2:.0f} MB" if file.exists() else ""
    print(f"{command}: {seconds:.0f} s, {cpu:.0f} s of CPU, {memory} MB{size}", flush=True)


def main(sessions: int = 50_000) -> None:
    with TemporaryDirectory() as name:
        for club, command in [("old", f"demo --sessions {sessions}"), *STEPS]:
            measure(Path(name), club, command)
        if not filecmp.cmp(Path(name, "club.json"), Path(name, "again.json"), shallow=False):
            raise SystemExit("The second export differs from the first.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
