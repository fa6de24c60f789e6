"""The filters of the history and the leaderboard. They are in the address, so that a view can be shared."""

from collections.abc import Collection
from datetime import date
from functools import cached_property
from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.forms.controls import Data
from scorekeeper.forms.fields import DayField, WholeNumberField
from scorekeeper.language import translate
from scorekeeper.models import Meetup, Season
from scorekeeper.names import search_key
from scorekeeper.queries.games import all_games
from scorekeeper.queries.history import played_games
from scorekeeper.queries.leaderboards import MERITS
from scorekeeper.queries.periods import Period
from scorekeeper.queries.players import active_names

LATEST_MEETUPS = 12


class LongSelect(forms.Select):
    """A select for hundreds of options. Django's renders a template for each, which is too slow."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        choices = ((str(key), escape(str(label))) for key, label in self.choices)
        options = "".join(
            f'<option value="{escape(key)}"{" selected" if key == value else ""}>{label}</option>'
            for key, label in choices
        )
        attributes = flatatt({"name": name, **self.build_attrs(self.attrs, attrs)})
        return mark_safe(f"<select{attributes}>{options}</select>")


class GameFilter(forms.Form):
    """Filters by game and dates. Any game can be asked for, but only those played are offered."""

    game = forms.CharField(label=_("Game"), required=False, widget=LongSelect)
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("Until"), required=False)

    def __init__(self, data: Data) -> None:
        super().__init__(data)
        self.games = all_games()

    def clean_game(self) -> str:
        slug: str = self.cleaned_data["game"]
        if slug and slug not in self.games:
            raise forms.ValidationError(gettext("The club has no game called “%(value)s”.") % {"value": slug})
        return slug

    def clean(self) -> dict[str, Any]:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", gettext("The end is before the start."))
        return self.cleaned_data

    def named(self, slugs: Collection[str]) -> list[tuple[str, str]]:
        offered = self.games.keys() & {*slugs, self.data.get("game")}
        return sorted(
            ((slug, translate(self.games[slug].name)) for slug in offered), key=lambda g: search_key(g[1])
        )


class HistoryFilter(GameFilter):
    q = forms.CharField(label=_("Search"), required=False, max_length=100)
    player = forms.ChoiceField()

    def __init__(self, data: Data) -> None:
        super().__init__(data)
        played = {*played_games(), *(slug for slug, game in self.games.items() if game.definition)}
        self.fields["game"].widget.choices = [("", gettext("All games")), *self.named(played)]
        self.fields["player"] = forms.TypedChoiceField(
            label=gettext("Player"),
            required=False,
            coerce=int,
            widget=LongSelect,
            choices=[("", gettext("Everyone")), *active_names()],
            error_messages={"invalid_choice": gettext("The club has no such player.")},
        )

    @property
    def is_narrowed(self) -> bool:
        return any(name != "q" for name in self.changed_data)


class LeaderboardFilter(GameFilter):
    year = forms.IntegerField(label=_("Year"), required=False, min_value=1, max_value=9998)
    season = forms.ModelChoiceField(Season.objects.all(), label=_("Season"), required=False)
    meetup = forms.ModelChoiceField(Meetup.objects.all(), label=_("Meetup"), required=False)
    minimum = WholeNumberField(label=_("Fewest games"), required=False, min_value=0, max_value=1_000_000)
    sort = forms.ChoiceField(label=_("Order"), required=False, choices=[(name, name) for name in MERITS])
    scale = forms.CharField(required=False)

    @cached_property
    def period(self) -> Period:
        parts = ("year", "season", "meetup", "since", "until")
        return Period(**{name: self.cleaned_data.get(name) for name in parts})

    @property
    def is_narrowed(self) -> bool:
        return any(self.data.get(name) for name in ("since", "until", "minimum"))

    def kept(self) -> list[forms.BoundField]:
        """The fields that links set, which the form passes on as hidden inputs."""
        return [self[name] for name in ("game", "year", "season", "sort", "scale") if self.data.get(name)]

    def meetups(self) -> tuple[tuple[int, date, str], ...]:
        """The latest meetups. Any other is reached from its own page, or by its date."""
        offered = [*Meetup.objects.all()[:LATEST_MEETUPS], *filter(None, [self.period.meetup])]
        return tuple((each.pk, each.date, str(each)) for each in dict.fromkeys(offered))
