"""Assembles the game that a definition describes. Nothing in a definition is ever evaluated."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorekeeper.scoring import fold
from scorekeeper.scoring.descriptions import labelled
from scorekeeper.scoring.fields import NoRules, declare, option
from scorekeeper.scoring.game import Game, Hint, Table
from scorekeeper.scoring.games.plain import plain_sheet
from scorekeeper.scoring.guide import Guide
from scorekeeper.scoring.kinds import Flag
from scorekeeper.scoring.own.definition import FIELDS, SHAPES, Definition, read_definition, sides_of
from scorekeeper.scoring.own.ending import after_deal, ending_of
from scorekeeper.scoring.own.parts import verbatim
from scorekeeper.scoring.seats import alternating
from scorekeeper.scoring.shapes.contracts import Contract, Schedule, each_of
from scorekeeper.scoring.shapes.exact_bids import LARGEST_HAND, ExactBids, Payout, check_hands, hands_option
from scorekeeper.scoring.shapes.finishing_order import FinishingOrder
from scorekeeper.scoring.shapes.takings import LAST_TRICK, TRICKS, Counted, Single, most_tricks
from scorekeeper.scoring.shapes.tallies import TalliedDeal
from scorekeeper.scoring.shapes.tariff import Price, PriceList
from scorekeeper.scoring.shapes.terms import ByCount, Each, Quota, counted_from, quota_met
from scorekeeper.scoring.text import Text, _

# Gives the facts of a first deal, for the rules page and the builder's preview.
Example = Callable[[Table[Any]], Mapping[str, Any]]
DealShape = TalliedDeal | PriceList | FinishingOrder


def own_game(slug: str, given: object) -> Game[Any, Any]:
    definition = read_definition(given)
    if definition["shape"] == "plain":
        return plain_sheet(slug, definition["name"])
    return Assembly(slug, definition).game()


class Assembly:
    """Makes a game of a definition, with a method for each shape."""

    # Once a game of like deals is assembled, how each of them is scored.
    deal: DealShape

    def __init__(self, slug: str, definition: Definition) -> None:
        self.said, players = definition, definition["players"]
        self.takings: dict[object, Counted | Single] = {}
        self.common: dict[str, Any] = {
            "slug": slug,
            "name": definition["name"],
            "summary": verbatim(definition["summary"])
            if "summary" in definition
            else SHAPES[definition["shape"]],
            "definition": definition,
            "players": tuple(players),
            "usual_players": 4 if 4 in players else players[0],
            "sides": lambda rules, count: alternating(count, sides_of(definition) or count),
            "lowest_wins": lambda rules: definition["wins"] == "lowest",
        }

    def game(self) -> Game[Any, Any]:
        return {
            "tally": self.tally,
            "table": self.table,
            "quota": self.quota,
            "bid": self.bid,
            "contracts": self.contracts,
            "bidder": self.bidder,
            "going_out": self.going_out,
        }[self.said["shape"]]()

    def tally(self) -> Game[Any, Any]:
        tally = TalliedDeal(*map(self._each, self.said["takings"]))
        return self._tallied(tally, tally.prices)

    def table(self) -> Game[Any, Any]:
        points, beyond, twice = (self.said[name] for name in ("points", "beyond", "last_trick_twice"))
        scoring = [
            _("No trick, one, two and so on score %(points)s.", points=tuple(points)),
            _(
                "From %(count)s tricks on, each trick taken scores %(points)s.",
                count=len(points),
                points=beyond,
            ),
        ][: 2 if len(points) <= max(self.said["tricks"]) + twice else 1]
        if twice:
            scoring.append(FIELDS["last_trick_twice"].label)
        term = ByCount(self._tricks(), lambda table: points, beyond, LAST_TRICK if twice else None)
        return self._tallied(TalliedDeal(term), scoring, statistics=[most_tricks()])

    def quota(self) -> Game[Any, Any]:
        quotas, over, under = (self.said[name] for name in ("quotas", "over", "under"))
        # A single quota is everybody's.
        term = Quota(
            self._tricks(),
            lambda table: counted_from(table.dealer, quotas * table.players, table),
            over,
            under,
        )
        scoring = [
            labelled(FIELDS["quotas"].label, tuple(quotas)),
            _("Each trick over scores %(over)s, and each under %(under)s.", over=over, under=under),
        ]
        return self._tallied(
            TalliedDeal(term), scoring, statistics=[quota_met(lambda facts: [term]), most_tricks()]
        )

    def bid(self) -> Game[Any, Any]:
        worth = {
            name: self.said[name] for name in ("bonus", "per_trick", "per_trick_if_missed", "per_trick_off")
        }
        hook = option(FIELDS["hook"].label, Flag(), default=self.said["hook"], of_the_play=True)
        game = ExactBids(payout=lambda rules: Payout(**worth), hook=lambda rules: rules.hook).game(
            rules=declare({"hands": hands_option(self.said["hands"]), "hook": hook}),
            check_rules=lambda rules, players: check_hands(rules.hands, players, largest=LARGEST_HAND),
            **self.common,
        )
        scoring = [labelled(FIELDS[name].label, points) for name, points in worth.items() if points]

        def example(table: Table[Any]) -> Mapping[str, Any]:
            first, *others = _shared(table.rules.hands[0], table)
            return {"bids": [first - 1, *others], "tricks": [first, *others]}

        return self._with_guide(game, scoring, after_deal(len(self.said["hands"])), example)

    def contracts(self) -> Game[Any, Any]:
        contracts = [
            Contract(f"contract_{number}", verbatim(each["name"]), *map(self._each, each["takings"]))
            for number, each in enumerate(self.said["contracts"], 1)
        ]
        order = self.said["order"]

        def deals_each(table: Table[Any]) -> int:
            return 1 if order == "listed" else table.players

        def due(number: int, table: Table[Any]) -> list[str]:
            return [contracts[(number - 1) // deals_each(table)].name]

        schedule = Schedule(
            contracts=contracts,
            deals=lambda table: len(contracts) * deals_each(table),
            due=None if order == "chosen" else due,
            limits=each_of(contracts) if order == "chosen" else (),
        )
        how = {
            "chosen": _("The dealer chooses a contract that they have not chosen before."),
            "listed": _("The contracts are played in this order, for one deal each."),
            "repeated": _("The contracts are played in this order, and everyone deals each of them once."),
        }[order]
        return self._with_guide(
            schedule.game(rules=NoRules, **self.common),
            [how, *schedule.prices],
            _("The game ends when the last contract has been played."),
            lambda table: {"contract": contracts[0].name, **_played(contracts[0], table)},
        )

    def bidder(self) -> Game[Any, Any]:
        prices = {
            f"contract_{number}": Price(verbatim(line["name"]), line["won"], line.get("lost", line["won"]))
            for number, line in enumerate(self.said["tariff"], 1)
        }
        partner, payment = self.said["partner"], self.said["payment"]
        who_plays = {
            "none": _("The bidder plays alone against the rest."),
            "called": _("The bidder plays against the rest, with a called partner or alone."),
            "fixed": _("The bidder's side plays against the other side."),
        }[partner]
        who_scores = {
            "each_other": _(
                "Each opponent pays the contract's worth. A partner gets as much, and the bidder the rest. "
                "A loss goes the other way."
            ),
            "bidders": _("Each of the bidders scores the contract's worth, or loses its cost."),
            "winners": _("Each of the bidders scores the contract's worth, or each opponent its cost."),
        }[payment]
        listed = [
            _(
                "%(contract)s: %(won)s if won, %(lost)s if lost",
                contract=each.name,
                won=each.won,
                lost=each.lost,
            )
            for each in prices.values()
        ]
        example = {"bidder": 0, "contract": "contract_1", "won": True}
        tariff = PriceList(prices, payment, called=partner == "called")
        return self._like_deals(tariff, [who_plays, who_scores, *listed], lambda table: example)

    def going_out(self) -> Game[Any, Any]:
        places = tuple(self.said["places"])
        scoring = [_("Going out, from the first: %(points)s", points=places)]
        if len(places) < self.said["players"][-1]:
            scoring.append(_("Later places score 0."))
        return self._like_deals(
            FinishingOrder(lambda table: places), scoring, lambda table: {"order": list(table.seats)}
        )

    def _tallied(self, tally: TalliedDeal, scoring: Sequence[Text], **declared: Any) -> Game[Any, Any]:
        return self._like_deals(tally, scoring, lambda table: _played(tally, table), tally.hints, **declared)

    def _like_deals(
        self,
        deal: DealShape,
        scoring: Sequence[Text],
        example: Example,
        hints: Callable[[Table[Any]], Sequence[Hint]] = lambda table: (),
        **declared: Any,
    ) -> Game[Any, Any]:
        self.deal, ending = deal, ending_of(self.said)
        game = deal.game(
            rules=declare(ending.options),
            check_rules=ending.check_rules,
            is_over=ending.is_over,
            hints=lambda table: [*ending.hints(table), *hints(table)],
            **self.common | declared,
        )
        return self._with_guide(game, scoring, ending.text, example)

    def _with_guide(
        self, game: Game[Any, Any], scoring: Sequence[Text], end: Text, example: Example
    ) -> Game[Any, Any]:
        if self.said["wins"] == "lowest":
            ending = _("%(ending)s The lowest total wins.", ending=end)
        else:
            ending = _("%(ending)s The highest total wins.", ending=end)
        deal = example(fold.sit_down(game, game.usual_players, {}))
        return replace(game, guide=Guide(scoring=scoring, ending=ending, example=[deal]))

    def _each(self, line: Definition) -> Each:
        """Lines with the same words and count are the same fact, whichever contract they are in."""
        key = (line["what"], *line["count"])
        if key not in self.takings:
            name, label = f"taken_{len(self.takings) + 1}", verbatim(line["what"])
            self.takings[key] = (
                Single(name, label)
                if set(line["count"]) == {1}
                else Counted(name, label, self._count(line["count"]))
            )
        return Each(self.takings[key], line["points"])

    def _tricks(self) -> Counted:
        return TRICKS.of(self._count(self.said["tricks"]))

    def _count(self, counts: Sequence[int]) -> Callable[[Table[Any]], int]:
        return lambda table: counts[self.said["players"].index(table.players) % len(counts)]


def _played(tally: TalliedDeal, table: Table[Any]) -> dict[str, Any]:
    return {
        taking.name: _shared(taking.total(table), table) if isinstance(taking, Counted) else 0
        for taking in tally.takings
    }


def _shared(total: int, table: Table[Any]) -> list[int]:
    """A total shared out unevenly, so that an example shows several scores. The first side has most."""
    sides = len(table.sides)
    takers = [side for last in range(sides) for side in range(last + 1)]
    return [(takers * total)[:total].count(side) for side in range(sides)]
