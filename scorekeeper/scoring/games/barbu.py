"""Barbu: seven contracts each, with doubles between pairs of players."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.game import Doubt, Hint, Step, Table
from scorekeeper.scoring.guide import Guide, GuideTable
from scorekeeper.scoring.kinds import Choice, Count, Pair, Several
from scorekeeper.scoring.points import Points
from scorekeeper.scoring.shapes import contracts, takings
from scorekeeper.scoring.shapes.contracts import Contract, Schedule, each_of, trump_fact
from scorekeeper.scoring.shapes.length import highest_after
from scorekeeper.scoring.shapes.tallies import TalliedDeal, wrong_sum
from scorekeeper.scoring.shapes.terms import Each, Flat, Places
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import Text, _, pgettext, who

ACE = takings.Single("ace", _("♥ Ace of hearts"), among="hearts")
NEGATIVE = [
    Contract("no_tricks", contracts.NO_TRICKS, Each(takings.TRICKS, -2)),
    Contract("no_queens", contracts.NO_QUEENS, Each(takings.QUEENS, -6)),
    Contract(
        "no_last_two",
        contracts.NO_LAST_TWO,
        Each(takings.SECOND_LAST_TRICK, -10),
        Each(takings.LAST_TRICK, -20),
    ),
    Contract(
        "no_hearts",
        contracts.NO_HEARTS,
        Each(takings.HEARTS, -2),
        Each(ACE, -4, _("The ace is −6 instead of −2")),
    ),
    Contract("no_king", contracts.NO_KING, Each(takings.KING_OF_HEARTS, -20)),
]
POSITIVE = [
    Contract("trump", contracts.TRUMP, Each(takings.TRICKS, 5)),
    Contract("dominoes", contracts.DOMINOES, Places(takings.going_out(4), (45, 20, 5, -5))),
]
CONTRACTS = [*NEGATIVE, *POSITIVE]
NEGATIVE_NAMES = [contract.name for contract in NEGATIVE]
SCHEDULE = Schedule(contracts=CONTRACTS, deals=lambda table: 28, limits=each_of(CONTRACTS), assumed=False)
# What the declarer, and each of the others, gets of a contract that is shared out.
SHARES = {
    "no_tricks": (1, -9),
    "no_queens": (0, -8),
    "no_last_two": (0, -10),
    "no_hearts": (0, -10),
    "no_king": (1, -7),
}


@dataclass(frozen=True)
class Rules:
    rotation: str = option(
        _("The declarer changes"),
        Choice({"each_deal": _("Every deal"), "seven_deals": _("After seven deals")}),
        default="each_deal",
        of_the_play=True,
    )
    required_doubles: int = option(
        _("Doubles owed to each declarer"),
        Count(0, len(CONTRACTS)),
        default=2,
        of_the_play=True,
        up_front=True,
        help=_("Choose 0 if you play without doubles."),
    )
    undoubled: str = option(
        _("A negative contract that nobody doubles"),
        Choice({"play": _("Is played"), "share": _("Is shared out")}),
        default="play",
        of_the_play=True,
    )


def _possible_doubles(table: Table[Rules]) -> list[tuple[int, int]]:
    pairs = [(one, other) for one, other in permutations(table.seats, 2) if one != table.dealer]
    return sorted(pairs, key=lambda pair: pair[1] != table.dealer)


def _pairs(pairs: Sequence[tuple[int, int]]) -> Pair:
    return Pair({pair: _("%(one)s → %(other)s", one=who(pair[0]), other=who(pair[1])) for pair in pairs})


def _doubles(table: Table[Rules]) -> Several:
    pairs = _possible_doubles(table)
    when = {pair: {"contract": NEGATIVE_NAMES} for pair in pairs if pair[1] != table.dealer}
    return Several(_pairs(pairs), when=when)


def _redoubles(table: Table[Rules]) -> Several:
    when = {(other, one): {"doubles": [(one, other)]} for one, other in _possible_doubles(table)}
    return Several(_pairs(list(when)), when=when)


def _is_shared_out(facts: Any, table: Table[Rules]) -> bool:
    return table.rules.undoubled == "share" and facts.contract in SHARES and not facts.doubles


def check(facts: Any, table: Table[Rules]) -> None:
    for doubler, doubled in facts.doubles:
        if objection := _objection(doubler, doubled, facts, table):
            raise ImpossibleDeal(objection, field="doubles")
    for redoubler, doubler in facts.redoubles:
        if (doubler, redoubler) not in facts.doubles:
            text = _(
                "%(one)s did not double %(other)s, so there is no redouble.",
                one=who(doubler),
                other=who(redoubler),
            )
            raise ImpossibleDeal(text, field="redoubles")
    if not _is_shared_out(facts, table):
        SCHEDULE.check(facts, table)
        return
    for taking in SCHEDULE.named[facts.contract].takings:
        if any(taking.shares(getattr(facts, taking.name), table)):
            text = _("Nobody doubled, so this contract is shared out and not played.")
            raise ImpossibleDeal(text, field=taking.name)


def _objection(doubler: int, doubled: int, facts: Any, table: Table[Rules]) -> Text | None:
    if doubler == doubled:
        return _("%(who)s cannot double themselves.", who=who(doubler))
    if doubler == table.dealer:
        return _("%(who)s is the declarer, and may only redouble.", who=who(doubler))
    if doubled != table.dealer and facts.contract not in NEGATIVE_NAMES:
        return _("In a positive contract only the declarer can be doubled.")
    if (doubled, doubler) in facts.doubles:
        return _(
            "%(who)s cannot double each other. The answer to a double is a redouble.",
            who=who(doubler, doubled),
        )
    return None


def score_deal(facts: Any, table: Table[Rules]) -> Iterator[Step | Doubt]:
    tally: TalliedDeal = SCHEDULE.named[facts.contract]
    if _is_shared_out(facts, table):
        tally = TalliedDeal(Flat(_("Not doubled, so shared out"), *SHARES[facts.contract]))
    steps = list(tally.score_deal(facts, table))
    first = table.add_up(steps)
    yield SCHEDULE.heading(facts, table)
    yield from steps
    for one, other in facts.doubles:
        is_redoubled = (other, one) in facts.redoubles
        yield _transfer(one, other, first, is_redoubled=is_redoubled)
        yield _transfer(other, one, first, is_redoubled=is_redoubled)
    for seat in _forced(table):
        if (seat, table.dealer) not in facts.doubles:
            yield Doubt(_("%(who)s had to double %(declarer)s.", who=who(seat), declarer=who(table.dealer)))


def _transfer(seat: int, rival: int, first: Sequence[Points], *, is_redoubled: bool) -> Step:
    gain, values = first[seat] - first[rival], {"own": first[seat], "theirs": first[rival]}
    if is_redoubled:
        return Step(
            (seat,),
            2 * gain,
            _("Redouble with %(who)s: %(own)s against %(theirs)s, twice", who=who(rival), **values),
        )
    return Step((seat,), gain, _("Double with %(who)s: %(own)s against %(theirs)s", who=who(rival), **values))


def _declared(table: Table[Rules]) -> list[Any]:
    """The facts of this declarer's deals so far, with None for plain numbers."""
    return [deal.facts for _number, deal in SCHEDULE.this_round(table) if deal.dealer == table.dealer]


