"""Imports an invented spreadsheet into an empty club: python benchmarks/importing.py [SESSIONS]"""

import csv
import os
import resource
import subprocess
import sys
import time
from datetime import date, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

MANAGE = Path(__file__).parents[1] / "manage.py"
GAMES = ("Hearts", "Skat", "Canasta", "Doppelkopf", "Lantern Rummy")
PLAYERS, WEEKS = 200, 520


def write_history(path: Path, sessions: int) -> None:
    dice = Random(sessions)
    with path.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["date", "session", "game", "player", "score"])
        for number in range(sessions):
            day, game = date(2012, 1, 1) + timedelta(weeks=number * WEEKS // sessions), dice.choice(GAMES)
            for player in dice.sample(range(PLAYERS), 4):
                rows.writerow([day, number, game, f"Player {player}", dice.randrange(-200, 5000)])


def main(sessions: int = 50_000) -> None:
    with TemporaryDirectory() as folder:
        write_history(file := Path(folder, "history.csv"), sessions)
        command, started = [sys.executable, MANAGE, "import_results", file], time.monotonic()
        subprocess.run(
            command, env=os.environ | {"SCOREKEEPER_DATA": folder}, stdout=subprocess.DEVNULL, check=True
        )
        seconds, used = time.monotonic() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = used.ru_maxrss // (1024**2 if sys.platform == "darwin" else 1024)
    print(
        f"{sessions} sessions: {seconds:.0f} s, {used.ru_utime + used.ru_stime:.0f} s of CPU, {megabytes} MB"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
