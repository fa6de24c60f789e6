"""The published website: what it holds, what it must not, and whose folder it may write in."""

import re
import stat
from datetime import date
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.management import CommandError
from django.urls import reverse

from scorekeeper.models import Event, GameSession, Meetup, Player
from scorekeeper.queries.mentions import mentions_of
from scorekeeper.services.club import set_up_club
from scorekeeper.services.deleting import delete_session
from scorekeeper.services.events.rounds import draw_round
from scorekeeper.services.joining import join_token
from scorekeeper.services.members import issue_links
from scorekeeper.services.players import anonymise
from scorekeeper.services.publishing import MANIFEST, zip_for
from scorekeeper.services.sheets import Submission
from scorekeeper.views.publishing import writing
from scorekeeper.views.publishing.site_map import WebsitePage
from tests.ci import in_ci
from tests.club import FOUR, Markup, played, visit
from tests.events.evening import do, loaded
from tests.website import a_busy_club, crawl, files_in, publish

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path / "data"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def game():
    return played("hearts", FOUR, [101, 20, 30, 57], day=date(2024, 5, 3))


def everything_in(folder):
    return b"\n".join(files_in(folder).values()).decode()


def remove_name(name):
    player = Player.known_as(name)
    anonymise(player, seen=mentions_of(player, ()).digest)


def test_links_lead_from_the_index_to_every_page_of_the_club(client, folder):
    running, event = a_busy_club()
    pages = publish(folder)
    assert set(pages) == {each.stem for each in folder.rglob("*.html")}
    for name, model in {
        "sessions": GameSession,
        "meetups": Meetup,
        "players": Player,
        "events": Event,
    }.items():
        assert {f"{name}_{each.pk}" for each in model.objects.all()} <= set(pages)
    assert {"leaderboard_game_hearts_year_2023", "years_2023", f"events_{event.pk}_rounds_1"} <= set(pages)
    for words in ("Championship: Skat", "Long winter", "Ranking", "Preisskat", "Meetups", "Players"):
        assert words in pages["index"].text
    assert "Hazel 1600" in pages[f"events_{event.pk}"].text.replace(",", "")
    table = re.compile(r'<table class="paper.*?</table>', re.DOTALL)
    served, published = client.get(running.get_absolute_url()).text, pages[f"sessions_{running.pk}"].html
    assert Markup(table.search(published)[0]).text == Markup(table.search(served)[0]).text
    assert not [name for name, page in pages.items() if "not in the pack" in page.text]


@pytest.mark.parametrize("is_demo", in_ci([False, True], [True]))
def test_it_holds_nothing_that_needs_a_server_or_is_for_organisers(folder, settings, is_demo):
    running, event = a_busy_club()
    set_up_club(name="Old Mill", time_zone="", is_private=True)
    do(draw_round, event, number=3)
    assert loaded(event).draft
    code = join_token(Meetup.objects.get(pk=running.meetup_id))
    links = issue_links(Player.objects.all()).values()
    settings.DEMO = is_demo
    pages = publish(folder)
    for name, page in pages.items():
        assert not page.tags & {"form", "input", "button", "select", "textarea", "script"}, name
        assert not [each for each in page.values if each.startswith(("/", "http"))], name
        assert re.findall(r"Round 3|€|7\.77|3\.33|Spilt|sulked|the mat|scan|organiser", page.text) == [], name
        assert "noindex" in page.values
    written = everything_in(folder)
    for secret in (code, *links, "csrf", str(settings.SECRET_KEY)):
        assert secret not in written
    assert "Alder" in pages["players"].text


def test_notes_go_in_only_while_they_are_asked_for(folder):
    running, _event = a_busy_club()
    pages = publish(folder, "--notes")
    assert "Alder sulked" in pages[f"sessions_{running.pk}"].text
    assert "under the mat" in pages[f"meetups_{running.meetup_id}"].text
    publish(folder)
    assert not re.search("sulked|under the mat", everything_in(folder))


def test_what_people_typed_stays_text(folder):
    names = ['<a href="/x/">A</a>', "<form>", "</form></main>", ' data-poll="/" 青葉']
    set_up_club(name="</title><b>Mill", time_zone="")
    session = played("hearts", names, [101, 20, 30, 57])
    page = publish(folder)[f"sessions_{session.pk}"]
    assert [name for name in (*names, "</title><b>Mill") if name.strip() not in page.text] == []
    assert "form" not in page.tags


def test_long_lists_keep_their_pages(folder, monkeypatch):
    monkeypatch.setattr("scorekeeper.views.history.MEETUPS_PER_PAGE", 1)
    for day in (1, 2, 3):
        played("hearts", FOUR, [101, 20, 30, 57], day=date(2024, 5, day))
    pages = publish(folder)
    assert "Page 3 of 3" in pages["meetups_page_3"].text
    assert "meetups_page_1" not in pages


def test_a_club_without_games_is_published_in_the_language_asked_for(folder):
    assert "Noch keine" in publish(folder, "--language", "de")["index"].text


