"""An event's fees and prizes, as pure functions. Every sum is exact, and can be paid in coins.

What an entrant pays is positive, and what they get is negative.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import groupby, pairwise
from math import floor
from typing import Any, NamedTuple, Self

from scorekeeper.competition.currencies import CURRENCIES, Currency
from scorekeeper.competition.formats import MOST_ENTRANTS
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.points import DECIMAL_PLACES, Points, exact
from scorekeeper.scoring.text import Text, _

MOST_MONEY = 1_000_000
ENTRY_PER = {"event": _("Once for the event"), "round": _("For each round")}
POINTS_PAID = {
    "average": _("Losers pay winners"),
    "minus": _("Minus points, to the club"),
    "behind": _("Points behind the best, to the club"),
}


class FeeStep(NamedTuple):
    """From the `start`th of a sheet on, each one costs `amount`."""

    start: int
    amount: Points


@dataclass(frozen=True, kw_only=True)
class Fees:
    """The names and values are stored, so they never change."""

    currency: str
    entry: Points = 0
    entry_per: str = "event"
    # The name of the game's figure that the steps are charged on.
    figure: str = ""
    steps: tuple[FeeStep, ...] = ()
    per_point: Points = 0
    points_paid: str = "average"
    # Per cent of the entry fees, from first place down.
    prizes: tuple[Points, ...] = ()

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """Unchecked: see `check`."""
        amounts: dict[str, Any] = {
            "entry": exact(Decimal(stored["entry"])),
            "per_point": exact(Decimal(stored["per_point"])),
            "steps": tuple(FeeStep(int(start), exact(Decimal(each))) for start, each in stored["steps"]),
            "prizes": tuple(exact(Decimal(share)) for share in stored["prizes"]),
        }
        return cls(**{**stored, **amounts})

    def as_json(self) -> dict[str, Any]:
        """Amounts are strings, which stay exact."""
        return vars(self) | {
            "entry": str(self.entry),
            "per_point": str(self.per_point),
            "steps": [[start, str(amount)] for start, amount in self.steps],
            "prizes": list(map(str, self.prizes)),
        }

    @property
    def unit(self) -> Currency:
        return CURRENCIES[self.currency]

    def check(self, game: Game[Any, Any]) -> None:
        for name, known in (("currency", CURRENCIES), ("entry_per", ENTRY_PER), ("points_paid", POINTS_PAID)):
            if (chosen := getattr(self, name)) not in known:
                raise Refusal(_("%(name)s is unknown here. Use %(known)s.", name=chosen, known=tuple(known)))
        check_amount(self.entry, self.unit.places, field="entry")
        check_amount(self.per_point, DECIMAL_PLACES, field="per_point")
        for step in self.steps:
            check_amount(step.amount, self.unit.places, field="figure")
        if self.steps and self.figure not in chargeable_figures(game):
            raise Refusal(_("Say what the fee is charged for."), field="figure")
        if any(one >= other for one, other in pairwise([0, *(step.start for step in self.steps)])):
            raise Refusal(_("Each step must start later than the one before it."), field="figure")
        self._check_prizes()

    def _check_prizes(self) -> None:
        if len(self.prizes) > MOST_ENTRANTS:
            raise Refusal(_("An event holds at most %(most)s entrants.", most=MOST_ENTRANTS), field="prizes")
        if (total := sum(self.prizes)) > 100:
            text = _("The prizes add up to %(total)s per cent. The most is 100.", total=total)
            raise Refusal(text, field="prizes")
        if any(share <= 0 for share in self.prizes):
            raise Refusal(_("Every prize must be more than 0 per cent."), field="prizes")
        if self.prizes and not self.entry:
            raise Refusal(_("Prizes are shares of the entry fees, so set an entry fee."), field="entry")

    def stepped(self, count: int) -> list[tuple[int, Points]]:
        """For one sheet: how many are charged at each amount."""
        ends = [*(min(step.start, count + 1) for step in self.steps), count + 1]
        spans = zip(self.steps, pairwise(ends), strict=True)
        return [(end - start, step.amount) for step, (start, end) in spans if end > start]

    def stepped_fee(self, count: int) -> Points:
        return sum(times * amount for times, amount in self.stepped(count))

    def points_owed(self, totals: Sequence[Points], *, lowest_wins: bool) -> list[Fraction]:
        """The points that each total of one sheet pays for."""
        losses = [Fraction(total if lowest_wins else -total) for total in totals]
        if self.points_paid == "minus":
            return [max(loss, Fraction()) for loss in losses]
        par = min(losses) if self.points_paid == "behind" else sum(losses, Fraction()) / len(losses)
        return [loss - par for loss in losses]

    def for_points(self, owed: Sequence[Fraction]) -> list[Points]:
        """Where losers pay winners, a table's money adds up to nothing even after rounding."""
        amounts = [points * Fraction(self.per_point) for points in owed]
        if self.points_paid == "average":
            return _in_coins(amounts, self.unit)
        coin = self.unit.coin
        return [
            (Decimal(each.numerator) / each.denominator).quantize(coin, ROUND_HALF_UP) for each in amounts
        ]

    def pot(self, entry_fees: Points) -> Points:
        """The part of the entry fees that is given in prizes. A part of a coin stays with the club."""
        share = sum(map(Fraction, self.prizes)) / Fraction(100)
        return floor(Fraction(entry_fees) * share / Fraction(self.unit.coin)) * self.unit.coin

    def prizes_for(self, ranks: Sequence[int], entry_fees: Points) -> list[Points]:
        """For these ranks, best first. Equal ones pool their places' prizes, and all add up to the pot.

        With fewer entrants than prizes, the places that are taken share the pot in their proportions.
        """
        shares = list(map(Fraction, self.prizes[: len(ranks)]))
        if not shares:
            return [0] * len(ranks)
        per_share, amounts = Fraction(self.pot(entry_fees)) / sum(shares), list[Fraction]()
        for _rank, level in groupby(ranks):
            size = len(list(level))
            amounts += [sum(shares[len(amounts) : len(amounts) + size]) * per_share / size] * size
        return _in_coins(amounts, self.unit)


def chargeable_figures(game: Game[Any, Any]) -> dict[str, Text]:
    return {figure.name: figure.label for figure in game.figures if not figure.signed}


def check_amount(amount: Points, places: int, *, field: str | None = None) -> None:
    if not 0 <= amount <= MOST_MONEY:
        raise Refusal(_("An amount is between 0 and %(most)s.", most=MOST_MONEY), field=field)
    if round(amount, places) != amount:
        text = _("%(amount)s has too many decimal places. The most is %(most)s.", amount=amount, most=places)
        raise Refusal(text, field=field)


def _in_coins(amounts: Sequence[Fraction], currency: Currency) -> list[Points]:
    """Rounds them and keeps their sum: the coins left over go to the largest remainders, then the first."""
    in_coins = [amount / Fraction(currency.coin) for amount in amounts]
    whole = list(map(floor, in_coins))
    by_remainder = sorted(range(len(whole)), key=lambda at: whole[at] - in_coins[at])
    for at in by_remainder[: round(sum(in_coins)) - sum(whole)]:
        whole[at] += 1
    return [coins * currency.coin for coins in whole]
