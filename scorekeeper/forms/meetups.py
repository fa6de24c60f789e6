from django import forms
from django.utils.translation import gettext_lazy as _

from scorekeeper.forms.fields import DayField, DayPlayedField, NameField


class MeetupForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=100, required=False)
    venue = forms.CharField(label=_("Venue"), max_length=100, required=False)
    day = DayField(label=_("Date"))


class PlayedMeetupForm(MeetupForm):
    day = DayPlayedField(label=_("Date"))


class AttendeeForm(forms.Form):
    name = NameField(label=_("Name"))
