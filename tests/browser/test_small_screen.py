"""What is in view together on a phone of 360 × 640, and the pad of Canasta and its cousins."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from scorekeeper.models import GameSession, Player
from scorekeeper.scoring.catalogue import GAMES
from tests.browser.pad import step_up
from tests.ci import IN_CI, in_ci
from tests.club import FOUR, scores, start
from tests.scoring.inventors import SWEPT, random_deals

NAMES = [*FOUR, "Emeka", "Fenna", "Ivo", "Jun", "Kaya", "Lior", "Milo", "Nell"]
WE, THEY = "Alder & Cedric", "Briony & Dunya"
# Of these elements, those that are off the screen, or under the names or the Save bar.
OUT_OF_VIEW = """(elements) => {
  const boxOf = (selector) => document.querySelector(selector).getBoundingClientRect();
  const top = Math.max(0, boxOf(".paper thead th:last-child").bottom);
  const bottom = Math.min(innerHeight, boxOf("#entry .dock").top);
  return elements.filter((each) => {
    const box = each.getBoundingClientRect();
    return box.top < top - 1 || box.bottom > bottom + 1;
  }).map((each) => each.id || each.name || each.textContent);
}"""


@pytest.fixture
def phone(phone):
    phone.page.set_viewport_size({"width": 360, "height": 640})
    return phone


def out_of_view(phone, controls):
    return phone.page.locator("#totals").or_(controls).evaluate_all(OUT_OF_VIEW)


def answers(phone):
    return phone.page.locator("#entry .question :is(input, select, summary), #entry .rare > summary").filter(
        visible=True
    )


def sheets():
    """Games after a deal, unless that ends it. In CI also before it, and with their most players."""
    yield from (("poker", players, [[1] * players]) for players in (2, 6, 12))
    for slug in SWEPT:
        game = GAMES[slug]
        firsts = list(random_deals(slug, games=1, longest=1))
        for players in in_ci({game.usual_players, game.players[-1]}, [game.usual_players]):
            _before, facts, after = firsts[game.players.index(players)]
            if not after.is_over:
                yield slug, players, [facts]
            if after.is_over or IN_CI:
                yield slug, players, []


def test_every_sheet_shows_its_totals_and_the_start_of_its_form_together(phone):
    hidden = {}
    for slug, players, deals in sheets():
        phone.open(start(slug, NAMES[:players], *deals))
        hidden[slug, players, len(deals)] = out_of_view(phone, answers(phone).first)
    assert not {sheet: parts for sheet, parts in hidden.items() if parts}


def test_long_names_and_notes_do_not_part_the_totals_from_the_form(phone):
    names = [f"{name} Brandywine-Featherstone" for name in FOUR]
    session = start("hand-and-foot", names, {"clean": [1, 1], "melded": [200, 90]})
    GameSession.objects.update(notes="A long evening.\n" * 12)
    Player.objects.update(favourite_card="QS")
    phone.open(session)
    assert out_of_view(phone, answers(phone).first) == []
    phone.sees("A long evening.")


def test_a_canasta_deal_fits_on_one_screen_with_the_totals(phone):
    phone.open(session := start("canasta"))
    for _deal in range(2):
        assert out_of_view(phone, answers(phone)) == []
        step_up(phone, "Natural canastas", WE, 1)
        step_up(phone, "Red threes", THEY, 2)
        phone.box("Points melded", WE).fill("300")
        phone.box("Points left in hand", THEY).fill("135")
        phone.pick("Went out", WE)
        phone.sees(f"{WE} 900 {THEY} −335", "#preview")
        phone.save()
    assert scores(session) == [[900, -335] * 2] * 2
    ours, theirs = (phone.box("Red threes", side).bounding_box() for side in (WE, THEY))
    assert (ours["y"], ours["x"] < theirs["x"]) == (theirs["y"], True)


def test_a_count_is_stepped_within_its_limits(phone):
    phone.open(start("canasta"))
    threes, fewer = phone.box("Red threes", WE), phone.group("Red threes", WE).get_by_label("One fewer")
    fewer.tap()
    expect(threes).to_have_value("")
    step_up(phone, "Red threes", WE, 5)
    fewer.tap()
    expect(threes).to_have_value("3")


def test_counted_cards_have_a_subtotal_that_survives_a_reload(phone):
    phone.open(session := start("canasta"))
    melded = phone.group("Points melded", THEY)
    melded.get_by_text("Count cards").tap()
    melded.get_by_role("group", name="Jokers").get_by_label("One more").tap()
    melded.get_by_role("textbox", name="Kings to eights").fill("7+5")
    expect(melded).to_contain_text("Subtotal 170")
    phone.page.reload()
    expect(melded).to_contain_text("Subtotal 170")
    phone.pick("Went out", "Nobody")
    phone.save()
    assert scores(session) == [[0, 170] * 2]


def test_a_golf_hole_takes_tapped_cards_and_totals(phone):
    phone.open(session := start("golf", FOUR[:2]))
    phone.group("Alder").get_by_text("Tap cards").tap()
    for card in ["9", "10", "K", "9", "★", "7"]:
        phone.group("Alder").get_by_role("button", name=card, exact=True).tap()
    phone.box("Briony").fill("-1")
    phone.save()
    assert scores(session) == [[15, -1]]


def test_a_message_stays_in_view_with_the_totals_and_the_form(phone):
    phone.open(start("euchre", FOUR, *[{"passed": True}] * 9))
    phone.page.locator("tr.deal").last.tap()
    phone.tap("Correct or delete")
    phone.tap("Delete this deal")
    phone.tap("Yes, delete it")
    expect(phone.page.get_by_role("button", name="Undo")).to_be_in_viewport()
    assert out_of_view(phone, answers(phone).first) == []
    phone.pick("Who made trump", "Alder")
    expect(phone.page.locator(".notice")).not_to_be_in_viewport()


def test_the_last_sheets_length_follows_the_table_until_another_is_typed(phone):
    start("skat", FOUR[:3], rules={"deals": 36})
    phone.open(reverse("seat-players", query={"game": "skat"}))
    deals = phone.page.locator('[name="rules-deals"]')
    phone.seat(FOUR)
    expect(deals).to_have_value("48")
    phone.tap("ouse rules", within=".house-rules")
    deals.fill("20")
    phone.seat([*FOUR[:3], ""])
    expect(deals).to_have_value("20")


def test_a_kontra_stays_in_view_and_is_refused_once_its_part_has_left_the_contract(phone):
    phone.open(start("ulti", FOUR[:3]))
    phone.pick("Declarer", "Alder")
    phone.page.locator('[name="contract"][value="ulti"]').tap()
    kontra = phone.page.locator('[name="kontra-ulti"][value="2"]')
    kontra.tap()
    phone.page.locator('[name="contract"][value="betli"]').tap()
    expect(phone.page.locator("#preview .problem")).to_contain_text("Ulti")
    phone.pick("Kontra", "Ulti", "None")
    expect(kontra).to_be_hidden()
