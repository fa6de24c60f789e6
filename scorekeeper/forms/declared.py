"""Forms built from a game's declaration. They only parse: the scoring package does the judging."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms

from scorekeeper.forms.adapter import control_for
from scorekeeper.forms.controls import Control, Data, condition, is_filled, labelled, token
from scorekeeper.scoring import kinds
from scorekeeper.scoring.errors import Missing, Refusal
from scorekeeper.scoring.fields import Field, read_field
from scorekeeper.scoring.seating import Seating
from scorekeeper.scoring.text import Text, Voice, _


@dataclass(frozen=True)
class Question:
    """A field as the template shows it. `when` and `implies` are JSON for the page's script."""

    field: forms.BoundField
    when: str
    implies: str
    rare: bool
    is_answered: bool


class DeclaredForm(forms.Form):
    template_name = "forms/declared.html"
    use_required_attribute = False

    def __init__(self, data: Data | None, say: Voice, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.say = say
        self.declared: dict[str, Field] = {}
        # Answers that the table leaves no choice about.
        self.unasked: dict[str, Any] = {}
        self.faulty: str | None = None

    def declare(self, name: str, field: Field, control: Control) -> None:
        self.declared[name] = field
        label, help_text = self.say(field.label), self.say(field.help or "")
        self.fields[name] = forms.Field(
            required=False, label=label, help_text=help_text, widget=labelled(control, label)
        )

    def answer(self, name: str) -> Any:
        control: Control = self.fields[name].widget
        try:
            return control.parse(self[name].data)
        except Refusal as refusal:
            raise refusal.about(self.declared[name].label, field=name) from None

    def refuse(self, refusal: Refusal) -> str:
        """Marks the field at fault, and words the cause."""
        self.faulty = refusal.field
        return self.say(refusal.text)

    def declare_per_side(
        self,
        name: str,
        label: Text,
        kind: kinds.PerSide,
        seating: Seating,
        stored: Any,
        *,
        blank: int | None = None,
    ) -> None:
        """Asks each side for a value that is `stored` once for each of its seats."""
        default = None if blank is None else [blank]
        self.declare(
            name, Field(label=label, kind=kind), control_for(kind, seating, self.say, default=default)
        )
        self.initial[name] = stored and [stored[seats[0]] for seats in seating.sides]

    def answer_per_seat(self, name: str, seating: Seating, idle: Sequence[int] = ()) -> list[Any]:
        """A side whose seats are all `idle` may be left empty."""
        if (per_side := self.answer(name)) is None:
            raise nothing_entered()
        per_side = [
            0 if value is None and set(seats) <= set(idle) else value
            for value, seats in zip(per_side, seating.sides, strict=True)
        ]
        read_field(name, self.declared[name], per_side, seating)
        return [per_side[seating.side_of(seat)] for seat in seating.seats]

    def questions(self) -> Iterator[Question]:
        for name, field in self.declared.items():
            when = condition(
                {other: values for other, values in field.when.items() if other not in self.unasked},
                self.prefix,
            )
            implies = {self.add_prefix(other): token(value) for other, value in field.implies.items()}
            answered = name == self.faulty or is_filled(self[name].value())
            yield Question(self[name], when, json.dumps(implies) if implies else "", field.rare, answered)

    def is_begun(self) -> bool:
        return self.is_bound and any(question.is_answered for question in self.questions())

    def rare_questions(self) -> list[Question]:
        return [question for question in self.questions() if question.rare]

    def has_rare_answers(self) -> bool:
        return any(question.is_answered for question in self.rare_questions())


def nothing_entered() -> Missing:
    return Missing(_("Nothing is entered yet."))
