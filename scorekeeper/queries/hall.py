"""A meetup as seen from the door: every table at once."""

import hashlib
from copy import copy
from dataclasses import dataclass
from itertools import count

from scorekeeper.models import GameSession, Meetup
from scorekeeper.models.prepared import prepared
from scorekeeper.queries.history import Summary, marks_at, recall_summaries

LATEST = 3

_versions = prepared(
    lambda meetup: GameSession.objects.filter(meetup=meetup).order_by("order").values_list("pk", "version")
)


@dataclass(frozen=True)
class Hall:
    # Of all its games, and after a dot of those that are over.
    version: str
    # All of them, in order of play.
    games: list[Summary]
    # Running games, by their tables' numbers.
    tables: list[Summary]
    # The others, in order of play.
    played: tuple[Summary, ...]

    def has_played_since(self, version: str) -> bool:
        return version.partition(".")[2] != self.version.partition(".")[2]

    @property
    def latest(self) -> list[Summary]:
        return [game for game in reversed(self.played) if game.sides and game.sides[0].place][:LATEST]


def hall(meetup: Meetup) -> Hall:
    marks = marks_at(meetup)
    games = recall_summaries(marks)
    tables = [game for game in games if game.session.is_running]
    # A game that was imported half played claims its number only with its next deal.
    taken = {game.session.table_number for game in tables}
    free = (number for number in count(1) if number not in taken)
    tables = [game if game.session.table_number else _at_table(game, next(free)) for game in tables]
    played = tuple(game for game in games if not game.session.is_running)
    versions = [(pk, version) for pk, _uuid, version, *_rest in marks]
    return Hall(
        f"{_digest(versions)}.{_digest([(game.session.pk, game.session.version) for game in played])}",
        games,
        sorted(tables, key=lambda game: game.session.table_number or 0),
        played,
    )


def _at_table(game: Summary, number: int) -> Summary:
    session = copy(game.session)
    session.table_number = number
    return Summary(session, game.sides)


def is_current(meetup: Meetup, version: str) -> bool:
    return version.partition(".")[0] == _digest(_versions(meetup.pk))


def _digest(versions: list[tuple[int, int]]) -> str:
    return hashlib.sha256(repr(versions).encode()).hexdigest()[:12]
