import pytest
from playwright.sync_api import expect

from scorekeeper.models import ClubGame


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_game_is_built_line_by_line_beside_its_preview(new_phone, has_scripts):
    phone = new_phone(java_script_enabled=has_scripts)
    phone.open("/club-games/new/")
    phone.box("Name of the game").fill("Pebbles")
    expect(phone.group("Tricks in a deal")).to_be_hidden()
    offered = phone.page.get_by_role("textbox", name="Trick or card")
    for line, words in enumerate([("Hearts", "13", "1"), ("Queen", "1", "13")]):
        expect(offered).to_have_count(line + 1)
        for part, typed in zip(("what", "count", "points"), words, strict=True):
            phone.page.locator(f'[name="takings-{line}-{part}"]').fill(typed)
    if not has_scripts:
        phone.tap("Preview")
    phone.sees("Player 1\n19", "#answer")
    phone.page.locator('[name="try-taken_2"][value="3"]').tap()
    if not has_scripts:
        phone.tap("Work it out")
    phone.sees("Player 4\n14", "#answer")
    phone.tap("Save the game")
    phone.sees("Pebbles is saved")
    assert [line["points"] for line in ClubGame.objects.get().definition["takings"]] == [1, 13]
