"""What a save costs, and what it is answered with."""

from itertools import islice

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scorekeeper.forms.deals import DealForm
from scorekeeper.language import translator
from scorekeeper.scoring import fold
from scorekeeper.services.deleting import delete_session
from scorekeeper.services.sheets import Submission
from tests.api.bot import Bot
from tests.club import FOUR, HEARTS_DEAL, Markup, per_seat, start, visit
from tests.phones import joined
from tests.scoring.inventors import CALCULATORS, SWEPT, random_deals

pytestmark = pytest.mark.django_db
ENDLESS = {"target": 5000}
TYPED = per_seat("hearts", [1, 2, 3, 7]) | {"queen": 0}


def save(client, session):
    address, values = visit(client, session).form("entry")
    return lambda: client.post(address, values | TYPED, headers={"HX-Request": "true"})


@pytest.mark.parametrize("deals", [1, 30])
def test_a_save_reads_its_deals_once_in_few_statements(deals):
    session = start("hearts", FOUR, *[HEARTS_DEAL] * deals, rules=ENDLESS)
    by_page = save(joined(session.meetup), session)
    bot = Bot.with_token()
    for send in (by_page, lambda: bot.send("PUT", f"sessions/{session.pk}/deals/new", HEARTS_DEAL)):
        with CaptureQueriesContext(connection) as queries:
            assert send().status_code == 200
        assert len(queries) <= 16
        assert sum('FROM "scorekeeper_deal"' in query["sql"] for query in queries) == 1
    assert session.deals.count() == deals + 2


def test_a_save_scores_each_earlier_deal_once(organiser, monkeypatch):
    send = save(organiser, start("hearts", FOUR, *[HEARTS_DEAL] * 10, rules=ENDLESS))
    play, played = fold.play, []
    monkeypatch.setattr(
        fold,
        "play",
        lambda table, *args, **how: played.append(table.deal_number) or play(table, *args, **how),
    )
    send()
    assert played[:10] == [*range(1, 11)]
    assert set(played[10:]) == {11}


def test_a_save_is_answered_with_its_row_the_totals_and_the_next_form(organiser):
    send = save(organiser, start("hearts", FOUR, HEARTS_DEAL, HEARTS_DEAL))
    answer = send().text
    assert answer.count('<tr class="deal') == 1
    assert "Σ Total 22 34 13 9 leads" in (text := Markup(answer).text)
    assert "Deal 4" in text
    # The sender of a retry may have missed anything since.
    assert send().text.count('<tr class="deal') == 3


def test_a_save_that_ends_the_game_is_answered_with_the_whole_sheet(organiser):
    answer = save(organiser, start("hearts", FOUR, HEARTS_DEAL, rules={"target": 18}))().text
    assert (answer.count('<tr class="deal'), "A shared win for" in answer) == (2, True)


@pytest.mark.parametrize("slug", CALCULATORS)
def test_blank_forms_of_one_shape_are_the_same(slug):
    seen = {}
    for table, _facts, _after in islice(random_deals(slug), 12 if slug in SWEPT else 2):
        form = DealForm(table, translator(list("ABCDEFGHIJKL"[: table.players])))
        assert " at 0x" not in form.shape
        assert seen.setdefault(form.shape, html := str(form)) == html


def test_a_retry_after_the_game_was_deleted_is_acknowledged_without_the_sheet(organiser):
    send = save(organiser, session := start("hearts", FOUR))
    saved = send()["Scorekeeper-Saved"]
    delete_session(session.pk, Submission())
    answer = send()
    assert (answer.status_code, answer["Scorekeeper-Saved"], answer.text) == (404, saved, "")
