"""Filters live in the address, so that a view of the history can be shared."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.forms.controls import Data
from scorekeeper.forms.fields import DayField
from scorekeeper.queries.games import all_games
from scorekeeper.queries.players import members
from scorekeeper.speech import say


class GameFilter(forms.Form):
    game = forms.ChoiceField()

    def __init__(self, data: Data) -> None:
        super().__init__(data)
        self.games = {slug: say(game.name) for slug, game in all_games().items()}
        self.fields["game"] = forms.ChoiceField(
            label=gettext("Game"),
            required=False,
            choices={"": gettext("All games"), **self.games},
            error_messages={"invalid_choice": gettext("The club has no game called “%(value)s”.")},
        )


class HistoryFilter(GameFilter):
    player = forms.ChoiceField()
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("Until"), required=False)

    def __init__(self, data: Data) -> None:
        super().__init__(data)
        self.fields["player"] = forms.TypedChoiceField(
            label=gettext("Player"),
            required=False,
            coerce=int,
            choices=[("", gettext("Everyone")), *members().values_list("pk", "name")],
            error_messages={"invalid_choice": gettext("The club has no such player.")},
        )


class LeaderboardFilter(GameFilter):
    year = forms.IntegerField(label=_("Year"), required=False, min_value=1, max_value=9998)
