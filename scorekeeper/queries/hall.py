"""A meetup as seen from the door: every table at once."""

import hashlib
from dataclasses import dataclass
from itertools import count

from scorekeeper.models import Meetup
from scorekeeper.queries.history import Summary, summarise

LATEST = 3


@dataclass(frozen=True)
class Hall:
    version: str
    # Running games, by their tables' numbers.
    tables: list[Summary]
    # The others, in order of play.
    played: list[Summary]

    @property
    def latest(self) -> list[Summary]:
        return [game for game in reversed(self.played) if game.sides and game.sides[0].place][:LATEST]


def hall(meetup: Meetup) -> Hall:
    # Read first: if a deal slips in between, the next poll finds this outdated.
    version = hall_version(meetup)
    games = summarise(meetup.sessions.order_by("order"))
    tables = [game for game in games if game.session.is_running]
    # A game that was imported half played claims its number only with its next deal.
    taken = {game.session.table_number for game in tables}
    free = (number for number in count(1) if number not in taken)
    for game in tables:
        game.session.table_number = game.session.table_number or next(free)
    return Hall(
        version,
        sorted(tables, key=lambda game: game.session.table_number or 0),
        [game for game in games if not game.session.is_running],
    )


def hall_version(meetup: Meetup) -> str:
    versions = list(meetup.sessions.order_by("order").values_list("pk", "version"))
    return hashlib.sha256(repr(versions).encode()).hexdigest()[:12]
