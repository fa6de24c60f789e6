"""Random valid games, for every calculator.

Each module here has `INVENTORS`, from a slug to a function of dice and a table that gives the facts of a
possible deal, and may have `SETUPS`, from a slug to more (players, house rules) worth playing.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from random import Random

from scorekeeper.scoring import fold
from scorekeeper.scoring.catalogue import GAMES
from tests.ci import in_ci


@cache
def _gathered(name):
    modules = (import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__))
    return {slug: value for module in modules for slug, value in getattr(module, name, {}).items()}


CALCULATORS = [slug for slug, game in GAMES.items() if game.has_calculator and game.has_sheet]
# For slow checks of what all games share. Outside CI, one game stands for each kind of form.
SWEPT = in_ci(
    CALCULATORS,
    ["barbu", "bridge", "canasta", "cribbage", "doppelkopf", "golf", "hearts", "oh-hell", "skat", "ulti"],
)


def share_out(dice, total, seats, players):
    """A count for each player, adding up to `total` over `seats`. Now and then one seat takes most."""
    takers = dice.choices(seats, [dice.random() ** 2 + 0.01 for _seat in seats], k=total)
    return [takers.count(seat) for seat in range(players)]


def setups(slug):
    return [*((players, {}) for players in GAMES[slug].players), *_gathered("SETUPS").get(slug, ())]


def random_deals(slug, *, games=2, longest=30):
    """Deals of whole games under every setup, each as (table before, facts, table after)."""
    dice, invent = Random(slug), _gathered("INVENTORS")[slug]
    for players, rules in setups(slug) * games:
        table = fold.sit_down(GAMES[slug], players, rules)
        while not table.is_over and table.deal_number <= longest:
            facts = invent(dice, table)
            before, table = table, fold.play(table, facts)
            yield before, facts, table
