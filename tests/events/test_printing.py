"""What the printed pages say. tests/browser/test_paper.py counts their pages."""

import re
from decimal import Decimal

import pytest
from django.urls import reverse

from scorekeeper.competition.fees import Fees, FeeStep
from scorekeeper.models import GameSession
from scorekeeper.presenters.printed_lists import PrintedList
from scorekeeper.scoring import fold
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.services.events.entrants import adjust
from scorekeeper.services.events.money import set_fees
from scorekeeper.services.events.rounds import draw_round
from tests import club
from tests.club import FOUR, Markup, visit
from tests.events.evening import NAMES, an_event, do, hand_in, loaded, next_round, play_round
from tests.phones import joined

pytestmark = pytest.mark.django_db

FEES = Fees(currency="EUR", figure="lost", steps=(FeeStep(1, Decimal("0.5")), FeeStep(4, 1)))
SERIES = [
    {"contract": "grand", "declarer": 1, "matadors": 1, "card_points": 70},
    {"contract": "null", "declarer": 2, "won": False},
    {"contract": "passed"},
    {"contract": "null", "declarer": 1, "won": True},
]


def rows(client, name, *args):
    """Of every table on the page, as the texts of their cells."""
    html = client.get(reverse(name, args=args)).text
    return [
        [Markup(cell).text for cell in re.findall(r"<t[hd]\b.*?</t[hd]>", row)]
        for row in re.findall(r"<tr.*?</tr>", html)
    ]


def test_a_skat_list_keeps_its_bonuses_for_the_closing_sum(organiser):
    sheet = club.start("skat", FOUR, *SERIES, rules={"list": "seeger-fabian", "tournament": True})
    printed, none = rows(organiser, "print-list", sheet.pk), ["", "", ""]
    assert printed[:6] == [
        ["No.", "Played", "Game value", *FOUR],
        ["+", "−", *["Points", "won", "lost"] * 4],
        ["1", "Grand", "48", "", *none, "48", "1", "", *none, *none],
        ["2", "Null", "", "46", *none, *none, "−46", "", "1", *none],
        ["3", "Passed", "", "", *none * 4],
        ["4", "Null", "23", "", *none, "71", "2", "", *none, *none],
    ]
    assert printed[49][0] == "48"
    assert printed[50:] == [
        ["Points", "0", "0", "0", "71", "2", "0", "−46", "0", "1", "0", "0", "0"],
        ["+ Games won × 50", "0", "+100", "0", "0"],
        ["− Games lost × 50", "0", "0", "−50", "0"],
        ["+ Games lost by the others × 30", "+30", "+30", "0", "+30"],
        ["Total", "30", "201", "−96", "30"],
        ["Fees", "", "", "", ""],
        ["Signatures", "", "", "", ""],
    ]


def test_a_plain_skat_list_has_no_bonuses(organiser):
    printed = rows(organiser, "print-list", club.start("skat", FOUR, *SERIES).pk)
    assert printed[-3][:7] == ["Total", "0", "0", "0", "71", "2", "0"]
    assert printed[-4][0] == "24"


def test_other_games_have_points_totals_and_their_own_figures(organiser):
    games = {"winner": 0, "loser_peg": 100}, {"winner": 1, "loser_peg": 80}, {"winner": 0, "loser_peg": 120}
    printed = rows(organiser, "print-list", club.start("cribbage", FOUR[:2], *games, rules={"games": 4}).pk)
    assert [row[-8:] for row in printed[1:-1]] == [
        ["Points", "Total", "Games won", "Spread"] * 2,
        ["2", "2", "1", "21", "0", "0", "", "−21"],
        ["0", "2", "", "−20", "3", "3", "1", "20"],
        ["2", "4", "2", "−19", "0", "3", "", "19"],
        [""] * 8,
        ["", "4", "2", "−19", "", "3", "1", "19"],
    ]


@pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if game.has_sheet], ids=lambda game: game.slug
)
def test_every_game_has_a_blank_list(game):
    for players in {game.players[0], game.usual_players, game.players[-1]}:
        printed = PrintedList(fold.sit_down(game, players, {}), [f"Player {n}" for n in range(players)])
        assert printed.deals
        assert not any(
            cell for line in (*printed.deals, *printed.closing) for s in line.sides for cell in s.cells
        )


