import csv
import io
from datetime import datetime

import pytest

from scorekeeper.models import Meetup, Status
from tests.club import played, scores
from tests.exchange.files import DAY, bring, refusal, results, sessions, told, workbook

pytestmark = pytest.mark.django_db

LONG = "date,game,player,score\n"
ROWS = [
    ["date", "game", "player", "score"],
    ["2026-04-05", "Skat", "Zoë", "-48"],
    ["2026-04-05", "Skat", "こはく", "96"],
]
READ = [[("Zoë", -48, 2), ("こはく", 96, 1)]]
TONIGHT = {"date": DAY, "game": "Lantern Rummy"}


def saved(rows, separator=",", **dialect):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, **dialect).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(saved(ROWS, "\t").encode("utf-16"), id="Excel's Unicode text"),
        pytest.param(saved(ROWS).encode("utf-16-le"), id="UTF-16 without a mark"),
        pytest.param("sep=;\r\n" + saved(ROWS, ";", quoting=csv.QUOTE_ALL), id="a stated separator"),
        pytest.param(saved(ROWS).replace("Skat", "skat.", 1), id="a stray full stop"),
        pytest.param(saved(ROWS, lineterminator="\r"), id="old Mac line ends"),
        pytest.param(saved([["Scores, 2026"], ["Game", "Skat"], [], *ROWS], ";"), id="titles"),
        pytest.param(
            saved([row[::-1] for row in ROWS]).replace("score", " PUNKTE "), id="any order and case"
        ),
        pytest.param(
            saved([*ROWS[:2], ROWS[0], ["", ""], ROWS[2], ["", "", "Total", "48"]]), id="page breaks"
        ),
        pytest.param(workbook(Scores=[["Our club"], [], *ROWS]), id="xlsx of text"),
        pytest.param(
            workbook(
                Scores=[ROWS[0], *([datetime.fromisoformat(d), g, p, float(s)] for d, g, p, s in ROWS[1:])]
            ),
            id="xlsx of dates and numbers",
        ),
    ],
)
def test_a_file_as_people_save_it(data):
    bring(data)
    assert results() == READ
    assert sessions()[0].played_on == DAY


def test_an_encoding_that_the_headers_do_not_show_is_asked_for():
    data = f"{LONG}2026-04-05,Skat,青葉,1\n2026-04-05,Skat,能登,2".encode("cp932")
    assert "[encoding]" in refusal(data)
    assert "not a known encoding" in refusal(data, encoding="rot13")
    bring(data, encoding="shift_jis")
    assert results()[0][0][0] == "青葉"


def test_every_error_is_listed_with_its_row_and_value():
    errors = refusal(
        f"{LONG}03/04/2026,Skat,Alder,1\n2026-04-05,Skat,Briony,lots\n38,,,5\n2026-04-05,Skat,A,1,5"
    )
    assert errors.splitlines() == [
        "Row 2: 03/04/2026 may be 3 April or 4 March. [date_order]",
        "Row 3: “lots” is not a number. []",
        "Row 4: “38” is not a date. Give real dates, such as 2026-04-05. []",
        "Row 4: The game is missing. [game]",
        "Row 4: The player is missing in “38 5”. []",
        "Row 5: It has more cells than the header: 2026-04-05,Skat,A,1,5 []",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("session,player,score\n1,Alder,1\n1,ALDER,2", "Row 3: ALDER is in this game twice"),
        ("player,team,score\nAlder,A,1\nBriony,A,2\nCedric,B,3", "Partners have different results"),
        ("player,score,points\nAlder,1,2", "are both the column score"),
        ('player,score\n"Alder,1\nBriony,2', "never closed"),
        ("player,augen\nAlder,61", "no score or place column"),
        ("player,score\n", "holds no games"),
        ("Dear diary", "No header row"),
    ],
)
def test_refusals_name_their_cause(text, cause):
    assert cause in refusal(text, **TONIGHT)


def test_without_a_label_a_game_starts_when_a_player_repeats():
    bring("player,score\nAlder,1\nBriony,2\nalder,4\nBriony,3", **TONIGHT)
    assert results() == [[("Alder", 1, 2), ("Briony", 2, 1)], [("Alder", 4, 1), ("Briony", 3, 2)]]


def test_a_label_holds_within_its_meetup_and_its_rows_may_be_apart():
    bring(
        "session,location,player,score\n1,Hall,A,1\n2,Hall,A,5\n1,Inn,C,1\n1,Hall,B,2\n2,,B,4\n1,Inn,D,1",
        **TONIGHT,
    )
    assert [[name for name, *_ in game] for game in results()] == [["A", "B"], ["A", "B"], ["C", "D"]]
    assert Meetup.objects.count() == 2


def test_places_are_numbered_as_for_a_typed_game():
    bring("player,place\nA,1\nB,1\nC,2\nD,\nE,", **TONIGHT)
    assert [place for *_, place in results()[0]] == [1, 1, 3, 4, 4]


