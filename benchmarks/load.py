"""A full hall: tables save and phones poll, while something heavy may be done to the club."""

import csv
import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import date, timedelta
from random import Random

from benchmarks.clubs import Failed, Server, parser_for, sample_club
from benchmarks.hall import EventTrial, Trial
from benchmarks.phones import Tonight


def correct_an_early_game(evening: Tonight, size: int) -> None:
    """Its last player becomes its winner, so every rating since has to be replayed."""
    organiser = evening.organiser
    skat = "/api/v1/sessions?game=skat&status=finished&limit=1"
    [game] = organiser.get(f"{skat}&offset={organiser.get(skat).json()['count'] - 1}").json()["items"]
    last = game["places"].index(max(game["places"]))
    totals = {f"totals-{seat}": 1000 * (seat == last) for seat in range(len(game["players"]))}
    answer = organiser.send(organiser.get(f"/sessions/{game['id']}/totals/").form("/totals/").filled(totals))
    if "accepted_winners" in answer.text:
        organiser.send(answer.form("confirm"))
    if organiser.get(f"/api/v1/sessions/{game['id']}").json()["places"][last] != 1:
        raise Failed("The correction was not saved.")
    print(f"Changed the winner of a game of {game['date']}.")
    evening.wait_for_ratings()


def import_games(evening: Tonight, size: int) -> None:
    """The club's own players, on days all over its history."""
    organiser, club, dice = evening.organiser, evening.servers[0].club, Random(0)
    names = [each["player"] for each in organiser.get("/api/v1/leaderboard?game=hearts").json()]
    with (path := club.folder / "games.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["date", "session", "game", "player", "score"])
        for number in range(size):
            day = date.today() - timedelta(days=1 + number * 3500 // size)  # noqa: DTZ011
            rows.writerows(
                [day, number, "Sevens", name, dice.randrange(99)] for name in dice.sample(names, 4)
            )
    counting = "/api/v1/sessions?game=sevens&limit=1"
    before = organiser.get(counting).json()["count"]
    club.run("import_results", str(path))
    if (added := organiser.get(counting).json()["count"] - before) != size:
        raise Failed(f"The import added {added} games, not {size}.")
    print(f"Imported {size:,} games.")
    evening.wait_for_ratings()


def _cpu_seconds(evening: Tonight) -> float:
    return sum(server.cpu_seconds() for server in evening.servers)


MEANWHILE: dict[str, Callable[[Tonight, int], None]] = {
    "correction": correct_an_early_game,
    "import": import_games,
}


def main(arguments: list[str] | None = None) -> None:
    parser = parser_for(__doc__, sessions=50_000)
    for name, default, meaning in (
        ("tables", 50, "that save"),
        ("phones", 200, "that poll"),
        ("seconds", 60, "that it lasts at least"),
        ("servers", 1, "processes, which every phone asks in turn"),
        ("imported", 5000, "games, for --meanwhile import"),
    ):
        parser.add_argument(f"--{name}", type=int, default=default, help=f"{meaning}; default: {default}")
    parser.add_argument("--pace", type=float, default=10, help="seconds between a table's deals; default: 10")
    parser.add_argument("--meanwhile", choices=MEANWHILE, help="play on until this is done and rated")
    parser.add_argument(
        "--standing",
        action="store_true",
        help="the tables play an event, and every phone watches its standing",
    )
    parser.add_argument(
        "--hosted",
        action="store_true",
        help="as a private club on the internet, which several servers always are",
    )
    parser.add_argument("--postgresql", action="store_true", help="in a new database at DATABASE_URL")
    asked = parser.parse_args(arguments)
    postgresql = os.environ.get("DATABASE_URL", "") if asked.postgresql else ""
    if asked.postgresql and not postgresql:
        parser.error("--postgresql needs DATABASE_URL, which .ci/with-postgresql sets.")
    try:
        with ExitStack() as stack:
            club = stack.enter_context(sample_club(asked.sessions, asked.clubs, postgresql=postgresql))
            servers = [stack.enter_context(Server(club)) for _each in range(asked.servers)]
            evening = Tonight.open(servers, hosted=asked.hosted or len(servers) > 1)
            trial = (EventTrial if asked.standing else Trial)(evening, asked.pace)
            with trial.busy(asked.tables, asked.phones):
                started, used_before = time.monotonic(), _cpu_seconds(evening)
                if asked.meanwhile:
                    MEANWHILE[asked.meanwhile](evening, asked.imported)
                    print(f"The ratings were up to date after {time.monotonic() - started:.0f} s.\n")
                time.sleep(max(started + asked.seconds - time.monotonic(), 0))
                cores = (_cpu_seconds(evening) - used_before) / (time.monotonic() - started)
            print(f"A server used {cores / asked.servers:.0%} of a processor core.\n")
            trial.conclude()
            print(
                f"Resident at the peak: {max(each.megabytes() for each in evening.servers):.0f} MB a server."
            )
    except Failed as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main()
