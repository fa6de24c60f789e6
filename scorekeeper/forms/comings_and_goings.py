from collections.abc import Iterable, Mapping, Sequence

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.forms.controls import Data
from scorekeeper.forms.fields import NameField


class JoinForm(forms.Form):
    name = NameField(label=_("Name"))


class CarryOnForm(JoinForm):
    def __init__(self, data: Data | None, names: Sequence[str], last_dealer: int) -> None:
        super().__init__(data, initial={"left_of": last_dealer})
        self.fields["left_of"] = _one_of(gettext("Sits to the left of"), enumerate(names))


class SubstituteForm(JoinForm):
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
