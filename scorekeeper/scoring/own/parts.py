"""The kinds of value that only a definition has: the club's own words, and lists of lines."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.fields import Field, read_facts
from scorekeeper.scoring.kinds import Kind, quote
from scorekeeper.scoring.seats import NOBODY, Seating
from scorekeeper.scoring.text import Text, _


@dataclass(frozen=True)
class Wording(Kind):
    """One line of text."""

    longest: int

    def read(self, value: object, seating: Seating) -> str:
        if not isinstance(value, str):
            raise Refusal(_("%(value)s is not text.", value=quote(value)))
        words = " ".join(value.split())
        if not words or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in words):
            raise Refusal(_("%(value)s cannot be shown.", value=quote(value)))
        if len(words) > self.longest:
            raise Refusal(_("Use at most %(most)s characters.", most=self.longest))
        return words


@dataclass(frozen=True)
class DefinitionLines(Kind):
    """Objects that have some `fields`. The first field names each, and no name comes twice."""

    fields: Mapping[str, Field]
    longest: int

    def read(self, value: object, seating: Seating) -> list[dict[str, Any]]:
        if not isinstance(value, list):
            raise Refusal(_("%(value)s is not a list.", value=quote(value)))
        if not 1 <= len(value) <= self.longest:
            raise Refusal(_("The list needs 1 to %(most)s entries.", most=self.longest))
        lines = [self._line(number, line) for number, line in enumerate(value, 1)]
        names = [next(iter(line.values())) for line in lines]
        for name in names:
            if [other.casefold() for other in names].count(name.casefold()) > 1:
                raise Refusal(_("%(who)s is listed twice.", who=name))
        return lines

    def _line(self, number: int, line: object) -> dict[str, Any]:
        try:
            return read_object(self.fields, line)
        except Refusal as refusal:
            raise refusal.about(numbered(number)) from None


def numbered(number: int) -> Text:
    return _("No. %(number)s", number=number)


def read_object(fields: Mapping[str, Field], given: object) -> dict[str, Any]:
    """Checks an object, and gives it as JSON with its defaults and without what does not apply."""
    if not isinstance(given, dict):
        raise Refusal(_("%(value)s is not an object.", value=quote(given)))
    values = read_facts(fields, given, NOBODY)
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in values.items()
        if value is not None
    }


def verbatim(words: str) -> Text:
    """The club's words where a message is wanted. As a value, they are neither translated nor formatted."""
    return Text("%(words)s", {"words": words})
