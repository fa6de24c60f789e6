"""Tricks or cards that the seats share among them."""

from collections.abc import Iterable, Sequence

from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.game import Doubt
from scorekeeper.scoring.kinds import Count, PerSeat
from scorekeeper.scoring.text import Text, _

TRICKS = _("Tricks")
KEYS_IN_TWO_ROWS = 14
NO_WAY = Doubt(_("No way of sharing out the cards gives these scores."))


def shares_of(total: int) -> PerSeat:
    return PerSeat(
        Count(0, total, usual=KEYS_IN_TWO_ROWS - 2 if total >= KEYS_IN_TWO_ROWS else None), total=total
    )


def check_shares(shares: Sequence[int], due: int, *, label: Text = TRICKS, field: str = "tricks") -> None:
    if sum(shares) != due:
        text = _("%(what)s add up to %(given)s, not %(due)s.", what=label, given=sum(shares), due=due)
        raise ImpossibleDeal(text, field=field)


def sum_is_not(given: int, *dues: int) -> Doubt:
    *some, last = sorted(dues)
    due: int | Text = _("%(some)s or %(last)s", some=tuple(some), last=last) if some else last
    return Doubt(_("The row adds up to %(sum)s, not %(due)s.", sum=given, due=due))


def possible_totals(choices: Iterable[Iterable[int]]) -> set[int]:
    """What one count from each seat's choices can add up to: the test for a row of plain numbers."""
    totals = {0}
    for counts in map(set, choices):
        totals = {total + count for total in totals for count in counts}
    return totals
