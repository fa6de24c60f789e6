"""Form fields that read what people type the same way everywhere."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.validators import MinValueValidator
from django.utils.translation import gettext, gettext_lazy

from scorekeeper.models import Club
from scorekeeper.names import LONGEST_NAME, tidy
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.typed_numbers import read_number
from scorekeeper.speech import say

EARLIEST = date(1900, 1, 1)
LONGEST_GAME = 24 * 60


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=LONGEST_NAME, **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy(value or "")


class WholeNumberField(forms.IntegerField):
    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        try:
            return super().to_python(str(read_number(value, whole=True))) if value and value.strip() else None
        except Refusal as refusal:
            raise forms.ValidationError(say(refusal.text)) from None


class DayField(forms.DateField):
    widget = forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})
    default_validators = [MinValueValidator(EARLIEST, gettext_lazy("Check the year."))]


class DayPlayedField(DayField):
    def validate(self, value: date | None) -> None:
        super().validate(value)
        # Between midnight and 05:00 the calendar is a day ahead of the club.
        if value and value > Club.get().today() + timedelta(days=1):
            raise forms.ValidationError(gettext("That date is still to come."))


def minutes_field(help_text: Any = "") -> WholeNumberField:
    label = gettext_lazy("Play time in minutes")
    return WholeNumberField(
        label=label, help_text=help_text, required=False, min_value=1, max_value=LONGEST_GAME
    )
