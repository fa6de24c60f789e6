"""A series of cribbage games, kept as on a scorecard of the American Cribbage Congress.

The board does the pegging, so each deal of the sheet is one whole game.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scorekeeper.scoring.descriptions import either
from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.figures import WINS, Counts, Figure
from scorekeeper.scoring.game import Doubt, Game, Grid, Hint, ScoredDeal, Standing, Step, Table, TotalsLine
from scorekeeper.scoring.guide import Guide, GuideTable
from scorekeeper.scoring.kinds import Choice, Digits, Number, Side
from scorekeeper.scoring.points import Points, show
from scorekeeper.scoring.seats import alternating
from scorekeeper.scoring.shapes.length import MOST_DEALS
from scorekeeper.scoring.shapes.race import target_reached, to_go
from scorekeeper.scoring.shapes.results import sum_of_sides
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import Value, Who, _, pgettext

# The least spread of a skunk and of a double skunk.
SKUNK_LINES = (31, 61)
OUTCOMES = (pgettext("cribbage", "Win"), _("Skunk"), _("Double skunk"))
GAME_POINTS = {"acc": (2, 3, 3), "home": (1, 2, 3), "home_four": (1, 2, 4), "wins": (1, 1, 1)}
COUNTS = {
    "acc": _("Tournament (ACC)"),
    "home": _("At home"),
    "home_four": _("At home, double skunk 4"),
    "wins": _("Wins only"),
}
GAMES_WON, SPREAD = pgettext("cribbage", "Games won"), _("Spread")


@dataclass(frozen=True)
class Rules:
    points: str = option(
        pgettext("cribbage", "Game points"),
        Choice(COUNTS),
        default="acc",
        up_front=True,
        help=_("A win, a skunk and a double skunk score 2, 3, 3 in tournaments, and 1, 2, 3 at home."),
    )
    board: int = option(_("Holes on the board"), Choice({121: 121, 61: 61}), default=121, of_the_play=True)
    games: int | None = option(_("Games in the series"), Number(1, MOST_DEALS), default=None)
    target: int | None = option(_("Game points that end the series"), Number(low=1), default=None)


@dataclass(frozen=True)
class Facts:
    winner: int = fact(_("Winner"), Side(), required=True)
    loser_peg: int = fact(_("The loser's front peg"), Digits(), required=True)

    def spread(self, rules: Rules) -> int:
        return rules.board - self.loser_peg

    def skunks(self, rules: Rules) -> int:
        """0 for a plain win, 1 for a skunk and 2 for a double skunk, which the short board does not have."""
        lines = SKUNK_LINES if rules.board == 121 else SKUNK_LINES[:1]
        return sum(self.spread(rules) >= line for line in lines)


@dataclass(frozen=True)
class Record:
    """One side's series so far."""

    wins: int = 0
    plus: int = 0
    minus: int = 0

    @property
    def spread(self) -> int:
        return self.plus - self.minus


def records(table: Table[Rules]) -> Sequence[Record]:
    return table.carried or (Record(), Record())


def check(facts: Facts, table: Table[Rules]) -> None:
    if facts.loser_peg >= (board := table.rules.board):
        text = _("A game cannot be drawn: the loser's peg is on %(last)s at most.", last=board - 1)
        raise ImpossibleDeal(text, field="loser_peg")


def score_deal(facts: Facts, table: Table[Rules]) -> Iterator[Step]:
    rules = table.rules
    skunks = facts.skunks(rules)
    text = _("%(outcome)s by a spread of %(spread)s", outcome=OUTCOMES[skunks], spread=facts.spread(rules))
    peg = _("Peg %(hole)s", hole=rules.board)
    mark = _("%(peg)s · %(outcome)s", peg=peg, outcome=OUTCOMES[skunks]) if skunks else peg
    yield Step(table.sides[facts.winner], GAME_POINTS[rules.points][skunks], text, mark)
    peg = _("Peg %(hole)s", hole=facts.loser_peg)
    yield Step(table.sides[1 - facts.winner], 0, peg, mark=peg)


def review_numbers(scores: Sequence[int], table: Table[Rules]) -> Iterator[Doubt]:
    possible = sorted(set(GAME_POINTS[table.rules.points]))
    if min(scores[:2]) != 0 or max(scores[:2]) not in possible:
        yield Doubt(_("Only the winner scores, and gets %(points)s.", points=either(possible)))


def review_result(totals: Sequence[Points], counts: Counts, table: Table[Rules]) -> Iterator[Doubt]:
    if table.rules.games == 1:
        yield from review_numbers(list(map(int, totals)), table)
    spreads = counts.get("spread")
    if spreads and (total := sum_of_sides(spreads, table)):
        yield Doubt(_("The spreads add up to %(sum)s, not 0.", sum=total))
    elif table.rules.games == 1:
        ahead = totals[0] > totals[1]
        if any((count[0] > count[1]) != ahead or count[0] == count[1] for count in counts.values()):
            yield Doubt(_("The points, the games won and the spread must all name the same winner."))


