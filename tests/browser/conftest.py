import shutil

import pytest
from django.test import Client
from playwright.sync_api import sync_playwright

from scorekeeper.services.organisers import welcome_token
from tests.browser.phone import PATIENCE, Phone
from tests.browser.profiles import Profiles
from tests.ci import IN_CI

# The headless shell is Chromium without its windows, and takes much less time.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
NO_CHROMIUM = "No Chromium on PATH. Install one, for example with: sudo apt install chromium-headless-shell"
# Not localhost, which browsers trust as if it were HTTPS. A laptop in a hall is plain HTTP.
HOST = "hall.test"
ARGUMENTS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*",
    "--no-proxy-server",
    # Each phone would start processes for an address bar and a spare tab, and each page a new frame.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,RenderDocument,"
    # These replace Playwright's own list, so the ones that matter here are repeated.
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,DestroyProfileOnBrowserClose",
    # Fewer processes to start, and to pass messages between.
    "--process-per-site",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-gpu",
    "--disable-software-rasterizer",
]


@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        (pytest.fail if IN_CI else pytest.skip)(NO_CHROMIUM)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop running, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=path, args=ARGUMENTS)


@pytest.fixture(scope="package")
def profiles(chromium, live_server):
    return Profiles(chromium, f"http://{HOST}:{live_server.thread.port}")


@pytest.fixture
def new_phone(profiles, live_server, settings):
    """Opens a phone-sized browser. A script error or a breach of the security policy fails the test."""
    settings.ALLOWED_HOSTS = [HOST]
    errors = []

    def note(message):
        if message.type == "error" and not message.text.startswith(
            ("Failed to load resource", "htmx:", "Response Status Error Code 403")
        ):
            errors.append(message.text)

    def open_phone(*, signed_in=True, **options):
        page = profiles.lend(**options).new_page()
        page.set_default_timeout(PATIENCE)
        # Animations cost time to draw, and taps wait for some of them.
        page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 10})
        page.on("console", note)
        page.on("pageerror", errors.append)
        if signed_in:
            (client := Client()).get(f"/welcome/{welcome_token()}/", headers={"Host": HOST})
            name = settings.SESSION_COOKIE_NAME
            cookie = {"name": name, "value": client.cookies[name].value, "url": profiles.address}
            page.context.add_cookies([cookie])
        return Phone(page)

    yield open_phone
    profiles.take_back()
    assert errors == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
