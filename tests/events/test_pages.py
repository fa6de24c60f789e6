import re

import pytest
from django.db import transaction
from django.test import Client

from scorekeeper.forms.events import read_names
from scorekeeper.models import ClubFormat, Event, GameSession, Player
from scorekeeper.queries.events import event_version
from scorekeeper.services.events import rounds
from tests import club
from tests.ci import in_ci
from tests.club import Page, visit
from tests.events.evening import (
    NAMES,
    an_event,
    do,
    hand_in,
    loaded,
    next_round,
    play_round,
    standing,
    swept_games,
)
from tests.phones import joined
from tests.routes import routes

pytestmark = pytest.mark.django_db
IN_ORDER = {"first_seating": "numbers"}
NEW = "/events/new/entrants/?format="


def pasted(count):
    return {"names": "\n".join(NAMES[:count])}


def post(client, address, data=None):
    return Page(client, client.post(address, data or {}, follow=True))


def phone_of(name, event):
    phone = joined(event.meetup)
    phone.post(f"/meetups/{event.meetup_id}/holder/", {"name": name})
    return phone


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1. Alder\r\n\r\n2) Briony,\n- Cedric\n4\tDunya\tOak", ["Alder", "Briony", "Cedric", "Dunya Oak"]),
        ("Alder, Briony;Cedric、ゴウ", ["Alder", "Briony", "Cedric", "ゴウ"]),
        ("Oak, Alder\nElm, Briony", ["Oak, Alder", "Elm, Briony"]),
    ],
)
def test_a_pasted_list(text, names):
    assert read_names(text) == names


def test_fixed_pairs_are_listed_with_an_ampersand(organiser):
    page = visit(organiser, NEW + "party-bridge").send("event-setup", pasted(4) | {"choices-pairs": "true"})
    assert "“Alder” is not a pair" in page.text
    page.send("event-setup", {"names": "Alder & Briony\nCedric/Dunya"})
    assert list(map(str, Event.objects.get().entrants.all())) == ["Alder & Briony", "Cedric & Dunya"]


def test_a_format_left_as_it_is_gives_its_choices_and_a_draft_that_only_organisers_see(organiser):
    assert "12 deals per player" in visit(organiser, "/events/new/").text
    page = visit(organiser, NEW + "preisskat").send("event-setup", pasted(7))
    event = Event.objects.get()
    assert event.setup == an_event().setup
    assert all(words in page.text for words in ("The draw for round 1", "48 deals", "36 deals"))
    for address in (event, event.meetup, f"/events/{event.pk}/projector/tables/"):
        assert "Table 1" not in visit(Client(), address).text
    assert Client().get(f"/events/{event.pk}/rounds/1/").status_code == 404


def test_the_form_of_every_game_starts_an_event(organiser):
    for slug, game in swept_games():
        asked = {"rules-wins": "lowest", "rules-teams": "0"} if not game.has_calculator else {}
        page = visit(organiser, f"{NEW}points&game={slug}")
        assert "The draw for round 1" in page.send("event-setup", pasted(game.usual_players) | asked).text, (
            slug
        )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (pasted(2), "Too few for a table"),
        ({"names": "Alder\nBriony\nalder"}, "Alder is entered twice"),
        ({"names": "Alder\nBriony\n" + "W" * 41}, "A name has 1 to 40"),
        (pasted(4) | {"rounds": "0"}, "greater than or equal to 1"),
        (pasted(4) | {"choices-deals": "900"}, "too high"),
        (pasted(4) | {"choices-measure": "table"}, "List the points for the places"),
        ({"names": "A & B\nC & D", "choices-pairs": "true"}, "sides of two"),
    ],
)
def test_a_bad_setup_keeps_what_was_typed_and_stores_nothing(organiser, typed, cause):
    page = visit(organiser, NEW + "preisskat").send("event-setup", typed | {"save_as": "Ours"})
    assert cause in page.text
    assert typed["names"].split()[0] in page.text
    assert not any(model.objects.exists() for model in (Event, Player, ClubFormat))


def test_changed_choices_are_kept_as_the_clubs_own(organiser):
    changed = {"save_as": "Thursday", "choices-deals": "9", "choices-tie_breaks-0": "", "rounds": "3"}
    visit(organiser, NEW + "preisskat").send("event-setup", pasted(4) | changed)
    assert "Thursday" in visit(organiser, "/events/new/").text
    page = visit(organiser, NEW + "Thursday").send("event-setup")
    first, second = Event.objects.all()
    assert (second.setup, second.planned_rounds, second.setup.choices.tie_breaks) == (
        first.setup,
        3,
        ("-lost",),
    )
    assert "36 deals" in page.text


