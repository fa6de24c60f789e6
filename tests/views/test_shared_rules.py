"""An address or a sheet goes on showing the rules that it was made with, and shows strangers no more."""

import re
from html import unescape
from urllib.parse import urlencode

import pytest

from scorekeeper.models import ClubGame, GameSession, HouseRules
from scorekeeper.presenters.presets import chosen_rules
from scorekeeper.scoring import fold
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.scoring.own.definition import digest
from scorekeeper.services.club import set_up_club
from scorekeeper.services.house_rules import save_house_rules
from scorekeeper.services.own_games import build_game, edit_game, remove_game
from tests.club import FOUR, HEARTS_DEAL, start, visit
from tests.scoring.inventors import SWEPT, setups
from tests.views.test_house_rules import GRAND

pytestmark = pytest.mark.django_db
TABLE = {"name": "Lantern", "shape": "table", "players": [4], "tricks": [3], "points": [11, 22, 33, 44]}
LANTERN = "/calculator/lantern/?tricks-0=2&tricks-1=1&tricks-2=0&tricks-3=0"


def test_a_shared_answer_outlives_the_set_that_it_was_made_with(client):
    saved = save_house_rules(GAMES["skat"], "Pub night", {"grand": 20})
    response = client.get(f"{GRAND}&rules-grand=24&preset=club-{saved.pk}", follow=True)
    shared = unescape(re.search(r'<input readonly value="(.*?)#working"', response.text)[1])
    in_the_address_bar = response.redirect_chain[-1][0]
    save_house_rules(GAMES["skat"], "Pub night", {"grand": 16}, replacing=saved)
    assert "= 120" in visit(client, shared).text
    saved.delete()
    assert "= 120" in visit(client, shared).text
    assert "= 120" in visit(client, in_the_address_bar).text


@pytest.mark.parametrize("slug", SWEPT)
def test_any_set_fits_into_an_address(client, slug):
    game = GAMES[slug]
    presets = [(game.usual_players, rules) for _name, rules in game.presets]
    for number, (players, rules) in enumerate(each for each in (*setups(slug), *presets) if each[1]):
        table = fold.sit_down(game, players, rules)
        saved = save_house_rules(game, f"Set {number}", chosen_rules(game, table.written_rules))
        response = client.get(f"/calculator/{slug}/?players={players}&preset=club-{saved.pk}", follow=True)
        assert "preset" not in response.request["QUERY_STRING"]
        assert response.context["form"].table.rules == table.rules


@pytest.mark.parametrize("page", ["calculator", "games", "audit"])
def test_a_stranger_learns_no_names_from_a_private_club(client, page):
    saved = save_house_rules(GAMES["hearts"], "Wren's rules", {"target": 50})
    build_game(TABLE)
    sheet = start("Lantern")
    set_up_club(name="", time_zone="", is_private=True)
    assert "Wren" not in visit(client, f"/{page}/hearts/?preset=club-{saved.pk}").text
    assert "Lantern" not in visit(client, f"/{page}/hearts/?sheet={sheet.pk}").text
    assert client.get(f"/{page}/lantern/").status_code == 404


def test_an_old_sheet_shows_the_rules_that_it_was_played_by(organiser):
    build_game(TABLE)
    sheet = start("Lantern", FOUR, {"tricks": [1, 1, 1, 0]}, rules={"deals": 7})
    edit_game(
        "lantern", TABLE | {"points": [55, 66, 77, 88]}, basis=digest(ClubGame.objects.get().definition)
    )
    html = organiser.get(sheet.get_absolute_url()).text
    page = visit(organiser, re.search(r'href="([^"]*)">How it is scored', html)[1])
    assert "11, 22, 33" in page.text
    assert "55, 66" not in page.text
    assert re.search("House rules: [^:]*: 7", page.text)
    assert "55, 66, 77" in visit(organiser, "/games/lantern/").text


