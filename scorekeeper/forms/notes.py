from typing import Any

from django import forms
from django.utils.text import normalize_newlines
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

LONGEST_NOTES = 2000


class NotesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser sends each line end as two characters."""
        return normalize_newlines(super().to_python(value) or "")


class NotesForm(forms.Form):
    notes = NotesField(
        label=_("Notes"), required=False, max_length=LONGEST_NOTES, widget=forms.Textarea({"rows": 6})
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["notes"]
        field.help_text = gettext("Up to %(most)s characters. Whoever can see the scores can read them.") % {
            "most": LONGEST_NOTES
        }
        # The browser would cut off a pasted text without a word.
        del field.widget.attrs["maxlength"]
