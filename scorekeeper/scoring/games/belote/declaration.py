"""The house rules of Belote and Coinche, and the facts of a deal."""

from dataclasses import dataclass
from typing import Any

from scorekeeper.scoring.errors import ImpossibleDeal, Refusal, still_to_enter
from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.game import Table
from scorekeeper.scoring.kinds import Choice, Flag, Number, PerSide, Side
from scorekeeper.scoring.seats import Seating
from scorekeeper.scoring.shapes.bidder import UNLESS_PASSED, passed_fact
from scorekeeper.scoring.shapes.length import deals_option
from scorekeeper.scoring.shapes.race import target_option
from scorekeeper.scoring.shapes.shares import check_shares
from scorekeeper.scoring.text import _, pgettext

PACK, CAPOT_PACK, BELOTE_POINTS, CAPOT_BID = 162, 252, 20, 250
BIDS = range(80, 651, 10)
CARD_POINTS, CAPOT, BELOTE, ANNONCES = _("Card points"), _("Capot"), _("Belote"), _("Annonces")
DOUBLES = {"coinche": _("Coinche"), "surcoinche": _("Surcoinche")}


class Bid(Choice):
    """A bid in Coinche. It is read as a number, since there are too many to list in a refusal."""

    def read(self, value: object, seating: Seating) -> Any:
        if (bid := Number(BIDS[0], BIDS[-1]).read(value, seating)) not in BIDS:
            raise Refusal(_("%(value)s is not a multiple of 10.", value=bid))
        return bid


@dataclass(frozen=True)
class Rules:
    target: int = target_option(1000)
    deals: int | None = deals_option(None, help=_("Replaces the target."))
    rounding: bool = option(_("Round scores to tens"), Flag(), default=False)
    belote_lost: bool = option(_("A side that loses all loses its belote too"), Flag(), default=False)


@dataclass(frozen=True)
class BeloteRules(Rules):
    tie: str = option(
        _("When the counts are equal"),
        Choice({"litige": _("Litige"), "fails": _("The takers fail"), "wins": _("The takers win")}),
        default="litige",
    )


@dataclass(frozen=True)
class CoincheRules(Rules):
    target: int = target_option(2000)
    rounding: bool = option(_("Round scores to tens"), Flag(), default=True)
    scoring: str = option(
        pgettext("coinche", "What scores"),
        Choice({"points_and_bid": _("Points and the bid"), "bid_only": _("The bid alone")}),
        default="points_and_bid",
    )
    doubling: str = option(
        _("A coinche multiplies"),
        Choice({"all": _("The whole score"), "bid": _("The bid alone")}),
        default="all",
        when={"scoring": ("points_and_bid",)},
    )
    surcoinche: int = option(_("A surcoinche multiplies by"), Choice({3: 3, 4: 4}), default=4)


@dataclass(frozen=True)
class WhoTook:
    passed: bool = passed_fact()
    taker: int = fact(_("Takers"), Side(), required=True, when=UNLESS_PASSED)


@dataclass(frozen=True)
class Auction(WhoTook):
    capot_bid: bool = fact(_("Capot was bid"), Flag(), when=UNLESS_PASSED, rare=True)
    bid: int | None = fact(
        pgettext("coinche", "Bid"),
        Bid({bid: bid for bid in BIDS}, usual=13),
        required=True,
        when={"capot_bid": (False,)},
    )
    doubled: str | None = fact(_("Coinched?"), Choice(DOUBLES), when=UNLESS_PASSED, nothing=_("No"))


@dataclass(frozen=True)
class Facts(WhoTook):
    card_points: tuple[int, ...] | None = fact(
        CARD_POINTS, PerSide(Number(0, PACK), total=PACK, optional=True), when=UNLESS_PASSED
    )
    belote: int | None = fact(BELOTE, Side(), when=UNLESS_PASSED)
    capot: int | None = fact(_("Capot (every trick)"), Side(), when=UNLESS_PASSED)
    annonces: tuple[int, ...] = fact(ANNONCES, PerSide(Number()), when=UNLESS_PASSED, rare=True)


@dataclass(frozen=True)
class CoincheFacts(Facts, Auction):
    """A deal of Coinche. The form starts with the auction, as a dataclass lists its last base first."""


def card_points(facts: Facts, side: int) -> int:
    if facts.capot is not None:
        return CAPOT_PACK * (side == facts.capot)
    if facts.card_points is None:
        raise still_to_enter(CARD_POINTS, field="card_points")
    return facts.card_points[side]


def check(facts: Facts, table: Table[Any]) -> None:
    if facts.passed:
        return
    if facts.card_points:
        check_shares(facts.card_points, PACK, label=CARD_POINTS, field="card_points")
        if 1 in facts.card_points:
            raise ImpossibleDeal(_("No card is worth 1, so no side can have 1 point."), field="card_points")
        if facts.capot is not None and facts.card_points[facts.capot] != PACK:
            raise ImpossibleDeal(_("A side that takes every trick has all 162 card points."), field="capot")
    if all(facts.annonces):
        raise ImpossibleDeal(_("Only the side with the best annonce scores any."), field="annonces")
    if (points := max(facts.annonces)) % 10 or points in (10, 30):
        raise ImpossibleDeal(_("No annonces add up to %(points)s.", points=points), field="annonces")
