"""A bidder against the rest, where each contract has a set price and is simply won or lost."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from scorekeeper.scoring.descriptions import labelled
from scorekeeper.scoring.fields import declare, fact
from scorekeeper.scoring.game import Doubt, Game, Step, Table, working
from scorekeeper.scoring.kinds import Choice, Flag, OneSeat
from scorekeeper.scoring.shapes import bidder
from scorekeeper.scoring.shapes.bidder import UNLESS_PASSED, WON_OR_LOST, Parties
from scorekeeper.scoring.text import Text, _, who

BIDDER = _("Bidder")
PAYMENTS = {
    "each_other": _("The losers pay the winners"),
    "bidders": _("Only the bidders win or lose"),
    "winners": _("Only the winners score"),
}


@dataclass(frozen=True)
class Price:
    name: Text
    won: int
    lost: int


@dataclass(frozen=True)
class PriceList:
    """A bidder's deal in which each contract has a set price.

    `payment` is one of `PAYMENTS`. A partner is `called` for each deal, by one of four or more players.
    """

    prices: Mapping[str, Price]
    payment: str
    called: bool

    def score_deal(self, facts: Any, table: Table[Any]) -> Iterator[Step]:
        if facts.passed:
            yield bidder.ALL_PASSED
            return
        price = self.prices[facts.contract]
        yield working(labelled(price.name, WON_OR_LOST[facts.won]))
        parties = Parties.at(table, facts.bidder, facts.partner)
        yield from self._pay(parties, price.won if facts.won else -price.lost, table)

    def rows(self, table: Table[Any]) -> list[list[Any]]:
        """The scores that a played deal can give, each from the lowest."""
        values = {value for price in self.prices.values() for value in (price.won, -price.lost)}
        partners = (None, 1) if self._takes_partner(table) else (None,)
        return [
            sorted(table.add_up(self._pay(Parties.at(table, 0, partner), value, table)))
            for value, partner in product(values, partners)
        ]

    def review_numbers(self, scores: Sequence[int], table: Table[Any]) -> Iterator[Doubt]:
        if any(scores) and sorted(scores) not in self.rows(table):
            yield Doubt(_("No contract gives these scores."))

    def game(self, **declared: Any) -> Game[Any, Any]:
        """What is `declared` goes to `Game`, and has the last word."""
        contracts = Choice({key: price.name for key, price in self.prices.items()})
        facts = {
            "passed": bidder.passed_fact(),
            "bidder": fact(BIDDER, OneSeat(), required=True, when=UNLESS_PASSED),
            "partner": fact(
                bidder.PARTNER,
                OneSeat(),
                ask=True,
                nothing=bidder.ALONE,
                when=UNLESS_PASSED,
                only_if=self._takes_partner,
            ),
            "contract": fact(
                _("Contract"),
                contracts,
                required=len(self.prices) > 1,
                default=None if len(self.prices) > 1 else next(iter(self.prices)),
                when=UNLESS_PASSED,
            ),
            "won": fact(_("Result"), Flag(WON_OR_LOST), required=True, when=UNLESS_PASSED),
        }
        hooks: dict[str, Any] = {
            "facts": declare(facts),
            "score_deal": self.score_deal,
            "review_numbers": self.review_numbers,
            "mostly_zeros": self.payment != "each_other",
            "statistics": [bidder.bids_won("contracts_made", _("Contracts made"), _outcome)],
        }
        return Game(**hooks | declared)

    def _takes_partner(self, table: Table[Any]) -> bool:
        return self.called and table.players >= 4

    def _pay(self, parties: Parties, value: int, table: Table[Any]) -> Iterator[Step]:
        bidders, defenders = {
            "each_other": (value, -value),
            "bidders": (value, 0),
            "winners": (max(value, 0), max(-value, 0)),
        }[self.payment]
        if len(table.sides) < table.players:
            # Partners share a column, so the mark says which of them bid.
            named = labelled(BIDDER, who(parties.bidder))
            yield Step(parties.bidders, bidders, named, mark=named)
            yield from parties.defence(defenders)
        elif self.payment == "each_other":
            yield from parties.settle(value, role=BIDDER)
        else:
            yield from parties.score(bidders, defenders, role=BIDDER)


def _outcome(facts: Any, rules: Any) -> tuple[int, bool] | None:
    return None if facts.passed else (facts.bidder, facts.won)