def _owed(table: Table[Rules]) -> dict[int, int]:
    declared = _declared(table)
    made = {
        seat: sum(facts is None or (seat, table.dealer) in facts.doubles for facts in declared)
        for seat in table.seats
        if seat != table.dealer
    }
    return {seat: max(table.rules.required_doubles - count, 0) for seat, count in made.items()}


def _forced(table: Table[Rules]) -> list[int]:
    deals_left = len(CONTRACTS) - len(_declared(table))
    return [seat for seat, owed in _owed(table).items() if owed and owed >= deals_left]


def hints(table: Table[Rules]) -> Iterator[Hint]:
    yield from SCHEDULE.hints(table)
    owed = [
        _("%(who)s %(count)s", who=who(seat), count=count) for seat, count in _owed(table).items() if count
    ]
    if owed:
        yield _("Doubles owed to %(who)s: %(owed)s", who=who(table.dealer), owed=tuple(owed))
    if forced := _forced(table):
        yield _("Must double now: %(who)s", who=who(*forced))


def next_declarer(table: Table[Rules]) -> int:
    stays = table.rules.rotation == "seven_deals" and len(table.earlier) % len(CONTRACTS)
    return table.dealer if stays else table.left_of(table.dealer)


GAME = SCHEDULE.game(
    slug="barbu",
    name=_("Barbu"),
    family=Family.CONTRACTS,
    also_called=("バルビュ", "Le Barbu"),
    summary=_("Seven contracts each, and doubles to raise the stakes."),
    players=(4,),
    usual_players=4,
    rules=Rules,
    facts=SCHEDULE.facts(
        played=lambda table: table.rules.undoubled == "play",
        trump=trump_fact("trump"),
        doubles=fact(_("Who doubled whom"), _doubles, when={"contract": list(SCHEDULE.named)}),
        redoubles=fact(_("Who redoubled whom"), _redoubles),
    ),
    check=check,
    score_deal=score_deal,
    review_numbers=lambda scores, table: wrong_sum(scores, CONTRACTS, table),
    next_dealer=next_declarer,
    hints=hints,
    statistics=[
        SCHEDULE.clean_deals(NEGATIVE_NAMES),
        takings.KINGS_TAKEN,
        takings.FIRST_OUT,
        Statistic(
            "doubles",
            _("Doubles made"),
            lambda facts, table, seat: sum(pair[0] == seat for pair in facts.doubles),
        ),
    ],
    guide=Guide(
        scoring=[
            _(
                "The dealer is the declarer, and chooses a contract that they have not chosen before. The "
                "first five are the negative ones. There are 13 tricks, and dominoes is a race to lay "
                "out your cards."
            ),
            SCHEDULE.price_table,
            _(
                "Score the contract first. Then, in each doubled pair, the worse player pays the better "
                "the difference of those first scores, or twice that after a redouble. It does not matter "
                "which of them doubled."
            ),
            _("The declarer may only redouble, and only the declarer can be doubled in trump and dominoes."),
            _(
                "Everyone must double each declarer twice in that declarer's seven deals. Once you owe as "
                "many doubles as the declarer has deals left, each one that you miss gets a warning. It "
                "changes no score."
            ),
            GuideTable(
                _("If your house rules share out a contract that nobody doubles"),
                [(SCHEDULE.named[name].label, *shares) for name, shares in SHARES.items()],
                heads=(contracts.CONTRACT, pgettext("Barbu", "Declarer"), _("Each of the others")),
            ),
        ],
        ending=highest_after(28),
        example=[
            {
                "contract": "no_tricks",
                "tricks": [1, 5, 3, 4],
                "doubles": [[1, 0], [2, 3]],
                "redoubles": [[0, 1]],
            }
        ],
    ),
)