def test_a_blank_list_shades_the_dealer_who_sits_out():
    printed = PrintedList(fold.sit_down(GAMES["skat"], 4, {}), FOUR)
    assert [[side.sits_out for side in line.sides].index(True) for line in printed.deals[:5]] == [
        0,
        1,
        2,
        3,
        0,
    ]


def test_fees_are_filled_in_for_organisers_only(organiser):
    table = next_round(event := an_event(players=3))[0]
    do(set_fees, event, fees=FEES)
    hand_in(table, [500, 900, 700], won=[9, 10, 8], lost=[5, 0, 1])
    for printed in (
        rows(organiser, "print-list", table.session_id),
        rows(organiser, "print-lists", event.pk),
    ):
        assert printed[-7][:4] == ["Points", "260", "9", "5"]
        assert printed[-2] == ["Fees", "€3.50", "€0.00", "€0.50"]
    assert rows(organiser, "print-blank-lists", event.pk)[-2] == ["Fees", "", "", ""]
    assert "€" not in visit(joined(event.meetup), reverse("print-list", args=[table.session_id])).text


def test_a_paper_result_without_figures_has_only_its_total(organiser):
    table = next_round(an_event(players=3))[0]
    hand_in(table, [500, 900, 700])
    printed = rows(organiser, "print-list", table.session_id)
    assert not any(cell for row in printed[-7:-3] for cell in row[1:])
    assert printed[-3] == ["Total", "500", "900", "700"]


def test_a_draft_prints_its_seating_and_its_blank_lists(organiser):
    do(draw_round, event := an_event(players=7), number=1)
    tables = [[NAMES[n - 1] for n in table.entrants] for table in loaded(event).tables[1]]
    seats = [[name, str(t), str(s)] for t, names in enumerate(tables, 1) for s, name in enumerate(names, 1)]
    assert rows(organiser, "print-seating", event.pk)[1:] == sorted(seats)
    printed = rows(organiser, "print-blank-lists", event.pk)
    assert [row[3:] for row in printed if row[0] == "No."] == tables
    assert sum(row[0].isdigit() for row in printed) == 48 + 36
    assert not GameSession.objects.exists()


def test_before_a_draw_there_is_no_seating_to_print(organiser):
    event = an_event()
    assert "No round has been drawn yet." in visit(organiser, reverse("print-seating", args=[event.pk])).text


def test_tally_cards_tell_the_rounds_as_they_are_then_played(organiser):
    event = an_event("progressive-euchre", 9, rounds=3)
    cards = [row for row in rows(organiser, "print-tally-cards", event.pk) if row[0].isdigit()]
    for number in (1, 2, 3):
        for table in next_round(event):
            hand_in(table, [5, 4, 5, 4])
            for seat, entrant in enumerate(table.entrants):
                told = [str(number), str(table.number), str(seat + 1), NAMES[table.entrants[seat - 2] - 1]]
                assert cards[3 * (entrant - 1) + number - 1][:4] == told
        [bye] = loaded(event).current.byes
        assert cards[3 * (bye - 1) + number - 1][1] == "Bye"


def test_the_standing_explains_what_its_columns_do_not(organiser):
    play_round(event := an_event(players=4, rounds=1))
    do(adjust, event, number=4, points=-150, reason="<b>Late</b>")
    assert [row[:3] for row in rows(organiser, "print-standing", event.pk)[1:3]] == [
        ["1", "Cedric", "300"],
        ["2", "Dunya", "250"],
    ]
    text = visit(organiser, reverse("print-standing", args=[event.pk])).text
    assert "Final standing" in text
    assert "−150: <b>Late</b>" in text


@pytest.mark.parametrize(("format", "word"), [("preisskat", "Serie"), ("progressive-euchre", "Runde")])
def test_german_papers_call_a_series_a_series(organiser, format, word):
    next_round(event := an_event(format, 4, rounds=1))
    organiser.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    papers = {"print-blank-lists": "1, Tisch 1", "print-seating": "1", "print-tally-cards": "Tisch Sitz"}
    for name, following in papers.items():
        assert f"{word} {following}" in visit(organiser, reverse(name, args=[event.pk])).text
