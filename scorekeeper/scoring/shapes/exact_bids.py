"""Games in which everyone says how many tricks they will take, and scores for being right."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

from scorekeeper.scoring.errors import ImpossibleDeal, Refusal
from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.game import Doubt, Game, OpenBids, Step, Table
from scorekeeper.scoring.kinds import Count, ListOf, Number, PerSeat
from scorekeeper.scoring.shapes.length import progress
from scorekeeper.scoring.shapes.rows import possible_totals
from scorekeeper.scoring.shapes.shares import TRICKS, check_hand_size, check_shares, tricks_step, up_to
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import Text, _, ngettext, who

BIDS = _("Bids")
LARGEST_HAND = 60
NO_SUCH_ROW = Doubt(_("No bids and tricks give these scores."))
AFTER_THE_LAST_HAND = _("The game ends after the last hand, and the highest total wins.")
EXACT_BIDS = Statistic(
    "exact_bids", _("Exact bids"), lambda facts, table, seat: facts.bids[seat] == facts.tricks[seat], "share"
)
STATISTICS = (
    EXACT_BIDS,
    Statistic(
        "zero_bids",
        _("Zero bids made"),
        lambda facts, table, seat: None if facts.bids[seat] else not facts.tricks[seat],
        "share",
    ),
    Statistic(
        "highest_bid",
        _("Highest bid made"),
        lambda facts, table, seat: facts.bids[seat] if facts.bids[seat] == facts.tricks[seat] else None,
        "best",
    ),
)


def hands_option(default: object, *, up_front: bool = False, help: Text | None = None) -> Any:
    """Named `hands` among a game's rules."""
    return option(
        _("Cards in each deal"),
        ListOf(Number(1, LARGEST_HAND)),
        default=default,
        of_the_play=True,
        up_front=up_front,
        help=help,
    )


def check_hands(hands: Sequence[int], players: int, *, largest: int) -> None:
    if not hands:
        raise Refusal(_("The list of hands needs at least one entry."), field="hands")
    check_hand_size(max(hands), players, largest=largest, field="hands")


def hand_size(table: Table[Any]) -> int:
    """A table that plays on starts the list again."""
    hands: Sequence[int] = table.rules.hands
    return hands[len(table.earlier) % len(hands)]


def a_count_each(table: Table[Any]) -> PerSeat:
    return PerSeat(up_to(hand_size(table), table.players))


def the_hand_shared(table: Table[Any]) -> PerSeat:
    return PerSeat(a_count_each(table).each, total=hand_size(table), less="void_tricks")


@dataclass(frozen=True)
class BidsAndTricks:
    bids: tuple[int, ...] = fact(BIDS, a_count_each, required=True)
    tricks: tuple[int, ...] = fact(TRICKS, the_hand_shared, required=True)


def void_tricks_fact(most: int, help: Text, only_if: Callable[[Any], bool] | None = None) -> Any:
    """Named `void_tricks` among a game's facts."""
    return fact(_("Tricks nobody won"), Count(0, most), rare=True, only_if=only_if, help=help)


def check_tricks(facts: Any, table: Table[Any]) -> None:
    if void := getattr(facts, "void_tricks", 0):
        check_shares([*facts.tricks, void], hand_size(table), label=_("Tricks, with those nobody won,"))
    else:
        check_shares(facts.tricks, hand_size(table))


def outcome(bid: int, tricks: int) -> Text:
    """A bid and its tricks, as the sheet's cell shows them."""
    if bid == tricks:
        return _("%(bid)s→%(tricks)s ✓", bid=bid, tricks=tricks)
    return _("%(bid)s→%(tricks)s", bid=bid, tricks=tricks)


def bid_step(seat: int, bid: int, tricks: int, points: int) -> Step:
    if bid == tricks:
        text = _("Bid %(bid)s and made it", bid=bid)
    else:
        text = _("Bid %(bid)s, took %(tricks)s", bid=bid, tricks=tricks)
    return Step((seat,), points, text, mark=outcome(bid, tricks))


def over_or_under(bids: Sequence[int | None], tricks: int) -> Text:
    bid = sum(each or 0 for each in bids)
    if None in bids:
        return _("%(bid)s of %(tricks)s bid so far", bid=bid, tricks=tricks)
    if bid > tricks:
        return _("%(bid)s of %(tricks)s bid: %(off)s over", bid=bid, tricks=tricks, off=bid - tricks)
    if bid < tricks:
        return _("%(bid)s of %(tricks)s bid: %(off)s under", bid=bid, tricks=tricks, off=tricks - bid)
    return _("%(bid)s of %(tricks)s bid: even", bid=bid, tricks=tricks)


