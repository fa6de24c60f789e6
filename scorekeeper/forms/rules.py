from typing import Any

from django.utils.translation import gettext

from scorekeeper.forms.adapter import control_for
from scorekeeper.forms.controls import Data
from scorekeeper.forms.declared import DeclaredForm
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.seating import Seating, alternating
from scorekeeper.speech import voice


class RulesForm(DeclaredForm):
    """The house rules. One whose usual value depends on the table is left empty to get that."""

    prefix = "rules"

    def __init__(self, game: Game[Any, Any], data: Data | None = None, *, chosen: Data | None = None) -> None:
        super().__init__(data, voice(), initial=chosen)
        anyone = Seating(sides=alternating(game.usual_players, game.usual_players))
        for name, field in game.option_fields.items():
            varies = callable(field.default)
            default, extra = (None, {None: gettext("Usual")}) if varies else (field.default, None)
            self.declare(
                name,
                field,
                control_for(field.kind_at(anyone), anyone, self.say, default=default, extra=extra),
            )

    def rules(self, players: int) -> dict[str, Any]:
        rules: dict[str, Any] = {}
        for name, field in self.declared.items():
            if not field.unmet({"players": players, **rules}):
                rules[name] = self.answer(name)
        return rules
