"""Black Maria: a point a heart, and 7, 10 and 13 for the ace, king and queen of spades."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.game import Doubt, Game, Hint, Step, Table
from scorekeeper.scoring.guide import Guide
from scorekeeper.scoring.kinds import Choice, Number, PerSeat, Seat
from scorekeeper.scoring.shapes.race import target_reached, to_go
from scorekeeper.scoring.shapes.shares import NO_WAY, check_shares, shares_of, sum_is_not
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import _, ngettext, who

HEARTS = 13
HEARTS_TAKEN = _("♥ Hearts taken")
SPADES = ((13, _("Queen of spades")), (10, _("King of spades")), (7, _("Ace of spades")))
SPADE_POINTS = sum(points for points, _name in SPADES)
MOONS = {"none": _("No moon"), "add": _("Add to the others"), "subtract": _("Subtract from the shooter")}


@dataclass(frozen=True)
class Rules:
    target: int = option(_("Game ends at"), Number(low=1), default=100)
    moon: str = option(_("Shooting the moon"), Choice(MOONS), default="none")


def _hearts_in_play(table: Table[Rules]) -> tuple[int, ...]:
    """Six players take out four cards, and the two of hearts may be among them."""
    return (HEARTS - 1, HEARTS) if table.players == 6 else (HEARTS,)


def _hearts(table: Table[Rules]) -> PerSeat:
    shares = shares_of(HEARTS)
    return shares if len(_hearts_in_play(table)) == 1 else PerSeat(shares.each)


@dataclass(frozen=True)
class Facts:
    hearts: tuple[int, ...] = fact(HEARTS_TAKEN, _hearts, required=True)
    queen: int = fact(_("♠ Queen of spades"), Seat(), required=True)
    king: int = fact(_("♠ King of spades"), Seat(), required=True)
    ace: int = fact(_("♠ Ace of spades"), Seat(), required=True)

    @property
    def spades(self) -> tuple[int, ...]:
        return (self.queen, self.king, self.ace)

    @property
    def one_took_all(self) -> bool:
        return self.queen == self.king == self.ace and self.hearts[self.queen] == sum(self.hearts)


def check(facts: Facts, table: Table[Rules]) -> None:
    in_play, taken = _hearts_in_play(table), sum(facts.hearts)
    if len(in_play) == 1:
        check_shares(facts.hearts, HEARTS, label=HEARTS_TAKEN, field="hearts")
    elif taken not in in_play:
        text = _("The hearts add up to %(given)s; six players have 12 or 13.", given=taken)
        raise ImpossibleDeal(text, field="hearts")


def score_deal(facts: Facts, table: Table[Rules]) -> Iterator[Step]:
    if facts.one_took_all and table.rules.moon != "none":
        yield from _moon(facts.queen, sum(facts.hearts) + SPADE_POINTS, table)
        return
    for seat, taken in enumerate(facts.hearts):
        text = ngettext("%(count)s heart", "%(count)s hearts", taken) if taken else _("No hearts")
        yield Step((seat,), taken, text)
    for seat, (points, card) in zip(facts.spades, SPADES, strict=True):
        yield Step((seat,), points, card)


def _moon(shooter: int, points: int, table: Table[Rules]) -> Iterator[Step]:
    adds = table.rules.moon == "add"
    yield Step((shooter,), 0 if adds else -points, _("Shot the moon: every penalty card"), mark=_("Moon"))
    if adds:
        others = tuple(seat for seat in table.seats if seat != shooter)
        yield Step(others, points, _("%(who)s shot the moon", who=who(shooter)))


def review_numbers(scores: Sequence[int], table: Table[Rules]) -> Iterator[Doubt]:
    dues = [hearts + SPADE_POINTS for hearts in _hearts_in_play(table)]
    has_moon = table.rules.moon != "none"
    if has_moon and any(sorted(scores) == _sorted_moon(due, table) for due in dues):
        return
    if sum(scores) not in dues:
        yield sum_is_not(sum(scores), *dues)
    elif not any(_leaves_hearts(scores, takers) for takers in product(table.seats, repeat=len(SPADES))):
        yield NO_WAY
    elif has_moon and max(scores) == sum(scores):
        yield Doubt(_("One player has every point. That is a moon, which is scored differently."))


def _sorted_moon(points: int, table: Table[Rules]) -> list[int]:
    shooter, others = (0, points) if table.rules.moon == "add" else (-points, 0)
    return [shooter] + [others] * (table.players - 1)


def _leaves_hearts(scores: Sequence[int], takers: Sequence[int]) -> bool:
    hearts = list(scores)
    for seat, (points, _card) in zip(takers, SPADES, strict=True):
        hearts[seat] -= points
    return min(hearts) >= 0


def hints(table: Table[Rules]) -> Iterator[Hint]:
    yield to_go(table)
    yield _("Pass right: three cards")


def _is_clear(facts: Facts, table: Table[Rules], seat: int) -> bool:
    return not facts.hearts[seat] and seat not in facts.spades


GAME = Game(
    slug="black-maria",
    name=_("Black Maria"),
    also_called=("ブラックマリア",),
    summary=_("Dodge the hearts and the three top spades."),
    guide=Guide(
        scoring=(
            _("Each heart costs 1, the ace of spades 7, the king 10 and the queen 13: 43 in all."),
            _("Six players who take out the twos have 12 hearts, and so 42 points."),
            _("Taking every penalty card earns nothing, unless your house rules have a moon."),
        ),
        ending=_("The game ends when someone reaches 100. The lowest total wins."),
        example=({"hearts": [5, 8, 0], "queen": 2, "king": 0, "ace": 0},),
    ),
    players=range(3, 7),
    usual_players=3,
    rules=Rules,
    facts=Facts,
    check=check,
    score_deal=score_deal,
    review_numbers=review_numbers,
    is_over=target_reached,
    lowest_wins=lambda rules: True,
    hints=hints,
    statistics=(
        Statistic("clear", _("Stayed clear"), _is_clear, "share"),
        Statistic(
            "queen", _("Took the queen of spades"), lambda facts, table, seat: facts.queen == seat, "share"
        ),
        Statistic(
            "most_hearts", _("Most hearts in a deal"), lambda facts, table, seat: facts.hearts[seat], "best"
        ),
    ),
)
