"""Mizerka, and Half Mizerka, its short version: tricks against quotas of 7, 5 and 1."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.game import Game, Hint, Table
from scorekeeper.scoring.guide import Guide, GuideTable
from scorekeeper.scoring.kinds import Choice
from scorekeeper.scoring.shapes.contracts import (
    NO_TRUMP,
    TRUMP,
    TRUMP_SUIT,
    Contract,
    Limit,
    Schedule,
    each_of,
)
from scorekeeper.scoring.shapes.length import highest_after
from scorekeeper.scoring.shapes.takings import TRICKS, most_tricks
from scorekeeper.scoring.shapes.terms import Quota, counted_from, quota_met
from scorekeeper.scoring.suits import SUITS
from scorekeeper.scoring.text import Text, _, pgettext

MIZERKA = pgettext("contract", "Mizerka")
# The quotas, clockwise.
TO_TAKE = (7, 5, 1)
TO_AVOID = (1, 5, 7)


def _quotas_option(*, unconfirmed: bool) -> Any:
    return option(
        _("Quotas"),
        Choice(
            {"chooser": _("From the chooser"), "forehand": _("From the dealer's left"), "none": _("None")}
        ),
        default=lambda so_far: "chooser" if so_far.players == 3 else "none",
        unconfirmed=unconfirmed,
        help=_(
            "Who has the first quota; the others follow to the left. With none, a trick scores 1, or "
            "−1 in mizerka."
        ),
    )


@dataclass(frozen=True)
class Rules:
    quotas: str = _quotas_option(unconfirmed=False)


@dataclass(frozen=True)
class HalfRules:
    quotas: str = _quotas_option(unconfirmed=True)


def _contracts(chooser_seat: int) -> list[Contract]:
    def quotas(*clockwise: int) -> Callable[[Table[Rules]], Sequence[int] | None]:
        def at(table: Table[Rules]) -> Sequence[int] | None:
            first = table.left_of(table.dealer, 1 if table.rules.quotas == "forehand" else chooser_seat)
            return None if table.rules.quotas == "none" else counted_from(first, clockwise, table)

        return at

    to_take = Quota(TRICKS, quotas(*TO_TAKE))
    return [
        Contract("trump", TRUMP, to_take),
        Contract("no_trump", NO_TRUMP, to_take),
        Contract("mizerka", MIZERKA, Quota(TRICKS, quotas(*TO_AVOID), over=-1, short=1)),
    ]


def _suits(*, whole_table: bool) -> list[Limit]:
    return [Limit(label, [suit], whole_table=whole_table, fact="trump") for suit, label in SUITS.items()]


FULL_CONTRACTS, HALF_CONTRACTS = _contracts(1), _contracts(0)
FULL = Schedule(
    contracts=FULL_CONTRACTS,
    deals=lambda table: 18,
    limits=[*_suits(whole_table=False), Limit(TRUMP, ["trump"], len(SUITS)), *each_of(FULL_CONTRACTS[1:])],
    chooser_seat=1,
    assumed=False,
)
HALF = Schedule(
    contracts=HALF_CONTRACTS,
    deals=lambda table: 3 * table.players,
    limits=[*_suits(whole_table=True), *each_of(HALF_CONTRACTS)],
    assumed=False,
)


def _suit_choice(schedule: Schedule, table: Table[Any]) -> Choice:
    return Choice(SUITS, closed=schedule.used_up("trump", table))


def _game(schedule: Schedule, **declared: Any) -> Game[Any, Any]:
    trump = fact(
        TRUMP_SUIT, lambda table: _suit_choice(schedule, table), required=True, when={"contract": ["trump"]}
    )

    def hints(table: Table[Any]) -> Iterator[Hint]:
        yield from schedule.hints(table)
        suits = tuple(_suit_choice(schedule, table).open.values())
        if 0 < len(suits) < len(SUITS) and "trump" in schedule.choice(table).open:
            yield _("Suits left: %(suits)s", suits=suits)

    return schedule.game(
        usual_players=3,
        scale_options=("quotas",),
        facts=schedule.facts(trump=trump),
        hints=hints,
        statistics=[
            quota_met(lambda facts: schedule.named[facts.contract].terms),
            most_tricks("trump", "no_trump"),
        ],
        **declared,
    )


def _check_half_rules(rules: HalfRules, players: int) -> None:
    if rules.quotas == "forehand" and players != 3:
        raise Refusal(_("Quotas from the dealer's left need three players."), field="quotas")


def _sits_out(table: Table[HalfRules]) -> tuple[int, ...]:
    return (table.right_of(table.dealer),) if table.players == 4 and table.rules.quotas != "none" else ()


SCORING: list[Text | GuideTable] = [
    GuideTable(
        _("Quotas"),
        [(_("With or without trumps"), *TO_TAKE), (MIZERKA, *TO_AVOID)],
        heads=("", _("Chooser"), _("Their left"), _("Third player")),
    ),
    _(
        "There are 13 tricks, and the deal moves left. Each trick over your quota scores 1, and "
        "each under −1. In mizerka it is the other way round."
    ),
]
GAMES = [
    _game(
        FULL,
        slug="mizerka",
        name=_("Mizerka"),
        family=Family.CONTRACTS,
        also_called=("ミゼルカ",),
        summary=_("Choose each of six contracts once, and beat your quota."),
        players=(3,),
        rules=Rules,
        guide=Guide(
            scoring=[
                _("The dealer's left chooses: each trump suit, no trump and mizerka, once each."),
                *SCORING,
            ],
            ending=highest_after(18),
            example=[
                {"contract": "trump", "trump": "hearts", "tricks": [2, 8, 3]},
                {"contract": "mizerka", "tricks": [6, 4, 3]},
            ],
        ),
    ),
    _game(
        HALF,
        slug="half-mizerka",
        name=_("Half Mizerka"),
        family=Family.CONTRACTS,
        also_called=("ハーフ・ミゼルカ", "ハーフミゼルカ"),
        summary=_("Mizerka in three contracts each."),
        players=(3, 4),
        rules=HalfRules,
        check_rules=_check_half_rules,
        sits_out=_sits_out,
        guide=Guide(
            scoring=[
                _(
                    "The dealer chooses: trump, no trump and mizerka, once each. "
                    "A suit is trump only once in a game."
                ),
                *SCORING,
                _(
                    "Four play without quotas: a trick scores 1, or −1 in mizerka. "
                    "With quotas, the dealer's right sits out."
                ),
            ],
            ending=_("When everyone has chosen three times, the highest total wins."),
            example=[{"contract": "no_trump", "tricks": [8, 3, 2]}],
        ),
    ),
]
