from playwright.sync_api import expect

from tests.browser.table import rows
from tests.club import FOUR, HEARTS_DEAL, scores, start


def tab_to(page, element, *, within, key="Tab"):
    for _ in range(within):
        page.keyboard.press(key)
        if element.evaluate("(each) => each.contains(document.activeElement)"):
            return
    raise AssertionError(f"{within} presses do not reach {element}")


def test_a_sheet_is_kept_and_read_by_keyboard_alone(phone):
    page, session = phone.page, start("hearts", FOUR, *[HEARTS_DEAL] * 3)
    phone.open(session)
    for deals, within in [(4, 20), (5, 2)]:
        for name, hearts in zip(FOUR, (2, 1, 3), strict=False):
            tab_to(page, phone.group("Hearts taken", name), within=within)
            for _ in range(hearts):
                page.keyboard.press("ArrowRight")
        tab_to(page, phone.group("Queen of spades"), within=2)
        page.keyboard.press("Space")
        page.keyboard.press("Enter")
        expect(rows(phone)).to_have_count(deals)
    assert scores(session)[3:] == [[15, 1, 3, 7]] * 2

    tab_to(page, rows(phone).last, within=5, key="Shift+Tab")
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("link", name="Correct or delete"), within=1)
