"""Forms built from a game's declaration. They only parse: the scoring package does the judging."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django import forms

from scorekeeper.forms.adapter import control_for
from scorekeeper.forms.controls import Control, Data, condition, is_filled, labelled, token
from scorekeeper.language import decimal_mark
from scorekeeper.scoring import kinds
from scorekeeper.scoring.errors import Missing, Refusal
from scorekeeper.scoring.fields import Field, read_field
from scorekeeper.scoring.seats import Seating
from scorekeeper.scoring.text import Text, Translator, _


class FormQuestion(NamedTuple):
    """A field as the template shows it. `when` and `implies` are JSON for the page's script."""

    name: str
    html_name: str
    label: str
    help_text: str
    control: str
    is_toggle: bool
    is_faulty: bool
    when: str
    implies: str
    rare: bool
    is_answered: bool


class Layout(NamedTuple):
    usual: tuple[FormQuestion, ...]
    rare: tuple[FormQuestion, ...]
    has_rare_answers: bool


class DeclaredForm(forms.Form):
    template_name = "forms/declared.html"
    use_required_attribute = False

    def __init__(self, data: Data | None, translate: Translator, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.translate = translate
        self.declared: dict[str, Field] = {}
        # Answers that the table leaves no choice about.
        self.unasked: dict[str, Any] = {}
        self.faulty: str | None = None

    def declare(self, name: str, field: Field, control: Control) -> None:
        self.declared[name] = field
        label, help_text = self.translate(field.label), self.translate(field.help or "")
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
        return self.translate(refusal.text)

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
            name, Field(label=label, kind=kind), control_for(kind, seating, self.translate, default=default)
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

    def questions(self) -> Iterator[FormQuestion]:
        for name, field in self.declared.items():
            when = condition(
                {other: values for other, values in field.when.items() if other not in self.unasked},
                self.prefix,
            )
            implies = {self.add_prefix(other): token(value) for other, value in field.implies.items()}
            bound, is_faulty = self[name], name == self.faulty
            if bound.is_hidden:
                continue
            control, value = bound.field.widget, bound.value()
            yield FormQuestion(
                name=name,
                html_name=bound.html_name,
                label=str(bound.label),
                help_text=str(bound.help_text),
                control=control.render(bound.html_name, value),
                is_toggle=getattr(control, "is_toggle", False),
                is_faulty=is_faulty,
                when=when,
                implies=json.dumps(implies) if implies else "",
                rare=field.rare,
                is_answered=is_faulty or is_filled(value),
            )

    def decimal_mark(self) -> str:
        """The mark to send with a form that takes decimals, since the language may change meanwhile."""
        return (
            decimal_mark() if any(self.fields[name].widget.takes_decimals for name in self.declared) else ""
        )

    def is_begun(self) -> bool:
        return self.is_bound and any(question.is_answered for question in self.questions())

    def layout(self) -> Layout:
        questions = list(self.questions())
        rare = tuple(question for question in questions if question.rare)
        usual = tuple(question for question in questions if not question.rare)
        return Layout(usual, rare, any(question.is_answered for question in rare))


def nothing_entered() -> Missing:
    return Missing(_("Nothing is entered yet."))
