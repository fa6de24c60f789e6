"""The grid that takes a round's paper results."""

import re

import pytest
from django.urls import reverse

from scorekeeper.competition.fees import Fees, FeeStep
from scorekeeper.models import Change, GameSession
from scorekeeper.services.events.money import set_fees
from scorekeeper.services.events.rounds import take_back_round
from scorekeeper.services.sheets import Submission, amend
from scorekeeper.sheet import endings
from tests import club
from tests.club import visit
from tests.events.evening import NAMES, an_event, do, hand_in, loaded, next_round

pytestmark = pytest.mark.django_db

TOTALS, WON, LOST = [912, 1040, 655, 1203], [9, 10, 7, 12], [2, 1, 3, 1]
GRAND = {"contract": "grand", "declarer": 1, "matadors": 1, "card_points": 70}


def grid(client, event, number=1):
    return visit(client, reverse("paper-results", args=[event.pk, number]))


def typed(table, **columns):
    boxes = ((name, *each) for name, column in columns.items() for each in enumerate(column))
    return {f"sheet-{table.session_id}-{name}-{seat}": str(value) for name, seat, value in boxes}


def skat(table, totals=TOTALS):
    return typed(table, totals=totals, won=WON, lost=LOST)


def accepted(page, table):
    """The tick that the table's remarks offer."""
    event, name = session(table).event_table.event, f"sheet-{table.session_id}-accepted"
    address = reverse("check-paper-result", args=[event.pk, 1, table.number])
    remarks = page.client.get(address, page.values("paper-results")).text
    return {name: re.search(f'name="{name}" value="(.*?)"', remarks)[1]}


def session(table):
    return GameSession.with_deleted.get(pk=table.session_id)


@pytest.fixture
def event():
    return an_event(players=12)


def test_a_round_goes_in_at_once_and_leaves_a_phones_table_alone(organiser, event):
    first, second, third = next_round(event)
    page = grid(organiser, event)
    club.add(session(second), GRAND)
    done = page.send("paper-results", skat(first) | skat(third, ["９１２", "1,040", "600+55", " 1203"]))
    assert "Saved 2 tables." in done.text
    assert [club.totals(session(each)) for each in (first, second, third)] == [TOTALS, [0, 98, 0, 0], TOTALS]
    assert session(second).is_running
    best = loaded(event).standing()[0]
    assert (best.total, best.figures["won"], best.figures["lost"]) == (1203, 12, 1)


def test_sending_it_twice_or_unchanged_logs_nothing_more(organiser, event):
    first = next_round(event)[0]
    page = grid(organiser, event)
    page.send("paper-results", skat(first))
    assert "not saved" not in page.send("paper-results", skat(first)).text
    grid(organiser, event).send("paper-results")
    assert Change.objects.filter(session=first.session_id).count() == 1


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"totals": ["<9l2>"]}, "Total ({}): “<9l2>” is not a number."),
        ({"totals": [""]}, "Still to enter: Total ({})."),
        ({"totals": ["9" * 30]}, "Total ({}): "),
        ({"won": [-1]}, "Games won ({}): "),
        ({"lost": ["1.5"]}, "Games lost ({}): 1.5 is not a whole number."),
    ],
)
def test_a_slip_keeps_what_was_typed_and_holds_up_no_other_table(organiser, event, slip, cause):
    first, second, _third = next_round(event)
    sent = skat(first) | typed(first, **slip)
    page = grid(organiser, event).send("paper-results", sent | skat(second))
    assert cause.format(NAMES[first.entrants[0] - 1]) in page.text
    assert "Table 1 is not saved yet." in page.text
    assert sent.items() <= page.values("paper-results").items()
    assert (session(first).is_running, club.totals(session(second))) == (True, TOTALS)
    assert "Saved 1 table." in page.send("paper-results", skat(first)).text