def test_saving_the_choices_untouched_changes_nothing_and_a_stale_form_asks(organiser):
    event = an_event("cribbage-night", 5)
    stale = visit(organiser, address := f"/events/{event.pk}/edit/")
    visit(organiser, address).send("event-setup")
    assert not event.changes.exists()
    visit(organiser, address).send("event-setup", {"choices-bye_points": "1"})
    assert "someone else has changed this" in stale.send("event-setup", {"rounds": "4"}).text
    assert "Points for a bye 2 → 1" in visit(organiser, f"/events/{event.pk}/changes/").text


def test_a_draft_is_changed_and_started(organiser):
    event = an_event(players=7, **IN_ORDER)
    first = visit(organiser, event).send("rounds/next")
    page = first.send("draft", {"swap": [1, 5]}).send("draft", {"swap": [2], "to": "2"})
    assert "Someone else has just changed" in first.send("draft", {"swap": [3, 4]}).text
    assert "Nobody has start number 99" in page.send("draft", {"swap": [3, 99]}).text
    post(organiser, f"/events/{event.pk}/draw/start/", page.values("draft"))
    assert [table.entrants for table in loaded(event).tables[1]] == [[5, 3, 4], [1, 6, 7, 2]]
    assert [sheet.rules["deals"] for sheet in GameSession.objects.order_by("pk")] == [36, 48]


def test_next_round_names_the_tables_that_are_still_playing(organiser):
    event = an_event()
    hand_in(next_round(event)[0], [1, 2, 3, 4])
    page = visit(organiser, event).send("rounds/next")
    assert "Table 2 is still playing" in page.text
    assert "The draw for round 2" in page.send("rounds/next").text


def test_a_phone_is_told_where_its_holder_sits():
    event = an_event("progressive-euchre", 5, **IN_ORDER)
    next_round(event)
    for address in ("/", event.meetup, event):
        seat = "Round 1: table 1, seat 2, with Dunya, against Alder, Cedric"
        assert seat in visit(phone_of("briony", event), address).text
    assert "Round 1: you have a bye" in visit(phone_of("Emeka", event), event).text
    assert "Round 1, table 1" in visit(Client(), "/sessions/").text


def test_the_standing_shows_its_working_and_leads_the_meetups_page(client):
    event = an_event(players=["Alder", "<b>Briony", "Cedric"], **IN_ORDER)
    hand_in(next_round(event)[0], [1988, 1988, 900], won=[21, 19, 9])
    for address in (event, event.meetup):
        text = visit(client, address).text
        assert "Level with <b>Briony on 1988; ahead on games won, 21 to 19." in text
        assert "1088 ahead of Cedric." in text


def test_open_pages_hear_of_every_change_and_of_nothing_else(organiser):
    event = an_event()
    [table, _other] = next_round(event)
    for change in (
        lambda: hand_in(table, [1, 2, 3, 4]),
        lambda: post(organiser, f"/events/{event.pk}/entrants/", {"names": "Zora"}),
    ):
        asked = {"version": event_version(loaded(event).event)}
        assert Client().get(event.get_absolute_url(), asked).status_code == 204
        change()
        assert "Standing" in Client().get(event.get_absolute_url(), asked).text
    assert "Zora" in visit(Client(), event).text


def test_a_confirmed_sheet_and_a_closed_round_are_the_organisers(organiser):
    event = an_event()
    first, second = (f"/sessions/{table.session_id}/" for table in play_round(event))
    phone = joined(event.meetup)
    assert "This sheet is confirmed" in visit(phone, first).send("confirm").text
    assert phone.post(f"{first}remove-result/").status_code == 403
    visit(organiser, first).send("unlock")
    assert phone.get(f"{first}totals/").status_code == 200
    do(rounds.draw_round, event, number=2)
    assert "its round is closed" in phone.post(f"{second}remove-result/").text
    assert organiser.get(f"{second}totals/").status_code == 200


def test_a_sheet_that_changed_meanwhile_is_not_confirmed():
    event = an_event(players=3)
    [table] = play_round(event)
    page = visit(joined(event.meetup), f"/sessions/{table.session_id}/")
    hand_in(table, [3, 2, 1])
    assert "The sheet has changed" in page.send("confirm").text


def test_a_late_correction_says_which_round_was_seated_by_the_old_result(organiser):
    event = an_event(**IN_ORDER)
    first = play_round(event)
    next_round(event)
    hand_in(first[0], [999, 200, 300, 400])
    for address in (event, f"/sessions/{first[0].session_id}/"):
        assert (
            "Round 2 was seated by results that have since been corrected" in visit(organiser, address).text
        )


