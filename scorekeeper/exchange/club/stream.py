"""Reads one JSON object piece by piece, so that memory does not grow with its lists."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

from scorekeeper.exchange.limits import MEGABYTE
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _

CHUNK, LONGEST_RECORD = MEGABYTE, 8 * MEGABYTE
# A number that ends closer than this to the end of what has been read may go on.
LOOKAHEAD = 8
SPACE = re.compile(r"[ \t\r\n]*")

_decode = json.JSONDecoder().raw_decode


def chunks(file: IO[bytes], errors: str = "strict") -> Iterator[str]:
    """From the start. Some shells turn redirected output into UTF-16."""
    file.seek(0)
    data = file.read(CHUNK)
    decoder = codecs.getincrementaldecoder(json.detect_encoding(data))(errors)
    while data:
        yield decoder.decode(data)
        data = file.read(CHUNK)
    yield decoder.decode(b"", final=True)


class Stream:
    def __init__(self, file: IO[bytes]) -> None:
        self.chunks, self.text, self.at = chunks(file), "", 0
        # Where in the file `text` begins.
        self.dropped, self.line, self.column = 0, 1, 1

    @property
    def passed(self) -> int:
        return self.dropped + self.at

    def members(self) -> Iterator[tuple[str, Any]]:
        """Each key with its value. A list comes as an iterator, which lasts until the next key."""
        for _member in self._between("{", "}"):
            if self._peek() != '"':
                raise self._damaged(self.at)
            key = self._value()
            self._take(":")
            if self._peek() == "[":
                yield key, (items := (self._value() for _item in self._between("[", "]")))
                for _unread in items:
                    pass
            else:
                yield key, self._value()
        if self._peek():
            raise self._damaged(self.at)

    def _between(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self._peek() != closing:
            yield
            while self._peek() == ",":
                self._take(",")
                yield
        self._take(closing)

    def _take(self, mark: str) -> None:
        if self._peek() != mark:
            raise self._damaged(self.at)
        self.at += 1

    def _peek(self) -> str:
        while True:
            if space := SPACE.match(self.text, self.at):
                self.at = space.end()
            if self.at < len(self.text) or not self._read_on():
                return self.text[self.at : self.at + 1]

    def _value(self) -> Any:
        self._peek()
        while True:
            try:
                value, end = _decode(self.text, self.at)
            except json.JSONDecodeError as error:
                damaged = self._damaged(error.pos)
                if len(self.text) - self.at > LONGEST_RECORD or not self._read_on():
                    raise damaged from None
            except RecursionError:
                raise Refusal(_("The file is nested too deeply.")) from None
            except ValueError:
                raise Refusal(_("The JSON holds a number that is far too long.")) from None
            else:
                if end + LOOKAHEAD < len(self.text) or not self._read_on():
                    self.at = end
                    return value

    def _read_on(self) -> bool:
        with suppress(StopIteration):
            try:
                more = next(self.chunks)
            except UnicodeError:
                raise Refusal(_("The export is no longer UTF-8 text. Export it again.")) from None
            self.line, self.column = self._place_of(self.at)
            self.dropped, self.text, self.at = self.passed, self.text[self.at :] + more, 0
            return True
        return False

    def _place_of(self, index: int) -> tuple[int, int]:
        if breaks := self.text.count("\n", 0, index):
            return self.line + breaks, index - self.text.rfind("\n", 0, index)
        return self.line, self.column + index

    def _damaged(self, index: int) -> Refusal:
        line, column = self._place_of(index)
        return Refusal(
            _(
                "The JSON is damaged or cut short at line %(line)s, column %(column)s.",
                line=line,
                column=column,
            )
        )
