"""Imports an invented spreadsheet into an empty club: python benchmarks/importing.py [SESSIONS] [csv|xlsx]"""

import csv
import os
import resource
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from openpyxl import Workbook

MANAGE = Path(__file__).parents[1] / "manage.py"
GAMES = ("Hearts", "Skat", "Canasta", "Doppelkopf", "Lantern Rummy")
PLAYERS, WEEKS = 200, 520


def history(sessions: int) -> Iterator[list[object]]:
    dice = Random(sessions)
    yield ["date", "session", "game", "player", "score"]
    for number in range(sessions):
        day, game = date(2012, 1, 1) + timedelta(weeks=number * WEEKS // sessions), dice.choice(GAMES)
        for player in dice.sample(range(PLAYERS), 4):
            yield [day, number, game, f"Player {player}", dice.randrange(-200, 5000)]


def write_csv(path: Path, sessions: int) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(history(sessions))


def write_xlsx(path: Path, sessions: int) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in history(sessions):
        sheet.append(row)
    book.save(path)


WRITERS = {"csv": write_csv, "xlsx": write_xlsx}


def main(sessions: int, kind: str) -> None:
    with TemporaryDirectory() as folder:
        WRITERS[kind](file := Path(folder, f"history.{kind}"), sessions)
        command, started = [sys.executable, str(MANAGE), "import_results", str(file)], time.monotonic()
        subprocess.run(
            command, env=os.environ | {"SCOREKEEPER_DATA": folder}, stdout=subprocess.DEVNULL, check=True
        )
        seconds, used = time.monotonic() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = used.ru_maxrss // (1024**2 if sys.platform == "darwin" else 1024)
    cpu = used.ru_utime + used.ru_stime
    print(f"{sessions} sessions, {kind}: {seconds:.0f} s, {cpu:.0f} s of CPU, {megabytes} MB")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("sessions", nargs="?", type=int, default=50_000)
    parser.add_argument("kind", nargs="?", choices=WRITERS, default="csv")
    main(**vars(parser.parse_args()))
