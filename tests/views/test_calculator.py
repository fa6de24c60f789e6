from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scorekeeper.scoring import fold
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.points import show
from scorekeeper.scoring.skipping import skip_to
from tests.ci import in_ci
from tests.club import per_seat, visit
from tests.scoring.inventors import SWEPT, random_deals

pytestmark = pytest.mark.django_db
GRAND = "/calculator/skat/?contract=grand&declarer=0&matadors=4&card_points-exact=95"


def test_an_address_holds_the_whole_calculation(client):
    assert "Grand 24 × (with 4, game 5, Schneider 6) = 144" in visit(client, GRAND).text
    assert "Grand 20 × (with 4, game 5, Schneider 6) = 120" in visit(client, f"{GRAND}&rules-grand=20").text


@pytest.mark.parametrize(
    ("slug", "number", "facts", "scores"),
    [
        ("oh-hell", 6, per_seat("bids", [2, 0, 1, 1]) | per_seat("tricks", [2, 0, 3, 0]), [12, 10, 3, 0]),
        ("tribello", 10, per_seat("tricks", [1, 5, 7]), [2, -1, -1]),
        (
            "king",
            7,
            {"contract": "trump", "buyer": 0, "price": 3} | per_seat("tricks", [7, 2, 1, 3]),
            [100, 50, 100, 75],
        ),
    ],
)
def test_any_deal_of_a_game_can_be_checked(client, slug, number, facts, scores):
    response = client.get(f"/calculator/{slug}/", facts | {"deal-number": number})
    assert [share.score for share in response.context["preview"].explanation.shares] == list(
        map(show, scores)
    )
    assert "no bags and no pot" in response.text


@pytest.mark.parametrize("slug", ["black-lady", "cancellation-black-lady", "loo", "spades", "doppelkopf"])
def test_skipped_deals_leave_nothing_behind(slug):
    for table, facts, after in random_deals(slug, longest=1):
        with suppress(Refusal):  # A game too short to have a third deal.
            table = skip_to(table, 3)
        later = fold.play(table, facts | {"dealer": after.earlier[0].dealer})
        assert later.earlier[-1].scores == after.earlier[0].scores


FOUR_SPADES = {"declarer": 0, "level": 4, "strain": "spades", "tricks": 10}
SPADES = per_seat("bids", [2, 3, 2, 1]) | per_seat("tricks", [5, 3, 4, 1])


@pytest.mark.parametrize("number", [1, 3])
@pytest.mark.parametrize(
    ("slug", "query", "scores"),
    [
        ("spades", SPADES | {"start-carried-0": 5}, [-55, 40]),
        ("bridge", FOUR_SPADES | {"start-carried": "0"}, [820, 0]),
        ("bridge", FOUR_SPADES | {"start-carried": "0-1"}, [620, 0]),
        ("loo", {"folded": [0, 1, 3, 4, 5], "dealer": 1, "start-carried": 10}, [-5, -10, 40, -5, -5, -5]),
        ("black-lady", {"hearts-0": 13, "queen": 0, "start-carried": 2}, [-26, 7, 7, 7, 7]),
        ("doppelkopf", {"winners": [0, 2], "value": 5, "start-carried": "1-1"}, [20, -20, 20, -20]),
    ],
)
def test_a_deal_can_start_from_what_earlier_ones_left(client, slug, query, scores, number):
    response = client.get(f"/calculator/{slug}/", query | {"deal-number": number})
    shares = response.context["preview"].explanation.shares
    assert [share.score for share in shares] == list(map(show, scores))
    assert "no bags and no pot" not in response.text


def test_a_rubbers_games_do_not_reach_into_chicago(client):
    query = FOUR_SPADES | {"start-carried": "0", "rules-scoring": "chicago", "deal-number": 4}
    assert client.get("/calculator/bridge/", query).context["preview"].explanation.shares[0].score == "620"


@pytest.mark.parametrize(("slug", "score"), [("skull-king", "20"), ("wizard", "30")])
def test_a_trick_that_nobody_won_is_not_filled_in(client, slug, score):
    query = per_seat("bids", [1, 1, 1, 1]) | per_seat("tricks", [1, 1, 1]) | {"void_tricks": 1}
    shares = (
        client.get(f"/calculator/{slug}/", query | {"deal-number": 5}).context["preview"].explanation.shares
    )
    assert shares[3].score == score


def test_the_address_to_share_leaves_out_what_is_empty(client):
    response = client.get(
        f"{GRAND}&bid=&kontra=&drawn=1", headers={"HX-Request": "true", "HX-Target": "answer"}
    )
    assert response["HX-Replace-Url"] == GRAND


@pytest.mark.parametrize(
    ("change", "redrawn"),
    [
        ("hand=true", "#answer"),
        ("players=4", "#deal"),
        ("rules-grand=20", "#deal"),
        ("rules-grand=2", "#answer"),
        ("deal-number=2", "#deal"),
    ],
)
def test_the_questions_are_drawn_again_only_for_another_table(client, change, redrawn):
    address = f"{GRAND}&rules-list=bierlachs"
    drawn = visit(client, address).values()["drawn"]
    response = client.get(f"{address}&drawn={drawn}&{change}", headers={"HX-Request": "true"})
    assert response["HX-Retarget"] == redrawn


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        (f"{GRAND}&players=9", "Skat takes 3 or 4 players, not 9."),
        (f"{GRAND}&deal-number=0", "Deal: 0 is too low"),
        ("/calculator/oh-hell/?deal-number=20", "This game ends with deal 19."),
        (f"{GRAND}&rules-grand=50", "50 is too high"),
        (f"{GRAND}&card_points-band=61-89", "95 is outside 61-89"),
        ("/calculator/canasta/?melded-0-total=60&melded-0-50=1", "make 50, not 60"),
        ("/calculator/spades/?start-carried-1=10", "10 is too high; the most is 9."),
        ("/calculator/loo/?start-carried=lots", "Left in the pot from earlier deals: "),
        (
            "/calculator/skull-king/?players=2&bids-0=1&bids-1=0&tricks-0=1&tricks-1=0&loot-0-0=1",
            "Loot: Choose two players.",
        ),
        ("/calculator/hearts/?hearts-0=7&hearts-1=7&queen=0", "That makes 14 hearts; there are 13."),
    ],
)
def test_a_refusal_names_its_cause_and_gives_no_score(client, address, cause):
    text = visit(client, address).text
    assert cause in text
    assert "The working appears here" in text


@pytest.mark.parametrize("slug", in_ci([slug for slug, game in GAMES.items() if game.has_calculator], SWEPT))
@settings(
    max_examples=in_ci(8, 3),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(data=st.data())
def test_any_address_gets_an_answer(client, slug, data):
    game = GAMES[slug]
    parts = ["", "-0", "-1", "-band", "-exact", "-0-total", "-1-50"]
    names = [f"{name}{part}" for name in game.fact_fields for part in parts]
    names += [
        "players",
        "dealer",
        "deal-number",
        "start-carried",
        "preset",
        *(f"rules-{name}" for name in game.option_fields),
    ]
    values = st.sampled_from(["0", "1", "4", "-1", "1.5", "13", "true", "ramsch", "grand", "\0", "9" * 99])
    assert (
        client.get(
            f"/calculator/{slug}/", data.draw(st.dictionaries(st.sampled_from(names), values))
        ).status_code
        == 200
    )
