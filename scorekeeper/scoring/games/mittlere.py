"""Mittlere Jass: take the most or the fewest card points, but a trick at least and fewer than 100."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.game import Doubt, Game, Step, Table, working
from scorekeeper.scoring.guide import Guide, GuideTable
from scorekeeper.scoring.kinds import Choice, Number, PerSeat, Seats
from scorekeeper.scoring.shapes.jass import CARD_POINTS, CARD_POINTS_TAKEN, CARD_VALUES_WITH_TRUMPS
from scorekeeper.scoring.shapes.length import HIGHEST_AFTER_THE_DEALS, all_dealt, deals_option, progress
from scorekeeper.scoring.shapes.shares import check_shares
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import Text, _, pgettext, who

TOO_MANY = 100


@dataclass(frozen=True)
class Rules:
    deals: int = deals_option(12)
    tie: str = option(
        _("Two have equal points"),
        Choice({"third_wins": _("The third player wins"), "no_score": _("Nobody scores")}),
        default="third_wins",
        unconfirmed=True,
    )


@dataclass(frozen=True)
class Facts:
    card_points: tuple[int, ...] = fact(
        CARD_POINTS_TAKEN, PerSeat(Number(0, CARD_POINTS), total=CARD_POINTS), required=True
    )
    no_trick: tuple[int, ...] | None = fact(
        _("Took no trick"),
        Seats(when={seat: {f"card_points-{seat}": (0,)} for seat in range(3)}),
        when={"card_points": (0,)},
        otherwise=_("Everyone has card points, so everyone took a trick."),
    )


def check(facts: Facts, table: Table[Rules]) -> None:
    check_shares(facts.card_points, CARD_POINTS, label=CARD_POINTS_TAKEN, field="card_points")
    for seat in facts.no_trick or ():
        if facts.card_points[seat]:
            raise ImpossibleDeal(
                _("%(who)s has card points, so took a trick.", who=who(seat)), field="no_trick"
            )


def score_deal(facts: Facts, table: Table[Rules]) -> Iterator[Step]:
    losers = _losers(facts, table.rules)
    if not losers:
        yield working(_("Two have equal points, so nobody scores"))
        return
    winners = tuple(seat for seat in table.seats if seat not in losers)
    for seat, reason in losers.items():
        yield Step((seat,), -len(winners), reason)
    if len(facts.no_trick or ()) == 2:
        yield Step(winners, len(losers), _("Took every trick"))
    else:
        yield Step(winners, len(losers), _("%(who)s lost", who=who(*sorted(losers))))


def _losers(facts: Facts, rules: Rules) -> dict[int, Text]:
    points = facts.card_points
    losers = dict.fromkeys(facts.no_trick or (), _("Took no trick"))
    if len(losers) < 2 and max(points) >= TOO_MANY:
        losers[points.index(max(points))] = _("Took 100 or more: %(points)s", points=max(points))
    if losers:
        return losers
    middle = sorted(points)[1]
    seats = [seat for seat, taken in enumerate(points) if taken == middle]
    if len(seats) == 1:
        return {seats[0]: _("In the middle with %(points)s", points=middle)}
    return dict.fromkeys(seats, _("Tied on %(points)s", points=middle)) if rules.tie == "third_wins" else {}


def review_numbers(scores: Sequence[int], table: Table[Rules]) -> Iterator[Doubt]:
    is_void = table.rules.tie == "no_score" and not any(scores)
    if sorted(scores) not in ([-2, 1, 1], [-1, -1, 2]) and not is_void:
        yield Doubt(_("A deal scores −2, 1, 1 or 2, −1, −1, in some order."))


GAME = Game(
    slug="mittlere",
    name=pgettext("game", "Mittlere"),
    family=Family.OTHER_TRICKS,
    also_called=("Mittlere Jass", "ミットレール・ヤス"),
    summary=_("Take the most or the least, and never end up in the middle."),
    guide=Guide(
        scoring=(
            _(
                "Three players share 157 card points, with 5 for the last trick. A plus point is written "
                "as a stick, and a minus point as a potato."
            ),
            CARD_VALUES_WITH_TRUMPS,
            GuideTable(
                _("The first line that fits decides"),
                [
                    (_("One took every trick"), 2, -1),
                    (_("One took no trick, and another 100 or more"), -1, 2),
                    (_("One took no trick, or 100 or more"), -2, 1),
                    (_("Two took the same points"), -1, 2),
                    (_("One has the middle count"), -2, 1),
                ],
                heads=("", _("Each of these"), _("Each of the others")),
            ),
        ),
        ending=HIGHEST_AFTER_THE_DEALS,
        unconfirmed=(
            _(
                "If no trump is ever made, count each eight as 8 to reach 157. "
                "If your table counts otherwise, enter just the scores."
            ),
            _(
                "A trick worth nothing still counts as a trick. "
                "If it does not at your table, tick “Took no trick”."
            ),
        ),
        example=({"card_points": [70, 50, 37]}, {"card_points": [47, 110, 0], "no_trick": [2]}),
    ),
    players=(3,),
    usual_players=3,
    rules=Rules,
    facts=Facts,
    check=check,
    score_deal=score_deal,
    review_numbers=review_numbers,
    next_dealer=lambda table: table.right_of(table.dealer),
    is_over=all_dealt,
    hints=lambda table: progress(table, table.rules.deals),
    statistics=(
        Statistic(
            "deals_lost",
            _("Deals lost"),
            lambda facts, table, seat: seat in _losers(facts, table.rules),
            "share",
        ),
        Statistic(
            "hundreds",
            _("Deals with 100 or more"),
            lambda facts, table, seat: facts.card_points[seat] >= TOO_MANY,
        ),
        Statistic(
            "no_trick", _("Deals without a trick"), lambda facts, table, seat: seat in (facts.no_trick or ())
        ),
    ),
)
