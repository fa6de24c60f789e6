from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.forms.adapter import control_for
from scorekeeper.forms.controls import Data
from scorekeeper.forms.declared import DeclaredForm
from scorekeeper.forms.fields import NameField
from scorekeeper.scoring import kinds, text
from scorekeeper.scoring.fields import Field, read_field
from scorekeeper.scoring.game import Table
from scorekeeper.scoring.points import Points, to_json
from scorekeeper.scoring.text import Translator

STARTING_TOTAL = Field(label=text._("Starting total"), kind=kinds.Score())


class JoinForm(forms.Form):
    name = NameField(label=_("Name"))


class StartingTotalForm(DeclaredForm):
    def __init__(self, data: Data | None, table: Table[Any], translate: Translator, total: Points) -> None:
        super().__init__(data, translate, initial={"starting_total": to_json(total)})
        self.table = table
        self.declare(
            "starting_total", STARTING_TOTAL, control_for(kinds.Score(), table, translate, default=None)
        )

    def total(self) -> Points | None:
        total: Points | None = read_field(
            "starting_total", STARTING_TOTAL, self.answer("starting_total"), self.table
        )
        return total


class CarryOnForm(JoinForm):
    def __init__(self, data: Data | None, names: Sequence[str], last_dealer: int) -> None:
        super().__init__(data, initial={"left_of": last_dealer})
        self.fields["left_of"] = _one_of(gettext("Sits to the left of"), enumerate(names))


class HandoverForm(JoinForm):
    def __init__(self, data: Data | None, seats: Sequence[str], deals: int, *, is_running: bool) -> None:
        last = deals + is_running
        super().__init__(data, initial={"from_deal": last})
        self.fields["seat"] = _one_of(gettext("In the seat of"), [("", "–"), *enumerate(seats)])
        self.fields["from_deal"] = _one_of(gettext("From deal"), ((n, str(n)) for n in range(2, last + 1)))


class LeaveForm(forms.Form):
    def __init__(self, data: Data | None, playing: Mapping[int, str]) -> None:
        super().__init__(data)
        self.fields["seat"] = _one_of(gettext("Player"), playing.items())


def _one_of(label: str, choices: Iterable[tuple[int | str, str]]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=list(choices), coerce=int)
