"""The tabs at the top of every page, on a small phone."""

import pytest

from scorekeeper.models import Player
from scorekeeper.services.members import issue_links
from tests.ci import ci_only
from tests.club import FOUR, start

HIDDEN_WIDTH = "(tabs) => tabs.scrollWidth - tabs.clientWidth"


@pytest.mark.parametrize("language", [pytest.param("en", marks=ci_only), "de", "ja"])
def test_every_tab_is_in_view(language, new_phone):
    start("hearts", FOUR)
    (code,) = issue_links(Player.objects.filter(name=FOUR[0])).values()
    phone = new_phone(signed_in=False, locale=language)
    for address, count in (("/", 5), (f"/me/sign-in/#{code}", 6)):
        phone.open(address)
        phone.page.locator(".masthead nav a").nth(count - 1).wait_for()
        phone.page.wait_for_load_state()
        assert phone.page.get_attribute("html", "lang") == language
        tabs = phone.page.locator(".masthead nav")
        assert tabs.evaluate(HIDDEN_WIDTH) == 0
