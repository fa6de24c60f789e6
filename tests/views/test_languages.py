import pytest

from tests.club import start

pytestmark = pytest.mark.django_db
GRAND = {"contract": "grand", "declarer": 1, "matadors": 4, "card_points": 93}


def test_a_stored_step_reads_in_the_browsers_language(client):
    sheet = start("skat", ["Alder", "Briony", "Cedric"], GRAND).get_absolute_url()
    assert "mit 4, Spiel 5, Schneider 6" in client.get(sheet, headers={"Accept-Language": "de-CH"}).text
    assert "with 4, game 5, Schneider 6" in client.get(sheet, headers={"Accept-Language": "fr"}).text


def test_the_switch_overrules_the_browser_and_stays_on_the_page(client):
    headers = {"Accept-Language": "de", "Referer": "http://testserver/games/hearts/"}
    page = client.post("/language/", {"language": "ja"}, headers=headers, follow=True)
    assert page.request["PATH_INFO"] == "/games/hearts/"
    assert "シュートザムーン" in page.text
