"""Wizard Extreme, with the figures of its first edition, Die sieben Siegel: every seal left is a penalty."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.game import Game, Hint, Step, Table, TotalsLine
from scorekeeper.scoring.guide import Guide, GuideTable
from scorekeeper.scoring.kinds import Count, OneSeat, SeatRows
from scorekeeper.scoring.shapes.length import LOW_IS_GOOD, all_dealt, deals_option, progress
from scorekeeper.scoring.shapes.rows import negative
from scorekeeper.scoring.shapes.shares import count_step
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import Text, _, pgettext, who


class Seal(NamedTuple):
    label: Text
    penalty: int
    in_the_box: int
    meaning: Text


SEALS = {
    "coloured": Seal(_("Coloured seals"), 2, 17, _("A trick predicted and not won")),
    "black": Seal(_("Black seals"), 3, 6, _("A trick won and not predicted")),
    "white": Seal(_("White seals"), 4, 4, _("A joker not handed back")),
}
SABOTEUR = _("Saboteur")


@dataclass(frozen=True)
class Rules:
    saboteur_base: int = option(
        _("The Saboteur starts from"),
        Count(1, 6),
        default=4,
        alternatives=(5,),
        help=_("The rule book suggests 5 as a variant for three players."),
    )
    deals: int = deals_option(lambda so_far: 6 if so_far.players == 3 else so_far.players)


def _seals(name: str) -> Any:
    # Optional, so that a form can tell a deal without seals from one that is not entered yet.
    return fact(SEALS[name].label, SeatRows(Count(0, SEALS[name].in_the_box), optional=True))


@dataclass(frozen=True)
class Facts:
    coloured: tuple[int, ...] | None = _seals("coloured")
    black: tuple[int, ...] | None = _seals("black")
    white: tuple[int, ...] | None = _seals("white")
    saboteur: int | None = fact(SABOTEUR, OneSeat())

    def held_by(self, seat: int) -> dict[str, int]:
        return {name: counts[seat] for name in SEALS if (counts := getattr(self, name)) and counts[seat]}

    def at_the_table(self, name: str) -> int:
        return sum(getattr(self, name) or ())


def check(facts: Facts, table: Table[Rules]) -> None:
    for name, seal in SEALS.items():
        if (given := facts.at_the_table(name)) > seal.in_the_box:
            text = _("That makes %(given)s, but the box holds %(most)s.", given=given, most=seal.in_the_box)
            raise ImpossibleDeal(text).about(seal.label, field=name)
    if facts.saboteur is not None and facts.held_by(facts.saboteur):
        raise ImpossibleDeal(
            _("%(who)s is the Saboteur, and so has no seals.", who=who(facts.saboteur)), field="saboteur"
        )


def score_deal(facts: Facts, table: Table[Rules]) -> Iterator[Step]:
    for seat in table.seats:
        if seat == facts.saboteur:
            base, black = table.rules.saboteur_base, facts.at_the_table("black")
            text = _(
                "Saboteur: %(base)s less %(black)s for black seals, and never below 0", base=base, black=black
            )
            yield Step((seat,), max(base - black, 0), text)
        elif not facts.held_by(seat):
            yield Step((seat,), 0, _("No seals"))
        for name, count in facts.held_by(seat).items():
            yield count_step((seat,), SEALS[name].label, count, SEALS[name].penalty)


def hints(table: Table[Rules]) -> Iterator[Hint]:
    yield from progress(table, table.rules.deals)
    yield LOW_IS_GOOD
    if saboteurs := [deal.facts.saboteur for deal in table.earlier if deal.facts]:
        yield TotalsLine(SABOTEUR, [saboteurs.count(seat) for seat in table.seats])


def _predicted_exactly(facts: Facts, table: Table[Rules], seat: int) -> bool | None:
    return None if seat == facts.saboteur else not facts.held_by(seat)


GAME = Game(
    slug="wizard-extreme",
    name=pgettext("game", "Wizard Extreme"),
    family=Family.EXACT_BIDS,
    also_called=(
        "Die sieben Siegel",
        "Sluff Off!",
        "ウィザードエクストリーム",
        "七つの印",
        "ウィザードエクストリーム（七つの印）",
    ),
    summary=_("Predict your tricks colour by colour, or spoil everyone else's as the Saboteur."),
    guide=Guide(
        scoring=(
            _(
                "When the last trick is over, each seal in front of you is a penalty. Write it as a "
                "positive number."
            ),
            GuideTable(
                _("Penalty for each seal"),
                [(seal.label, seal.meaning, seal.penalty, seal.in_the_box) for seal in SEALS.values()],
                heads=("", _("Stands for"), _("Points"), _("In the box")),
            ),
            _("Once the black seals have run out, nobody takes more."),
            _(
                "One player may be the Saboteur, also called the Black Magician, instead of predicting. "
                "They take no seals, and score 4 less 1 for each black seal at the table, but never less "
                "than 0."
            ),
        ),
        ending=_("Four or five play one deal each, and three play six deals. The lowest total wins."),
        unconfirmed=(
            _(
                "The figures are those of Die sieben Siegel. If your edition differs, change the house "
                "rules or enter just the scores."
            ),
        ),
        example=({"coloured": [1, 0, 0, 2], "white": [0, 0, 0, 1], "black": [1, 0, 2, 0], "saboteur": 1},),
    ),
    players=(3, 4, 5),
    usual_players=4,
    rules=Rules,
    facts=Facts,
    check=check,
    score_deal=score_deal,
    review_numbers=lambda scores, table: negative(scores),
    mostly_zeros=True,
    is_over=all_dealt,
    lowest_wins=lambda rules: True,
    hints=hints,
    statistics=(
        Statistic("no_seals", _("Predicted exactly"), _predicted_exactly, "share"),
        Statistic("saboteur", _("Deals as the Saboteur"), lambda facts, table, seat: seat == facts.saboteur),
    ),
)
