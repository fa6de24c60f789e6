import io
import json

import pytest
from django.core.management import CommandError, call_command

from scorekeeper.models import GameSession, Import
from tests.commands.running import run
from tests.exchange.files import SAMPLES, row_counts


def command(*args):
    out, err = io.StringIO(), io.StringIO()
    call_command("import_results", *map(str, args), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def test_a_new_club_from_standard_input_after_one_question(new):
    text = "date,game,Alder,Briony\n03/04/2026,Lamps,1,2\n"
    asked = run(new, "import_results", "-", stdin=text)
    assert (asked.returncode, asked.stdout) == (1, "")
    assert (
        "Row 2: 03/04/2026 may be 3 April or 4 March. Use --date-order dmy or --date-order mdy."
        in asked.stderr
    )
    done = run(new, "import_results", "-", "--date-order", "dmy", "--lowest-wins", "Lamps", stdin=text)
    assert done.returncode == 0
    assert "Sessions added: 1 (0 unranked)" in done.stdout
    assert "Lamps, lowest wins" in done.stdout


def test_the_commands_move_a_club_through_a_pipe(data, new, tmp_path):
    run(data, "demo", "--sessions", "9")
    exported = run(data, "export_results", "--format", "json").stdout
    assert len(json.loads(exported)["sessions"]) == 9
    assert "Sessions added: 9" in run(new, "import_results", "-", stdin=exported).stdout
    assert run(new, "export_results").stdout == exported
    run(data, "export_results", "--output", tmp_path / "club.xlsx")
    assert "Already present: 9" in run(new, "import_results", tmp_path / "club.xlsx").stdout


def test_a_dry_run_prints_the_same_and_stores_nothing(db):
    before, (dry, _) = row_counts(), command(SAMPLES / "club-wide.csv", "--dry-run")
    assert row_counts() == before
    real, _ = command(SAMPLES / "club-wide.csv")
    assert dry.replace("to add", "added").splitlines()[:-1] == real.splitlines()[:-1]
    assert "Row 9: The row of sums “Total”." in dry
    assert "Games removed: 7" in command("--undo", Import.objects.get().pk)[0]
    assert not GameSession.objects.exists()


def test_a_long_import_shows_its_progress(db, tmp_path):
    (file := tmp_path / "many.csv").write_text("Alder,Briony\n" + "1,2\n" * 1000)
    assert "Importing: 100%" in command(file, "--date", "5.4.2026", "--game", "Lamps", "--rows", "games")[1]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["no-such-file.csv"], "No such file"),
        ([SAMPLES / "hearts-deals.csv"], "(?s)Use --date.*Use --game"),
        ([SAMPLES / "club-long.csv", "--column", "score=luck"], "“luck” is none of"),
        ([SAMPLES / "club-long.csv", "--date", "soon"], "not a date"),
        (["--undo", "7"], "no import number 7"),
    ],
)
def test_failures_name_their_cause(db, args, cause):
    with pytest.raises(CommandError, match=cause):
        command(*args)
