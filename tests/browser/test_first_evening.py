"""From a bare start to a second device entering a deal, with no command in between."""

from playwright.sync_api import expect

from tests.browser.phone import PATIENCE, Phone
from tests.browser.table import hearts, rows
from tests.ci import ci_only
from tests.club import FOUR
from tests.commands.desktop import WIFI, needs_linux, started
from tests.databases import needs_sqlite

pytestmark = [needs_linux, needs_sqlite]


def device(chromium, width):
    page = chromium.new_page(viewport={"width": width, "height": 740}, has_touch=True)
    page.set_default_timeout(PATIENCE)
    return Phone(page)


@ci_only
def test_a_first_evening(chromium, tmp_path):
    laptop, phone = device(chromium, 1200), device(chromium, 360)
    with laptop.page, phone.page, started(tmp_path / "club") as app:
        laptop.open(app.link)
        laptop.page.get_by_label("Club name").fill("Quince Club")
        laptop.page.get_by_role("checkbox", name="Hearts").check()
        laptop.tap("Save")
        laptop.tap("Let phones join")
        link = laptop.page.locator(".join-link").inner_text()
        assert link.startswith(f"http://{WIFI}:")

        phone.open(link)
        laptop.sees("1 phone has joined")
        phone.tap("Start a game")
        phone.sees("Usual at this club")
        phone.tap("Hearts")
        phone.seat(FOUR)
        phone.tap("Start the game")
        hearts(phone)
        phone.save()

        laptop.tap("Tonight")
        laptop.sees(FOUR[1])
        laptop.tap("Export and backups")
        with laptop.page.expect_download() as backup:
            laptop.tap("Download a backup")
        hearts(phone)
        phone.save()
        laptop.tap("Restore a backup")
        laptop.page.get_by_label("File").set_input_files(backup.value.path())
        laptop.tap("Show the preview")
        laptop.tap("Restore this backup")
        laptop.sees("The backup is restored")
        phone.open(link)
        phone.tap("Hearts")
        expect(rows(phone)).to_have_count(1)

        laptop.tap("Keep phones out")
        laptop.tap("Club", within="header nav")
        laptop.tap("Personal links")
        laptop.tap("Let phones join")
        laptop.sees("The links work only on this network")
        laptop.tap("Tick everyone without a link")
        laptop.tap("Make the links")
        phone.open(laptop.page.get_by_role("textbox", name=FOUR[1]).input_value())
        phone.sees("My standing")

        laptop.tap("Tonight")
        laptop.tap("Stop Scorekeeper")
        laptop.tap("Stop now")
        laptop.sees("Scorekeeper has stopped")
        assert app.wait() == 0
