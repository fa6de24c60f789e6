"""Ulti: a declarer against two, for a contract whose parts are won, lost and doubled one by one."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from scorekeeper.scoring.descriptions import labelled
from scorekeeper.scoring.errors import ImpossibleDeal, Missing
from scorekeeper.scoring.families import Family
from scorekeeper.scoring.game import Doubt, Game, Grid, Hint, Step, Table
from scorekeeper.scoring.games.ulti.declaration import CONTRACT_NAMES, KONTRAS, PARTS, Facts, Rules
from scorekeeper.scoring.games.ulti.payments import VALUES, PartPayment, payments
from scorekeeper.scoring.guide import Guide, GuideTable
from scorekeeper.scoring.shapes.length import HIGHEST_AFTER_THE_DEALS, all_dealt, progress
from scorekeeper.scoring.shapes.results import adds_up_to_zero
from scorekeeper.scoring.shapes.rows import sum_is_not
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import Value, _, pgettext, who


def check(facts: Facts, table: Table[Rules]) -> None:
    contract = CONTRACT_NAMES[facts.contract]
    if not facts.trump and facts.contract not in ("betli", "durchmars"):
        raise Missing(_("%(contract)s needs a trump.", contract=contract), field="trump")
    if facts.open and facts.doubled:
        raise ImpossibleDeal(_("A contract is played doubled or open, not both."), field="doubled")
    for field, parts in (("failed", facts.failed), ("kontra", facts.kontra)):
        for part in parts:
            if part not in facts.parts:
                text = _("%(part)s is not a part of %(contract)s.", part=PARTS[part], contract=contract)
                raise ImpossibleDeal(text, field=field)
    if facts.kontra_by_seat and max(facts.kontra_by_seat) > 1:
        if max(facts.kontra.values(), default=1) > 1:
            text = _("Enter a kontra for both defenders or for each alone, not both.")
            raise ImpossibleDeal(text, field="kontra_by_seat")
        if facts.kontra_by_seat[facts.declarer] > 1:
            text = _("%(who)s is the declarer: enter the kontra for the defender.", who=who(facts.declarer))
            raise ImpossibleDeal(text, field="kontra_by_seat")
    if facts.silent_100 == ("declarer" if "game" in facts.failed else "defenders"):
        raise ImpossibleDeal(_("The side that lost the game cannot have a silent 100."), field="silent_100")


def score_deal(facts: Facts, table: Table[Rules]) -> Iterator[Step]:
    for number, (payment, defenders) in enumerate(_settled(facts, table)):
        mark = None if number else CONTRACT_NAMES[facts.contract]
        text = _("%(payment)s, against %(who)s", payment=payment.explained, who=who(*defenders))
        yield Step((facts.declarer,), payment.amount * len(defenders), text, mark)
        yield Step(defenders, -payment.amount, payment.explained)


def _settled(facts: Facts, table: Table[Rules]) -> Iterator[tuple[PartPayment, tuple[int, ...]]]:
    """Each payment with the defenders it concerns: both, unless one of them doubled alone."""
    defenders = tuple(seat for seat in table.seats if seat != facts.declarer)
    for one, other in zip(*(payments(facts, table.rules, seat) for seat in defenders), strict=True):
        yield from [(one, defenders)] if one == other else [(one, defenders[:1]), (other, defenders[1:])]


def review_numbers(scores: Sequence[int], table: Table[Rules]) -> Iterator[Doubt]:
    if sum(scores):
        yield sum_is_not(sum(scores), 0)
    elif len(set(scores)) == len(scores) and not _is_doubled_alone(scores, table.rules):
        yield Doubt(_("The defenders score alike, unless one alone doubled a contract without a trump."))


def _is_doubled_alone(scores: Sequence[int], rules: Rules) -> bool:
    ladder = [times for times in (1, *KONTRAS) if times <= rules.max_kontra]
    values = (VALUES[part] * factor for part in ("betli", "durchmars") for factor in (1, 2, 4, -1, -2, -4))
    stakes = ({value * times for times in ladder} for value in values)
    return any({one, other} <= owed for owed in stakes for one, other in permutations(scores, 2))


def hints(table: Table[Rules]) -> Iterator[Hint]:
    yield from progress(table, table.rules.deals)
    yield from recap(table)


def recap(table: Table[Rules]) -> Iterator[Grid]:
    if table.earlier and (facts := table.earlier[-1].facts):
        rows: list[Sequence[Value]] = [
            (payment.name, payment.outcome, _kontra_name(payment, defenders), payment.amount)
            for payment, defenders in _settled(facts, table)
        ]
        heads = (_("Part"), _("Result"), _("Kontra"), _("Each"))
        yield Grid(_("Last deal, declared by %(who)s", who=who(facts.declarer)), heads, rows)


def _kontra_name(payment: PartPayment, defenders: Sequence[int]) -> Value:
    name = KONTRAS.get(payment.kontra, "–")
    return name if len(defenders) > 1 else labelled(who(*defenders), name)


def _made(facts: Facts, seat: int, part: str) -> bool | None:
    return part not in facts.failed if seat == facts.declarer and part in facts.parts else None


PART_TABLE = GuideTable(
    _("Each defender pays for a part won, and is paid for a part lost"),
    rows=[
        (PARTS["game"], _("More points than the defenders"), 1),
        (PARTS["ulti"], _("The last trick with the seven of trumps"), 4),
        (PARTS["40-100"], _("100 points, with the marriage in trumps (40)"), 4),
        (PARTS["betli"], _("No trick, without a trump"), 5),
        (PARTS["durchmars"], _("Every trick"), 6),
        (PARTS["20-100"], _("100 points, with one other marriage (20)"), 8),
    ],
)

GAME = Game(
    slug="ulti",
    name=pgettext("game", "Ulti"),
    family=Family.DECLARER,
    also_called=("ウルティ", "Rablóulti", "Ultimó"),
    summary=_("One against two, with a ladder of kontras on every part of the contract."),
    guide=Guide(
        scoring=(
            _(
                "The declarer plays against two defenders, and the deal moves right. A contract has one "
                "or more parts. Simple is just the game, a plain ulti is the game and the ulti, and any "
                "other has only the parts in its name."
            ),
            PART_TABLE,
            _(
                "Each ace and ten is 10 points, and so is the last trick: 90 in all. Those in the talon "
                "count for the defenders. An announced marriage, the king and Ober of a suit, adds 20, or 40 "
                "in trumps. A 40-100 or 20-100 counts only that one marriage."
            ),
            _(
                "Hearts as trumps double everything. Without a trump, a betli or durchmars can be bid "
                "doubled, or else open, with the cards face up, for four times its value. With a trump, "
                "open doubles only the durchmars."
            ),
            _(
                "Each part is doubled by itself: kontra × 2, rekontra × 4, szubkontra × 8, hirskontra × "
                "16, mordkontra × 32, fedáksári × 64. With a trump that binds both defenders. Without "
                "one, each defender doubles only their own payment."
            ),
            _(
                "A lost ulti costs its value once more, on top of any kontra: 8, or 12 after kontra and "
                "20 after rekontra. Hearts double that too."
            ),
            _(
                "With a trump, either side can also score what was not bid. A silent 100 doubles the "
                "game, kontra included, where the contract has that part. A silent ulti or durchmars is "
                "settled with each defender like a part, and hearts double it."
            ),
        ),
        ending=HIGHEST_AFTER_THE_DEALS,
        unconfirmed=(
            _(
                "A silent ulti earns 2, or costs 4 if the seven is beaten, and a silent durchmars earns 3. "
                "No kontra touches them. Leave them out if your table does not pay them; for other amounts, "
                "enter just the scores."
            ),
        ),
        example=(
            {"declarer": 0, "contract": "ulti", "trump": "hearts", "failed": ["ulti"], "kontra": {"ulti": 2}},
            {"declarer": 1, "contract": "betli"},
        ),
    ),
    players=(3,),
    usual_players=3,
    rules=Rules,
    facts=Facts,
    check=check,
    score_deal=score_deal,
    review_numbers=review_numbers,
    review_result=adds_up_to_zero,
    next_dealer=lambda table: table.right_of(table.dealer),
    is_over=all_dealt,
    hints=hints,
    recap=recap,
    statistics=(
        Statistic(
            "declared", _("Deals declared"), lambda facts, table, seat: seat == facts.declarer, "share"
        ),
        Statistic(
            "contracts_made",
            _("Contracts made"),
            lambda facts, table, seat: not facts.failed if seat == facts.declarer else None,
            "share",
        ),
        Statistic(
            "ultis_made", _("Ultis made"), lambda facts, table, seat: _made(facts, seat, "ulti"), "share"
        ),
        Statistic(
            "betlis_made", _("Betlis made"), lambda facts, table, seat: _made(facts, seat, "betli"), "share"
        ),
    ),
)
