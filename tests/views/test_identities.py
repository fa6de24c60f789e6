import pytest
from django.urls import reverse

from scorekeeper.models import GameSession, Meetup, Player
from scorekeeper.playing_cards import PACK, card_name, large_card, small_card
from scorekeeper.services import sessions
from scorekeeper.services.amendments import Submission
from tests.club import fresh, played, start, visit, wins


def page_for(client, name, route, **query):
    return visit(client, reverse(route, args=[Player.known_as(name).pk], query=query))


def merging(client, duplicate, into):
    return page_for(client, duplicate, "merge-player", into=Player.known_as(into).pk)


@pytest.fixture
def entered_twice(db):
    for name in ("Alder", "Alder", "Alder", "Aldr", "Aldr"):
        played("Rummy", [name, "Briony"], [9, 1])


def test_a_renamed_player_keeps_their_games_and_is_found_by_an_alias(organiser, entered_twice):
    typed = {"name": "Alder Q.", "aliases": "Al\r\n ＡＬ \r\n\r\nオルダー", "card": "10H"}
    page_for(organiser, "Alder", "edit-player").send("narrow", typed)
    played("Rummy", ["オルダー", "Briony"], [9, 1])
    assert wins()["Alder Q."] == (4, 4)
    assert (Player.known_as("al").favourite_card, Player.known_as("al").aliases.count()) == ("10H", 2)


@pytest.mark.parametrize("typed", [{"name": "ＢＲＩＯＮＹ"}, {"name": "Al", "aliases": "briony"}])
def test_a_name_that_is_taken_is_refused(organiser, entered_twice, typed):
    page = page_for(organiser, "Alder", "edit-player").send("narrow", typed)
    assert "already stands for Briony" in page.text
    assert page.values("narrow")["name"] == typed["name"]
    assert set(wins()) == {"Alder", "Aldr", "Briony"}


def test_merging_gives_one_player_with_all_the_games(organiser, entered_twice):
    meetup = Meetup.objects.get()
    meetup.attendees.add(Player.known_as("Aldr"))
    preview = merging(organiser, "Aldr", "Alder")
    assert "Aldr 2 Alder 3 Together 5" in preview.text
    assert "now one player" in preview.send("merge").text
    assert wins() == {"Alder": (5, 5), "Briony": (0, 5)}
    assert Player.known_as("Aldr") == meetup.attendees.get() == Player.objects.get(name="Alder")


def test_two_who_sat_in_one_game_are_not_merged_until_it_is_deleted(organiser, entered_twice):
    preview = merging(organiser, "Aldr", "Alder")
    both = played("Rummy", ["Aldr", "Alder"], [2, 1])
    assert "sat in the same game" in preview.send("merge").text
    assert wins()["Aldr"] == (3, 3)
    sessions.delete_session(both.pk, Submission())
    merging(organiser, "Aldr", "Alder").send("merge")
    assert fresh(both).names() == ["Aldr", "Alder"]
    assert wins()["Alder"] == (5, 5)


def test_a_removed_name_is_gone_and_the_results_stay(organiser, entered_twice):
    page_for(organiser, "Alder", "edit-player").send("narrow", {"aliases": "Al", "card": "QS"})
    GameSession.objects.update(notes="Also: Al dealt, and ALDER'S wife watched.")
    page = page_for(organiser, "Alder", "anonymise-player").send("narrow")
    assert "Former player 1" in page.text
    assert wins() == {"Former player 1": (3, 3), "Aldr": (2, 2), "Briony": (0, 5)}
    assert Player.known_as("Alder") is Player.known_as("Al") is None
    assert Player.known_as("Former player 1").favourite_card == ""
    assert (
        GameSession.objects.first().notes
        == "Also: Former player 1 dealt, and Former player 1'S wife watched."
    )


@pytest.mark.parametrize(
    ("name", "note", "struck"),
    [
        pytest.param("Ann", "Ann B. beat Ann.", "Ann B. beat Former player 1.", id="another's longer name"),
        pytest.param("Özge", "ÖZGE dealt.", "Former player 1 dealt.", id="case beyond ASCII"),
        pytest.param("Ян", "Январь: Ян", "Январь: Former player 1", id="within a Cyrillic word"),
        pytest.param("ゴウ", "ゴウさんの勝ち", "Former player 1さんの勝ち", id="no spaces"),
    ],
)
def test_a_removed_name_is_struck_where_it_means_that_player(organiser, name, note, struck):
    session = start("Rummy", [name, "Ann B."], started_by=name.upper())
    GameSession.objects.update(notes=note)
    page_for(organiser, name, "anonymise-player").send("narrow")
    assert (fresh(session).notes, fresh(session).started_by) == (struck, "Former player 1")


def test_a_favourite_card_stands_beside_its_players_name(organiser, entered_twice):
    Player.objects.filter(name="Alder").update(favourite_card="QS")
    meetup, briony = Meetup.objects.get(), Player.known_as("Briony")
    seating, year = f"/meetups/{meetup.pk}/seating/", f"/years/{meetup.date.year}/"
    for address in (meetup.get_absolute_url(), briony.get_absolute_url(), seating, year):
        assert f"{small_card('QS')}Alder<" in organiser.get(address).text, address


def test_a_meetup_has_a_badge_for_everyone_there(organiser):
    meetup = start("hearts").meetup
    address = reverse("edit-badge", args=[meetup.pk, Player.known_as("Briony").pk])
    page = visit(organiser, address).send("narrow", {"card": "QS"})
    assert "Briony Queen of spades" in page.text
    assert "Dunya" in page.text


def test_every_card_has_a_name_and_a_face_of_its_own():
    assert len(set(map(card_name, PACK))) == len(set(map(large_card, PACK))) == 53
    corners = 2
    assert [large_card(f"{rank}D").count("<path") - corners for rank in range(2, 11)] == list(range(2, 11))
