"""Games of contracts: each deal is one of several tallies, in a fixed order or chosen within limits."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scorekeeper.scoring.descriptions import NONE, labelled
from scorekeeper.scoring.fields import declare, fact
from scorekeeper.scoring.game import Doubt, Game, Grid, Hint, ScoredDeal, Step, Table
from scorekeeper.scoring.guide import GuideTable
from scorekeeper.scoring.kinds import Choice
from scorekeeper.scoring.shapes import takings
from scorekeeper.scoring.shapes.length import progress
from scorekeeper.scoring.shapes.tallies import TalliedDeal, in_form_order, none_gives
from scorekeeper.scoring.shapes.terms import Each, Term
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.suits import SUITS
from scorekeeper.scoring.text import Text, Value, _, ngettext, who

CONTRACT = _("Contract")
TRUMP_SUIT = _("Trump suit")
TICK = "✓"
# What many games call their contracts.
TRUMP = _("Trump")
NO_TRUMP = _("No trump")
NO_TRICKS = _("No tricks")
NO_HEARTS = _("No hearts")
NO_QUEENS = _("No queens")
NO_KING = _("No king")
NO_LAST_TWO = _("No last two")
DOMINOES = _("Dominoes")
NULLO = _("Nullo")


class Contract(TalliedDeal):
    def __init__(self, name: str, label: Text, *terms: Term) -> None:
        super().__init__(*terms)
        self.name, self.label = name, label


def six_negatives(*, trick: int, heart: int, queen: int, man: int, king: int, last: int) -> list[Contract]:
    """The negative contracts of the King family, from the points for one of each thing."""
    return [
        Contract("no_tricks", NO_TRICKS, Each(takings.TRICKS, trick)),
        Contract("no_hearts", NO_HEARTS, Each(takings.HEARTS, heart)),
        Contract("no_queens", NO_QUEENS, Each(takings.QUEENS, queen)),
        Contract("no_men", _("No kings or jacks"), Each(takings.MEN, man)),
        Contract("no_king", NO_KING, Each(takings.KING_OF_HEARTS, king)),
        Contract(
            "no_last_two", NO_LAST_TWO, Each(takings.SECOND_LAST_TRICK, last), Each(takings.LAST_TRICK, last)
        ),
    ]


@dataclass(frozen=True)
class Limit:
    """How many `times` some `values` may be picked between them: by each chooser, or the `whole_table`."""

    label: Text
    values: Collection[str]
    times: int = 1
    whole_table: bool = False
    fact: str = "contract"


def each_of(contracts: Iterable[Contract], *, times: int = 1, whole_table: bool = False) -> list[Limit]:
    return [Limit(contract.label, [contract.name], times, whole_table) for contract in contracts]


def in_order(*names: str) -> Callable[[int, Table[Any]], Collection[str]]:
    """One contract for each deal. The order repeats."""
    return lambda number, table: [names[(number - 1) % len(names)]]


def trump_fact(*contracts: str) -> Any:
    """The suit, where it is only kept for the record."""
    return fact(TRUMP_SUIT, Choice(SUITS), when={"contract": contracts}, rare=True)


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """Which contracts are open in which deal. A table that plays on after its `deals` starts it afresh."""

    contracts: Sequence[Contract]
    deals: Callable[[Table[Any]], int]
    # The names of the contracts that a deal's number allows.
    due: Callable[[int, Table[Any]], Collection[str]] | None = None
    limits: Sequence[Limit] = ()
    # How many seats to the left of the dealer the chooser sits.
    chooser_seat: int = 0
    # A deal need not name its contract when only one is open.
    assumed: bool = True

    @cached_property
    def named(self) -> Mapping[str, Contract]:
        return {contract.name: contract for contract in self.contracts}

    @property
    def prices(self) -> list[Text]:
        """A line for each contract."""
        return [labelled(each.label, each.prices) for each in self.contracts]

    @property
    def price_table(self) -> GuideTable:
        return GuideTable(
            _("What each contract scores"), [(each.label, each.prices) for each in self.contracts]
        )

    def chooser(self, table: Table[Any], deal: ScoredDeal | None = None) -> int:
        return table.left_of((deal or table).dealer, self.chooser_seat)

    def this_round(self, table: Table[Any]) -> list[tuple[int, ScoredDeal]]:
        """Its deals so far, with their numbers."""
        start = len(table.earlier) - len(table.earlier) % self.deals(table)
        return list(enumerate(table.earlier[start:], start + 1))

    def uses(self, limit: Limit, seat: int, table: Table[Any]) -> list[int]:
        """The numbers of the deals that count towards a seat's limit. Plain numbers count towards none."""
        return [
            number
            for number, deal in self.this_round(table)
            if deal.facts
            and getattr(deal.facts, limit.fact) in limit.values
            and (limit.whole_table or self.chooser(table, deal) == seat)
        ]

    def used_up(self, name: str, table: Table[Any]) -> dict[str, Text]:
        """The values of a fact that the limits close to this deal's chooser, and why."""
        closed: dict[str, Text] = {}
        chooser = self.chooser(table)
        for limit in self.limits:
            if limit.fact == name and len(uses := self.uses(limit, chooser, table)) >= limit.times:
                closed |= dict.fromkeys(limit.values, _already(limit, chooser, uses))
        return closed

    def choice(self, table: Table[Any]) -> Choice:
        closed = self.used_up("contract", table)
        due = self.due(len(table.earlier) % self.deals(table) + 1, table) if self.due else self.named
        still_open = tuple(self.named[name].label for name in due if name not in closed)
        for contract in self.contracts:
            if contract.name not in due:
                closed[contract.name] = _not_due(contract.label, table.deal_number, still_open)
        labels = {contract.name: contract.label for contract in self.contracts}
        return Choice(labels, closed=closed, assumed=self.assumed)

    def open(self, table: Table[Any]) -> list[Contract]:
        return [self.named[name] for name in self.choice(table).open]

    def facts(self, *, played: bool | Callable[[Table[Any]], bool] = True, **before_the_play: Any) -> type:
        """The contract, any facts of the game's own, then what the contract needs if sure to be `played`."""
        needed = {
            taking.name: fact(
                taking.label, taking.kind, required=played, when={"contract": self._needing(taking.name)}
            )
            for taking in in_form_order(taking for each in self.contracts for taking in each.takings)
        }
        return declare({"contract": fact(CONTRACT, self.choice, required=True), **before_the_play, **needed})

    def check(self, facts: Any, table: Table[Any]) -> None:
        self.named[facts.contract].check(facts, table)

    def score_deal(self, facts: Any, table: Table[Any]) -> Iterator[Step]:
        yield self.heading(facts, table)
        yield from self.named[facts.contract].score_deal(facts, table)

    def heading(self, facts: Any, table: Table[Any]) -> Step:
        """Names the contract, or its trump suit, in its chooser's cell."""
        label = SUITS.get(getattr(facts, "trump", ""), self.named[facts.contract].label)
        text = labelled(CONTRACT, label)
        return Step((self.chooser(table),), 0, text, mark=label)

    def review_numbers(self, scores: Sequence[int], table: Table[Any]) -> list[Doubt]:
        return none_gives(scores, self.open(table) or self.contracts, table)

    def hints(self, table: Table[Any]) -> Iterator[Hint]:
        yield from progress(table, self.deals(table))
        still_open, chooser = self.open(table), who(self.chooser(table))
        if not still_open:
            yield _("%(who)s has no contract left. Is the dealer right?", who=chooser)
        elif len(still_open) > 1 or not self.assumed:
            yield _("%(who)s chooses", who=chooser)
        if len(still_open) == 1:
            yield still_open[0].label
            yield from still_open[0].hints(table)
        yield from self._ticks(table)

    def _ticks(self, table: Table[Any]) -> Iterator[Grid]:
        """Who has chosen what, of all that each may choose once."""
        rows: list[list[Value]] = [
            [limit.label, *(TICK if self.uses(limit, seat, table) else "" for seat in table.seats)]
            for limit in self.limits
            if limit.times == 1 and not limit.whole_table
        ]
        if rows:
            yield Grid(_("Contracts chosen"), [who(seat) for seat in table.seats], rows)

    def so_far(self, facts: Mapping[str, Any], table: Table[Any]) -> list[Text]:
        if "contract" not in facts or len(self.open(table)) == 1:
            return []
        hints = tuple(hint for hint in self.named[facts["contract"]].hints(table) if isinstance(hint, Text))
        # On one line, because it covers the form.
        return [Text("%(hints)s", {"hints": hints})]

    def game(self, **declared: Any) -> Game[Any, Any]:
        """What is `declared` goes to `Game`, and has the last word."""
        hooks: dict[str, Any] = {
            "facts": self.facts(),
            "check": self.check,
            "score_deal": self.score_deal,
            "review_numbers": self.review_numbers,
            "is_over": self.is_over,
            "hints": self.hints,
            "so_far": self.so_far,
        }
        return Game(**hooks | declared)

    def is_over(self, table: Table[Any]) -> bool:
        return len(table.earlier) >= self.deals(table)

    def clean_deals(self, contracts: Collection[str]) -> Statistic:
        """How often a seat took nothing in these contracts."""

        def is_clean(facts: Any, table: Table[Any], seat: int) -> bool | None:
            shares = self.named[facts.contract].shares(facts, table)
            was_played = any(any(share.values()) for share in shares)
            return (
                not any(shares[table.side_of(seat)].values())
                if facts.contract in contracts and was_played
                else None
            )

        return Statistic("clean_deals", _("Penalty deals without a penalty"), is_clean, "share")

    def _needing(self, name: str) -> list[str]:
        return [each.name for each in self.contracts if any(taking.name == name for taking in each.takings)]


def _already(limit: Limit, chooser: int, deals: Sequence[int]) -> Text:
    if limit.whole_table:
        return ngettext(
            "“%(contract)s” was already played in deal %(deals)s.",
            "“%(contract)s” was already played in deals %(deals)s.",
            len(deals),
            contract=limit.label,
            deals=tuple(deals),
        )
    return ngettext(
        "%(who)s already chose “%(contract)s” in deal %(deals)s.",
        "%(who)s already chose “%(contract)s” in deals %(deals)s.",
        len(deals),
        who=who(chooser),
        contract=limit.label,
        deals=tuple(deals),
    )


def _not_due(label: Text, number: int, still_open: tuple[Text, ...]) -> Text:
    return _(
        "“%(contract)s” is not open in deal %(number)s. Open: %(open)s.",
        contract=label,
        number=number,
        open=still_open or NONE,
    )
