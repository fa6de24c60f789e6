from contextlib import suppress

from scorekeeper.demo import deals
from scorekeeper.scoring import fold
from scorekeeper.scoring.errors import Refusal


def possible(invent):
    def until_it_fits(dice, table):
        for _attempt in range(1000):
            with suppress(Refusal):
                facts = invent(dice, table, [1] * table.players)
                fold.play(table, facts)
                return facts
        raise AssertionError(f"No deal of {table.game.slug} fits.")

    return until_it_fits


INVENTORS = {slug: possible(getattr(deals, slug)) for slug in ("canasta", "hearts", "skat")}
SETUPS = {
    "skat": [(4, {"list": "seeger-fabian"}), (3, {"list": "bierlachs"})],
    "hearts": [(4, {"moon": "subtract"})],
}
