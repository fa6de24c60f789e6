"""Recognises an export, and reads it in two passes so that its keys may come in any order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

from scorekeeper.exchange import limits
from scorekeeper.exchange.club.checks import Record, place_of
from scorekeeper.exchange.club.layout import FORMAT, VERSION
from scorekeeper.exchange.club.stream import Stream, chunks
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _

MARK = re.compile(rf'"format"\s{{0,20}}:\s{{0,20}}"{FORMAT}"')
MOST_SESSIONS, MOST_IN_A_LIST = 1_000_000, limits.SESSIONS
MOST_KEYS = 100
# All but the sessions is held in memory, at several times its size.
MOST_BESIDE_SESSIONS = 32 * limits.MEGABYTE


@dataclass
class Export:
    """`head` is all but the sessions, which are only counted."""

    file: IO[bytes]
    head: Record
    session_count: int

    def items(self, key: str) -> Iterator[tuple[str, Any]]:
        """Those of one list, each with its place in the file."""
        given = self._sessions() if key == "sessions" else self.head.each(key, lambda item: item)
        return ((place_of(key, number), item) for number, item in enumerate(given))

    def _sessions(self) -> Iterator[Any]:
        for key, items in Stream(self.file).members():
            if key == "sessions":
                yield from items


def recognises(file: IO[bytes]) -> bool:
    """Leaves the file at its start."""
    try:
        before = ""
        for text in chunks(file, errors="replace"):
            if not before and not text.lstrip().startswith("{"):
                break
            if MARK.search(before + text):
                return True
            before = text[-100:]
        return False
    finally:
        file.seek(0)


def read_export(file: IO[bytes]) -> Export:
    head: dict[str, Any] = {}
    stream, session_count, skipped = Stream(file), 0, 0
    too_much = Refusal(_("The file holds more values than an import takes. Split it."))
    for key, value in stream.members():
        if key in head:
            raise Refusal(_("%(key)s is given twice.", key=key[:40]))
        if not isinstance(value, Iterator):
            head[key] = value
        elif key == "sessions":
            start, head[key] = stream.passed, []
            session_count = sum(1 for _session in islice(value, MOST_SESSIONS + 1))
            skipped = stream.passed - start
        else:
            head[key] = []
            for item in value:
                head[key].append(item)
                if len(head[key]) > MOST_IN_A_LIST or stream.passed - skipped > MOST_BESIDE_SESSIONS:
                    raise too_much
        if key == "version":
            _check_version(Record(head))
        if (
            len(head) > MOST_KEYS
            or session_count > MOST_SESSIONS
            or stream.passed - skipped > MOST_BESIDE_SESSIONS
        ):
            raise too_much
    record = Record(head)
    _check_version(record)
    record.require("format", head.get("format") == FORMAT)
    record.require("sessions", head.get("sessions") == [])
    return Export(file, record, session_count)


def _check_version(head: Record) -> None:
    version = head.given.get("version")
    if type(version) is not int or version < 1:
        raise head.wrong("version")
    if version > VERSION:
        raise Refusal(_("This export is from a newer version of Scorekeeper. Upgrade, then import it."))