def carry(deal: ScoredDeal, table: Table[Rules]) -> Sequence[Record]:
    """In a row of plain numbers the larger one has won, by no known spread."""
    spread = deal.facts.spread(table.rules) if deal.facts else 0
    won = [deal.scores[side] > deal.scores[1 - side] for side in (0, 1)]
    return tuple(
        Record(old.wins + won[side], old.plus + spread * won[side], old.minus + spread * won[1 - side])
        for side, old in enumerate(records(table))
    )


def is_over(table: Table[Rules]) -> bool:
    games, target = table.rules.games, table.rules.target
    return bool((games and len(table.earlier) >= games) or (target and target_reached(table)))


def standing(table: Table[Rules]) -> Sequence[Standing]:
    return [
        (total, record.wins, record.spread)
        for total, record in zip(table.side_totals, records(table), strict=True)
    ]


def hints(table: Table[Rules]) -> Iterator[Hint]:
    rules = table.rules
    if table.earlier:
        yield from scorecard(table)
    if rules.target:
        yield to_go(table)
    if rules.games and rules.games > 1 and table.deal_number <= rules.games:
        yield _("Game %(number)s of %(games)s", number=table.deal_number, games=rules.games)


def scorecard(table: Table[Rules]) -> Iterator[TotalsLine | Grid]:
    both = records(table)
    wins, spreads = (
        [each.wins for each in both],
        [show(each.spread, signed=True) for each in both],
    )
    yield TotalsLine(GAMES_WON, wins)
    yield TotalsLine(SPREAD, spreads)
    rows: list[Sequence[Value]] = [
        (pgettext("cribbage", "Game points"), *table.side_totals),
        (GAMES_WON, *wins),
        (_("Spread for"), *(each.plus for each in both)),
        (_("Spread against"), *(each.minus for each in both)),
        (_("Net spread"), *spreads),
    ]
    yield Grid(pgettext("cribbage", "Scorecard"), [Who(seats) for seats in table.sides], rows)


def _by_seat(table: Table[Rules]) -> list[Record]:
    return [records(table)[table.side_of(seat)] for seat in table.seats]


def _won(facts: Facts, table: Table[Rules], seat: int) -> bool:
    return facts.winner == table.side_of(seat)


GAME = Game(
    slug="cribbage",
    name=pgettext("game", "Cribbage"),
    family=Family.OTHER_CARDS,
    also_called=("Crib", "クリベッジ", "クリベージ"),
    summary=_("Peg on the board, and keep game points, skunks and spread here."),
    guide=Guide(
        scoring=(
            _(
                "Two play, or two pairs. Each row of the sheet is one whole game on the board: enter who "
                "pegged out, and the hole of the loser's front peg. The dealer is whoever had the first crib."
            ),
            _(
                "The winner stands on hole 121, however much was left to count. The spread is 121 less the "
                "loser's hole. It counts plus for the winner and minus for the loser."
            ),
            _(
                "A loser on 90 or less is skunked, and on 60 or less double skunked. On a board of 61 holes "
                "the spread is counted from 61, a loser on 30 or less is skunked, and there is no "
                "double skunk."
            ),
            GuideTable(
                _("The winner's game points; the loser gets none"),
                [(COUNTS[name], *points) for name, points in GAME_POINTS.items()],
                heads=(pgettext("cribbage", "Game points"), *OUTCOMES),
            ),
            _("To settle what one hand is worth, use the calculator “Cribbage hand”."),
        ),
        ending=_(
            "The series ends after the agreed number of games or at the agreed game points, whichever comes "
            "first, and otherwise when you finish it. Most game points win, then most games, then the better "
            "spread. Sides that are level on all three share the place. In a game entered as just the "
            "scores, the higher number wins, with no spread."
        ),
        example=({"winner": 0, "loser_peg": 91}, {"winner": 1, "loser_peg": 90}),
    ),
    players=(2, 4),
    usual_players=2,
    rules=Rules,
    presets=(
        (_("Best of three"), {"points": "wins", "target": 2}),
        (_("Best of five"), {"points": "wins", "target": 3}),
    ),
    scale_options=("points",),
    facts=Facts,
    check=check,
    score_deal=score_deal,
    review_numbers=review_numbers,
    review_result=review_result,
    mostly_zeros=True,
    sides=lambda rules, players: alternating(players, 2),
    carry=carry,
    is_over=is_over,
    standing=standing,
    hints=hints,
    recap=scorecard,
    sheet_is="series_of_games",
    statistics=(
        Statistic("games_won", GAMES_WON, _won, "share"),
        Statistic(
            "skunks",
            _("Skunks given"),
            lambda facts, table, seat: _won(facts, table, seat) and facts.skunks(table.rules) > 0,
        ),
        Statistic(
            "best_spread",
            _("Widest win"),
            lambda facts, table, seat: facts.spread(table.rules) if _won(facts, table, seat) else None,
            "best",
        ),
    ),
    figures=(
        Figure(WINS, GAMES_WON, lambda table: [record.wins for record in _by_seat(table)]),
        Figure(
            "spread",
            SPREAD,
            lambda table: [record.spread for record in _by_seat(table)],
            signed=True,
            says_who_won=True,
        ),
    ),
)
