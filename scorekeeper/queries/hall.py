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
    version: str
    # All of them, in order of play.
    games: list[Summary]
    # Running games, by their tables' numbers.
    tables: list[Summary]
    # The others, in order of play.
    played: tuple[Summary, ...]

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
    return Hall(
        _digest([(pk, version) for pk, _uuid, version, *_rest in marks]),
        games,
        sorted(tables, key=lambda game: game.session.table_number or 0),
        tuple(game for game in games if not game.session.is_running),
    )


def _at_table(game: Summary, number: int) -> Summary:
    session = copy(game.session)
    session.table_number = number
    return Summary(session, game.sides)


def hall_version(meetup: Meetup) -> str:
    return _digest(_versions(meetup.pk))


def _digest(versions: list[tuple[int, int]]) -> str:
    return hashlib.sha256(repr(versions).encode()).hexdigest()[:12]