def first_bidder(table: Table[Any]) -> Text:
    return _("%(who)s bids first", who=who(table.left_of(table.dealer)))


def hand_to_come(table: Table[Any]) -> Iterator[Text]:
    yield from progress(table, len(table.rules.hands))
    yield ngettext("%(count)s card", "%(count)s cards", hand_size(table))


@dataclass(frozen=True, kw_only=True)
class Payout:
    """What a bid is worth. An exact one scores the first two, and a missed one the last two."""

    bonus: int = 0
    per_trick: int = 0
    per_trick_if_missed: int = 0
    per_trick_off: int = 0

    def steps(self, seat: int, bid: int, tricks: int) -> Iterator[Step]:
        off = abs(bid - tricks)
        yield bid_step(seat, bid, tricks, off * self.per_trick_off if off else self.bonus)
        each = self.per_trick_if_missed if off else self.per_trick
        if tricks and each:
            yield tricks_step(seat, tricks, each)


@lru_cache(maxsize=256)
def _tricks_by_score(payout: Payout, size: int) -> Mapping[int, set[int]]:
    counts = defaultdict(set)
    for bid, tricks in product(range(size + 1), repeat=2):
        counts[sum(int(step.points) for step in payout.steps(0, bid, tricks))].add(tricks)
    return dict(counts)


@dataclass(frozen=True, kw_only=True)
class ExactBids:
    """Open bids on hands of changing size. The rules have `hands`; `payout` and `hook` get the rules."""

    payout: Callable[[Any], Payout] = lambda rules: Payout()
    # The dealer may not make the bids add up to the hand size.
    hook: Callable[[Any], bool] = lambda rules: False
    most_void_tricks: int = 0

    def game(self, **declared: Any) -> Game[Any, Any]:
        """Takes what `Game` takes. What is declared replaces the shape's own."""
        usual: dict[str, Any] = {
            "facts": BidsAndTricks,
            "open_bids": OpenBids(
                facts=("bids",), check=self._check_hook, shown=lambda facts, table: facts["bids"]
            ),
            "check": check_tricks,
            "score_deal": self._score_deal,
            "review_numbers": self._review_numbers,
            "is_over": lambda table: len(table.earlier) >= len(table.rules.hands),
            "hints": lambda table: (*hand_to_come(table), first_bidder(table)),
            "so_far": self._so_far,
            "statistics": STATISTICS,
        }
        return Game(**usual | declared)

    def _check_hook(self, facts: Mapping[str, Any], table: Table[Any]) -> None:
        if self.hook(table.rules) and sum(facts["bids"]) == hand_size(table):
            text = _(
                "%(who)s deals and may not bid %(bid)s: the bids would add up to %(size)s. "
                "You can turn this hook off in the house rules.",
                who=who(table.dealer),
                bid=facts["bids"][table.dealer],
                size=hand_size(table),
            )
            raise ImpossibleDeal(text, field="bids")

    def _score_deal(self, facts: BidsAndTricks, table: Table[Any]) -> Iterator[Step]:
        payout = self.payout(table.rules)
        for seat in table.seats:
            yield from payout.steps(seat, facts.bids[seat], facts.tricks[seat])

    def _review_numbers(self, scores: Sequence[int], table: Table[Any]) -> Iterator[Doubt]:
        size = hand_size(table)
        counts = _tricks_by_score(self.payout(table.rules), size)
        totals = possible_totals(counts.get(score, ()) for score in scores)
        if totals.isdisjoint(range(size - self.most_void_tricks, size + 1)):
            yield NO_SUCH_ROW

    def _so_far(self, facts: Mapping[str, Any], table: Table[Any]) -> Iterator[Text]:
        if not (bids := facts.get("bids")):
            return
        yield over_or_under(bids, hand_size(table))
        if self.hook(table.rules) and [seat for seat in table.seats if bids[seat] is None] == [table.dealer]:
            left, dealer = hand_size(table) - sum(bid or 0 for bid in bids), who(table.dealer)
            if left >= 0:
                yield _("%(who)s may not bid %(bid)s", who=dealer, bid=left)
            else:
                yield _("%(who)s may bid anything", who=dealer)
