"""Confirmation by FULL-NELSON: nine tricks from ten cards, and the card left over is the bid."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.game import Doubt, Game, Step, Table
from scorekeeper.scoring.guide import Guide
from scorekeeper.scoring.kinds import Choice, Number, PerSeat, Seats
from scorekeeper.scoring.seats import Seating
from scorekeeper.scoring.shapes.exact_bids import NO_SUCH_ROW, STATISTICS, bid_step
from scorekeeper.scoring.shapes.length import HIGHEST_AFTER_THE_DEALS, all_dealt, deals_option, progress
from scorekeeper.scoring.shapes.rows import possible_totals
from scorekeeper.scoring.shapes.shares import TRICKS, check_shares, tricks_step, up_to
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import Text, _, who

PLAYERS = 4
HAND = 9


class LastCard(Choice):
    def read(self, value: object, seating: Seating) -> Any:
        if value == 10:
            raise Refusal(_("The ten counts as 0."))
        return super().read(value, seating)


@dataclass(frozen=True)
class Rules:
    deals: int = deals_option(PLAYERS)
    bonus: int = option(_("Bonus for an exact bid"), Number(), default=10)
    shown_bonus: int = option(_("Bonus if the card was shown"), Number(), default=5)


@dataclass(frozen=True)
class Facts:
    bids: tuple[int, ...] = fact(
        _("Card left over"),
        PerSeat(LastCard({1: "A", **{rank: rank for rank in range(2, 10)}, 0: 10})),
        required=True,
    )
    tricks: tuple[int, ...] = fact(TRICKS, PerSeat(up_to(HAND, PLAYERS), total=HAND), required=True)
    shown: tuple[int, ...] = fact(_("Showed their card"), Seats())


def score_deal(facts: Facts, table: Table[Rules]) -> Iterator[Step]:
    for seat, (bid, tricks) in enumerate(zip(facts.bids, facts.tricks, strict=True)):
        step = bid_step(seat, bid, tricks, table.rules.bonus if bid == tricks else 0)
        if bid == tricks and seat in facts.shown:
            text = _("Bid %(bid)s and made it, with the card shown", bid=bid)
            step = replace(step, points=table.rules.shown_bonus, text=text)
        yield step
        if tricks:
            yield tricks_step(seat, tricks)


def review_numbers(scores: Sequence[int], table: Table[Rules]) -> Iterator[Doubt]:
    bonuses = (0, table.rules.bonus, table.rules.shown_bonus)
    if HAND not in possible_totals(
        [score - bonus for bonus in bonuses if bonus <= score] for score in scores
    ):
        yield NO_SUCH_ROW


def hints(table: Table[Rules]) -> Iterator[Text]:
    yield from progress(table, table.rules.deals)
    yield _("%(who)s leads", who=who(table.dealer))


GAME = Game(
    slug="confirmation",
    name=_("Confirmation"),
    family=Family.EXACT_BIDS,
    also_called=("コンファメーション",),
    summary=_("The card you keep to the end is your bid."),
    guide=Guide(
        scoring=(
            _("Nine of your ten cards are played. The last is your bid: an ace is 1, and a ten is 0."),
            _("Each trick is 1 point. An exact bid adds 10, or 5 if you turned the card up during play."),
            _("A missed bid costs nothing, and its tricks still count."),
        ),
        ending=HIGHEST_AFTER_THE_DEALS,
        example=({"bids": [3, 0, 2, 5], "tricks": [3, 0, 2, 4], "shown": [2]},),
    ),
    players=(PLAYERS,),
    usual_players=PLAYERS,
    rules=Rules,
    facts=Facts,
    check=lambda facts, table: check_shares(facts.tricks, HAND),
    score_deal=score_deal,
    review_numbers=review_numbers,
    is_over=all_dealt,
    hints=hints,
    statistics=(
        *STATISTICS,
        Statistic("shown", _("Showed their card"), lambda facts, table, seat: seat in facts.shown, "share"),
    ),
)
