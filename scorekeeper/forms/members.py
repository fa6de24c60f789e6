import re
import unicodedata

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.forms.players import PlayerForm
from scorekeeper.models import Player
from scorekeeper.models.accounts import digest_of
from scorekeeper.queries.members import member_with


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Personal code"),
        help_text=_("The 16 letters and digits on your card."),
        max_length=300,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocorrect": "off", "autocapitalize": "none", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> str:
        """Gives its digest. Case, spaces and dashes do not matter, and the whole link will do."""
        typed = unicodedata.normalize("NFKC", self.cleaned_data["code"]).rpartition("#")[2]
        digest = digest_of(re.sub("[^a-z0-9]", "", typed.lower()))
        if not member_with(digest):
            raise forms.ValidationError(
                gettext(
                    "That code is mistyped or has been revoked. Check it, or ask an organiser for a new one."
                )
            )
        return digest


class FavouriteCardForm(forms.Form):
    card = PlayerForm.base_fields["card"]


class IssueLinksForm(forms.Form):
    player = forms.ModelMultipleChoiceField(
        Player.objects.order_by("search_key"),
        error_messages={
            "required": _("Tick the players who get a link."),
            "invalid_choice": _("The club has no such player."),
        },
    )
    with_badges = forms.BooleanField(required=False)
