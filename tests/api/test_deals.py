from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from scorekeeper.models import Change, GameSession
from scorekeeper.scoring import fold, protocol
from scorekeeper.services.sheets import Submission, amend
from scorekeeper.sheet import endings
from tests.api.bot import Bot, answer, refusal
from tests.club import FOUR, HEARTS_DEAL, start, visit, wins
from tests.scoring.inventors import SWEPT, random_deals

OTHER_DEAL = {"hearts": [13, 0, 0, 0], "queen": 2}
BIDS = {"bids": [3, 3, 4, 2]}
PLAYED = BIDS | {"tricks": [3, 4, 4, 2]}


def keys(sheet):
    return [deal["key"] for deal in sheet["deals"]]


@pytest.mark.parametrize("deals", [[], [HEARTS_DEAL, OTHER_DEAL], [{"scores": [100, 1, 5, 14]}]])
def test_a_sheet_holds_the_score_commands_answer(bot, deals):
    sheet = bot.start()
    for number, facts in enumerate(deals):
        bot.put(sheet, number, facts)
    got = bot.get(sheet)
    assert [(deal.pop("key"), deal.pop("facts")) for deal in got["deals"]] == [
        (str(number), facts) for number, facts in enumerate(deals)
    ]
    assert (protocol.answer({"game": "hearts", "players": 4, "deals": deals})).items() <= got.items()
    assert (got["game"], got["players"], got["version"]) == ("hearts", FOUR, 1 + len(deals))


@pytest.mark.parametrize("slug", SWEPT)
def test_every_game_can_be_kept(bot, slug):
    table, facts, after = next(random_deals(slug))
    sheet = bot.start(slug, list("ABCDEFGHIJKL"[: table.players]), rules=table.written_rules)
    got = bot.put(sheet, "a", facts)
    assert (got["totals"], got["places"]) == (list(after.totals), fold.places(after))
    assert bot.put(sheet, "a", facts) == got


def test_a_new_key_appends_the_same_key_corrects_and_a_retry_changes_nothing(bot):
    sheet = bot.start()
    bot.put(sheet, "a", HEARTS_DEAL)
    assert bot.put(sheet, "b", HEARTS_DEAL)["totals"] == [8, 32, 10, 2]
    corrected = bot.put(sheet, "a", OTHER_DEAL)
    assert (keys(corrected), corrected["totals"]) == (["a", "b"], [17, 16, 18, 1])
    assert bot.put(sheet, "a", OTHER_DEAL) == corrected
    assert list(Change.objects.values_list("by_name", flat=True)) == ["Table bot (API)"] * 3


def test_impossible_facts_are_refused_with_their_cause(bot):
    sheet = bot.start()
    before = bot.put(sheet, "a", HEARTS_DEAL)
    for key in "ab":
        assert "14" in refusal(
            bot.send("PUT", f"{sheet}/deals/{key}", HEARTS_DEAL | {"hearts": [5, 3, 5, 1]}), 422
        )
    assert bot.get(sheet) == before


def test_after_the_end_a_deal_can_be_corrected_but_not_added(bot):
    sheet = bot.start()
    assert bot.put(sheet, "a", {"scores": [100, 1, 5, 14]})["finished"]
    assert "over" in refusal(bot.send("PUT", f"{sheet}/deals/b", HEARTS_DEAL), 422)
    assert bot.put(sheet, "a", {"scores": [100, 5, 1, 14]})["places"] == [4, 2, 1, 3]
    assert (wins()["Briony"], wins()["Cedric"], Change.objects.count()) == ((0, 1), (1, 1), 2)


def test_deleting_reopens_the_game_and_the_key_stays_used(bot):
    sheet, facts = bot.start(), {"scores": [100, 1, 5, 14]}
    bot.put(sheet, "a", facts)
    after = answer(bot.send("DELETE", f"{sheet}/deals/a"))
    assert (after["deals"], after["status"], wins()) == ([], "running", {})
    assert answer(bot.send("DELETE", f"{sheet}/deals/a")) == after
    assert "new key" in refusal(bot.send("PUT", f"{sheet}/deals/a", facts), 409)
    assert "no deal" in refusal(bot.send("DELETE", f"{sheet}/deals/b"), 404)


@pytest.mark.parametrize("form", ["{}", '"{}"', 'W/"{}"', '"0", "{}"'])
@pytest.mark.parametrize(
    ("method", "address"), [("PUT", "deals/a"), ("PUT", "deals/b"), ("DELETE", "deals/a"), ("POST", "finish")]
)
def test_if_match_holds_a_change_to_a_version(bot, form, method, address):
    sheet = bot.start()
    before = bot.put(sheet, "a", HEARTS_DEAL)
    stale = bot.send(method, f"{sheet}/{address}", OTHER_DEAL, {"If-Match": form.format(1)})
    assert "version 2" in refusal(stale, 412)
    assert bot.get(sheet) == before
    current = bot.send(method, f"{sheet}/{address}", OTHER_DEAL, {"If-Match": form.format(2)})
    assert (answer(current)["version"], current["ETag"]) == (3, '"3"')


