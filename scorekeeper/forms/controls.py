"""A widget for each kind of value. It shows stored JSON or what was typed, and parses the latter."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, Self

from django import forms
from django.utils.datastructures import MultiValueDict

from scorekeeper.language import decimal_mark, with_decimal_mark
from scorekeeper.scoring import kinds
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.points import show, to_json
from scorekeeper.scoring.text import _
from scorekeeper.scoring.typed_numbers import OTHER_MARKS, THOUSANDS_OR_DECIMALS, read_list, read_number

Data = Mapping[str, Any]
# Stands for None on a button that must be tapped, where leaving the question alone is no answer.
NEITHER = "neither"


def token(value: object) -> str:
    """A value as it stands in a form."""
    if isinstance(value, list | tuple):
        return "-".join(map(token, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def condition(when: kinds.When, prefix: str | None = None) -> str:
    """A condition as JSON, for the script that shows only what applies."""
    answers = {
        f"{prefix}-{name}" if prefix else name: list(map(token, values)) for name, values in when.items()
    }
    return json.dumps(answers) if answers else ""


def is_filled(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(is_filled, value.values() if isinstance(value, dict) else value))
    return bool(token(value))


class Control(forms.Widget):
    label = when = ""
    takes_decimals = False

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
        self.takes_decimals = not whole

    def value_from_datadict(self, data: Data, files: Any, name: str) -> str | None:
        """In the reader's language, even if the form was filled in under another one."""
        typed: str | None = data.get(name)
        is_foreign = self.takes_decimals and data.get("decimal_mark") == decimal_mark().translate(OTHER_MARKS)
        return typed.translate(OTHER_MARKS) if typed and is_foreign else typed

    def parse(self, typed: str | None) -> int | float | None:
        if not typed or not typed.strip():
            return None
        return to_json(read_number(typed, whole=self.whole, decimal_mark=decimal_mark()))

    def shown(self, name: str, value: Any) -> dict[str, Any]:
        if not isinstance(value, float | Decimal):
            return super().shown(name, value)
        digits = with_decimal_mark(show(value)).replace("−", "-")
        # Where whole numbers are usual, 1.125 would come back as 1125.
        is_doubtful = self.whole and THOUSANDS_OR_DECIMALS.fullmatch(digits.lstrip("-"))
        return {"value": f"{digits}0" if is_doubtful else digits}


class Stepper(Keypad):
    """A count that is tapped up and down, or typed. With `worth`, each one adds that to a subtotal."""

    template_name = "controls/stepper.html"

    def __init__(self, most: int | None = None, *, worth: int | None = None) -> None:
        super().__init__(0)
        self.most, self.worth = most, worth


class Words(Control):
    """A list typed on one line: of some `words`, which get a key each, or else of numbers."""

    template_name = "controls/words.html"

    def __init__(self, words: Iterable[str] = (), placeholder: Iterable[object] | None = None) -> None:
        super().__init__()
        self.words, self.placeholder = list(words), " ".join(map(token, placeholder or ()))

    def parse(self, typed: str | None) -> list[Any] | None:
        line = unicodedata.normalize("NFKC", typed or "").upper()
        return (
            re.findall(r"[^\s,、;]+", line) if self.words else list(map(to_json, read_list(line)))
        ) or None

    def shown(self, name: str, value: Any) -> dict[str, Any]:
        return {"value": value if isinstance(value, str) else " ".join(map(token, value or ()))}


class Buttons(Control):
    """One tap picks one value. A None among the `labels` makes the choice optional."""

    template_name = "controls/buttons.html"
    input_type = "radio"

    def __init__(
        self,
        labels: Mapping[Any, str],
        default: object = None,
        usual: int | None = None,
        when: Mapping[Any, kinds.When] | None = None,
    ) -> None:
        super().__init__()
        self.values = {token(value): None if value == NEITHER else value for value in labels}
        self.buttons = [
            (token(value), label, condition((when or {}).get(value, {}))) for value, label in labels.items()
        ]
        self.default, self.usual = default, usual or len(labels)

    def also_reading(self, values: Iterable[object]) -> Self:
        """Values without a button, passed on so that the rules can say what is wrong with them."""
        self.values |= {token(value): value for value in values}
        return self

    @property
    def layout(self) -> str:
        labels = [label for _token, label, _when in self.buttons]
        if all(label.isdigit() or len(label) == 1 for label in labels) and any(map(str.isdigit, labels)):
            return "digits"
        count, longest = self.usual, max(map(len, labels))
        if count == 5 and longest <= 10:
            return "fives"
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
            "open": any(chosen == each for each, _label, _when in more),
        }


class Dropdown(Buttons):
    template_name = "controls/dropdown.html"


class Ticks(Buttons):
    """Any number of the values."""

    input_type = "checkbox"

    def value_from_datadict(self, data: Data, files: Any, name: str) -> list[str]:
        return data.getlist(name) if isinstance(data, MultiValueDict) else data.get(name, [])

    def parse(self, typed: Any) -> list[Any] | None:
        values = (Buttons.parse(self, each) for each in typed if each)
        return [list(value) if isinstance(value, tuple) else value for value in values] or None

    def shown(self, name: str, value: Any) -> dict[str, Any]:
        return {"chosen": [token(each) for each in value or ()], "usual": self.buttons}


class Toggle(Buttons):
    template_name = "controls/toggle.html"
    is_toggle = True

    def __init__(self) -> None:
        super().__init__({True: ""})


def labelled(control: Control, label: str, when: kinds.When | None = None) -> Control:
    control.label, control.when = label, condition(when or {})
    return control
