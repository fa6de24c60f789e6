"""A finished sheet keeps the grids that look back on the play."""

import pytest

from scorekeeper.scoring.catalogue import GAMES
from tests.club import FOUR, start, visit

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("slug", "rules", "shown"),
    [
        ("agony-aunt", {"counters": 6}, "The last board"),
        ("card-stock-market", {}, "Value at the close"),
        ("tantony", {"deals": 1}, "Each player's share"),
        ("ulti", {"deals": 1}, "Last deal, declared by"),
    ],
)
def test_the_last_deal_still_shows_once_it_has_ended_the_game(client, slug, rules, shown):
    game = GAMES[slug]
    text = visit(client, start(slug, FOUR[: game.usual_players], game.guide.example[0], rules=rules)).text
    assert "The game goes to" in text or "A shared win" in text
    assert shown in text
    assert "How far one card" not in text
