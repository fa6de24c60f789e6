"""Ramsch: everyone for themselves, and the most card points lose."""

from collections.abc import Iterator

from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.game import Step, Table, working
from scorekeeper.scoring.games.skat.declaration import CARD_POINTS, CONTRACTS, MOST_IN_SKAT, Facts, Rules
from scorekeeper.scoring.games.skat.lists import credit
from scorekeeper.scoring.text import _, ngettext, who

DURCHMARSCH = 120


def check(facts: Facts, table: Table[Rules]) -> None:
    total = sum(facts.ramsch_points)
    if total > CARD_POINTS:
        raise ImpossibleDeal(
            _("That makes %(count)s card points; there are %(most)s.", count=total, most=120)
        )
    if total < CARD_POINTS - MOST_IN_SKAT:
        raise ImpossibleDeal(
            _(
                "That leaves %(rest)s card points for the skat, which holds at most 22.",
                rest=CARD_POINTS - total,
            )
        )
    if len(facts.jungfrau) == len(table.playing):
        raise ImpossibleDeal(_("All three cannot be Jungfrau: somebody took the tricks."))
    for seat in facts.jungfrau:
        if facts.ramsch_points[seat]:
            raise ImpossibleDeal(_("%(who)s has card points, so cannot be Jungfrau.", who=who(seat)))
    most = _with_most(facts, table)
    if facts.loser is not None and (len(most) == 1 or facts.loser not in most):
        raise ImpossibleDeal(_("%(who)s is not in a tie for the most card points.", who=who(facts.loser)))


def score(facts: Facts, table: Table[Rules]) -> Iterator[Step]:
    took_all = len(facts.jungfrau) == 2
    if took_all:
        value = DURCHMARSCH
        yield working(_("Durchmarsch, every trick: %(value)s", value=value))
    else:
        most, skat = max(facts.ramsch_points), max(CARD_POINTS - sum(facts.ramsch_points), 0)
        value = most + skat
        yield working(
            _("%(most)s card points + %(skat)s in the skat = %(value)s", most=most, skat=skat, value=value)
        )
        if facts.jungfrau:
            value *= 2
            yield working(_("Jungfrau: × 2 = %(value)s", value=value))
    if facts.pushes:
        factor = 2**facts.pushes
        value *= factor
        yield working(
            ngettext(
                "%(count)s push: × %(factor)s = %(value)s",
                "%(count)s pushes: × %(factor)s = %(value)s",
                facts.pushes,
                factor=factor,
                value=value,
            )
        )
    if took_all:
        winner = next(seat for seat in table.playing if seat not in facts.jungfrau)
        yield from credit(winner, value, _("Durchmarsch"), table)
    else:
        losers = _with_most(facts, table) if facts.loser is None else (facts.loser,)
        yield Step(losers, -value, _("Lost the Ramsch"), CONTRACTS["ramsch"])


def _with_most(facts: Facts, table: Table[Rules]) -> tuple[int, ...]:
    return tuple(seat for seat in table.playing if facts.ramsch_points[seat] == max(facts.ramsch_points))
