"""The plain sheet: any game at all, kept as one number per side and deal."""

from dataclasses import dataclass

from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.fields import option
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.kinds import Choice
from scorekeeper.scoring.seating import alternating
from scorekeeper.scoring.text import _


@dataclass(frozen=True)
class Rules:
    wins: str = option(
        _("Who wins"), Choice({"highest": _("Highest total"), "lowest": _("Lowest total")}), default="highest"
    )
    teams: int = option(
        _("Partners"),
        Choice({0: _("None"), 2: _("Two sides"), 3: _("Three sides"), 4: _("Four sides")}),
        default=0,
        help=_("Sides take alternate seats, so partners sit across."),
    )


def check_rules(rules: Rules, players: int) -> None:
    if rules.teams > players:
        raise Refusal(
            _("%(players)s players cannot make %(teams)s sides.", players=players, teams=rules.teams),
            field="teams",
        )


def plain_sheet(slug: str, name: str) -> Game[Rules, None]:
    return Game(
        slug=slug,
        name=name,
        definition={"shape": "plain", "name": name},
        summary=_("A plain sheet: you do the scoring, it does the adding."),
        players=range(2, 13),
        usual_players=4,
        rules=Rules,
        check_rules=check_rules,
        scale_options=("wins",),
        sides=lambda rules, players: alternating(players, rules.teams or players),
        lowest_wins=lambda rules: rules.wins == "lowest",
    )
