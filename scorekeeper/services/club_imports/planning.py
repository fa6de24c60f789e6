"""Works out what an export would add to the club, and changes nothing."""

import pickle
import weakref
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any
from uuid import UUID

from django.conf import settings

from scorekeeper.exchange.club.checks import Record
from scorekeeper.exchange.club.reading import read_export
from scorekeeper.exchange.plays import report_unused
from scorekeeper.exchange.records import Options, Reading, Remark
from scorekeeper.models import GameSession, ImportedSession, Result, Status, Unranked
from scorekeeper.models.games import defined_game
from scorekeeper.scoring.text import _
from scorekeeper.services.club_imports import sessions
from scorekeeper.services.club_imports.register import Register
from scorekeeper.services.club_imports.sessions import Arrival, Outcome
from scorekeeper.services.imports.repeats import Mark

BATCH = 200


class ClubPlan:
    """The scored sheets wait in a temporary file, so that memory stays flat and the write lock short."""

    def __init__(self, file: IO[bytes], options: Options) -> None:
        """Like `check_sessions`, raises `Unreadable` with every error."""
        self.reading = Reading(format=_("Scorekeeper export"))
        with self.reading.at(""):
            self.export = read_export(file)
            self.register = Register(self.export, options.match_player, self.reading)
        self.reading.stop_at_errors()
        if options != Options(match_player=options.match_player):
            self.reading.pass_over(_("The other choices: an export says all that itself."))
        self.added = self.present = 0
        self.unranked: list[Remark] = []
        # Of the sessions to be added: by `Register.number_of` a player, and by game and direction.
        self.games_by_player = Counter[int | None]()
        self.games_by_slug = Counter[tuple[str, bool]]()
        self._seen: set[object] = set()
        self._waiting = TemporaryFile(dir=settings.DATA_FOLDER)  # noqa: SIM115
        weakref.finalize(self, self._waiting.close)
        self._batches = 0

    def check_sessions(self) -> Iterator[float]:
        """Yields the share that is done."""
        items, done = self.export.items("sessions"), 0
        with self.reading.at(""):
            while batch := list(islice(items, BATCH)):
                pickle.dump(list(self._new_among(batch)), self._waiting)
                self._batches, done = self._batches + 1, done + len(batch)
                yield done / self.export.session_count
        self.reading.stop_at_errors()
        self.export.head.count_unused(self.register.unused, "format", "version", "sessions")
        report_unused(self.register.unused, self.reading)

    def arrivals(self) -> Iterator[list[Arrival]]:
        self._waiting.seek(0)
        return filter(None, (pickle.load(self._waiting) for _batch in range(self._batches)))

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
                else:
                    yield self._counted(sessions.arrival(record, mark, self.register, where), where)

    def _pass_over(self, record: Record, stored: Outcome | None, where: str) -> None:
        self.present += 1
        if stored is None:
            self.reading.doubt(_("It has been deleted in this club, and stays deleted."), where)
        elif stored != sessions.stated_outcome(record):
            self.reading.doubt(_("The club has it with other content, and it stays as stored."), where)

    def _counted(self, arrival: Arrival, where: str) -> Arrival:
        session = arrival.sheet.session
        self.added += 1
        self.games_by_player.update(result.player_id for result in arrival.sheet.results)
        self.games_by_slug[session.game_slug, session.lowest_wins] += 1
        if session.status in (Status.ABANDONED, Status.UNRANKED):
            why = Unranked(session.unranked) if session.unranked else Status(session.status)
            self.unranked.append(
                Remark(
                    _(
                        "%(game)s (%(why)s)",
                        game=defined_game(session.game_slug, session.definition).name,
                        why=str(why.label),
                    ),
                    where,
                )
            )
        return arrival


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
