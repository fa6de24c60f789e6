"""Which control asks for which kind of value."""

from collections.abc import Mapping, Sequence
from typing import Any

from scorekeeper.forms.controls import (
    BandOrNumber,
    Buttons,
    Control,
    Dropdown,
    Keypad,
    PerOwner,
    Series,
    Ticks,
    TotalOrCards,
    labelled,
)
from scorekeeper.scoring import kinds
from scorekeeper.scoring.seating import Seating
from scorekeeper.scoring.text import Voice, Who, _, who


def control_for(
    kind: kinds.Kind,
    seating: Seating,
    say: Voice,
    *,
    default: Any,
    extra: Mapping[Any, str] | None = None,
) -> Control:
    """`default` is what the control shows while untouched. `extra` adds a choice that stands for None."""

    def buttons(labels: Mapping[Any, Any], usual: int | None = None) -> Buttons:
        said = {value: say(label) for value, label in labels.items()}
        return Buttons({**(extra or {}), **said}, default, usual)

    match kind:
        case kinds.Count():
            counts = range(kind.low, kind.high + 1)
            return buttons({count: count for count in counts}, kind.usual and counts.index(kind.usual) + 1)
        case kinds.Banded():
            bands = {band: f"{say(label)}\n{band.replace('-', '–')}" for band, label in kind.bands.items()}
            return BandOrNumber({"band": Buttons(bands), "exact": labelled(Keypad(), say(_("Exact count")))})
        case kinds.Number():
            return Keypad(extra[None] if extra else default, signed=kind.low < 0)
        case kinds.Score():
            return Keypad(default, signed=True, whole=kind.usually_whole)
        case kinds.CardPoints():
            counts_by_value = {
                str(value): labelled(Keypad(), f"{say(label)} ({value})")
                for value, label in kind.values.items()
            }
            return TotalOrCards({"total": labelled(Keypad(default), say(_("Total"))), **counts_by_value})
        case kinds.Choice():
            return buttons(kind.labels, kind.usual)
        case kinds.Seat():
            return buttons({seat: who(seat) for seat in seating.playing}).also_reading(seating.sitting_out)
        case kinds.Side():
            return buttons(dict(enumerate(map(Who, seating.sides))))
        case kinds.Seats():
            return Ticks({seat: say(who(seat)) for seat in seating.playing}).also_reading(seating.sitting_out)
        case kinds.ListOf(each=kinds.Choice(labels=labels)):
            return _series({None: "–"} | {value: say(label) for value, label in labels.items()}, say)
        case kinds.PerSeat():
            return _per_owner(kind, seating, say, None if default is None else default[0])
    raise TypeError(f"There is no control for {kind}.")


def _series(labels: Mapping[Any, str], say: Voice) -> Series:
    return Series({n: labelled(Dropdown(labels), say(_("Deal %(number)s", number=n + 1))) for n in range(8)})


def _per_owner(kind: kinds.PerSeat, seating: Seating, say: Voice, blank: object) -> PerOwner:
    owners: Sequence[tuple[int, ...]] = kind.owners(seating)
    parts = {
        index: labelled(control_for(kind.each, seating, say, default=blank), say(Who(seats)))
        for index, seats in enumerate(owners)
        if seats != seating.sitting_out
    }
    return PerOwner(parts, len(owners), blank, kind.total)
