"""Restoring a backup lets nobody back in."""

from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, build_opener

from tests.ci import ci_only
from tests.commands.running import run, serving
from tests.commands.test_backups import ask
from tests.databases import needs_sqlite
from tests.releases.frozen import FOLDER

PUBLISH = "from scorekeeper.models import Club; Club.objects.create(pk=1, is_published=True)"


def test_neither_a_used_link_nor_being_open_to_the_internet_comes_back(new, tmp_path):
    def opened(address):
        return urlsplit(build_opener(HTTPCookieProcessor()).open(address).url).path

    data, backup = new, tmp_path / "club.zip"
    with serving(data) as link:
        assert run(data, "shell", "-c", PUBLISH).returncode == 0
        run(data, "backup", backup)
        assert opened(link) == "/settings/club/"
    assert "Strangers on the internet cannot read it" in run(data, "restore", backup).stdout
    with serving(data) as later:
        assert opened(urlsplit(link)._replace(netloc=urlsplit(later).netloc).geturl()) == "/sign-in/"
        assert opened(later) == "/settings/club/"


@ci_only
@needs_sqlite
def test_a_damaged_club_keeps_out_whom_a_backup_of_release_0_1_would_let_in(tmp_path):
    accounts = "SELECT username, password FROM scorekeeper_organiser"
    assert "those of the backup" in run(tmp_path, "restore", FOLDER / "backup.zip").stdout
    assert ask(tmp_path, accounts)
    ask(
        tmp_path,
        "UPDATE scorekeeper_organiser SET password = 'new', date_joined = '2030-01-01 0' || id || ':00'",
    )
    ask(tmp_path, "DELETE FROM scorekeeper_apitoken")
    successors = ask(tmp_path, accounts)
    ((page,),) = ask(tmp_path, "SELECT rootpage FROM sqlite_master WHERE name = 'scorekeeper_deal'")
    with (tmp_path / "club.sqlite3").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    assert ".damaged" in run(tmp_path, "restore", FOLDER / "backup.zip").stdout
    assert sorted(ask(tmp_path, accounts)) == sorted(successors)
    assert ask(tmp_path, "SELECT * FROM scorekeeper_apitoken") == []
