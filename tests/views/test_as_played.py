"""A sheet keeps its scores and places when a release scores its game differently."""

from dataclasses import replace

import pytest

from scorekeeper.models import GameSession
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.scoring.game import Step
from scorekeeper.scoring.text import _
from tests.ci import in_ci
from tests.club import FOUR, HEARTS_DEAL, add, fresh, per_seat, places, scores, start, totals, visit

pytestmark = pytest.mark.django_db

HEARTS = GAMES["hearts"]
RELEASES = {
    "another score": {
        "score_deal": lambda facts, table: [*HEARTS.score_deal(facts, table), Step((3,), 9, _("As written"))]
    },
    "another end": {"is_over": lambda table: False},
    "another ranking": {"standing": lambda table: [-total for total in table.side_totals]},
    "another direction": {"lowest_wins": lambda rules: False},
    "another bonus": {"adjust_totals": lambda table: [Step((3,), 9, _("As written"))]},
}
# Another ranking would cancel another direction.
TOGETHER = [["another score", "another direction"], ["another end", "another ranking", "another bonus"]]
AS_PLAYED = ("finished", [[4, 16, 5, 1]] * 2, [8, 32, 10, 2], [2, 4, 3, 1])


def release(monkeypatch, *names):
    for name in names:
        monkeypatch.setitem(GAMES, "hearts", replace(GAMES["hearts"], **RELEASES[name]))


def old_game():
    return start("hearts", FOUR, HEARTS_DEAL, HEARTS_DEAL, rules={"target": 30})


def record(session):
    return fresh(session).status, scores(session), totals(session), places(session)


def confirmed(page):
    return page.send("confirm") if "Change the result?" in page.text else page


@pytest.mark.parametrize("names", in_ci([[name] for name in RELEASES], TOGETHER), ids=", ".join)
def test_no_edit_but_of_deals_seats_or_rules_rescores(organiser, monkeypatch, names):
    session = old_game()
    release(monkeypatch, *names)
    sheet = session.get_absolute_url()

    def do(address, typed=None):
        version = fresh(session).version
        confirmed(visit(organiser, sheet + address).send("" if typed else address, typed))
        assert fresh(session).version > version

    def post(address):
        assert organiser.post(sheet + address, {"accepted_winners": ""}).status_code == 302

    def undo():
        confirmed(visit(organiser, sheet + "changes/").send("undo"))
        assert session.changes.last().action == "undo"
        assert record(session) == AS_PLAYED

    for address, typed in {"notes/": {"notes": "A close one."}, "date/": {"day": "2025-03-01"}}.items():
        do(address, typed)
        assert record(session) == AS_PLAYED
        undo()
    do("places/", per_seat("places", [1, 2, 3, 4]))
    undo()
    do("substitute/", {"seat": 0, "from_deal": 2, "name": "Emeka"})
    undo()
    for action, status in {
        "just-scores/": "finished",
        "abandon/": "abandoned",
        "play-on/": "running",
    }.items():
        post(action)
        assert record(session)[:3] == (status, *AS_PLAYED[1:3])
        undo()
    for there, back in [("delete/", "restore/"), ("play-on/", "finish/")]:
        post(there)
        assert record(session) != AS_PLAYED
        post(back)
        assert record(session) == AS_PLAYED


def test_a_running_game_is_shown_and_finished_by_the_scores_on_its_sheet(organiser, monkeypatch):
    session = start("hearts", FOUR, HEARTS_DEAL)
    release(monkeypatch, "another score")
    assert organiser.get(f"/api/v1/sessions/{session.pk}").json()["places"] == [2, 4, 3, 1]
    visit(organiser, session).send("finish")
    assert record(session) == ("finished", [[4, 16, 5, 1]], [4, 16, 5, 1], [2, 4, 3, 1])


def test_a_house_rule_that_came_later_is_no_change_of_rules(organiser, monkeypatch):
    session = old_game()
    GameSession.objects.update(rules={"target": 30})
    release(monkeypatch, "another score")
    page = visit(organiser, session.get_absolute_url() + "seating/").send()
    assert "The game goes to Dunya" in page.text
    assert record(session) == AS_PLAYED


def test_a_correction_rescores_asks_and_logs_what_else_it_changed(organiser, monkeypatch):
    session = old_game()
    release(monkeypatch, "another score")
    page = visit(organiser, f"{session.get_absolute_url()}deals/{session.deals.last().key}/")
    page = page.send("entry", per_seat("hearts", [3, 4, 5, 1]))
    assert "changes the winner from Dunya to Alder" in page.text
    assert record(session) == AS_PLAYED
    page.send("confirm")
    assert places(session) == [1, 4, 2, 3]
    log = visit(organiser, session.get_absolute_url() + "changes/")
    old, new = "Alder 4, Briony 16, Cedric 5, Dunya 1", "Alder 4, Briony 16, Cedric 5, Dunya 10"
    assert f"Deal 1 rescored {old} → {new}" in log.text
    assert "The change is undone" in log.send("undo").text


def test_a_new_deal_logs_the_earlier_ones_that_it_rescored(organiser, monkeypatch):
    session = start("hearts", FOUR, HEARTS_DEAL)
    release(monkeypatch, "another score")
    add(session, HEARTS_DEAL)
    assert "Deal 1 rescored" in visit(organiser, session.get_absolute_url() + "changes/").text


def test_a_stored_kontra_outside_the_contract_keeps_its_score_and_can_be_corrected(organiser, client):
    simple = {"declarer": 0, "contract": "simple", "trump": "clubs"}
    session = start("ulti", FOUR[:3], simple | {"kontra": {"game": 2}})
    session.deals.update(facts=simple | {"kontra": {"game": 2, "ulti": 1}})
    add(session, simple)
    assert scores(session) == [[4, -2, -2], [2, -1, -1]]
    page = visit(client, f"{session.get_absolute_url()}deals/{session.deals.first().key}/")
    page.send("entry", {"kontra-game": "4"})
    assert scores(session) == [[8, -4, -4], [2, -1, -1]]
