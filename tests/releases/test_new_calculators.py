"""Release 0.1's club under a later one, whose calculators take the names of its plain and own games."""

import re
from dataclasses import replace

import pytest
from django.core.management import call_command

from scorekeeper.models import ClubGame, GameSession, HouseRules
from scorekeeper.queries import games
from scorekeeper.scoring.catalogue import GAMES
from tests.api.bot import Bot, answer
from tests.ci import ci_only, in_ci
from tests.club import FOUR, per_seat, visit, wins
from tests.databases import needs_sqlite
from tests.exchange.full_club import bring_in as import_file
from tests.releases import frozen
from tests.releases.frozen import check, id_of, labelled

# Each takes three players without partners, which few of the old sheets have.
NEW = {
    **dict.fromkeys(("rummy", "pepper", "sticheln", "pass-cut-run", "hattrick"), ()),
    **dict.fromkeys(("euchre", "cribbage", "bridge", "golf"), ()),
    "french-tarot": ("Tarot", "Lantern Trumps"),
    "fan-tan": (),
    "daifugo": ("大富豪",),
}
RENAMED = {"tarot": "french-tarot", "大富豪": "daifugo"}
AFFECTED = [record for record in frozen.KEPT if record["game"] in NEW | RENAMED]
SEVEN = [*FOUR, "Emeka", "Fenna", "Ivo"]


@pytest.fixture
def upgrade(monkeypatch):
    def add_calculators():
        for slug, also_called in NEW.items():
            game = replace(GAMES["four-tricks"], slug=slug, name=slug.title(), also_called=also_called)
            monkeypatch.setitem(GAMES, slug, game)
        forget_names()

    yield add_calculators
    forget_names()


def forget_names():
    games._by_name.cache_clear()
    games._translated.cache_clear()


@pytest.fixture
def club(upgrade, folder, request):
    """An organiser's client, once the club has moved to the later release."""
    upgrade()
    frozen.import_export(folder)
    return request.getfixturevalue("organiser")


def address(label):
    return f"/sessions/{id_of(labelled(label))}/"


def latest():
    return GameSession.objects.latest("pk")


@pytest.mark.parametrize(
    "bring_in",
    [
        pytest.param(frozen.open_database, marks=needs_sqlite),
        pytest.param(frozen.import_export, marks=ci_only),
    ],
)
def test_old_sheets_stay_whole_and_count_for_the_new_games(upgrade, bring_in, folder):
    upgrade()
    bring_in(folder)
    bot = Bot.with_token()
    for record in AFFECTED:
        check(bot, record, record["sheet"] | {"game": RENAMED.get(record["game"], record["game"])})
    frozen.correct_each(bot, AFFECTED)
    assert not import_file(frozen.unpacked("export.json", folder).read_bytes()).adds_anything

    frozen.move_by_export(folder)
    bot = Bot.with_token()
    for record in AFFECTED:
        check(bot, record, frozen.corrected(record))
    for label, slug in {"own Euchre": "euchre", "own Tarot": "french-tarot"}.items():
        sheet = labelled(label)["correction"]["sheet"]
        places = zip(sheet["players"], sheet["places"], strict=True)
        assert wins(slug) == {name: (int(place == 1), 1) for name, place in places}
    assert HouseRules.objects.get(name="Long Euchre").game_slug == "euchre--own"
    assert ClubGame.objects.count() == 11


@needs_sqlite
def test_old_log_entries_of_plain_sheets_can_be_undone(upgrade, folder, request):
    upgrade()
    frozen.open_database(folder)
    frozen.undo_each(request.getfixturevalue("organiser"), Bot.with_token(), AFFECTED[:: in_ci(1, 3)])


def test_old_sheets_work_in_the_pages(club):
    for record in AFFECTED:
        assert record["sheet"]["players"][0] in visit(club, f"/sessions/{id_of(record)}/").text

    running = address("rummy, one joins and one leaves")
    page = visit(club, f"{running}seating/")
    [line_up] = re.findall(r'class="line-up".*?hx-post="(.*?)"', club.get(f"{running}seating/").text)
    preview = club.post(line_up, page.values()).text
    assert "Fenna" in preview
    assert "takes 3 players" not in preview

    for label in ("rummy for eight in pairs, lowest wins", "pass-cut-run", "own Euchre", "own Tarot"):
        old = GameSession.objects.get(pk=id_of(labelled(label)))
        club.post(f"{address(label)}rematch/")
        new = latest()
        assert new != old
        assert (new.game_slug, new.rules, new.definition) == (old.game_slug, old.rules, old.definition)
        assert [seat.side for seat in new.seats.all()] == labelled(label)["sheet"]["sides"]
    assert ClubGame.objects.count() == 11


