"""Which control asks for which kind of value."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.forms.cards import CardBox, RankKeys, TotalOrRankKeys
from scorekeeper.forms.controls import (
    Buttons,
    Control,
    Dropdown,
    Keypad,
    Stepper,
    Ticks,
    Words,
    labelled,
)
from scorekeeper.forms.groups import (
    BandOrNumber,
    Columns,
    PerKey,
    PerOwner,
    PlacesControl,
    Series,
    TotalOrCards,
)
from scorekeeper.forms.seat_rows import SeatColumn
from scorekeeper.forms.shortcuts import (
    BidKeys,
    CaptionedKeys,
    DigitKeys,
    EitherCount,
    LevelOfBidKey,
    TimesEach,
)
from scorekeeper.scoring import kinds
from scorekeeper.scoring.seats import Seating
from scorekeeper.scoring.text import Translator, Value, Who, _, who

NOTHING = {None: "–"}
MOST_SLOTS = 12


def control_for(
    kind: kinds.Kind,
    seating: Seating,
    translate: Translator,
    *,
    default: Any,
    extra: Mapping[Any, str] | None = None,
    extra_when: kinds.When | None = None,
) -> Control:
    """The control that asks for this kind of value. It shows `default` while untouched.

    `extra` adds a choice that stands for None, which shows only with the earlier answers in `extra_when`.
    """
    if shortcut := _shortcut(kind, translate):
        return shortcut
    if choices := _choices(kind, seating, translate):
        usual, extra = _usual(kind), extra or {}
        when = dict.fromkeys(extra, extra_when or {})
        buttons = Buttons({**extra, **choices}, default, usual and usual + len(extra), when)
        return buttons.also_reading(_not_offered(kind, seating))
    match kind:
        case kinds.Banded():
            bands = {
                band: translate(label) + "\n" + "–".join(dict.fromkeys(band.split("-")))
                for band, label in kind.bands.items()
            }
            return BandOrNumber(
                {"band": Buttons(bands), "exact": labelled(Keypad(), translate(_("Exact count")))}
            )
        case kinds.Number():
            return Keypad(extra[None] if extra and None in extra else default, signed=kind.low < 0)
        case kinds.Score():
            return Keypad(default, signed=True, whole=kind.usually_whole)
        case kinds.CardPoints():
            counts = {
                str(value): labelled(Stepper(worth=value), f"{translate(label)} ({value})")
                for value, label in kind.values.items()
            }
            return TotalOrCards({"total": labelled(Keypad(default), translate(_("Total"))), **counts})
        case kinds.Card():
            return CardBox()
        case kinds.TotalOrRanks():
            total = control_for(kind.total, seating, translate, default=default)
            cards = labelled(RankKeys(kind.ranks), translate(_("Tap cards")))
            return TotalOrRankKeys({"total": labelled(total, translate(_("Total"))), "cards": cards})
        case kinds.SideBySide():
            return _side_by_side(kind, seating, translate, default[0])
        case kinds.Pair():
            seats = NOTHING | _choices(kinds.OneSeat(), seating, translate)
            return Series(
                {n: labelled(Dropdown(seats), translate(role)) for n, role in enumerate(kind.roles)}
            )
        case kinds.ListOf():
            return _list(kind, seating, translate, default)
        case kinds.Keyed():
            keyed = {
                key: labelled(
                    control_for(kind.each, seating, translate, default=kind.usual),
                    translate(label),
                    kind.when.get(key),
                )
                for key, label in kind.labels.items()
            }
            return PerKey(keyed, kind.usual)
        case kinds.Listed():
            return _per_owner(
                dict(enumerate(kind.labels)), len(kind.labels), kind, seating, translate, default
            )
        case kinds.SeatRows():
            return SeatColumn(kind, seating, translate, may_be_empty=kind.optional or default is not None)
        case kinds.PerSeat():
            owners = kind.owners(seating)
            playing = {n: Who(seats) for n, seats in enumerate(owners) if set(seats) & set(seating.playing)}
            return _per_owner(playing, len(owners), kind, seating, translate, default)
    raise TypeError(f"There is no control for {kind}.")


def _shortcut(kind: kinds.Kind, translate: Translator) -> Control | None:
    """These go before the controls of the plainer kinds that they read like."""
    match kind:
        case kinds.Digits():
            return DigitKeys(longest=kind.longest)
        case kinds.Captioned():
            return CaptionedKeys(kind, translate)
        case kinds.BidGrid():
            return BidKeys(kind, translate)
        case kinds.BidLevel():
            return LevelOfBidKey(kind)
        case kinds.SplitPoints():
            return EitherCount(kind, translate)
    return None


def _choices(kind: kinds.Kind, seating: Seating, translate: Translator) -> dict[Any, str]:
    """The values on offer, for a kind with few enough to give each a button."""
    labels: Mapping[Any, Value] = {}
    match kind:
        case kinds.Count():
            labels = {count: count for count in range(kind.low, kind.high + 1)}
        case kinds.Choice():
            labels = kind.open or kind.labels
        case kinds.OneSeat():
            labels = {seat: who(seat) for seat in seating.playing if seat not in kind.not_offered}
        case kinds.Side():
            labels = dict(enumerate(map(Who, seating.sides)))
        case kinds.Pair():
            labels = kind.labels or {}
    return {value: translate(label) for value, label in labels.items()}


def _not_offered(kind: kinds.Kind, seating: Seating) -> list[Any]:
    if isinstance(kind, kinds.Choice):
        return list(kind.closed)
    return [*seating.sitting_out, *kind.not_offered] if isinstance(kind, kinds.OneSeat) else []


def _usual(kind: kinds.Kind) -> int | None:
    if isinstance(kind, kinds.Count):
        return None if kind.usual is None else kind.usual - kind.low + 1
    return kind.usual if isinstance(kind, kinds.Choice) else None


def _list(kind: kinds.ListOf, seating: Seating, translate: Translator, default: Any) -> Control:
    choices = _choices(kind.each, seating, translate)
    match kind:
        case kinds.Order():
            places = range(min(kind.places or len(choices), len(choices) - 1))
            parts = {
                n: labelled(Buttons(choices), translate(_("Place %(number)s", number=n + 1))) for n in places
            }
            return PlacesControl(parts, seating.playing)
        case kinds.UpToTwice():
            return TimesEach(choices)
        case kinds.Several():
            return Ticks(choices, when=kind.when).also_reading(_not_offered(kind.each, seating))
        case kinds.CardsHeld():
            return CardBox(several=kind.longest)
        case kinds.Hand():
            return Words(choices)
        case kinds.ListOf(each=kinds.Number()):
            return Words(placeholder=default)
    slots = range(min(kind.longest, MOST_SLOTS))
    if not choices:
        return Series({n: control_for(kind.each, seating, translate, default=None) for n in slots})
    return Series(
        {
            n: labelled(Dropdown(NOTHING | choices), translate(_("Deal %(number)s", number=n + 1)))
            for n in slots
        }
    )


def _per_owner(
    owners: Mapping[int, Value],
    count: int,
    kind: kinds.PerSeat | kinds.Listed,
    seating: Seating,
    translate: Translator,
    default: Any,
) -> PerOwner:
    shown = blank = None if default is None else default[0]
    total, extra = None, None
    if isinstance(kind, kinds.PerSeat):
        total = kind.total
        if kind.optional:
            blank, extra = kind.each.blank(seating), NOTHING
    parts = {
        index: labelled(
            control_for(kind.each, seating, translate, default=shown, extra=extra),
            translate(owner),
            kind.asked_when(index, owners) if isinstance(kind, kinds.PerSeat) else None,
        )
        for index, owner in owners.items()
    }
    return PerOwner(parts, count, blank, total)


def _side_by_side(kind: kinds.SideBySide, seating: Seating, translate: Translator, blank: Any) -> PerOwner:
    def narrow_control() -> Control:
        match kind.each:
            case kinds.Count():
                return Stepper(kind.each.high)
            case kinds.Choice():
                return Dropdown(_choices(kind.each, seating, translate), blank)
        return control_for(kind.each, seating, translate, default=blank)

    parts = {n: labelled(narrow_control(), translate(Who(side))) for n, side in enumerate(seating.sides)}
    return (Columns if len(parts) <= Columns.MOST else PerOwner)(parts, len(parts), blank)
