"""Opens every kind of page on a phone: in both themes, in each language, with names as long as they get."""

from itertools import cycle

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scorekeeper.demo.club import fill_club
from scorekeeper.models import GameSession, Player, Season, Status
from scorekeeper.services.organisers import welcome_token
from scorekeeper.services.players import edit_player
from scorekeeper.views import players
from tests.ci import IN_CI, in_ci
from tests.club import HEARTS_DEAL, add, start
from tests.exchange.files import sample
from tests.phones import link_to
from tests.routes import addresses_around

LANGUAGES = ["en", "ja", "de"]
# German has the longest words, and pages in English also go through axe, which is slow.
SHARES = ["en", "de", "ja", "de", "ja", "de"]
LONGEST_NAME = "Wolkenstein" + "W" * 29
# A link within a sentence is as high as its line.
TOO_SMALL = """() => [...document.querySelectorAll("a, button, summary, select, textarea, input")]
  .filter((each) => each.checkVisibility() && !each.closest(".unseen"))
  .filter((each) => !each.matches("p:not(.links, .actions) a:not(.button)"))
  .map((each) => [each, (each.closest("label") ?? each).getBoundingClientRect()])
  .filter(([, box]) => box.height && Math.min(box.width, box.height) < 43.5)
  .map(([each, box]) => `${Math.round(box.width)} by ${Math.round(box.height)}: ${each.outerHTML}`)"""
VIOLATIONS = """async (options) => (await axe.run({resultTypes: ["violations"], ...options})).violations
  .map((each) => `${each.id}: ${each.nodes[0].html}`)"""
# Only colours differ in the dark.
THEMES = {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}


@pytest.fixture
def running(live_server):
    fill_club(12)
    session = GameSession.objects.get(status=Status.RUNNING)
    edit_player(session.seats.first().player, name=LONGEST_NAME, aliases=["Wolke"], card="QH")
    return session


@pytest.fixture
def addresses(running, client):
    """Of each route that gives a whole page, and of some sheets that look different."""
    client.get(f"/welcome/{welcome_token()}/")
    every = addresses_around(running, season_id=Season.objects.get().pk, year=running.played_on.year)
    pages = [address for _, address in every if is_a_page(client.get(address))]
    assert len(pages) > 50
    names = [LONGEST_NAME, *Player.objects.exclude(name=LONGEST_NAME).values_list("name", flat=True)]
    sheets = [
        GameSession.objects.filter(status=Status.FINISHED).first(),
        start("barbu", names[:4]),
        start("skat", names[:3]),
        start("skull-king", names[:8], {"bids": [0] * 8, "tricks": [1] + [0] * 7}),
    ]
    others = ["/sessions/new/seats/?game=skat", "/api/v1/docs", "/nowhere/"]
    return [*pages, *(sheet.get_absolute_url() for sheet in sheets), *others]


def is_a_page(response):
    is_shown = response.status_code == 200 and "Content-Disposition" not in response
    return is_shown and response.getvalue().lstrip().lower().startswith(b"<!doctype html")


def submit(page, button):
    with page.expect_navigation():
        page.locator(button).first.tap()


def pages_at(page, addresses):
    for address in addresses:
        page.goto(address)
        assert page.url.endswith(address)
        yield address


def an_organisers_pages(page, meetup):
    page.goto(f"/meetups/{meetup.pk}/seating/")
    # Nearly everyone is at a table already.
    page.locator("#roll-call [name=name]").fill("Quillon")
    submit(page, "main .button.primary")
    assert "/proposal/" in page.url
    yield "a seating proposal"

    page.goto("/imports/")
    file = {"name": "club.csv", "mimeType": "text/csv", "buffer": sample("club-long.csv")}
    page.locator("[type=file]").set_input_files(file)
    submit(page, "#upload .primary")
    expect(page.locator("#answers")).to_be_visible()
    yield "an import's preview"

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(players, "render", None)
        assert page.goto("/players/").status == 500
    yield "a server error"

    page.goto("/players/")
    page.context.clear_cookies()
    submit(page, ".languages button")
    assert page.url.endswith("/language/")
    yield "a stale form"


def a_guests_pages(page, session):
    page.goto(session.get_absolute_url())
    yield "an onlooker's sheet"
    assert page.goto(f"/join/{session.meetup_id}/stale/").status == 403
    yield "a dead link"
    page.goto(link_to(session.meetup))
    yield "a joined phone's meetup"
    assert page.goto("/settings/").status == 403
    yield "a joined phone turned away"

    page.goto(session.get_absolute_url())
    yield "a joined phone's sheet"
    for name, answer in {"hearts-0": 4, "hearts-1": 3, "hearts-2": 5, "queen": 0}.items():
        page.locator(f"#entry [name$='{name}'][value='{answer}']").tap()
    add(session, HEARTS_DEAL)
    expect(page.locator("#entry .overtaken")).to_be_visible()
    page.locator("#entry .primary").first.tap()
    expect(page.locator(".dilemma")).to_be_visible()
    yield "a conflict"


def faults_on(page, language):
    if "/api/" not in page.url and page.get_attribute("html", "lang") != language:
        yield "in another language"
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        yield "scrolls sideways"
    yield from page.evaluate(TOO_SMALL)[:3]
    if language == "en":
        page.evaluate(Axe().axe_script)
        for theme, options in THEMES.items():
            page.emulate_media(color_scheme=theme)
            yield from (f"{theme}: {each}" for each in page.evaluate(VIOLATIONS, options))


def faults_in(language, addresses, running, new_phone):
    """Outside CI the languages share the pages between them."""
    organiser = new_phone(locale=language).page
    share = [each for each, its in zip(addresses, cycle(SHARES)) if its == language]
    tours = [(organiser, pages_at(organiser, in_ci(addresses, share)))]
    if IN_CI or language == "de":
        guest = new_phone(locale=language, signed_in=False).page
        tours += [
            (organiser, an_organisers_pages(organiser, running.meetup)),
            (guest, a_guests_pages(guest, running)),
        ]
    for page, tour in tours:
        for name in tour:
            yield from (f"{language}: {name}: {fault[:200]}" for fault in faults_on(page, language))


@pytest.mark.parametrize("languages", in_ci([[each] for each in LANGUAGES], [LANGUAGES]), ids=" ".join)
def test_every_page_suits_a_thumb_and_a_screen_reader(languages, addresses, running, new_phone):
    faults = [fault for each in languages for fault in faults_in(each, addresses, running, new_phone)]
    assert not faults, "\n".join(faults)


def test_an_empty_club_says_what_will_be_there(phone):
    for address in pages_at(phone.page, ["/", "/meetups/", "/sessions/", "/players/", "/leaderboard/"]):
        expect(phone.page.locator(".empty")).to_be_visible()
        assert list(faults_on(phone.page, "en")) == [], address
