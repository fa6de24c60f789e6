"""Times an event's draws and its standing, at one size and at ten times that, beside their limits."""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from random import Random
from statistics import median

from benchmarks.clubs import Failed, Server, parser_for, sample_club
from benchmarks.hall import POLL_SECONDS
from benchmarks.phones import ApiClient, Reply, SkatEvent, Tonight
from benchmarks.targets import HEALTHZ, against

DRAW_SECONDS, TIMES_HEALTHZ = 2, 60
# Ten times the entrants should cost about ten times as much.
LARGER, MOST_GROWTH = 10, 12
DRAW = "the slowest draw, with the start of its sheets"
VIEWS = 9


class Competition:
    """One event in a club of its own, played on paper up to its last round."""

    def __init__(self, server: Server, format: str, entrants: int, rounds: int) -> None:
        self.evening, self.api, self.dice = Tonight.open([server]), ApiClient(server), Random(0)
        self.phone, self.event = self.evening.joined_phone(), SkatEvent(self.api, format, entrants, rounds)
        self.deals = 0
        self.seconds: dict[str, list[float]] = defaultdict(list)

    def next_round(self) -> None:
        self.event.hand_in(self.dice)
        self.evening.wait_for_ratings()
        self.seconds[DRAW].append(self.event.next_round().seconds)

    def view(self) -> None:
        """Each first view follows a deal, so that nothing of it is cached."""
        page = self.event.address
        self._deal()
        self._note("the standing's page, first view after a deal", seen := self.phone.get(page))
        self._note("the standing's page, again", self.phone.get(page))
        self._deal()
        self._note("its poll, first after a deal", seen := self.phone.get(seen.poll))
        self._note("its poll, unchanged", self.phone.get(seen.poll), status=204)
        self._note("the standing by API, first after a deal", self.phone.get(f"/api/v1{page}standing"))
        # The first is slow because it wakes the server up, which would flatter every ratio.
        self.phone.get(HEALTHZ)
        self._note(HEALTHZ, self.phone.get(HEALTHZ))

    def _deal(self) -> None:
        """At the first table. The one after the dealer declares, since a dealer of four sits out."""
        sheet, names = next(iter(self.event.tables.items()))
        self.deals += 1
        self.api.save(sheet, self.dice, declarer=self.deals % len(names))

    def _note(self, name: str, answer: Reply, status: int = 200) -> None:
        if answer.status != status:
            raise Failed(f"{answer.address} was answered with {answer.status}, not {status}.")
        self.seconds[name].append(answer.seconds)

    def figure(self, name: str) -> float:
        return max(self.seconds[name]) if name == DRAW else median(self.seconds[name])


def report(asked: Namespace) -> Iterator[str]:
    sizes, rounds = (asked.entrants, LARGER * asked.entrants), asked.event_rounds
    with ExitStack() as stack:
        clubs = [stack.enter_context(sample_club(asked.sessions, asked.clubs)) for _size in sizes]
        print(f"Playing {rounds} rounds with {sizes[0]:,} and {sizes[1]:,} entrants.", file=sys.stderr)
        usual, large = both = [
            Competition(stack.enter_context(Server(club)), asked.format, size, rounds)
            for club, size in zip(clubs, sizes, strict=True)
        ]
        for each in both * rounds:
            each.next_round()
        for _view in range(VIEWS):
            # Until then, a large event's polls would share the last one's answer.
            time.sleep(POLL_SECONDS)
            for each in both:
                each.view()
    yield (
        f"| {sizes[0]:,} entrants, {rounds} rounds | Time | Measured | At most | {sizes[1]:,} entrants "
        f"| To {sizes[0]:,} | At most |\n|---|--:|--:|--:|--:|--:|--:|"
    )
    for name in usual.seconds:
        seconds, more = usual.figure(name), large.figure(name)
        to_healthz = against(seconds / usual.figure(HEALTHZ), None if name == HEALTHZ else TIMES_HEALTHZ, "×")
        measured = against(seconds, DRAW_SECONDS, "s") if name == DRAW else to_healthz
        growth = against(more / seconds, MOST_GROWTH, "×")
        yield f"| {name} | {seconds * 1000:.1f} ms | {measured} | {more * 1000:.1f} ms | {growth} |"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--entrants", type=int, default=200, choices=range(12, 201), metavar="12-200", help="default: 200"
    )
    parser.add_argument(
        "--event-rounds", type=int, default=10, choices=range(1, 61), metavar="1-60", help="default: 10"
    )
    parser.add_argument(
        "--format", default="preisskat", choices=["preisskat", "points"], help="seated by standing, or by lot"
    )


def main(arguments: list[str] | None = None) -> None:
    add_arguments(parser := parser_for(__doc__, sessions=50_000))
    try:
        print("\n".join(report(parser.parse_args(arguments))))
    except Failed as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main()
