from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.competition.fees import Fees, FeeStep
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.scoring.errors import Refusal

LOST_GAMES = {"figure": "lost", "steps": (FeeStep(1, Decimal("0.5")), FeeStep(4, 1))}


def euros(**terms):
    return Fees(currency="EUR", **terms)


def amounts(words):
    return list(map(Decimal, words.split()))


@pytest.mark.parametrize(("lost", "fee"), [(0, "0"), (1, "0.5"), (3, "1.5"), (4, "2.5"), (5, "3.5")])
def test_lost_games_cost_more_from_the_fourth(lost, fee):
    assert euros(**LOST_GAMES).stepped_fee(lost) == Decimal(fee)


def test_the_first_ones_are_free_if_the_steps_start_later():
    fees = euros(figure="lost", steps=(FeeStep(3, 1), FeeStep(5, 2)))
    assert [fees.stepped_fee(lost) for lost in range(7)] == [0, 0, 0, 1, 2, 4, 6]


@pytest.mark.parametrize(
    ("paid", "totals", "lowest_wins", "owed"),
    [
        ("average", [12, -4, -20, 12], False, "-0.60 0.20 1.00 -0.60"),
        ("average", [100, 0, 0], False, "-3.33 1.67 1.66"),
        ("average", [10, 30], True, "-0.50 0.50"),
        ("minus", [12, -4, -20, 12], False, "0 0.20 1.00 0"),
        ("minus", [10, 30], True, "0.50 1.50"),
        ("behind", [12, -4, -20, 12], False, "0 0.80 1.60 0"),
    ],
)
def test_five_cents_a_point(paid, totals, lowest_wins, owed):
    fees = euros(per_point=Decimal("0.05"), points_paid=paid)
    assert fees.for_points(fees.points_owed(totals, lowest_wins=lowest_wins)) == amounts(owed)


@pytest.mark.parametrize(
    ("ranks", "shares", "prizes"),
    [
        pytest.param([1, 2, 3, 4], (75, 15, 10), "82.50 16.50 11 0", id="no tie"),
        pytest.param([1, 1, 3, 4], (75, 15, 10), "49.50 49.50 11 0", id="two pool the first two prizes"),
        pytest.param([1, 2, 3, 3, 3], (75, 15, 10), "82.50 16.50 3.67 3.67 3.66", id="three share the last"),
        pytest.param([1, 2, 3], (50, 20), "55 22 0", id="the club keeps the rest"),
        pytest.param([1, 2], (60, 20, 20), "82.50 27.50", id="more prizes than entrants"),
    ],
)
def test_prizes_from_110_euros(ranks, shares, prizes):
    assert euros(entry=5, prizes=shares).prizes_for(ranks, 110) == amounts(prizes)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    currency=st.sampled_from(["EUR", "JPY"]),
    coins=st.integers(0, 10**7),
    cuts=st.sets(st.integers(1, 10_000), min_size=1, max_size=8),
    ties=st.lists(st.integers(1, 5), min_size=1, max_size=10),
)
def test_the_prizes_add_up_to_the_pot_to_the_coin(currency, coins, cuts, ties):
    edges = [0, *sorted(cuts)]
    shares = tuple(Decimal(high - low) / 100 for low, high in pairwise(edges))
    ranks = [sum(ties[:at]) + 1 for at, size in enumerate(ties) for _ in range(size)]
    fees = Fees(currency=currency, entry=1, prizes=shares)
    coin, pot = fees.unit.coin, coins * edges[-1] // 10_000
    prizes = [prize / coin for prize in fees.prizes_for(ranks, coins * coin)]
    assert sum(prizes) == pot == fees.pot(coins * coin) / coin
    for rank, prize in zip(ranks, prizes, strict=True):
        level = ranks.count(rank)
        pooled = Fraction(sum(shares[rank - 1 : rank - 1 + level])) / Fraction(sum(shares[: len(ranks)]))
        assert prize == int(prize) >= 0
        assert abs(Fraction(prize) - pot * pooled / level) < 1


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"entry": 5, "prizes": (75, 15, Decimal("10.01"))}, "add up to 100.01 per cent"),
        ({"entry": 5, "prizes": (150, -60)}, "more than 0 per cent"),
        ({"prizes": (100,)}, "set an entry fee"),
        ({"entry": -5}, "between 0 and"),
        ({"entry": Decimal("0.005")}, "too many decimal places"),
        ({"currency": "JPY", "entry": Decimal("0.5")}, "too many decimal places"),
        ({"figure": "loners", "steps": (FeeStep(1, 1),)}, "charged for"),
        ({"figure": "lost", "steps": (FeeStep(4, 1), FeeStep(4, 2))}, "start later"),
        ({"currency": "Taler"}, "Taler is unknown"),
    ],
)
def test_fees_that_make_no_sense_are_refused(terms, cause):
    with pytest.raises(Refusal, match=cause):
        Fees(**{"currency": "EUR", **terms}).check(GAMES["skat"])


def test_fees_are_stored_exactly():
    fees = euros(entry=Decimal("4.1"), per_point=Decimal("0.0025"), prizes=(Decimal("33.3"),), **LOST_GAMES)
    assert Fees.from_json(fees.as_json()) == fees
