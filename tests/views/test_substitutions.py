import pytest
from django.urls import reverse

from scorekeeper.models import GameSession, Player
from scorekeeper.queries.players import present_at
from scorekeeper.scoring.errors import Refusal
from scorekeeper.services import sessions
from scorekeeper.services.players import merge_players
from scorekeeper.services.sheets import Submission, amend
from scorekeeper.sheet import deals, endings
from tests.club import (
    FOUR,
    HEARTS_DEAL,
    add,
    fresh,
    per_seat,
    places,
    scores,
    seated,
    sheet,
    start,
    totals,
    visit,
    wins,
)

pytestmark = pytest.mark.django_db
THREE = FOUR[:3]


def send(client, session, page, **typed):
    return visit(client, f"/sessions/{session.pk}/{page}/").send("narrow", typed)


def holders(session, seat):
    return [now.names_at(deal)[seat] for now in [sheet(session)] for deal in (*now.deals, None)]


def test_a_substitute_plays_on_and_gets_the_result_for_playing_most(organiser):
    session = start("hearts", FOUR, HEARTS_DEAL)
    page = send(organiser, session, "substitute", seat=3, name="Emil")
    assert "Emil takes over from Dunya" in page.text
    assert "Dunya" not in page.text.partition("Deal 2")[2]
    for _ in range(2):
        add(session, HEARTS_DEAL)
    amend(session.pk, Submission(), endings.finish)
    text = visit(organiser, session).text
    assert "Dunya played deal 1. Emil played deals 2–3. The result goes to Emil." in text
    assert text.index("Dunya 1") < text.index("Emil 1")
    assert (wins()["Emil"], "Dunya" in wins()) == ((1, 1), False)
    assert {"Dunya", "Emil"} <= {player.name for player in present_at(session.meetup)}
    for name in ("Dunya", "Emil"):
        assert "Emil 3" in visit(organiser, f"/sessions/?player={Player.known_as(name).pk}").text
    assert "Emil" not in visit(organiser, f"/sessions/{session.pk}/deals/{session.deals.first().key}/").text
    visit(organiser, session).send("rematch")
    assert seated(GameSession.objects.first()) == [*THREE, "Emil"]


def test_before_the_first_deal_a_substitute_is_sent_to_the_seating(organiser):
    sheet_address = start("hearts", FOUR).get_absolute_url()
    page = organiser.get(f"{sheet_address}substitute/").text
    assert f'href="{reverse("setup", args=[GameSession.objects.get().pk])}">Seating and house rules' in page


def test_a_seat_goes_back_again_and_a_tie_favours_the_earlier(organiser):
    session = start("Tindahan", THREE, *[[1, 2, 3]] * 4)
    send(organiser, session, "substitute", seat=2, from_deal=2, name="Emil")
    page = send(organiser, session, "substitute", seat=2, from_deal=4, name="cedric")
    assert (
        "Cedric played deals 1, 4. Emil played deals 2–3. So far the result would go to Cedric." in page.text
    )
    assert "From deal 4 Emil → Cedric" in visit(organiser, f"/sessions/{session.pk}/changes/").text
    send(organiser, session, "substitute", seat=2, from_deal=2, name="Cedric")
    assert set(holders(session, 2)) == {"Cedric"}


def test_a_substitution_asks_before_it_moves_a_win(organiser):
    session = start("Tindahan", THREE, *[[1, 2, 3]] * 3)
    amend(session.pk, Submission(), endings.finish)
    asked = send(organiser, session, "substitute", seat=2, from_deal=2, name="Emil")
    assert "from Cedric to Emil" in asked.text
    assert "The game goes to Emil" in asked.send("confirm").text


def test_the_handover_stays_put_as_deals_and_seats_move(organiser):
    session = start("Tindahan", THREE, *[[1, 2, 3]] * 3)
    send(organiser, session, "substitute", seat=2, from_deal=3, name="Emil")
    first, second, third = session.deals.values_list("key", flat=True)
    row = {"scores": [0, 0, 0]}
    amend(session.pk, Submission(), deals.insert_deal, key="a", before=second, after=first, facts=row)
    amend(session.pk, Submission(), deals.insert_deal, key="b", before=third, after=second, facts=row)
    assert holders(session, 2) == ["Cedric"] * 3 + ["Emil"] * 3
    amend(session.pk, Submission(), deals.delete_deal, key=second, revision="1")
    amend(session.pk, Submission(), sessions.change_setup, names=THREE[::-1], rules={})
    assert holders(session, 0) == ["Cedric"] * 2 + ["Emil"] * 3


def test_nobody_has_two_seats_and_a_substitute_is_not_merged_with_an_opponent(organiser):
    session = start("Tindahan", THREE, [1, 2, 3])
    send(organiser, session, "substitute", seat=2, name="Emil")
    for name in ("Briony", "Cedric", "Emil"):
        assert f"{name} has two seats" in send(organiser, session, "substitute", seat=0, name=name).text
    assert "Cedric has two seats" in send(organiser, session, "newcomer", name="Cedric").text
    with pytest.raises(Refusal, match="Emil has two seats"):
        amend(session.pk, Submission(), sessions.change_setup, names=["Emil", "Briony", "Cedric"], rules={})
    with pytest.raises(Refusal, match="same game"):
        merge_players(Player.known_as("Emil"), into=Player.known_as("Alder"))
    start("Tindahan", ["Emile", "Alder"])
    merge_players(Player.known_as("Emil"), into=Player.known_as("Emile"))
    assert holders(session, 2) == ["Cedric", "Emile"]


