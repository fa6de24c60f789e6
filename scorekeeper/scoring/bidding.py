"""The part of a deal that is known before the play, in games with open bids."""

from typing import Any

from scorekeeper.scoring import fold
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.fields import read_facts
from scorekeeper.scoring.fold import Entry
from scorekeeper.scoring.game import Game, Table
from scorekeeper.scoring.text import _


def bids_in(game: Game[Any, Any], entry: Entry) -> dict[str, Any]:
    """Each fact of the bidding, with None for one that is left out or empty."""
    return {name: entry.get(name) or None for name in (game.open_bids.facts if game.open_bids else ())}


def is_just_bids(game: Game[Any, Any], entry: Entry) -> bool:
    return bool(game.open_bids) and entry.keys() <= {"dealer", *bids_in(game, entry)}


def check_bids(table: Table[Any], entry: Entry) -> None:
    if not (open_bids := table.game.open_bids):
        raise Refusal(_("%(game)s has no bids to save before the play.", game=table.game.name))
    table = fold.with_dealer(table, entry)
    fields = {name: table.game.fact_fields[name] for name in open_bids.facts}
    given = {name: value for name, value in entry.items() if name != "dealer"}
    open_bids.check(read_facts(fields, given, table), table)
