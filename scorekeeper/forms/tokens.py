from django import forms
from django.utils.translation import gettext_lazy as _

from scorekeeper.forms.fields import NameField


class TokenForm(forms.Form):
    name = NameField(label=_("Name"), help_text=_("Its changes to a sheet are logged under this name."))