def test_a_form_opened_before_a_handover_is_checked_again(organiser):
    session = start("Tindahan", THREE, [1, 2, 3])
    page = visit(organiser, session)
    send(organiser, session, "substitute", seat=2, name="Emil")
    assert "The seating has changed" in page.send("entry", per_seat("scores", [1, 1, 1])).text


def test_sitting_out_is_neither_a_zero_nor_a_deal_played(organiser):
    session = start("Our game", THREE, [1, 2, 3])
    page = visit(organiser, session)
    assert "Nothing is entered for Briony" in page.send("entry", per_seat("scores", [5, "", 7])).text
    out = {"sitting_out": ["1"]}
    assert "Briony sits this deal out" in page.send("entry", per_seat("scores", [5, 6, 7]) | out).text
    assert "5 6 sits out 7 10" in page.send("entry", per_seat("scores", [5, "", 7]) | out).text
    assert list(session.results.order_by("seat__number").values_list("deals", flat=True)) == [2, 1, 2]
    visit(organiser, f"/sessions/{session.pk}/deals/{session.deals.last().key}/").send("entry")
    assert session.deals.last().revision == 1


def test_people_join_and_leave_a_plain_sheet_and_the_deal_passes_them_by(organiser):
    session = start("Our game", THREE, *[[1, 2, 3]] * 4)
    send(organiser, session, "newcomer", name="Dunya").send("entry", per_seat("scores", [1, 1, 1, 9]))
    page = send(organiser, session, "leave", seat=2)
    assert "scores-2" not in page.values("entry")
    page.send("entry", {"scores-0": 1, "scores-1": 1, "scores-3": 1})
    send(organiser, session, "newcomer", name="Cedric").send("entry", per_seat("scores", [1, 1, 1, 1]))
    assert totals(session) == [7, 11, 14, 15]
    assert [deal.sitting_out for deal in session.deals.all()] == [[3]] * 4 + [[], [2], []]
    assert [deal.dealer for deal in session.deals.all()] == [0, 1, 2, 0, 1, 3, 0]


def test_a_newcomer_who_never_played_does_not_win_with_nothing(organiser):
    session = start("Our game", THREE, [1, 2, 3], rules={"wins": "lowest"})
    send(organiser, session, "newcomer", name="Dunya")
    amend(session.pk, Submission(), endings.finish)
    assert (places(session), totals(session)) == ([1, 2, 3, None], [1, 2, 3, None])


@pytest.mark.parametrize(
    ("wins", "later_deals", "expected"),
    [("lowest", 2, [3, 1, 2]), ("lowest", 0, [1, 2, 3]), ("highest", 2, [3, 2, 1])],
)
def test_nobody_wins_by_going_home(organiser, wins, later_deals, expected):
    session = start("Our game", THREE, [4, 5, 6], rules={"wins": wins})
    page = send(organiser, session, "leave", seat=0)
    for _deal in range(later_deals):
        page = page.send("entry", {"scores-1": 7, "scores-2": 7})
    columns = organiser.get(session.get_absolute_url()).context["sheet"].columns
    assert [column.is_ahead for column in columns] == [place == 1 for place in expected]
    assert organiser.get(f"/api/v1/sessions/{session.pk}").json()["places"] == expected
    amend(session.pk, Submission(), endings.finish)
    assert places(session) == expected


def test_a_newcomer_joins_a_side_and_its_score(organiser):
    session = start("Our game", FOUR, [5, 7, 5, 7], rules={"teams": 2})
    assert "without Emil" in send(organiser, session, "newcomer", name="Emil").text
    assert (scores(session), session.deals.get().warnings) == ([[5, 7, 5, 7, 5]], [])


@pytest.mark.parametrize(("game", "rules"), [("skat", {"grand": 20}), ("hearts", {"target": 50})])
def test_one_more_player_finishes_the_sheet_and_carries_on(organiser, game, rules):
    session = start(game, THREE, *[[24, 0, 2]] * 2, rules=rules)
    page = visit(organiser, f"/sessions/{session.pk}/carry-on/")
    assert "Alder has two seats" in page.send("narrow", {"name": "alder"}).text
    assert fresh(session).is_running
    for _tap in range(2):
        page.send("narrow", {"name": "Dunya"})
    new, old = GameSession.objects.all()
    assert (old.status, new.status, new.table_number) == ("finished", "running", old.table_number)
    assert seated(new) == ["Cedric", "Alder", "Briony", "Dunya"]
    assert rules.items() <= new.rules.items()


def test_a_table_that_is_full_stays_as_it_is(organiser):
    session = start("skat", FOUR, [0, 24, 0, 0])
    assert "Someone joins" not in visit(organiser, session).text
    assert "not 5" in send(organiser, session, "carry-on", name="Emil").text
    assert GameSession.objects.get().is_running


def test_an_empty_sheet_just_gets_the_seat(organiser):
    session = start("skat", THREE)
    send(organiser, session, "carry-on", name="Dunya", left_of=0)
    assert seated(GameSession.objects.get()) == ["Alder", "Dunya", "Briony", "Cedric"]
