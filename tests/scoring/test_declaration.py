"""Cut-down Spades, Barbu and Ulti, to show that a new game needs nothing but its declaration."""

from dataclasses import dataclass, replace

from scorekeeper.scoring import fold
from scorekeeper.scoring.errors import ImpossibleDeal
from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.game import Figures, Game, Step
from scorekeeper.scoring.kinds import Choice, Count, ListOf, Number, PerSeat, Seat, Seats
from scorekeeper.scoring.seating import Move, alternating
from scorekeeper.scoring.text import _
from tests.scoring.tables import cases, figures, play, refusal, scores


def declare(name, players, **parts):
    return Game(
        slug=name.lower(),
        name=name,
        summary=_("Cut down."),
        players=(players,),
        usual_players=players,
        **parts,
    )


def one_of(*values):
    return Choice({value: str(value) for value in values})


@dataclass(frozen=True)
class SpadesRules:
    bag_limit: int = option(_("Bag limit"), Number(low=1), default=10)


@dataclass(frozen=True)
class SpadesFacts:
    bids: tuple[int, ...] = fact(_("Bids"), PerSeat(Count(1, 13)), required=True)
    tricks: tuple[int, ...] = fact(_("Tricks"), PerSeat(Count(0, 13), total=13), required=True)

    def over(self, seats):
        return sum(self.tricks[seat] - self.bids[seat] for seat in seats)


def bags(seats, table):
    taken = (
        max(deal.facts.over(seats), 0) if deal.facts else deal.scores[seats[0]] % 10 for deal in table.earlier
    )
    return sum(taken) % table.rules.bag_limit