@pytest.mark.parametrize(("tag", "status"), [("*", 200), ("", 412), ("one", 412), ("9" * 5000, 412)])
def test_an_if_match_that_names_no_version(bot, tag, status):
    assert bot.send("PUT", f"{bot.start()}/deals/a", HEARTS_DEAL, {"If-Match": tag}).status_code == status


def test_bids_come_first_and_the_deal_later_under_the_same_key(bot):
    sheet = bot.start("spades")
    waiting = bot.put(sheet, "a", BIDS)
    assert (waiting["bids"], waiting["deals"], waiting["totals"]) == (
        {"key": "a", "facts": BIDS},
        [],
        [0] * 4,
    )
    assert (bot.put(sheet, "a", BIDS), Change.objects.count()) == (waiting, 1)
    done = bot.put(sheet, "a", PLAYED)
    assert (done["bids"], keys(done), done["totals"]) == (None, ["a"], [70, 51, 70, 51])
    assert bot.put(sheet, "a", BIDS) == done, "a late retry of the bids"
    assert "tricks" in refusal(bot.send("PUT", f"{sheet}/deals/a", {"bids": [1, 1, 1, 1]}), 422)


def test_bids_are_checked_and_can_be_withdrawn(bot):
    sheet = bot.start("spades")
    assert "bids" in refusal(bot.send("PUT", f"{sheet}/deals/a", {"bids": [14, 1, 1, 1]}), 422)
    bot.put(sheet, "a", BIDS)
    assert answer(bot.send("DELETE", f"{sheet}/deals/a"))["bids"] is None


def test_decimals_are_numbers_and_exact(bot):
    sheet = bot.start(start("Pennies", FOUR[:2]).game_slug, FOUR[:2])
    bot.put(sheet, "a", {"scores": [0.1, 2]})
    response = bot.send("PUT", f"{sheet}/deals/b", {"scores": [0.2, -1]})
    assert b'"totals": [0.3, 1]' in response.content


def test_whoever_has_left_a_plain_sheet_sits_out(bot):
    session = start("Pennies", FOUR[:3])
    GameSession.objects.update(away=[2])
    first = bot.put(f"sessions/{session.pk}", "a", {"scores": [1, 2, 0]})
    assert session.deals.get().sitting_out == [2]
    assert bot.put(f"sessions/{session.pk}", "a", {"scores": [1, 2, 0]}) == first


def test_finishing_counts_the_game_once(bot):
    sheet = bot.start()
    assert "Nothing has been entered" in refusal(bot.send("POST", f"{sheet}/finish"), 422)
    bot.put(sheet, "a", HEARTS_DEAL)
    finished = answer(bot.send("POST", f"{sheet}/finish"))
    assert (finished["status"], finished["places"], wins()["Dunya"]) == ("finished", [2, 4, 3, 1], (1, 1))
    assert answer(bot.send("POST", f"{sheet}/finish")) == finished


def test_an_abandoned_game_has_no_places_and_stays_abandoned(bot):
    session = start("hearts", FOUR, HEARTS_DEAL)
    amend(session.pk, Submission(), endings.abandon)
    assert "abandoned" in refusal(bot.send("POST", f"sessions/{session.pk}/finish"), 422)
    sheet = bot.get(f"sessions/{session.pk}")
    assert (sheet["finished"], sheet["places"]) == (False, [None] * 4)


@pytest.mark.parametrize(
    "facts", [HEARTS_DEAL | {"scores": None, "dealer": None}, {"scores": [4.0, 16, 5, 1]}]
)
def test_the_pages_open_what_a_program_entered(bot, organiser, facts):
    sheet = bot.start()
    bot.put(sheet, "new", facts)
    assert "16" in visit(organiser, f"/{sheet}/").text
    visit(organiser, f"/{sheet}/deals/new/").send("entry")
    assert bot.get(sheet)["totals"] == [4, 16, 5, 1]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("sent", "headers", "statuses", "stored"),
    [
        pytest.param("abcd", {}, [200] * 4, 4, id="different keys all land"),
        pytest.param("aaaa", {}, [200] * 4, 1, id="one key lands once"),
        pytest.param("abcd", {"If-Match": "1"}, [200, 412, 412, 412], 1, id="one version admits one"),
    ],
)
def test_puts_at_the_same_moment(sent, headers, statuses, stored):
    bot, together = Bot.with_token(), Barrier(len(sent))
    sheet = bot.start()

    def put(key):
        together.wait()
        try:
            return Bot(bot.token).send("PUT", f"{sheet}/deals/{key}", HEARTS_DEAL, headers).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(sent)) as pool:
        assert sorted(pool.map(put, sent)) == statuses
    assert bot.get(sheet)["totals"] == [4 * stored, 16 * stored, 5 * stored, stored]
