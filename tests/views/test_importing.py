import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import Q
from django.http import HttpResponse
from django.test import Client
from django.urls import reverse

from scorekeeper.models import GameSession, Import, Player, Seat
from tests.ci import in_ci
from tests.club import Page, played, visit, wins
from tests.exchange.files import bring_sample, results, sample, sessions
from tests.exchange.test_home_made import FIGURES, TONIGHT, home_made


def upload(client, name, content=None):
    file = SimpleUploadedFile(name, sample(name) if content is None else content)
    return visit(client, "/imports/").send("upload", {"file": file})


def accept(page, typed=None):
    address, values = page.form("answers")
    response = page.client.post(f"{address}run/", values | (typed or {}), follow=True)
    if response.streaming:
        request, response = response.request, HttpResponse(response.getvalue())
        response.request = request
    return Page(page.client, response)


def test_a_preview_stores_no_game_and_the_import_can_be_undone(organiser):
    preview = upload(organiser, "club-long.csv")
    assert "Import 8 games" in preview.text
    assert "Row 27 Card Stock Market (No complete result)" in preview.text
    assert not GameSession.objects.exists()
    done = accept(preview).text
    assert "Importing: 100%" in done
    assert "8 games are imported" in done
    assert (bytes(Import.objects.get().content), wins()["Briony"][0]) == (b"", 3)
    assert "imported or discarded in the meantime" in accept(preview).text
    assert "has all of these games already" in upload(organiser, "club-long.csv").text
    undone = visit(organiser, f"/imports/{Import.objects.last().pk}/undo/").send("undo")
    assert "8 games are removed" in undone.text
    assert not Player.objects.exists()


def test_the_page_asks_what_the_file_leaves_open(organiser):
    asked = upload(organiser, "hearts-deals.csv")
    assert "There is no column with real dates" in asked.text
    assert "Enter a valid date" in asked.send("answers", {"date": "soon"}).text
    preview = asked.send("answers", {"date": "2026-04-05", "game": "Hearts"})
    assert "Deal 5: The row adds up to 24" in preview.text
    preview = accept(preview, {"column:received_cards_from": "notes"})
    assert "Check it once more" in preview.text
    assert "3 games are imported" in accept(preview).text
    assert "Dunya" in sessions()[0].notes


def test_pasted_text_with_names_and_games_matched(organiser):
    played("skat", ["Briony", "Cedric", "Dunya"], [1, 2, 3])
    text = "Date\tGame\tBri\t<b>Ivo</b>\n2026-04-05\tLamps\t1\t2\n2026-04-05\tSkatt\t1\t2"
    preview = visit(organiser, "/imports/").send("upload", {"text": text, "file": ""})
    assert "Looks like Briony" in preview.text
    assert "<b>Ivo</b>" in preview.text
    clash = accept(preview, {"match_player:Bri": "<b>Ivo</b>"})
    assert "Check it once more" in clash.text
    assert "is in this game twice" in clash.text
    matches = {"match_player:Bri": "Briony", "match_game:Skatt": "Skat", "lowest_wins": "Lamps"}
    accept(visit(organiser, Import.objects.get()).send("answers", matches))
    assert (wins("lamps")["Briony"], wins("skat")["<b>Ivo</b>"]) == ((1, 1), (1, 1))
    assert Player.known_as("Bri").name == "Briony"


def test_files_that_cannot_be_imported(organiser):
    assert "Either choose a file" in visit(organiser, "/imports/").send("upload").text
    assert "The file is empty" in upload(organiser, "empty.csv", b"").text
    organiser.post(f"/imports/{Import.objects.get().pk}/discard/")
    assert not Import.objects.exists()


def test_an_upload_that_nobody_imports_goes_after_a_day(organiser):
    upload(organiser, "club-long.csv")
    Import.objects.update(uploaded_at="2020-01-01T00:00Z")
    assert "club-long.csv" not in visit(organiser, "/imports/").text
    assert not Import.objects.exists()