def score_spades(facts, table):
    for seats in table.sides:
        contract, over = sum(facts.bids[seat] for seat in seats), facts.over(seats)
        yield Step(seats, 10 * contract + over if over >= 0 else -10 * contract, _("Contract"))
        yield Step(seats, -100 * ((bags(seats, table) + max(over, 0)) // table.rules.bag_limit), _("Bags"))


SPADES = declare(
    "Spades",
    4,
    rules=SpadesRules,
    facts=SpadesFacts,
    score_deal=score_spades,
    sides=lambda rules, players: alternating(players, 2),
    hints=lambda table: [Figures(_("Bags"), [bags(seats, table) for seats in table.sides])],
)
ONE_BAG = {"bids": [4, 3, 3, 3], "tricks": [5, 2, 3, 3]}
FIVE_BAGS = {"bids": [2, 2, 2, 2], "tricks": [5, 2, 4, 2]}


@cases(
    ("deals", "last", "carried"),
    {
        "a bag scores 1": ([ONE_BAG], [71, -60], ["1", "0"]),
        "the tenth bag costs 100": ([FIVE_BAGS, FIVE_BAGS], [-55, 40], ["0", "0"]),
        "plain numbers carry bags too": ([[47, -55, 47, -55], FIVE_BAGS], [-55, 40], ["2", "5"]),
    },
)
def test_spades_carries_bags_from_earlier_deals(deals, last, carried):
    table = play(SPADES, *deals)
    assert (scores(table), figures(table)["Bags"]) == (last * 2, carried)


def test_a_game_can_rank_by_something_other_than_totals():
    fewest_bags = replace(SPADES, standing=lambda table: [-bags(seats, table) for seats in table.sides])
    assert fold.places(play(SPADES, ONE_BAG)) == [1, 2, 1, 2]
    assert fold.places(play(fewest_bags, ONE_BAG)) == [2, 1, 2, 1]


def open_contracts(table):
    used = {deal.facts.contract for deal in table.earlier if deal.facts and deal.dealer == table.dealer}
    return one_of(*(name for name in ("no_tricks", "no_king", "dominoes") if name not in used))


@dataclass(frozen=True)
class BarbuRules:
    rotation: str = option(_("Rotation"), one_of("each_deal", "seven_deals"), default="each_deal")


@dataclass(frozen=True)
class BarbuFacts:
    contract: str = fact(_("Contract"), open_contracts, required=True)
    tricks: tuple[int, ...] = fact(
        _("Tricks"), PerSeat(Count(0, 13)), required=True, when={"contract": ("no_tricks",)}
    )
    king: int = fact(_("King"), Seat(), required=True, when={"contract": ("no_king",)})
    order: tuple[int, ...] = fact(_("Order"), Seats(), required=True, when={"contract": ("dominoes",)})
    doubles: tuple[tuple[int, ...], ...] = fact(_("Doubles"), ListOf(Seats(longest=2)))
    redoubles: tuple[tuple[int, ...], ...] = fact(_("Redoubles"), ListOf(Seats(longest=2)))


def score_barbu(facts, table):
    if facts.contract == "dominoes":
        first = dict(zip(facts.order, (45, 20, 5, -5), strict=True))
    elif facts.contract == "no_king":
        first = {seat: -20 * (seat == facts.king) for seat in table.seats}
    else:
        first = {seat: -2 * facts.tricks[seat] for seat in table.seats}
    yield from (Step((seat,), points, _("Contract")) for seat, points in first.items())
    for one, other in facts.doubles + facts.redoubles:
        yield Step((one,), first[one] - first[other], _("Double"))
        yield Step((other,), first[other] - first[one], _("Double"))


def next_declarer(table):
    stays = table.rules.rotation == "seven_deals" and len(table.earlier) % 7
    return table.dealer if stays else table.left_of(table.dealer)


BARBU = declare(
    "Barbu", 4, rules=BarbuRules, facts=BarbuFacts, score_deal=score_barbu, next_dealer=next_declarer
)
NO_KING = {"contract": "no_king", "king": 2}
DOUBLED = {
    "contract": "no_tricks",
    "tricks": [1, 5, 3, 4],
    "doubles": [[1, 0], [2, 3]],
    "redoubles": [[0, 1]],
}


@cases(
    ("deal", "expected"),
    {
        "doubles are pairs of seats": (DOUBLED, [14, -26, -4, -10]),
        "an order of going out": ({"contract": "dominoes", "order": [2, 0, 3, 1]}, [20, -5, 45, 5]),
        "all zeros count as left out": (NO_KING | {"tricks": [0, 0, 0, 0]}, [0, 0, -20, 0]),
    },
)
def test_barbu_scores(deal, expected):
    assert scores(play(BARBU, deal)) == expected


def test_barbu_offers_each_declarer_only_the_contracts_still_open():
    def offered(*deals):
        table = play(BARBU, *deals)
        return list(BARBU.fact_fields["contract"].kind_at(table).labels)

    assert offered(NO_KING) == offered([0, 0, -20, 0], *[NO_KING] * 3) == ["no_tricks", "no_king", "dominoes"]
    assert offered(*[NO_KING] * 4) == ["no_tricks", "dominoes"]
    assert '"no_king" is not one of' in refusal(BARBU, *[NO_KING] * 5)
    assert '"no_king" is not one of' in refusal(BARBU, NO_KING, NO_KING | {"dealer": 0})


def test_barbu_can_keep_one_declarer_for_seven_deals():
    table = play(BARBU, *[[0, 0, -20, 0]] * 9, rotation="seven_deals")
    assert [deal.dealer for deal in table.earlier] == [0] * 7 + [1] * 2


def test_barbu_doubles_follow_people_who_change_seats():
    entry = fold.moved(play(BARBU), DOUBLED, Move(seats=(1, 2, 3, 0), sides=(1, 2, 3, 0)))
    assert scores(play(BARBU, entry)) == [-10, 14, -26, -4]


PARTS = {"simple": {"game": 1}, "ulti": {"game": 1, "ulti": 4}, "betli": {"betli": 5}}
LADDER = one_of(1, 2, 4, 8, 16, 32, 64)


@dataclass(frozen=True)
class UltiRules:
    deals: int = option(_("Deals"), Number(low=1), default=12)


@dataclass(frozen=True)
class UltiFacts:
    declarer: int = fact(_("Declarer"), Seat(), required=True)
    contract: str = fact(_("Contract"), one_of(*PARTS), required=True)
    trump: str = fact(
        _("Trump"), one_of("clubs", "hearts"), required=True, when={"contract": ("simple", "ulti")}
    )
    failed: tuple[str, ...] = fact(_("Failed"), ListOf(one_of("game", "ulti", "betli")))
    ulti_kontra: int = fact(_("Kontra on the ulti"), LADDER, default=1, when={"contract": ("ulti",)})
    kontra_by_seat: tuple[int, ...] = fact(
        _("Kontra"), PerSeat(LADDER), default=[1, 1, 1], when={"trump": (None,)}
    )


def check_ulti(facts, table):
    for part in facts.failed:
        if part not in PARTS[facts.contract]:
            raise ImpossibleDeal(_("%(part)s is not in the contract.", part=part))


def score_ulti(facts, table):
    for part, value in PARTS[facts.contract].items():
        for defender in set(table.seats) - {facts.declarer}:
            times = facts.ulti_kontra if part == "ulti" else (facts.kontra_by_seat or (1, 1, 1))[defender]
            if part in facts.failed:
                times = -times - (part == "ulti")
            points = value * times * (2 if facts.trump == "hearts" else 1)
            yield Step((facts.declarer,), points, _("Declared"))
            yield Step((defender,), -points, _("Defended"))


ULTI = declare(
    "Ulti",
    3,
    rules=UltiRules,
    facts=UltiFacts,
    check=check_ulti,
    score_deal=score_ulti,
    next_dealer=lambda table: table.left_of(table.dealer, -1),
    is_over=lambda table: len(table.earlier) >= table.rules.deals,
)
BETLI = {"declarer": 1, "contract": "betli"}
RED_ULTI = {"declarer": 0, "contract": "ulti", "trump": "hearts"}


@cases(
    ("deal", "expected"),
    {
        "parts are won and lost apart": (RED_ULTI | {"failed": ["ulti"], "ulti_kontra": 2}, [-44, 22, 22]),
        "one defender doubles alone": (
            BETLI | {"failed": ["betli"], "kontra_by_seat": [1, 1, 2]},
            [5, -15, 10],
        ),
        "nobody doubles": (BETLI, [-5, 10, -5]),
    },
)
def test_ulti_scores(deal, expected):
    assert scores(play(ULTI, deal)) == expected


def test_ulti_refuses_by_declaration_and_by_check():
    assert "entered for “Trump”" in refusal(ULTI, RED_ULTI | {"kontra_by_seat": [1, 1, 2]})
    assert "ulti is not in the contract" in refusal(ULTI, BETLI | {"failed": ["ulti"]})


def test_ulti_deals_to_the_right_also_from_a_named_dealer():
    table = play(ULTI, BETLI, BETLI, BETLI, BETLI | {"dealer": 2}, BETLI, deals=5)
    assert ([deal.dealer for deal in table.earlier], table.is_over) == ([0, 2, 1, 2, 1], True)
