"""Basic Rummy and German Rommé: one player goes out, and the others count the cards left in their hands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.game import (
    Doubt,
    Game,
    Hint,
    ScoredDeal,
    Step,
    Table,
    TotalsLine,
)
from scorekeeper.scoring.guide import Guide, GuideTable
from scorekeeper.scoring.kinds import (
    Flag,
    Number,
    OneSeat,
    PerSeat,
)
from scorekeeper.scoring.shapes import melds
from scorekeeper.scoring.shapes.carried import deals_won, one_more_for
from scorekeeper.scoring.shapes.length import all_dealt, deals_option, progress
from scorekeeper.scoring.shapes.race import (
    target_option,
    target_reached,
    to_go,
)
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import Text, _, pgettext, who


def _in_hand_fact(most: int, values: Text) -> Any:
    kind = PerSeat(Number(0, most), except_for="went_out")
    # An empty box is still to be filled in, and not an empty hand.
    return fact(
        _("Points left in hand"),
        kind,
        required=True,
        default=lambda table: [None] * table.players,
        help=values,
    )


def _deals_option() -> Any:
    return deals_option(None, help=_("If you give one, the game ends then, whatever the totals."))


@dataclass(frozen=True)
class RummyRules:
    target: int = target_option(100, help=_("250 makes a longer game."))
    deals: int | None = _deals_option()


@dataclass(frozen=True)
class RummyFacts:
    went_out: int = fact(_("Went out"), OneSeat(), required=True)
    in_hand: tuple[int, ...] = _in_hand_fact(
        150, _("Ace 1, court cards 10, a wild card 15, the others their number.")
    )
    rummy: bool = fact(_("Went rummy: all in one turn"), Flag())


@dataclass(frozen=True)
class RommeRules:
    limit: int = option(
        _("Game ends at"),
        Number(low=1),
        default=500,
        unconfirmed=True,
        help=_("To play until someone is over 500, enter 501."),
    )
    deals: int | None = _deals_option()
    winner_credit: bool = option(_("Whoever goes out subtracts the others' penalties"), Flag(), default=False)

    @property
    def target(self) -> int:
        return self.limit


@dataclass(frozen=True)
class RommeFacts:
    went_out: int = fact(_("Went out"), OneSeat(), required=True)
    in_hand: tuple[int, ...] = _in_hand_fact(
        300, _("Joker 20, ace 11, court cards 10, the others their number.")
    )
    hand_romme: bool = fact(_("Hand-Rommé"), Flag())


def check(facts: RummyFacts | RommeFacts, table: Table[Any]) -> None:
    for seat, points in enumerate(facts.in_hand):
        if points and seat == facts.went_out:
            raise ImpossibleDeal(
                _("%(who)s went out, so has no cards left in hand.", who=who(seat)), field="in_hand"
            )
        if not points and seat != facts.went_out:
            raise ImpossibleDeal(
                _("%(who)s did not go out, so holds at least 1 point.", who=who(seat)), field="in_hand"
            )


def score_rummy(facts: RummyFacts, table: Table[RummyRules]) -> Iterator[Step]:
    winner = (facts.went_out,)
    for seat, points in enumerate(facts.in_hand):
        if points:
            yield Step(winner, points, _("Left in the hand of %(who)s", who=who(seat)))
    if facts.rummy:
        yield Step(winner, sum(facts.in_hand), _("Doubled for going rummy"), mark=_("Rummy"))


def score_romme(facts: RommeFacts, table: Table[RommeRules]) -> Iterator[Step]:
    winner = (facts.went_out,)
    yield Step(winner, 0, _("Went out"), mark=_("Hand-Rommé") if facts.hand_romme else _("Out"))
    for seat, points in enumerate(facts.in_hand):
        if points:
            yield Step((seat,), points, _("Cards left in hand"))
            if facts.hand_romme:
                yield Step((seat,), points, _("Doubled for Hand-Rommé"))
    if table.rules.winner_credit:
        yield Step(winner, -sum(facts.in_hand) * (2 if facts.hand_romme else 1), _("The others' penalties"))


def review_rummy(scores: Sequence[int], table: Table[RummyRules]) -> Iterator[Doubt]:
    if min(scores) < 0 or sum(score > 0 for score in scores) > 1:
        yield Doubt(_("Only the winner of a deal scores, and nobody loses points."))


def review_romme(scores: Sequence[int], table: Table[RommeRules]) -> Iterator[Doubt]:
    due = -sum(score for score in scores if score > 0) if table.rules.winner_credit else 0
    if [score for score in scores if score <= 0] != [due]:
        yield Doubt(_("One player goes out and scores %(due)s. All others have penalties.", due=due))


def count_wins(deal: ScoredDeal, table: Table[Any]) -> tuple[int, ...]:
    """By the scores, so that plain numbers count too."""
    winners = [
        seat for seat, score in enumerate(deal.scores) if (score <= 0 if table.lowest_wins else score > 0)
    ]
    return one_more_for(winners[0] if len(winners) == 1 else None, table)


def is_over(table: Table[Any]) -> bool:
    return all_dealt(table) if table.rules.deals else target_reached(table)


def recap(table: Table[Any]) -> list[TotalsLine]:
    return [TotalsLine(_("Deals won"), deals_won(table))]


def hints(table: Table[Any]) -> Iterator[Hint]:
    yield from progress(table, table.rules.deals) if table.rules.deals else [to_go(table)]
    yield from recap(table)


COURT_CARDS, NUMBER_CARDS = (_("King, queen, jack"), 10), (_("Two to ten"), _("their number"))

RUMMY = Game(
    slug="rummy",
    name=pgettext("game", "Rummy"),
    family=Family.RUMMY,
    also_called=("Basic Rummy", "Straight Rummy", "ラミー"),
    summary=_("Meld all your cards, and collect what the others still hold."),
    guide=Guide(
        scoring=[
            _(
                "Whoever gets rid of every card goes out, and scores all the cards that the others still "
                "hold, whether they match or not. The others score 0."
            ),
            GuideTable(
                _("Card values"),
                [(_("Ace"), 1), NUMBER_CARDS, COURT_CARDS, (_("A wild card, if you use any"), 15)],
            ),
            _("Going rummy, which is laying down the whole hand in one turn, doubles the score."),
            _("Enter a deal that nobody finishes as just the scores."),
        ],
        ending=_(
            "The game ends when someone has 100 or more. A set number of deals replaces that target. The "
            "highest total wins."
        ),
        example=[
            {"went_out": 2, "in_hand": [14, 9, 0, 21]},
            {"went_out": 0, "in_hand": [0, 12, 5, 8], "rummy": True},
        ],
    ),
    players=range(2, 7),
    usual_players=4,
    rules=RummyRules,
    facts=RummyFacts,
    check=check,
    score_deal=score_rummy,
    review_numbers=review_rummy,
    mostly_zeros=True,
    carry=count_wins,
    is_over=is_over,
    hints=hints,
    recap=recap,
    statistics=(
        melds.WENT_OUT,
        Statistic(
            "rummy", _("Went rummy"), lambda facts, table, seat: facts.rummy and facts.went_out == seat
        ),
    ),
)

ROMME = Game(
    slug="romme",
    name=pgettext("game", "Rommé"),
    family=Family.RUMMY,
    also_called=("German Rummy", "Romme", "Rommee", "Rommé mit Auslegen", "ロメ", "ジャーマン・ラミー"),
    summary=_("German Rummy with two packs and jokers: cards left in hand are penalties."),
    guide=Guide(
        scoring=[
            _(
                "Whoever gets rid of every card goes out and scores 0. Everyone else scores the cards left "
                "in their hand as penalty points."
            ),
            GuideTable(_("Card values"), [(_("Joker"), 20), (_("Ace"), 11), COURT_CARDS, NUMBER_CARDS]),
            _(
                "A Hand-Rommé, which is going out in one turn without having melded before, doubles "
                "everyone's penalties."
            ),
            _(
                "By a house rule, whoever goes out scores minus the sum of the others' penalties, after any "
                "doubling. If your jokers or aces cost more, just count them so."
            ),
        ],
        ending=_(
            "The game ends when someone has 500 or more. A set number of deals replaces that target. The "
            "lowest total wins."
        ),
        example=[
            {"went_out": 1, "in_hand": [23, 0, 7, 64]},
            {"went_out": 3, "in_hand": [41, 18, 92, 0], "hand_romme": True},
        ],
    ),
    players=range(2, 7),
    usual_players=4,
    rules=RommeRules,
    scale_options=("winner_credit",),
    facts=RommeFacts,
    check=check,
    score_deal=score_romme,
    review_numbers=review_romme,
    carry=count_wins,
    is_over=is_over,
    lowest_wins=lambda rules: True,
    hints=hints,
    recap=recap,
    statistics=(
        melds.WENT_OUT,
        Statistic(
            "hand_romme",
            _("Hand-Rommé"),
            lambda facts, table, seat: facts.hand_romme and facts.went_out == seat,
        ),
    ),
)

GAMES = (RUMMY, ROMME)
