"""Gin Rummy for two, with Oklahoma Gin as a house rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.game import (
    Doubt,
    Game,
    ScoredDeal,
    Step,
    Table,
    TotalsLine,
)
from scorekeeper.scoring.guide import Guide, GuideTable
from scorekeeper.scoring.kinds import (
    Choice,
    Flag,
    Number,
    OneSeat,
    PerSeat,
)
from scorekeeper.scoring.points import Points
from scorekeeper.scoring.shapes.carried import deals_won, one_more_for
from scorekeeper.scoring.shapes.race import (
    target_option,
    target_reached,
    to_go,
)
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import Text, _, pgettext, who

HIGHEST_KNOCK, MOST_DEADWOOD = 10, 98
PLAYED = {"dead": (False,)}
GAME_BONUS, BOXES, SHUTOUT = _("Game bonus"), _("Boxes"), _("Shutout")


@dataclass(frozen=True)
class Rules:
    oklahoma: bool = option(
        _("Oklahoma Gin"),
        Flag(),
        default=False,
        of_the_play=True,
        help=_("The first upcard sets the highest knock."),
    )
    spades_double: bool = option(
        _("A spade as the first upcard doubles the deal"), Flag(), default=True, when={"oklahoma": (True,)}
    )
    target: int = target_option(
        lambda so_far: 150 if so_far.oklahoma else 100, help=_("Usually 100, or 150 in Oklahoma Gin.")
    )
    gin_bonus: int = option(_("Bonus for gin"), Number(), default=25, alternatives=(20, 25))
    undercut_bonus: int = option(_("Bonus for an undercut"), Number(), default=25, alternatives=(10, 25))
    big_gin_bonus: int = option(_("Bonus for big gin"), Number(), default=31)
    box_bonus: int = option(_("Bonus for each box"), Number(), default=25, alternatives=(20, 25))
    game_bonus: int = option(GAME_BONUS, Number(), default=100)
    shutout: str = option(
        SHUTOUT,
        Choice(
            {
                "game_bonus": _("Doubles the game bonus"),
                "points": _("Doubles the deals' points"),
                "none": _("No bonus"),
            }
        ),
        default="game_bonus",
    )
    next_dealer: str = option(
        _("Who deals next"),
        Choice({"loser": _("The loser"), "winner": _("The winner"), "alternate": _("Each in turn")}),
        default="loser",
        of_the_play=True,
    )


@dataclass(frozen=True)
class Facts:
    dead: bool = fact(_("Dead hand"), Flag(), rare=True)
    knocker: int = fact(_("Knocked or went gin"), OneSeat(), required=True, when=PLAYED)
    deadwood: tuple[int, ...] = fact(
        _("Deadwood"),
        PerSeat(Number(0, MOST_DEADWOOD)),
        required=True,
        # An empty box must not pass for gin or an undercut.
        default=[None, None],
        when=PLAYED,
        help=_("After laying off. Gin is 0."),
    )
    big_gin: bool = fact(_("Big gin"), Flag(), when=PLAYED, rare=True)
    spade: bool | None = fact(
        _("The first upcard was a spade"),
        Flag(),
        when=PLAYED,
        only_if=lambda table: table.rules.oklahoma and table.rules.spades_double,
    )

    @property
    def is_gin(self) -> bool:
        return not self.dead and self.deadwood[self.knocker] == 0

    @property
    def winner(self) -> int | None:
        if self.dead:
            return None
        opponent = 1 - self.knocker
        return (
            self.knocker if self.is_gin or self.deadwood[self.knocker] < self.deadwood[opponent] else opponent
        )


def check(facts: Facts, table: Table[Rules]) -> None:
    if facts.dead:
        return
    name, points = who(facts.knocker), facts.deadwood[facts.knocker]
    if points > HIGHEST_KNOCK:
        raise ImpossibleDeal(
            _("%(who)s cannot knock with %(points)s; the most is 10.", who=name, points=points),
            field="deadwood",
        )
    if points and facts.big_gin:
        raise ImpossibleDeal(
            _("Big gin leaves no deadwood, but %(who)s has %(points)s.", who=name, points=points),
            field="big_gin",
        )


def score_deal(facts: Facts, table: Table[Rules]) -> Iterator[Step]:
    if (winner := facts.winner) is None:
        yield Step((0, 1), 0, _("Dead hand"), mark=_("Dead hand"))
        return
    steps = list(_won_in_play(facts, winner, table.rules))
    points = sum(step.points for step in steps)
    if facts.spade:
        steps.append(Step((winner,), points, _("Doubled for the spade"), mark=Text("♠")))
        points *= 2
    yield from steps
    if max(table.totals) < table.rules.target <= table.totals[winner] + points:
        yield from _closing_bonuses(winner, table.totals[winner] + points, table)


def _won_in_play(facts: Facts, winner: int, rules: Rules) -> Iterator[Step]:
    seats, own, other = (winner,), facts.deadwood[winner], facts.deadwood[1 - winner]
    text = _("Deadwood %(more)s − %(less)s", more=other, less=own)
    if facts.is_gin:
        name, bonus = (_("Big gin"), rules.big_gin_bonus) if facts.big_gin else (_("Gin"), rules.gin_bonus)
    elif winner != facts.knocker:
        name, bonus = _("Undercut"), rules.undercut_bonus
    else:
        name, bonus = _("Knock"), 0
    yield Step(seats, other - own, text, mark=name)
    if bonus:
        yield Step(seats, bonus, name)


def _closing_bonuses(winner: int, total: Points, table: Table[Rules]) -> Iterator[Step]:
    rules, boxes = table.rules, one_more_for(winner, table)
    yield Step((winner,), rules.game_bonus, GAME_BONUS)
    for seat, count in enumerate(boxes):
        if count:
            yield Step((seat,), count * rules.box_bonus, BOXES)
    if not boxes[1 - winner] and rules.shutout != "none":
        yield Step((winner,), rules.game_bonus if rules.shutout == "game_bonus" else total, SHUTOUT)


def review_numbers(scores: Sequence[int], table: Table[Rules]) -> Iterator[Doubt]:
    goes_on = all(
        total + score < table.rules.target for total, score in zip(table.totals, scores, strict=True)
    )
    if min(scores) < 0 or (min(scores) > 0 and goes_on):
        yield Doubt(_("Only the winner of a deal scores, and nobody loses points."))


def _winner(deal: ScoredDeal) -> int | None:
    if isinstance(deal.facts, Facts):
        return deal.facts.winner
    return None if deal.scores[0] == deal.scores[1] else deal.scores.index(max(deal.scores))


def next_dealer(table: Table[Rules]) -> int:
    if (winner := _winner(table.earlier[-1])) is None:
        return table.dealer
    return {"loser": 1 - winner, "winner": winner, "alternate": 1 - table.dealer}[table.rules.next_dealer]


def recap(table: Table[Rules]) -> Iterator[TotalsLine]:
    yield TotalsLine(_("Deals won"), deals_won(table))
    for label in (GAME_BONUS, BOXES, SHUTOUT):
        if steps := [step for deal in table.earlier for step in deal.steps if step.text == label]:
            yield TotalsLine(label, table.add_up(steps))
    yield TotalsLine(_("Ahead by"), [total - min(table.totals) or "" for total in table.totals])


GUIDE = Guide(
    scoring=[
        _(
            "Deadwood is the value of the cards that are in no set or run. You may knock with 10 or less; "
            "your opponent then lays off what fits your melds. Knocking with none is gin, and big gin if it "
            "uses all eleven cards."
        ),
        GuideTable(
            _("Card values"),
            [(_("Ace"), 1), (_("Two to ten"), _("their number")), (_("King, queen, jack"), 10)],
        ),
        GuideTable(
            _("One player scores in each deal"),
            [
                (_("The knocker has less deadwood"), _("Knocker"), _("the difference")),
                (_("Undercut: the knocker has as much or more"), _("Opponent"), _("the difference + 25")),
                (_("Gin, even against 0"), _("Knocker"), _("the opponent's deadwood + 25")),
                (_("Big gin"), _("Knocker"), _("the opponent's deadwood + 31")),
            ],
        ),
        _(
            "The loser deals next. If the stock runs down, the hand is dead: nobody scores, and the same "
            "player deals again."
        ),
        _("In Oklahoma Gin, a spade as the first upcard doubles the deal's points, bonus included."),
        _(
            "The deal that takes a player to the target also gets the closing bonuses. They do not count "
            "towards the target, and a spade does not double them."
        ),
        GuideTable(
            _("Closing bonuses"),
            [
                (_("Game bonus, for reaching the target"), 100),
                (_("Boxes: each player, for every deal won, the last one too"), 25),
                (_("Shutout: the game bonus again, if the opponent won no deal"), 100),
            ],
        ),
        _(
            "By a house rule, a shutout instead adds the winner's points from all deals once more. A last "
            "deal that is entered as just the scores gets no bonuses: include them yourself."
        ),
    ],
    ending=_(
        "The game ends when a player reaches 100, or 150 in Oklahoma Gin. After the closing bonuses, the "
        "higher total wins."
    ),
    example=[
        {"knocker": 0, "deadwood": [3, 34]},
        {"knocker": 0, "deadwood": [3, 1]},
        {"knocker": 0, "deadwood": [0, 46]},
    ],
)
STATISTICS = (
    Statistic(
        "won",
        _("Deals won"),
        lambda facts, table, seat: None if facts.dead else facts.winner == seat,
        "share",
    ),
    Statistic("gin", _("Gin"), lambda facts, table, seat: facts.is_gin and facts.knocker == seat),
    Statistic("undercuts", _("Undercuts"), lambda facts, table, seat: facts.winner == seat != facts.knocker),
)

GAME = Game(
    slug="gin-rummy",
    name=pgettext("game", "Gin Rummy"),
    family=Family.RUMMY,
    also_called=("Gin", "Oklahoma Gin", "Gin Rommé", "ジン・ラミー", "ジンラミー"),
    summary=_("Two players match up ten cards, then knock or go gin."),
    guide=GUIDE,
    players=(2,),
    usual_players=2,
    rules=Rules,
    presets=(
        (_("Oklahoma Gin"), {"oklahoma": True}),
        (_("The older bonuses"), {"gin_bonus": 20, "undercut_bonus": 10, "box_bonus": 20}),
    ),
    facts=Facts,
    check=check,
    score_deal=score_deal,
    review_numbers=review_numbers,
    mostly_zeros=True,
    carry=lambda deal, table: one_more_for(_winner(deal), table),
    next_dealer=next_dealer,
    is_over=target_reached,
    hints=lambda table: [to_go(table), TotalsLine(BOXES, deals_won(table))],
    recap=recap,
    statistics=STATISTICS,
)
