"""An event's fees and prizes, a fine, and the tick for paid."""

import re
import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy

from scorekeeper.competition.currencies import CURRENCIES
from scorekeeper.competition.fees import ENTRY_PER, POINTS_PAID, Fees, FeeStep, chargeable_figures
from scorekeeper.competition.formats import MOST_ENTRANTS
from scorekeeper.forms.controls import Data
from scorekeeper.forms.editing import EditForm
from scorekeeper.forms.fields import WholeNumberField
from scorekeeper.language import decimal_mark, show, translate, with_decimal_mark
from scorekeeper.models.events import LONGEST_REASON
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.points import DECIMAL_PLACES, Points
from scorekeeper.scoring.shapes.length import MOST_DEALS
from scorekeeper.scoring.typed_numbers import read_number

STEPS = 3
CURRENCY_SIGNS = " €£$¥￥₹₩円"


class AmountField(forms.Field):
    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def to_python(self, value: Any) -> Points | None:
        return _number(value.strip(CURRENCY_SIGNS)) if value and value.strip() else None

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.to_python(initial), data)


class SharesField(forms.Field):
    """Percentages on one line: 75 15 10, or 75%, 15%, 10%, or 75/15/10."""

    def to_python(self, value: Any) -> tuple[Points, ...]:
        typed = unicodedata.normalize("NFKC", value or "")
        entries = re.findall(r"[^\s%;/、]+", typed)
        if len(entries) == 1 and "%" not in typed:
            entries = entries[0].split(",")
        # One more than fit, so that the list is refused as too long.
        entries = [entry.strip(",") for entry in entries[: MOST_ENTRANTS + 1]]
        return tuple(map(_number, filter(None, entries)))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.to_python(initial), data)


def _number(typed: str) -> Points:
    try:
        return read_number(typed, decimal_mark=decimal_mark())
    except Refusal as refusal:
        raise forms.ValidationError(translate(refusal.text)) from None


class FeesForm(EditForm):
    currency = forms.ChoiceField(label=gettext_lazy("Currency"))
    entry = AmountField(label=gettext_lazy("Entry fee"), required=False)
    entry_per = forms.ChoiceField(label=gettext_lazy("It is paid"))
    prizes = SharesField(
        label=gettext_lazy("Prizes"),
        help_text=gettext_lazy("Per cent of the entry fees, from first place down, such as 50 30 20."),
        required=False,
    )
    per_point = AmountField(label=gettext_lazy("Money per point"), required=False)
    points_paid = forms.ChoiceField(
        label=gettext_lazy("Who pays"),
        help_text=gettext_lazy(
            "Each table settles its own sheet. Winners and losers count from the table's average."
        ),
    )

    def __init__(self, data: Data | None, game: Game[Any, Any], fees: Fees | None) -> None:
        super().__init__(data, initial=_as_typed(fees, game), also=fees and fees.as_json())
        currencies = {
            code: f"{code} {each.symbol}" if each.is_named else gettext("Another currency")
            for code, each in CURRENCIES.items()
        }
        offered: dict[str, Any] = {
            "currency": {"": "–"} | currencies,
            "entry_per": ENTRY_PER,
            "points_paid": POINTS_PAID,
        }
        if figures := chargeable_figures(game):
            offered["figure"] = figures
            self.fields["figure"] = forms.ChoiceField(label=gettext("Charged for"), required=False)
        for name, labels in offered.items():
            choices = [(value, translate(label)) for value, label in labels.items()]
            self.fields[name].choices = choices  # type: ignore[attr-defined]
        self.step_numbers = range(max(STEPS, len(fees.steps) + 1 if fees else 0) if figures else 0)
        for number in self.step_numbers:
            self.fields[f"each_{number}"] = AmountField(label=gettext("Each costs"), required=False)
            if number:
                self.fields[f"start_{number}"] = WholeNumberField(
                    label=gettext("From no."), min_value=2, max_value=MOST_DEALS, required=False
                )

    def later_steps(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"start_{number}"], self[f"each_{number}"]) for number in self.step_numbers[1:]]

    def clean(self) -> dict[str, Any]:
        for start, each in self.later_steps():
            given = [self.cleaned_data.get(field.name, 0) is not None for field in (start, each)]
            if any(given) and not all(given):
                self.add_error(
                    (each if given[0] else start).name, gettext("A step needs a number and an amount.")
                )
        return self.cleaned_data

    def fees(self) -> Fees:
        typed = self.cleaned_data
        steps = tuple(
            FeeStep(typed.get(f"start_{number}", 1), each)
            for number in self.step_numbers
            if (each := typed[f"each_{number}"]) is not None
        )
        return Fees(
            currency=typed["currency"],
            entry=typed["entry"] or 0,
            entry_per=typed["entry_per"],
            figure=typed["figure"] if steps else "",
            steps=steps,
            per_point=typed["per_point"] or 0,
            points_paid=typed["points_paid"],
            prizes=typed["prizes"],
        )


def _as_typed(fees: Fees | None, game: Game[Any, Any]) -> dict[str, Any]:
    usual = next((figure.name for figure in game.figures if figure.lowest_first and not figure.signed), "")
    if not fees:
        return {"figure": usual}

    def typed(amount: Points) -> str:
        whole, _point, places = f"{amount:.{DECIMAL_PLACES}f}".partition(".")
        places = places.rstrip("0").ljust(fees.unit.places, "0")
        return with_decimal_mark(f"{whole}.{places}".rstrip("."))

    initial = vars(fees) | {
        "entry": typed(fees.entry) if fees.entry else "",
        "per_point": typed(fees.per_point) if fees.per_point else "",
        "figure": fees.figure or usual,
        "prizes": " ".join(f"{show(share)}%" for share in fees.prizes),
    }
    for number, step in enumerate(fees.steps, 1 if fees.steps and fees.steps[0].start > 1 else 0):
        initial |= {f"start_{number}": step.start, f"each_{number}": typed(step.amount)}
    return initial


class FineForm(forms.Form):
    amount = AmountField(label=gettext_lazy("Amount"))
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=LONGEST_REASON)


class PaidForm(forms.Form):
    """The sum that was shown beside the tick."""

    sum = forms.DecimalField(max_digits=30, decimal_places=DECIMAL_PLACES)