def test_the_calculator_and_the_old_ways_of_playing_live_side_by_side(club):
    def begin(query, names, **typed):
        page = visit(club, f"/sessions/new/seats/?{query}").send(typed=per_seat("seat", names) | typed)
        return page.send() if "preset" in typed else page

    begin("game=rummy", FOUR[:3])
    assert (latest().game_slug, latest().game.has_calculator) == ("rummy", True)
    pairs = HouseRules.objects.get(name="Penalty pairs")
    assert "Penalty pairs" not in visit(club, "/sessions/new/seats/?game=rummy").text
    assert "Penalty pairs Plain sheet · Who wins: Lowest total" in visit(club, "/games/rummy/").text
    visit(club, f"/games/rummy/house-rules/{pairs.pk}/").send(typed={"name": "Pairs"})
    begin("game=rummy&plain=1", FOUR, preset=f"club-{pairs.pk}")
    assert (latest().game_slug, latest().rules["wins"], latest().rules["teams"]) == ("rummy", "lowest", 2)

    assert "The club's version" in visit(club, "/games/?name=euchre").text
    assert "Its sheets count for the built-in game: Euchre" in visit(club, "/games/euchre--own/").text
    assert "Long Euchre" not in visit(club, "/games/euchre/").text
    visit(club, "/club-games/euchre--own/edit/").send("builder", {"name": "Our Trumps"})
    begin("game=euchre--own", FOUR)
    assert (latest().game_slug, latest().definition["name"]) == ("euchre", "Our Trumps")
    assert "A table by trick count" in visit(club, "/games/golf--own/").text

    club.post("/club-games/euchre--own/remove/")
    assert not ClubGame.objects.filter(name="Our Trumps").exists()
    record = labelled("own Euchre")
    check(Bot.with_token(), record, record["sheet"])


def test_a_leaderboard_keeps_the_scales_apart(club):
    bot = Bot.with_token()
    for slug in ("euchre", "cribbage"):
        sheet = bot.start(slug, FOUR[:3])
        bot.put(sheet, "one", {"scores": [1, 2, 3]})
        answer(bot.send("POST", f"{sheet}/finish"))
    assert "The club's own scoring" in visit(club, "/leaderboard/?game=euchre").text
    assert "Plain sheet · Highest total wins" in visit(club, "/leaderboard/?game=cribbage").text


@pytest.mark.parametrize(
    ("game", "rules", "scores", "places"),
    [
        ("rummy", {"wins": "lowest"}, [5, 0, 2.5, 9, 7, 8, 6], [3, 1, 2, 7, 5, 6, 4]),
        ("rummy", {"teams": 2}, [5, 8, 5, 8], [2, 1, 2, 1]),
        ("pass-cut-run", {"wins": "highest"}, [5, 5, 8, 8], [2, 2, 1, 1]),
        ("hearts", {"wins": "highest"}, [500, 1], [1, 2]),
    ],
)
def test_a_script_gets_a_plain_sheet_by_its_rules(upgrade, game, rules, scores, places):
    upgrade()
    bot, deal = Bot.with_token(), {"scores": scores}
    question = {"game": game, "players": len(scores), "rules": rules, "deals": [deal]}
    scored = answer(bot.send("POST", "score", question))
    stored = bot.put(bot.start(game, SEVEN[: len(scores)], rules=rules), "one", deal)
    for sheet in (scored, stored):
        assert (sheet["totals"], sheet["places"], sheet["deals"][0]["warnings"]) == (scores, places, [])


def test_no_calculator_has_the_rule_that_marks_a_plain_sheet():
    assert not [slug for slug, game in GAMES.items() if game.has_calculator and "wins" in game.option_fields]


@pytest.mark.parametrize(("name", "slug"), [("Lantern Trumps", "french-tarot"), ("Fan Tan", "sevens")])
def test_a_spreadsheet_is_not_imported_twice_once_a_name_means_another_game(upgrade, name, slug):
    results = f"date,game,player,score\n2025-01-05,{name},Alder,10\n2025-01-05,{name},Briony,4\n"
    import_file(results)
    upgrade()
    call_command("leaderboard")
    assert wins(slug) == {"Alder": (1, 1), "Briony": (0, 1)}
    assert not import_file(results).adds_anything
