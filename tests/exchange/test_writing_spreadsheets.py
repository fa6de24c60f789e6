import csv
import io
from datetime import date, datetime

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from scorekeeper.models import GameSession
from scorekeeper.services.club import set_up_club
from scorekeeper.views import exports
from tests.club import FOUR, HEARTS_DEAL, played, seated, start
from tests.exchange.files import told
from tests.exchange.full_club import another_club, bring_in, fill

pytestmark = pytest.mark.django_db

NAMES = [
    "=1+1",
    "'=1+1",
    "'t Hart",
    "@home",
    "-",
    "+81",
    "＝青葉",
    "#N/A",
    "007",
    "10.0",
    'L\'As, "Zwölf"',
    "Total",
]


def fetch(client, name, *args, **filters):
    response = client.get(reverse(name, args=args), filters)
    assert response.status_code == 200
    return response.getvalue()


def rows(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_club_comes_back_with_its_results(organiser, format):
    figures = {"won": "", "lost": ""}

    def results():
        unchanged = (
            row | {"session": "", "status": row["status"].replace("running", "no-result")} | figures
            for row in rows(fetch(organiser, "results-csv"))
        )
        return list(unchanged)

    with another_club():
        fill()
        before, data = results(), fetch(organiser, f"results-{format}")
        assert not bring_in(data).adds_anything
    summary = bring_in(data)
    assert summary.added == 14
    assert results() == before
    assert all(f"“{name}”" in told(summary.unused) for name in figures)


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_awkward_names_come_back_unchanged(client, format):
    with another_club():
        played("=Rummy", NAMES, list(range(-6, 6)))
        data = fetch(client, f"results-{format}")
    bring_in(data)
    assert seated(GameSession.objects.get()) == NAMES
    assert GameSession.objects.get().game.name == "=Rummy"


def test_a_csv_cell_is_never_a_formula_and_a_score_is_a_number(client):
    played("Sevens", NAMES[:4], [-48, -0.25, 5120, 0])
    assert [(row["player"], row["score"]) for row in rows(fetch(client, "results-csv"))] == [
        ("'=1+1", "-48"),
        ("''=1+1", "-0.25"),
        ("'t Hart", "5120"),
        ("'@home", "0"),
    ]


def test_a_workbook_has_text_numbers_and_dates(client):
    session = start("Sevens", ["=1+1", "#N/A", "青葉"], [-48, 0.25, 0], day=date(2026, 4, 5))
    book = load_workbook(io.BytesIO(fetch(client, "sheet-xlsx", session.pk)))
    results, deals = book["results"], book["deals"]
    assert [(cell.value, cell.data_type) for cell in results["E"][1:]] == [
        (name, "s") for name in seated(session)
    ]
    assert [cell.value for cell in results["G"][1:]] == [-48, 0.25, 0]
    assert results["A2"].value == datetime.fromisoformat("2026-04-05")
    assert list(deals.values) == [("deal", "dealer", "=1+1", "#N/A", "青葉"), (1, "=1+1", -48, 0.25, 0)]
    assert {cell.data_type for row in deals for cell in row} == {"s", "n"}


def test_a_meetup_and_a_sheet_hold_only_their_own_games(client):
    one, _other = (start("hearts", FOUR, HEARTS_DEAL, day=date(2026, 4, 5)) for _game in range(2))
    start("skat", FOUR[:3], day=date(2026, 4, 12))
    assert [row["session"] for row in rows(fetch(client, "meetup-csv", one.meetup_id))] == list("11112222")
    assert [row["score"] for row in rows(fetch(client, "sheet-csv", one.pk))] == ["4", "16", "5", "1"]


def test_a_leaderboard_follows_its_filters(client):
    played("hearts", FOUR, [104, 2, 3, 1], day=date(2025, 4, 5))
    played("hearts", FOUR, [1, 2, 3, 104], day=date(2026, 4, 5))
    played("skat", FOUR[:3], [1, 2, 3], day=date(2026, 4, 5))
    asked = {"game": "hearts", "year": 2025, "sort": "average"}
    table = rows(fetch(client, "standings-csv", **asked))
    assert [(row["player"], row["wins"], row["best"]) for row in table[::3]] == [
        ("Dunya", "1", "1"),
        ("Alder", "0", "104"),
    ]
    assert [row["score"] for row in rows(fetch(client, "leaderboard-csv", **asked))] == ["104", "2", "3", "1"]
    book = load_workbook(io.BytesIO(data := fetch(client, "leaderboard-xlsx", **asked)))
    assert (book.active.title, book.active["B2"].value) == ("leaderboard", "Dunya")
    assert bring_in(data).present == 1
    assert "no game called" in client.get(reverse("leaderboard-csv"), {"game": "nope"}, follow=True).text


def test_a_file_name_is_safe_in_its_header(client):
    set_up_club(name='../例会 "A";\r\nB', time_zone="")
    session = start(day=date(2026, 4, 5))
    header = client.get(reverse("sheet-csv", args=[session.pk]))["Content-Disposition"]
    assert header == "attachment; filename*=utf-8''%E4%BE%8B%E4%BC%9A-a-b-2026-04-05-hearts-1.csv"


def test_visitors_take_turns_for_large_exports(client, monkeypatch):
    monkeypatch.setattr(exports, "LARGE", 1)
    one, _other = start(), start()
    with exports._large_export:
        assert client.get(reverse("results-csv")).status_code == 503
        assert fetch(client, "sheet-csv", one.pk)
    assert fetch(client, "results-csv") == fetch(client, "results-csv")


@pytest.mark.parametrize("name", ["results-csv", "club-json"])
def test_a_download_is_left_as_a_file_which_the_server_sends_without_a_thread(organiser, name):
    response = organiser.get(reverse(name), headers={"Accept-Encoding": "gzip"})
    assert response["Content-Encoding"] == "identity"
    assert int(response["Content-Length"]) == len(response.getvalue())
