"""Three Tricks and Four Tricks: the points rise with each trick, until one too many."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import option
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.guide import Guide, GuideTable
from scorekeeper.scoring.kinds import Choice
from scorekeeper.scoring.shapes.length import (
    HIGHEST_AFTER_THE_DEALS,
    all_dealt,
    deals_option,
    one_deal_each,
    progress,
)
from scorekeeper.scoring.shapes.takings import LAST_TRICK, TRICKS
from scorekeeper.scoring.shapes.tallies import TalliedDeal
from scorekeeper.scoring.shapes.terms import ByCount
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import Text, _

# The points for one trick, two and three.
THREE_TRICKS = (1, 4, 9)
# The points for no trick, one and so on.
FOUR_TRICKS = (-5, 1, 3, 6, 10)


@dataclass(frozen=True)
class Rules:
    deals: int = deals_option(one_deal_each)


@dataclass(frozen=True)
class ThreeRules(Rules):
    zero_tricks: int = option(_("Points for no tricks"), Choice({-5: -5, -3: -3}), default=-5)


def check_rules(rules: Rules, players: int) -> None:
    if rules.deals % players:
        text = _(
            "%(players)s players cannot share %(deals)s deals evenly.", players=players, deals=rules.deals
        )
        raise Refusal(text, field="deals")


def _game(points: ByCount, aim: int, hit: Text, **declared: Any) -> Game[Any, Any]:
    tally = TalliedDeal(points)

    def how_often(name: str, label: Text, test: Callable[[int], bool]) -> Statistic:
        return Statistic(
            name,
            label,
            lambda facts, table, seat: test(points.count(tally.shares(facts, table)[seat])),
            "share",
        )

    return tally.game(
        check_rules=check_rules,
        is_over=all_dealt,
        hints=lambda table: [*progress(table, table.rules.deals), *tally.hints(table)],
        statistics=[
            how_often("on_target", hit, lambda count: count == aim),
            how_often("too_many", _("Too many tricks"), lambda count: count > aim),
            how_often("no_tricks", _("Deals without a trick"), lambda count: count == 0),
        ],
        **declared,
    )


def _by_tricks(*points: int) -> GuideTable:
    first = len(points)
    too_many = (
        _("%(count)s or more", count=first),
        _("%(first)s, %(second)s and so on", first=-first, second=-first - 1),
    )
    return GuideTable(
        _("Points by the number taken"), [*enumerate(points), too_many], heads=(TRICKS.label, _("Points"))
    )


GAMES = [
    _game(
        ByCount(TRICKS, lambda table: (table.rules.zero_tricks, *THREE_TRICKS), beyond=-1),
        3,
        _("Exactly three tricks"),
        slug="three-tricks",
        name=_("Three Tricks"),
        family=Family.OTHER_TRICKS,
        also_called=("スリートリックス",),
        summary=_("Take exactly three tricks."),
        players=(4,),
        usual_players=4,
        rules=ThreeRules,
        guide=Guide(
            scoring=[_("Thirteen tricks are played."), _by_tricks(-5, *THREE_TRICKS)],
            ending=HIGHEST_AFTER_THE_DEALS,
            example=[{"tricks": [3, 3, 3, 4]}, {"tricks": [0, 2, 1, 10]}],
        ),
    ),
    _game(
        ByCount(TRICKS.of(12), lambda table: FOUR_TRICKS, beyond=-1, twice=LAST_TRICK),
        4,
        _("Exactly four tricks"),
        slug="four-tricks",
        name=_("Four Tricks"),
        family=Family.OTHER_TRICKS,
        also_called=("フォートリックス",),
        summary=_("Take exactly four tricks. The last one counts twice."),
        players=(3,),
        usual_players=3,
        rules=Rules,
        guide=Guide(
            scoring=[
                _("Twelve tricks are played, and the last one counts twice."),
                _by_tricks(*FOUR_TRICKS),
            ],
            ending=HIGHEST_AFTER_THE_DEALS,
            example=[{"tricks": [3, 4, 5], "last_trick": 0}, {"tricks": [3, 4, 5], "last_trick": 1}],
        ),
    ),
]