def test_history_says_why_a_game_is_unranked(organiser):
    bring_sample("bgg-plays.xml")
    assert "No players recorded" in visit(organiser, "/sessions/").text
    assert "Marked “do not count”" in visit(organiser, sessions()[3]).text


def test_the_forms_of_an_imported_game_open_and_change_nothing_untouched(organiser):
    for name in ("bgstats-export.json", "bgg-plays.xml"):
        bring_sample(name)
    before = results(), Seat.objects.filter(player=None).count()
    odd = Q(given_sides__isnull=False) | Q(seats__guest__gt="") | Q(unranked="no-opponent")
    for session in GameSession.objects.filter(odd).distinct():
        for part in ("setup", "totals", "places"):
            page = visit(organiser, reverse(part, args=[session.pk]))
            if part == "setup":
                page.send("narrow")
    assert (results(), Seat.objects.filter(player=None).count()) == before


@pytest.mark.parametrize("name", in_ci(FIGURES, list(FIGURES)[1::3]))
def test_a_home_made_file_through_the_page(organiser, name):
    options, played, *_ = FIGURES[name]
    page = upload(organiser, name, home_made(name))
    if sheet := options.get("sheet"):
        page = page.send("answers", {"sheet": sheet})
    columns = {f"column:{header}": field for header, field in options.get("column", {}).items()}
    page = page.send("answers", {name: each for name, each in options.items() if name != "column"} | columns)
    assert "As they will be stored" in page.text
    accept(page)
    assert GameSession.objects.count() == played


def test_the_preview_shows_the_columns_and_the_games_and_follows_the_answers(organiser):
    page = upload(organiser, "pad.csv", b"Ann,Bob,Cy\n5,3,0\n1,4,9").send(
        "answers", TONIGHT | {"rows": "games"}
    )
    assert "Ann Bob Cy 2 5 3 0 3 1 4 9" in page.text
    assert "Row 2 1. Ann 5 2. Bob 3 3. Cy 0" in page.text
    page = page.send("answers", {"rows": "deals", "column:Cy": "ignore"})
    assert "2 deals · Row 2 2. Ann 6 1. Bob 7" in page.text


def test_next_months_file_takes_one_tap(organiser):
    told = {"column:Giocatore": "player", "column:Saldo": "score", "game": "Poker"}
    accept(upload(organiser, "march.csv", home_made("unknown-headers.csv")).send("answers", told))
    april = home_made("unknown-headers.csv").replace(b"-03-", b"-04-")
    assert "1 game is imported" in accept(upload(organiser, "april.csv", april)).text


def test_a_correction_is_offered(organiser):
    accept(upload(organiser, "a.csv", home_made("winner-flags.csv")))
    page = upload(organiser, "b.csv", home_made("winner-flags.csv").replace(b"101", b"110"))
    assert re.search(r"In the club .* Bob 101 .* In the file .* Bob 110", page.text)
    assert "1 game is corrected" in accept(page.send("answers", {"corrections": "apply"})).text
    assert (GameSession.objects.count(), results()[-1][1]) == (5, ("Bob", 110, 4))


def test_an_audited_sheet_is_saved_with_its_rules_and_partners(organiser):
    rows = "Ann & Bob, Cy & Di\n52, 61\n-40, 93"
    checked = visit(organiser, "/audit/spades/").send("findings", {"rows": rows, "rules-target": "300"})
    assert "name of its own" in checked.send("keep", {"keep-seat-2": "ann"}).text
    accept(checked.send("keep", {"keep-date": "2026-04-05"}))
    assert results() == [[("Ann", 12, 2), ("Cy", 154, 1), ("Bob", 12, 2), ("Di", 154, 1)]]
    (session,) = sessions()
    assert (session.rules["target"], session.given_sides, session.deals.count()) == (300, None, 2)
    assert "Save this sheet" not in Page(Client(), Client().post("/audit/spades/", {"rows": rows})).text