def test_a_blank_never_wins():
    bring("player,score\nA,-3\nB,", **TONIGHT)
    assert results() == [[("A", -3, None), ("B", None, None)]]


def test_numbered_pairs_go_by_number():
    bring("Play1,Play2,Play3,Score3,Score1,Score2\n10.0,13.0,,,-100,300", **TONIGHT)
    assert results() == [[("10", -100, 2), ("13", 300, 1)]]


def test_a_column_per_player_beside_columns_that_are_nobody():
    summary = bring("#,Alder,Guest,Winner,Total\n1,3,0,Alder,3", **TONIGHT)
    assert results() == [[("Alder", 3, 1), ("Guest", 0, 2)]]
    assert told(summary.unused) == "The column “#”.\nThe column “Winner”.\nThe column “Total”."


def test_a_status_column_is_ours_only_beside_a_uuid():
    assert told(bring("player,score,Status\nA,1,paid\nB,2,", **TONIGHT).unused) == "The column “Status”."


def test_a_guarded_formula_comes_back_as_it_was():
    bring(
        saved(
            [["player", "score"], ["'=1+1", "1"], ["''@x", "2"], ["'t Hart", "3"], ['L\'As, "Zwölf"', "4"]]
        ),
        **TONIGHT,
    )
    assert [name for name, *_ in results()[0]] == ["=1+1", "'@x", "'t Hart", 'L\'As, "Zwölf"']


def test_the_columns_of_our_own_export():
    own = played("Lantern Rummy", ["A", "B"], [1, 2])
    one, other = "0" * 31 + "1", "0" * 31 + "2"
    summary = bring(
        "date,uuid,status,guest,lowest_wins,player,score\n"
        f"unknown,{one},,,yes,-,1\nunknown,{one},,yes,yes,Sam,2\nunknown,{one},,yes,yes,Sam,3\n"
        f"2026-04-05,{other},abandoned,,,,\n{own.played_on},{own.uuid},finished,,,A,1",
        game="Lantern Rummy",
    )
    assert (summary.added, summary.present, len(summary.new_players)) == (2, 1, 1)
    by_uuid = {session.uuid.hex: session for session in sessions()}
    assert [("-", 1, 1), ("Sam", 2, 2), ("Sam 3", 3, 3)] in results()
    assert (by_uuid[one].meetup, by_uuid[other].status) == (None, Status.ABANDONED)


def test_a_workbook_names_its_other_sheets():
    data = workbook(Cover=[["Our club"]], Scores=ROWS)
    assert "The workbook has Cover, Scores. [sheet]" in refusal(data)
    assert "not Cover" in told(bring(data, sheet="scores").unused)
    assert results() == READ


def test_a_formula_needs_its_stored_value_only_where_it_is_used():
    assert "Row 4: A formula has no stored value" in refusal(
        workbook(S=[*ROWS, [*ROWS[1][:2], "Ivo", "=1+1"]])
    )
    bring(workbook(S=[*ROWS, ["Total", None, None, "=SUM(D2:D3)"]]))
    assert results() == READ


def test_columns_that_never_fall_may_be_running_totals():
    text = "deal,A,B\n1,5,0\n2,5,7\n1,1,2"
    assert "[deal_scores]" in refusal(text, **TONIGHT)
    bring(text, deal_scores="running", **TONIGHT)
    bring(text.replace("5,7", "3,"), **TONIGHT)
    assert [scores(each) for each in sessions()] == [[[5, 0], [0, 7]], [[1, 2]], [[5, 0], [3, 0]]]


def test_deal_10_comes_after_deal_9():
    rows = [
        f"{deal},{name},{deal * each}"
        for name, each in (("A", 1), ("B", 2))
        for deal in (1, 10, *range(2, 10))
    ]
    bring("session,hand,player,total\n" + "\n".join(f"1,{row}" for row in rows), **TONIGHT)
    assert scores(sessions()[0]) == [[1, 2]] * 10


def test_a_skat_list_names_only_the_declarer():
    text = (
        "datum;serie;spielnummer;spieler;spiel;augen;punkte\n"
        "5.4.2026;1;1;Jörn;Grand;75;48\n5.4.2026;1;2;Käthe;Null;;-46\n5.4.2026;1;3;;Ramsch;;\n"
        "5.4.2026;1;4;Änne;Grand;61;72\n5.4.2026;2;1;Änne;Null;;23"
    )
    assert "is not the game. Take it as notes, and name the game. [column]" in refusal(text)
    options = {"column": {"Spiel": "notes"}, "game": "skat"}
    assert "no score column" in refusal(text.replace("punkte", "reizwert"), **options)
    bring(text, **options)
    assert scores(sessions()[0]) == [[48, 0, 0], [0, -46, 0], [0, 0, 0], [0, 0, 72]]
    assert [session.status for session in sessions()] == [Status.FINISHED, Status.UNRANKED]
