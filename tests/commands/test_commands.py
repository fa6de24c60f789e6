import json
import socket
from collections import Counter
from urllib.request import HTTPCookieProcessor, build_opener

import pytest
from django.core.management import CommandError, call_command

from scorekeeper.demo.club import fill_club
from scorekeeper.models import Championship, Club, Deal, Event, GameSession, Meetup, Player, Seat, Status
from scorekeeper.queries.events import LoadedEvent
from tests.ci import ci_only, in_ci
from tests.club import HEARTS_DEAL, rescore
from tests.commands.running import run, serving
from tests.databases import needs_sqlite
from tests.exchange.full_club import another_club

LINE = json.dumps({"game": "hearts", "players": 4, "deals": [HEARTS_DEAL]})


def fetch(link):
    return build_opener(HTTPCookieProcessor()).open(link).read().decode()


def test_score_answers_every_line_and_needs_no_data_folder(tmp_path):
    done = run(tmp_path / "club", "score", stdin=f"{LINE}\nnot json\n\n{LINE}\n")
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert first["totals"] == third["totals"] == [4, 16, 5, 1]
    assert "not JSON" in second["error"]
    assert done.returncode == 1
    assert not (tmp_path / "club").exists()


def test_score_reads_a_file_saved_on_windows(tmp_path):
    (tmp_path / "games.jsonl").write_bytes(f"{LINE}\r\n{LINE}\r\n".encode("utf-8-sig"))
    done = run(tmp_path, "score", tmp_path / "games.jsonl")
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 2)


def test_score_names_a_missing_file(tmp_path):
    with pytest.raises(CommandError, match=r"nowhere\.jsonl"):
        call_command("score", str(tmp_path / "nowhere.jsonl"))


def test_games_lists_the_calculators(capsys):
    call_command("games", "--json")
    listed = {
        game["slug"]: (game["name"], game["calculator"]) for game in json.loads(capsys.readouterr().out)
    }
    assert (listed["skat"], listed["potato-man"]) == (("Skat", True), ("Potato Man", False))
    call_command("games")
    assert "3 or 4 players" in capsys.readouterr().out


def test_demo_fills_only_an_empty_club_and_always_alike(data, new):
    boards = []
    for club in (data, new):
        assert run(club, "demo", "--sessions", "9").returncode == 0
        boards.append(json.loads(run(club, "leaderboard", "--json").stdout))
    assert boards[0] == boards[1] != []
    again = run(data, "demo")
    assert (again.returncode, "not empty" in again.stderr) == (1, True)


def test_the_demo_club_is_valid_and_ends_today_with_a_half_played_sheet(db):
    fill_club(31)
    statuses = Counter(GameSession.objects.values_list("status", flat=True))
    assert (statuses.total(), statuses[Status.RUNNING]) == (31, 1)
    assert Meetup.objects.get(is_open=True).date == Club.get().today()
    assert not Deal.objects.exclude(warnings=[]).exists()
    assert Player.objects.count() == 16
    for session in GameSession.objects.all():
        stored = (session.status, set(session.results.values_list("seat", "scaled_total", "place")))
        rescore(session)
        assert (session.status, set(session.results.values_list("seat", "scaled_total", "place"))) == stored


def test_the_usual_demo_club_has_events_and_a_championship_and_is_always_alike(db):
    standings = []
    for _club in range(2):
        with another_club():
            fill_club()
            events = [LoadedEvent(each) for each in Event.objects.all()]
            assert [each.is_over for each in events] == [True, True, True, False]
            assert (GameSession.objects.count(), Championship.objects.get().game_slug) == (80, "skat")
            assert not Deal.objects.exclude(warnings=[]).exists()
            playing = Seat.objects.filter(session__status=Status.RUNNING).values_list("player")
            assert len(playing) == len(set(playing)) == 16
            standings.append([each.standing() for each in events])
    assert standings[0] == standings[1]


def test_serve_prints_a_link_that_leads_to_a_game_even_after_a_restart(new):
    # Outside CI, the club has had its first start already.
    for _start in range(in_ci(2, 1)):
        with serving(new) as link:
            assert "Welcome to Scorekeeper" in fetch(link)


def test_the_sample_club_is_open_to_write_in_and_leaves_the_real_one_alone(tmp_path):
    with serving(tmp_path / "club", "--demo") as link:
        assert "Start a game" in fetch(link)
        assert "Save deal" in fetch(f"{link}sessions/80/")
    assert not (tmp_path / "club").exists()


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run(tmp_path, "serve", "--port", str(taken.getsockname()[1]))
    assert (done.returncode, "is in use" in done.stderr) == (1, True)


@needs_sqlite
def test_a_damaged_database_is_explained(tmp_path):
    (tmp_path / "club.sqlite3").write_text("These are not the pages of a database. " * 50)
    done = run(tmp_path, "leaderboard")
    assert (done.returncode, "restore a backup" in done.stderr) == (1, True)


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run")


@ci_only
def test_changepassword_on_a_new_club_names_the_missing_organiser(tmp_path):
    done = run(tmp_path / "club", "changepassword", "wren")
    assert (done.returncode, "'wren' does not exist" in done.stderr) == (1, True)


def test_help_and_version_are_scorekeepers_own(tmp_path):
    listed = run(tmp_path, "--help").stdout.split()
    assert {"serve", "backup", "import_results"} <= set(listed)
    assert "flush" not in listed
    assert run(tmp_path, "--version").stdout.startswith("Scorekeeper")