def test_two_organisers_do_not_overwrite_each_others_set(organiser):
    saved = save_house_rules(GAMES["skat"], "Pub night", {"grand": 20})
    one, other = (visit(organiser, f"/games/skat/house-rules/{saved.pk}/") for _tab in range(2))
    one.send(typed={"rules-grand": 16})
    refused = other.send(typed={"name": "Thursdays"})
    assert "someone else has changed this" in refused.text
    assert list(HouseRules.objects.values_list("name", "rules")) == [("Pub night", {"grand": 16})]


def test_a_game_is_said_to_be_deleted_only_if_it_is(organiser):
    sheet = start("hearts", FOUR, HEARTS_DEAL)
    page = visit(organiser, sheet)
    deleted = page.send(f"{sheet.pk}/delete/")
    assert "The game is deleted." in deleted.text
    assert "The game is deleted." in page.send(f"{sheet.pk}/delete/").text
    deleted.send("restore")
    late = page.send(f"{sheet.pk}/delete/")
    assert GameSession.objects.filter(pk=sheet.pk).exists()
    assert "The game is deleted." not in late.text
    assert "so it is not deleted" in late.text


def shared_address(client, address):
    return unescape(re.search(r'<input readonly value="(.*?)#working"', client.get(address).text)[1])


def scores_at(client, address):
    answer = client.get(address, follow=True).context["preview"].explanation
    return answer and [share.score for share in answer.shares]


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_a_stranger_learns_no_house_rules_from_a_private_club(client, headers):
    saved = save_house_rules(GAMES["skat"], "Pub night", {"grand": 20})
    set_up_club(name="", time_zone="", is_private=True)
    guessed, unknown = (
        client.get(f"{GRAND}&preset=club-{number}", headers=headers) for number in (saved.pk, saved.pk + 1)
    )
    assert guessed.status_code == unknown.status_code == 200
    assert guessed.context["form"].table.rules == unknown.context["form"].table.rules
    assert "no longer on offer" in guessed.text


@pytest.mark.parametrize(
    "edited",
    [TABLE | {"points": [55, 66, 77, 88]}, TABLE | {"players": [3]}, {"name": "Lamp", "shape": "plain"}],
)
def test_a_shared_answer_outlives_the_own_game_that_it_was_made_with(client, edited):
    build_game(TABLE)
    shared = shared_address(client, LANTERN)
    in_the_address_bar = client.get(LANTERN, headers={"HX-Request": "true"})["HX-Replace-Url"]
    edit_game("lantern", edited, basis=digest(ClubGame.objects.get().definition))
    assert scores_at(client, shared) == scores_at(client, in_the_address_bar) == ["33", "22", "11", "11"]
    assert shared_address(client, shared) == shared
    remove_game("lantern")
    assert scores_at(client, shared) == ["33", "22", "11", "11"]


def test_a_shared_calculator_goes_on_by_its_rules_and_says_that_they_have_changed(client):
    build_game(TABLE)
    shared = shared_address(client, LANTERN)
    assert "has since changed" not in visit(client, shared).text
    edit_game("lantern", TABLE | {"points": [5, 6, 7, 8]}, basis=digest(ClubGame.objects.get().definition))
    page = visit(client, shared)
    assert "has since changed" in page.text
    typed = urlencode(page.values("calculator") | {"tricks-0": 3, "tricks-1": 0})
    assert scores_at(client, f"/calculator/lantern/?{typed}") == ["44", "11", "11", "11"]


def test_an_own_games_address_that_is_cut_short_gives_no_answer(client):
    build_game(TABLE)
    cut_short = shared_address(client, LANTERN)[:-5]
    assert not scores_at(client, cut_short)
    assert "rules in this address cannot be read" in visit(client, cut_short).text


def test_an_own_games_address_does_not_open_a_private_club(client):
    build_game(TABLE)
    shared = shared_address(client, LANTERN)
    set_up_club(name="", time_zone="", is_private=True)
    assert client.get(shared).status_code == 404
