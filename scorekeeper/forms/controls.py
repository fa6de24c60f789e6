"""A widget for each kind of value. It shows stored JSON or what was typed, and parses the latter."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from django import forms
from django.utils.datastructures import MultiValueDict

from scorekeeper.scoring import kinds
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.points import to_json
from scorekeeper.scoring.text import _
from scorekeeper.scoring.typed_numbers import read_number

Data = Mapping[str, Any]
# Stands for None on a button that must be tapped, where leaving the question alone is no answer.
NEITHER = "neither"


def token(value: object) -> str:
    """A value as it stands in a form."""
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def is_filled(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(is_filled, value.values() if isinstance(value, dict) else value))
    return bool(token(value))


class Control(forms.Widget):
    label = ""

    def parse(self, typed: Any) -> Any:
        """The JSON for what was typed, or None where nothing was."""
        raise NotImplementedError

    def shown(self, name: str, value: Any) -> dict[str, Any]:
        return {"value": token(value)}

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return {"control": self, "name": name, **self.shown(name, value)}


class Keypad(Control):
    template_name = "controls/keypad.html"

    def __init__(self, placeholder: object = None, *, signed: bool = False, whole: bool = True) -> None:
        super().__init__()
        self.placeholder, self.signed, self.whole = token(placeholder), signed, whole

    def parse(self, typed: str | None) -> int | float | None:
        return to_json(read_number(typed, whole=self.whole)) if typed and typed.strip() else None


class Buttons(Control):
    """One tap picks one value. A None among the `labels` makes the choice optional."""

    template_name = "controls/buttons.html"
    input_type = "radio"

    def __init__(self, labels: Mapping[Any, str], default: object = None, usual: int | None = None) -> None:
        super().__init__()
        self.values = {token(value): None if value == NEITHER else value for value in labels}
        self.buttons = [(token(value), label) for value, label in labels.items()]
        self.default, self.usual = default, usual or len(labels)

    def also_reading(self, values: Iterable[object]) -> Self:
        """Values without a button, passed on so that the rules can say what is wrong with them."""
        self.values |= {token(value): value for value in values}
        return self

    @property
    def layout(self) -> str:
        labels = [label for _token, label in self.buttons]
        if all(label.isdigit() for label in labels):
            return "digits"
        count, longest = self.usual, max(map(len, labels))
        if count % 4 == 0 and longest <= 10:
            return "fours"
        return "threes" if count > 2 and count != 4 and longest <= 24 else "twos"

    def parse(self, typed: str | None) -> Any:
        if typed and typed not in self.values:
            raise Refusal(_("“%(typed)s” is not one of the choices.", typed=typed[:20]))
        return self.values.get(typed or "")

    def shown(self, name: str, value: Any) -> dict[str, Any]:
        chosen, more = token(self.default if value is None else value), self.buttons[self.usual :]
        return {
            "chosen": [chosen],
            "usual": self.buttons[: self.usual],
            "more": more,
            "open": chosen in dict(more),
        }


class Dropdown(Buttons):
    template_name = "controls/dropdown.html"


class Ticks(Buttons):
    """Any number of the values."""

    input_type = "checkbox"

    def value_from_datadict(self, data: Data, files: Any, name: str) -> list[str]:
        return data.getlist(name) if isinstance(data, MultiValueDict) else data.get(name, [])

    def parse(self, typed: Any) -> list[Any] | None:
        return [Buttons.parse(self, each) for each in typed if each] or None

    def shown(self, name: str, value: Any) -> dict[str, Any]:
        return {"chosen": [token(each) for each in value or ()], "usual": self.buttons}


class Toggle(Buttons):
    template_name = "controls/toggle.html"
    is_toggle = True

    def __init__(self) -> None:
        super().__init__({True: ""})


class Group(Control):
    """Several controls under one name."""

    def __init__(self, parts: Mapping[Any, Control]) -> None:
        super().__init__()
        self.parts = parts

    def value_from_datadict(self, data: Data, files: Any, name: str) -> "Typed":
        return Typed(
            {key: part.value_from_datadict(data, files, f"{name}-{key}") for key, part in self.parts.items()}
        )

    def split(self, stored: Any) -> Mapping[Any, Any]:
        return dict(enumerate(stored))

    def parsed(self, typed: "Typed") -> dict[Any, Any]:
        values = {}
        for key, part in self.parts.items():
            try:
                values[key] = part.parse(typed[key])
            except Refusal as refusal:
                raise refusal.about(part.label) if part.label else refusal from None
        return values

    def shown(self, name: str, value: Any) -> dict[str, Any]:
        values = value if isinstance(value, Typed) else {} if value is None else self.split(value)
        parts = [
            (part.label, part.render(f"{name}-{key}", values.get(key))) for key, part in self.parts.items()
        ]
        filled = {str(key): True for key, each in values.items() if is_filled(each)}
        return {"parts": parts, "filled": filled}


class Typed(dict[Any, Any]):
    """What was typed into each part of a group, as opposed to stored JSON."""


class PerOwner(Group):
    """A control for each seat or side that plays. An empty one counts as `blank`."""

    template_name = "controls/per_owner.html"

    def __init__(self, parts: Mapping[int, Control], owners: int, blank: object, total: int | None) -> None:
        super().__init__(parts)
        self.owners, self.blank, self.total = owners, blank, total
        self.has_boxes = all(isinstance(part, Keypad) for part in parts.values())

    def parse(self, typed: Typed) -> list[Any] | None:
        values = self.parsed(typed)
        given = [value for value in values.values() if value is not None]
        if not given:
            return None
        blank = self.blank
        if self.total is not None and min(given) >= 0:
            left = self.total - sum(given)
            if left == 0 or (left > 0 and len(given) == len(values) - 1):
                blank = left
            elif left < 0 and not self.has_boxes:
                blank = 0  # So that the rules can say by how much the count is over.
        filled = {owner: blank if value is None else value for owner, value in values.items()}
        return [filled.get(owner, 0) for owner in range(self.owners)]


class Series(Group):
    template_name = "controls/series.html"

    def parse(self, typed: Typed) -> list[Any] | None:
        return [value for value in self.parsed(typed).values() if value is not None] or None


class BandOrNumber(Group):
    template_name = "controls/band_or_number.html"

    def split(self, stored: Any) -> Mapping[Any, Any]:
        return {"band" if isinstance(stored, str) else "exact": stored}

    def parse(self, typed: Typed) -> object:
        band, exact = self.parsed(typed).values()
        if band and exact is not None and exact not in kinds.Banded.span(band):
            raise Refusal(_("%(exact)s is outside %(band)s. Keep one of the two.", exact=exact, band=band))
        return band if exact is None else exact


class TotalOrCards(Group):
    template_name = "controls/total_or_cards.html"

    def split(self, stored: Any) -> Mapping[Any, Any]:
        return stored if isinstance(stored, dict) else {"total": stored or None}

    def shown(self, name: str, value: Any) -> dict[str, Any]:
        context = super().shown(name, value)
        return context | {"open": bool(context["filled"].keys() - {"total"})}

    def parse(self, typed: Typed) -> object:
        values = self.parsed(typed)
        total = values.pop("total")
        counted = {value: count for value, count in values.items() if count is not None}
        points = sum(int(value) * count for value, count in counted.items())
        if counted and total not in (None, points):
            raise Refusal(
                _(
                    "The cards counted make %(points)s, not %(total)s. Keep one of the two.",
                    points=points,
                    total=total,
                )
            )
        return counted or total


def labelled(control: Control, label: str) -> Control:
    control.label = label
    return control