@pytest.mark.parametrize(
    ("format", "columns", "warning"),
    [
        (
            "preisskat",
            {"totals": TOTALS, "won": [19, 20, 7, 12], "lost": LOST},
            "65 games won and lost in 48",
        ),
        (
            "preisskat",
            {"totals": [9120, *TOTALS[1:]], "won": WON, "lost": LOST},
            "cannot have 9120 with 9 won",
        ),
        ("preisskat", {"totals": TOTALS, "won": WON}, "“Games lost” is empty"),
        ("doppelkopf", {"totals": [12, -4, -6, -3]}, "The totals add up to −1, not 0."),
        ("tarot", {"totals": [120, -40, -40, 40]}, "The totals add up to 80, not 0."),
        ("tarot", {"totals": [1.5, -1.5, 0, 0]}, "scored in whole numbers"),
        ("progressive-euchre", {"totals": [77, 5]}, "8 deals cannot give 82 points in all."),
        ("cribbage-night", {"totals": [2, 0], "spread": [12, 12]}, "The spreads add up to 24, not 0."),
        ("cribbage-night", {"totals": [2, 0], "spread": [-12, 12]}, "must all name the same winner"),
        ("cribbage-night", {"totals": [2, 2], "spread": [12, -12]}, "Only the winner scores"),
    ],
)
def test_a_table_that_does_not_add_up_is_saved_only_on_request(organiser, format, columns, warning):
    table = next_round(event := an_event(format, 4))[0]
    page = grid(organiser, event)
    sent = page.values("paper-results") | typed(table, **columns)
    assert warning in organiser.get(reverse("check-paper-result", args=[event.pk, 1, 1]), sent).text
    page = page.send("paper-results", sent)
    assert warning in page.text
    assert session(table).is_running
    page.send("paper-results", accepted(page, table))
    assert club.totals(session(table))[:2] == columns["totals"][:2]


def test_a_fee_needs_its_figure_even_if_no_tie_break_does(organiser):
    table = next_round(event := an_event(players=4, tie_breaks=[]))[0]
    do(set_fees, event, fees=Fees(currency="EUR", figure="lost", steps=(FeeStep(1, 1),)))
    page = grid(organiser, event).send("paper-results", typed(table, totals=TOTALS))
    assert "“Games lost” is empty" in page.text
    assert "“Games won” is empty" not in page.text
    page.send("paper-results", typed(table, lost=[2]))
    assert session(table).given_figures == {"lost": [2, 0, 0, 0]}


def test_partners_share_a_total_and_have_their_own_figures(organiser):
    table = next_round(event := an_event("progressive-euchre", 4))[0]
    grid(organiser, event).send("paper-results", typed(table, totals=[9, 4], loners=["", "", 1]))
    assert (club.totals(session(table)), session(table).given_figures) == (
        [9, 4, 9, 4],
        {"loners": [0, 0, 1, 0]},
    )


def test_deals_are_overruled_only_as_they_were_when_it_was_asked(organiser, event):
    table = next_round(event)[0]
    page = grid(organiser, event)
    club.add(session(table), GRAND)
    page = page.send("paper-results", skat(table))
    assert "This table has entered 1 deal." in page.text
    tick = accepted(page, table)
    club.add(session(table), {"contract": "passed"})
    page = page.send("paper-results", tick)
    assert "This table has entered 2 deals." in page.text
    assert club.totals(session(table)) == [0, 98, 0, 0]
    page.send("paper-results", accepted(page, table))
    assert (club.totals(session(table)), session(table).deals.count()) == (TOTALS, 2)

    page = grid(organiser, event).send("paper-results", dict.fromkeys(skat(table), ""))
    assert "This removes the result" in page.text
    page.send("paper-results", accepted(page, table))
    assert club.totals(session(table)) == [0, 98, 0, 0]


def test_another_organisers_results_are_not_overwritten_unasked(organiser, event):
    first, second, _third = next_round(event)
    page = grid(organiser, event)
    for table in (first, second):
        hand_in(table, [1, 2, 3, 4])
    page = page.send("paper-results", skat(first))
    assert "Someone else has just entered a result here: 1, 2, 3, 4." in page.text
    page.send("paper-results", accepted(page, first))
    assert [club.totals(session(each)) for each in (first, second)] == [TOTALS, [1, 2, 3, 4]]


def test_a_closed_round_is_corrected_and_an_abandoned_table_gets_its_result(organiser):
    first, second = next_round(event := an_event(players=8))
    hand_in(first, TOTALS, won=WON, lost=LOST)
    amend(second.session_id, Submission(), endings.abandon)
    next_round(event)
    grid(organiser, event).send("paper-results", typed(first, totals=[1912]) | skat(second))
    assert [club.places(session(each)) for each in (first, second)] == [[1, 3, 4, 2], [3, 2, 4, 1]]


def test_results_for_a_round_that_was_drawn_again_reach_no_table(organiser, event):
    table = next_round(event)[0]
    address, values = grid(organiser, event).form("paper-results")
    do(take_back_round, event, number=1)
    tables = next_round(event)
    assert organiser.post(address, values | skat(table)).status_code == 404
    assert all(session(each).is_running for each in tables)


def test_a_large_round_comes_in_pages_that_can_be_sent(organiser, event, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 30
    first, second, third = next_round(event)
    page = grid(organiser, event).send("paper-results", skat(first) | skat(second))
    assert skat(third).keys() < page.values("paper-results").keys()
    organiser.post(page.address, page.values("paper-results") | skat(third))
    assert not loaded(event).still_playing