def test_any_address_gets_a_file_name_of_its_own_that_every_system_takes():
    files = {
        WebsitePage("/leaderboard/", (("game", slug),)).file
        for slug in ("a:b", "A:b", "../x", "麻雀", "x" * 300)
    }
    assert len(files) == 5
    assert all(re.fullmatch(r"pages/leaderboard_game_\w{12}\.html", each) for each in files)


def test_publishing_again_drops_deleted_games_and_removed_names_and_keeps_other_peoples_files(folder, game):
    other = played("hearts", ["Zenobia", *FOUR[1:]], [101, 20, 30, 57])
    publish(folder)
    theirs = {"CNAME": b"cards.example", "pages/about.html": b"<p>Us"}
    for name, content in theirs.items():
        (folder / name).write_bytes(content)
    delete_session(game.pk, Submission())
    remove_name("Zenobia")
    assert "Former player 1" in publish(folder)[f"sessions_{other.pk}"].text
    assert not (folder / f"pages/sessions_{game.pk}.html").exists()
    assert "zenobia" not in everything_in(folder).lower()
    assert theirs.items() <= files_in(folder).items()


@pytest.mark.parametrize("name", ["index.html", "photos/us.jpg", MANIFEST])
def test_a_folder_that_it_did_not_write_is_left_alone(folder, name):
    (folder / name).parent.mkdir(parents=True)
    (folder / name).write_text("Ours")
    with pytest.raises(CommandError, match="did not publish"):
        publish(folder)
    assert files_in(folder) == {name: b"Ours"}


def test_a_file_is_no_folder(folder):
    folder.write_text("Ours")
    with pytest.raises(CommandError, match="is a file"):
        publish(folder)
    assert folder.read_text() == "Ours"


def test_somebodys_file_with_the_name_of_a_new_page_stops_it(folder, game):
    publish(folder)
    name = f"sessions_{played('hearts', FOUR, [101, 20, 30, 57]).pk}.html"
    (folder / "pages" / name).write_text("Ours")
    before = files_in(folder)
    with pytest.raises(CommandError, match=f"{name} is in the way"):
        publish(folder)
    assert files_in(folder) == before


def test_an_edited_list_of_files_removes_nothing_but_pages(folder, tmp_path):
    publish(folder)
    for each in (kept := [tmp_path / "diary.html", folder / "CNAME"]):
        each.write_text("Ours")
    (folder / MANIFEST).write_text(f"{(folder / MANIFEST).read_text()}../diary.html\n{kept[0]}\nCNAME\n")
    publish(folder)
    assert all(each.exists() for each in kept)


def test_an_interrupted_run_leaves_the_last_website(folder, game, monkeypatch):
    publish(folder)
    before = files_in(folder)

    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(writing, "stylesheet", interrupt)
    with pytest.raises(CommandError, match="Interrupted"):
        publish(folder, "--language", "ja")
    assert files_in(folder) == before


def press_the_button(organiser, **typed):
    address, values = visit(organiser, reverse("publish")).form("publish")
    return organiser.post(address, values | typed).getvalue().decode()


def address_of_zip(html):
    return re.search(r'href="([^"]+\.zip)"', html)[1]


@pytest.mark.parametrize(("typed", "options"), [*in_ci([({}, [])], []), ({"notes": "on"}, ["--notes"])])
def test_the_button_shows_progress_and_gives_the_same_as_a_zip(organiser, folder, tmp_path, typed, options):
    a_busy_club()
    html = press_the_button(organiser, **typed)
    percents = list(map(int, re.findall(r'<progress max="100" value="(\d+)"', html)))
    assert percents == sorted(percents)
    assert (percents[0], percents[-1]) == (0, 100)
    assert len(percents) > 10
    website = ZipFile(BytesIO(organiser.get(address_of_zip(html)).getvalue()))
    assert all(each.external_attr >> 16 & stat.S_IROTH for each in website.infolist())
    website.extractall(tmp_path / "unpacked")
    assert set(crawl(tmp_path / "unpacked")) == set(publish(folder, *options))
    assert files_in(tmp_path / "unpacked") == files_in(folder)


def test_a_zip_is_kept_until_the_next_or_until_a_name_is_removed(organiser, game):
    first, second = (address_of_zip(press_the_button(organiser)) for _twice in range(2))
    assert "no longer kept" in visit(organiser, first).text
    assert organiser.get(second).getvalue().startswith(b"PK")
    remove_name("Alder")
    assert "no longer kept" in visit(organiser, second).text


@pytest.mark.django_db(transaction=True)
def test_a_second_press_is_told_to_wait_and_a_closed_page_leaves_nothing(organiser, game):
    running = organiser.post(reverse("publish"))
    for _piece in range(3):
        next(running.streaming_content)
    assert "being made already" in press_the_button(organiser)
    running.close()
    assert not list(zip_for("any").parent.iterdir())
    assert "is ready" in press_the_button(organiser)


def test_a_disk_that_takes_no_zip_is_explained(organiser, settings):
    settings.DATA_FOLDER.write_text("No folder")
    assert "could not be written" in press_the_button(organiser)
