"""Works out what an export would add to the club, and changes nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import IO, Any
from uuid import UUID

from scorekeeper.exchange.club.checks import Record
from scorekeeper.exchange.club.reading import read_export
from scorekeeper.exchange.plays import report_unused
from scorekeeper.exchange.records import Options, Reading, Remark
from scorekeeper.models import GameSession, ImportedSession, Result, Status, Unranked
from scorekeeper.scoring.game import Table
from scorekeeper.scoring.text import _
from scorekeeper.services.club_imports import sessions
from scorekeeper.services.club_imports.register import Register
from scorekeeper.services.club_imports.sessions import Outcome
from scorekeeper.services.imports.arrivals import BATCH, Arrival, Arrivals
from scorekeeper.services.imports.repeats import Mark


class ClubPlan:
    def __init__(self, file: IO[bytes], options: Options, most_scored: int | None = None) -> None:
        """Like `check_sessions`, raises `Unreadable` with every error. Only a preview sets `most_scored`."""
        self.reading = Reading(format=_("Scorekeeper export"))
        with self.reading.at(""):
            self.export = read_export(file)
            self.register = Register(self.export, options.match_player, self.reading)
        self.reading.stop_at_errors()
        if any(answer for name, answer in vars(options).items() if name != "match_player"):
            self.reading.pass_over(_("The other choices: an export says all that itself."))
        self.added = self.present = 0
        self.unranked: list[Remark] = []
        # Of the sessions to be added: by a player's uuid, and by game and direction.
        self.games_by_player = Counter[str]()
        self.games_by_slug = Counter[tuple[str, bool]]()
        self._seen: set[object] = set()
        self.arrivals, self._most_scored = Arrivals(), most_scored

    def check_sessions(self) -> Iterator[float]:
        """Yields the share that is done."""
        items, done = self.export.items("sessions"), 0
        with self.reading.at(""):
            while batch := list(islice(items, BATCH)):
                self.arrivals.add(list(self._new_among(batch)))
                done += len(batch)
                yield done / self.export.session_count
        self.reading.stop_at_errors()
        self.export.head.count_unused(self.register.unused, "format", "version", "sessions")
        report_unused(self.register.unused, self.reading)

    def _new_among(self, batch: Sequence[tuple[str, Any]]) -> Iterator[Arrival]:
        found = {}
        for where, item in batch:
            with self.reading.at(where):
                uuid, mark = sessions.identify(record := Record(item), self.register)
                record.require("uuid", uuid not in self._seen)
                record.require("imported_as", mark[:2] not in self._seen)
                self._seen |= {uuid, mark[:2]}
                found[uuid] = where, record, mark
        stored = _stored({uuid: mark for uuid, (_where, _record, mark) in found.items()})
        for uuid, (where, record, mark) in found.items():
            with self.reading.at(where):
                if uuid in stored:
                    self._pass_over(record, stored[uuid], where)
                    continue
                session, table = sessions.read_session(record, self.register)
                self._count(record, session, table, where)
                if self._most_scored is None or self.added <= self._most_scored:
                    yield sessions.arrival(record, session, table, mark, self.register, where)
                elif self.added == self._most_scored + 1:
                    text = _("The preview checks no deals from here on. The import checks them all.")
                    self.reading.doubt(text, where)

    def _pass_over(self, record: Record, stored: Outcome | None, where: str) -> None:
        self.present += 1
        if stored is None:
            self.reading.doubt(_("It has been deleted in this club, and stays deleted."), where)
        elif stored != sessions.stated_outcome(record):
            self.reading.doubt(_("The club has it with other content, and it stays as stored."), where)

    def _count(self, record: Record, session: GameSession, table: Table[Any], where: str) -> None:
        self.added += 1
        self.games_by_player.update(str(seat.given.get("player")) for seat in record.each("seats", Record))
        self.games_by_slug[session.game_slug, table.lowest_wins] += 1
        if session.ending == Status.ABANDONED or session.unranked:
            why = Status.ABANDONED if session.ending == Status.ABANDONED else Unranked(session.unranked)
            self.unranked.append(
                Remark(_("%(game)s (%(why)s)", game=table.game.name, why=str(why.label)), where)
            )


def _stored(marks: Mapping[UUID, Mark]) -> dict[UUID, Outcome | None]:
    """How those that the club has already ended, or None if they are deleted."""
    origins = ImportedSession.objects.filter(key__in={mark.key for mark in marks.values()})
    by_mark = {(key, repeat): pk for key, repeat, pk in origins.values_list("key", "repeat", "session")}
    ids = {uuid: by_mark[mark[:2]] for uuid, mark in marks.items() if mark[:2] in by_mark}
    ids |= dict(GameSession.with_deleted.filter(uuid__in=marks).values_list("uuid", "pk"))
    kept = set(GameSession.objects.filter(pk__in=ids.values()).values_list("pk", flat=True))
    outcomes = defaultdict(list)
    results = Result.objects.filter(session__in=kept).order_by("seat__number")
    for pk, total, place in results.values_list("session", "scaled_total", "place"):
        outcomes[pk].append(sessions.outcome_of(total, place))
    return {uuid: outcomes[pk] if pk in kept else None for uuid, pk in ids.items()}
