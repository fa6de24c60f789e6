"""German writes a decimal comma, which belongs in what people read and nowhere else."""

import re

import pytest

from scorekeeper.models import Player
from tests.club import played, start, visit

THREE = ["Alder", "Briony", "Cedric"]


@pytest.fixture
def german(organiser, client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    return client


def test_a_sheet_has_a_decimal_comma_and_its_chart_is_drawn_with_points(german):
    sheet = start("poker", THREE, *[[12.5, -0.25, 3]] * 3)
    text = visit(german, sheet).text
    assert "37,5" in text
    assert "−0,75" in text
    assert not re.search(r"12\.5|37\.5|0\.[27]5", text)
    html = german.get(sheet.get_absolute_url()).content.decode()
    assert re.search(r' y1="\d+\.\d"', html)
    assert not re.search(r' c?[xy][12]?="\d+,', html)


def test_averages_have_a_decimal_comma(german):
    played("poker", THREE, [10, 5, 0])
    played("poker", THREE, [1, 5, 0])
    for address in ("/leaderboard/?game=poker", Player.objects.get(name="Alder")):
        text = visit(german, address).text
        assert "1,50" in text
        assert "5,5" in text
