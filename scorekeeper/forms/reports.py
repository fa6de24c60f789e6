from django import forms
from django.utils.translation import gettext_lazy as _

from scorekeeper.forms.controls import Data
from scorekeeper.models import Meetup
from scorekeeper.queries.players import present_at


class ReportForm(forms.Form):
    me = forms.BooleanField(required=False)
    format = forms.ChoiceField(
        label=_("Format"), required=False, choices=[("text", _("Plain text")), ("markdown", "Markdown")]
    )

    def __init__(self, meetup: Meetup, data: Data) -> None:
        super().__init__(data)
        self.fields["player"] = forms.ModelChoiceField(
            present_at(meetup).filter(seats__session__in=meetup.sessions.all()).distinct(),
            label=_("Games"),
            required=False,
            empty_label=_("All tables"),
            error_messages={"invalid_choice": _("That player had no game at this meetup.")},
        )