@pytest.mark.parametrize(("game", "total"), [("skat", 75), ("hearts", 125)])
def test_a_penalty_makes_a_total_worse_and_is_undone_from_the_log(organiser, game, total):
    event = an_event("points", 3, game=game)
    play_round(event)
    page = visit(organiser, f"/events/{event.pk}/entrants/1/")
    assert "Say how many" in page.send("adjustments", {"kind": "penalty", "points": "0", "reason": "x"}).text
    assert "25: Late" in page.send("adjustments", {"kind": "penalty", "points": "25", "reason": "Late"}).text
    assert ("Alder", total) in [row[1:] for row in standing(event)]
    visit(organiser, f"/events/{event.pk}/changes/").send("undo")
    assert ("Alder", 100) in [row[1:] for row in standing(event)]


def test_a_tie_is_settled_by_hand(organiser):
    event = an_event("doppelkopf", 4, **IN_ORDER)
    hand_in(next_round(event)[0], [5, 5, -4, -6])
    page = visit(organiser, f"/events/{event.pk}/ties/").send("tie", {"first": 2})
    assert standing(event)[:2] == [(1, "Briony", 5), (2, "Alder", 5)]
    page.send("tie")
    assert [rank for rank, _name, _total in standing(event)] == [1, 1, 3, 4]


def test_a_withdrawal_a_substitute_and_a_deleted_event(organiser):
    event = an_event(**IN_ORDER)
    [table, _other] = next_round(event)
    page = visit(organiser, f"/events/{event.pk}/entrants/1/")
    alder = {"player": Player.known_as("Alder").pk}
    assert "Emeka is an entrant" in page.send("substitute", alder | {"name": "Emeka"}).text
    page.send("substitute", alder | {"name": "Zora"})
    assert club.seated(GameSession.objects.get(pk=table.session_id))[0] == "Zora"
    page = page.send("withdraw")
    assert standing(event)[-1][:2] == (None, "Alder")
    page = page.send("delete")
    assert (Event.objects.count(), GameSession.objects.count()) == (0, 0)
    page.send("undo")
    assert (Event.objects.count(), GameSession.objects.count()) == (1, 2)


def test_the_projector_finds_tables_and_ends_with_the_winners(client, clock):
    clock("2026-11-27T20:00Z")
    event = an_event(players=3, rounds=1, minutes=90, **IN_ORDER)
    [table] = next_round(event)
    clock("2026-11-27T20:30Z")
    address = f"/events/{event.pk}/projector/"
    assert 'data-seconds-left="3600"' in client.get(address).text
    assert "Alder 1 1 Briony 1 2" in visit(client, address).text
    hand_in(table, [10, 30, 20])
    assert "1 Briony 30 2 Cedric 20 3 Alder 10" in visit(client, address).text


def test_a_meetup_that_is_all_event_names_no_other_winners(client):
    event = an_event(players=3)
    play_round(event)
    assert "Winners" not in visit(client, event.meetup).text
    club.played("hearts", NAMES[:4], [1, 2, 3, 4])
    assert "Winners" in visit(client, event.meetup).text


@pytest.mark.parametrize("junk", ["", "9" * 30, *in_ci(["0", "-1", "1e400 <b>%(x)s"], [])])
def test_junk_in_any_form_is_no_server_error(organiser, junk):
    event = an_event()
    [table, _other] = play_round(event)
    do(rounds.draw_round, event, number=2)
    fields = "number to swap finishing names name order first player points reason table rounds format title"
    data = dict.fromkeys(fields.split(), junk) | {
        "seen": rounds.draft_version(loaded(event)),
        "kind": "bonus",
    }
    for _name, route, view in routes():
        if view.__module__.startswith("scorekeeper.views.events"):
            values = {"event_id": event.pk, "session_id": table.session_id}
            address = re.sub(r"<\w+:(\w+)>", lambda part, values=values: str(values.get(part[1], 1)), route)
            with transaction.atomic():
                assert organiser.post(address, data).status_code < 500, route
                assert organiser.get(address, data).status_code < 500, route
                assert organiser.get(f"/events/{event.pk}/changes/").status_code < 500, route
                transaction.set_rollback(True)


def test_a_latecomer_is_not_promised_a_round_after_the_last(organiser):
    next_round(event := an_event(players=4, rounds=1))
    assert "no round is left" in post(organiser, f"/events/{event.pk}/entrants/", {"names": "Zora"}).text
