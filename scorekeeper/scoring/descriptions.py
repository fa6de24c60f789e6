"""Facts and house rules, put into words from their declaration."""

from collections.abc import Iterable
from typing import Any

from scorekeeper.scoring import kinds
from scorekeeper.scoring.seats import Seating
from scorekeeper.scoring.text import Text, Value, Who, _

NONE = _("None")


def in_words(kind: kinds.Kind, value: Any, seating: Seating) -> Value:
    """A value in words. It is given as the JSON that its kind reads."""
    if value is None or value in ([], (), {}):
        return NONE
    match kind:
        case kinds.Banded() if isinstance(value, str):
            return _each([(kind.bands[value], value.replace("-", "–"))])
        case kinds.CardPoints() if isinstance(value, dict):
            return tuple(f"{count} × {each}" for each, count in value.items())
        case kinds.Side():
            return Who(seating.sides[value])
        case kinds.Pair(labels=labels) if labels and tuple(value) in labels:
            return labels[tuple(value)]
        case kinds.PerSeat():
            owners = zip(kind.owners(seating), value, strict=True)
            return _each(
                (Who(seats), in_words(kind.each, entry, seating))
                for seats, entry in owners
                if seats != seating.sitting_out
            )
        case kinds.Listed():
            return _each(
                zip(kind.labels, (in_words(kind.each, each, seating) for each in value), strict=True)
            )
        case kinds.Keyed():
            return _each(
                (kind.labels[key], in_words(kind.each, each, seating)) for key, each in value.items()
            )
        case kinds.ListOf():
            return tuple(in_words(kind.each, entry, seating) for entry in value)
    return kind.describe(value)


def labelled(label: Value, value: Value) -> Text:
    return _("%(label)s: %(value)s", label=label, value=value)


def either(values: Iterable[int]) -> Value:
    *some, last = values
    return _("%(some)s or %(last)s", some=tuple(some), last=last) if some else last


def _each(parts: Iterable[tuple[Value, Value]]) -> Value:
    return tuple(labelled(label, value) for label, value in parts)
