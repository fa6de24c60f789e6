"""Belote: the takers need the higher count."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.scoring.game import ScoredDeal, Step, Table, working
from scorekeeper.scoring.games.belote import counts
from scorekeeper.scoring.games.belote.counts import DEDANS, count
from scorekeeper.scoring.games.belote.declaration import CAPOT_PACK, PACK, BeloteRules, Facts
from scorekeeper.scoring.shapes.bidder import ALL_PASSED
from scorekeeper.scoring.text import _


def takers_win(facts: Facts, rules: BeloteRules) -> bool | None:
    """Whether the takers have won, or None in a litige."""
    if facts.capot is not None:
        return facts.capot == facts.taker
    if lead := count(facts, facts.taker) - count(facts, 1 - facts.taker):
        return lead > 0
    return None if rules.tie == "litige" else rules.tie == "wins"


def score_deal(facts: Facts, table: Table[BeloteRules]) -> Iterator[Step]:
    if facts.passed:
        yield ALL_PASSED
        return
    won = takers_win(facts, table.rules)
    mark = {True: _("Taken and made"), False: DEDANS, None: _("Litige")}[won]
    yield working(
        _(
            "%(outcome)s: %(takers)s against %(defenders)s",
            outcome=mark,
            takers=count(facts, facts.taker),
            defenders=count(facts, 1 - facts.taker),
        )
    )
    yield from counts.written_down(_points(facts, table, won), facts, table, mark)


def _points(facts: Facts, table: Table[BeloteRules], won: bool | None) -> Iterator[Step]:
    takers, defenders = facts.taker, 1 - facts.taker
    if won is None:
        yield Step(
            table.sides[takers], 0, _("%(points)s held for the next deal", points=count(facts, takers))
        )
        yield from counts.as_counted(facts, table, defenders)
        return
    if won:
        for side in (takers, defenders):
            yield from counts.as_counted(facts, table, side)
    else:
        yield from counts.all_to(defenders, PACK if facts.capot is None else CAPOT_PACK, facts, table)
    if held := _held(table):
        yield Step(table.sides[takers if won else defenders], held, _("Held from the litige"))


def _held(table: Table[BeloteRules]) -> int:
    return 0 if table.is_over else counts.carried(table).held


def carry(deal: ScoredDeal, table: Table[BeloteRules]) -> counts.Carried:
    facts, left = deal.facts, counts.after(deal, table)
    if facts and not facts.passed and takers_win(facts, table.rules) is None:
        return replace(left, held=_held(table) + count(facts, facts.taker))
    return left
