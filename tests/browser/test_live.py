"""Several phones on one sheet, and the whole hall on one screen."""

import pytest
from playwright.sync_api import expect

from scorekeeper.services.sheets import Submission, amend
from scorekeeper.sheet import endings
from scorekeeper.sheet.deals import correct_deal, delete_deal
from tests.browser.table import hearts, pick, rows, sit_down
from tests.club import FOUR, HEARTS_DEAL, add, scores, start

pytestmark = pytest.mark.database


def test_two_phones_and_an_onlooker_follow_one_sheet_to_its_end(new_phone):
    session = start(rules={"target": 30})
    first, second, onlooker = (
        sit_down(new_phone, session),
        sit_down(new_phone, session),
        new_phone(signed_in=False),
    )
    onlooker.open(session)
    hearts(first)
    first.save()
    second.sees("Deal 2", "#entry")
    onlooker.sees("Briony deals next")
    hearts(second, (3, 4, 5))
    second.save()
    for phone in (first, onlooker):
        phone.sees("The game goes to Dunya")
    expect(first.page.locator("#entry")).to_have_count(0)


def test_forms_that_came_with_a_poll_get_ids_of_their_own_and_work(new_phone):
    session = start()
    phones = [sit_down(new_phone, session) for _each in range(2)]
    add(session, HEARTS_DEAL)
    ids = []
    for phone in phones:
        phone.sees("Deal 2", "#entry")
        ids += [each.input_value() for each in phone.page.locator("#sheet [name=submission]").all()]
    assert len(set(ids)) == len(ids) > 4
    assert all(ids)
    phones[0].tap("Just the scores")
    phones[1].sees("Work out the scores for us")


def test_saved_bids_reach_the_other_phone_which_enters_the_tricks(new_phone):
    session = start("oh-hell", rules={"hands": [5, 4]})
    first, second = sit_down(new_phone, session), sit_down(new_phone, session)
    pick(first, "Bids", [2, 0, 1, 1])
    first.tap("Save bids")
    second.sees("4 of 5 bid", ".paper")
    pick(second, "Tricks", [2, 0, 3])
    second.save()
    assert scores(session) == [[12, 10, 3, 0]]


def test_a_change_elsewhere_keeps_the_typing_the_focus_the_open_row_and_the_scroll(new_phone):
    session = start("Sevens", FOUR, *([number, 0, 0, 0] for number in range(1, 21)))
    phone, keys = sit_down(new_phone, session), [deal.key for deal in session.deals.all()]
    rows(phone).last.locator("td").first.tap()
    phone.tap("More for this game")
    phone.box("Alder").tap()
    phone.page.keyboard.type("12")
    phone.sees("Nothing is entered for Briony", "#preview")
    before = phone.box("Alder").bounding_box()["y"]

    amend(session.pk, Submission(), delete_deal, key=keys[0], revision="1")
    expect(rows(phone)).to_have_count(19)
    phone.page.keyboard.type("3")
    expect(phone.box("Alder")).to_have_value("123")
    assert abs(phone.box("Alder").bounding_box()["y"] - before) < 2
    expect(phone.page.locator("tr.deal.open")).to_have_attribute("data-key", keys[-1])
    expect(phone.page.get_by_text("Abandon the game")).to_be_visible()

    phone.page.get_by_label("Steps of deal 19").focus()
    amend(session.pk, Submission(), correct_deal, key=keys[1], revision="1", facts={"scores": [2, 777, 0, 0]})
    phone.sees("777", "#totals")
    expect(phone.page.get_by_label("Steps of deal 19")).to_be_focused()


def test_the_second_phone_to_enter_a_deal_is_shown_both_and_asked(new_phone):
    session = start()
    first, second = sit_down(new_phone, session), sit_down(new_phone, session)
    hearts(first)
    hearts(second, queen="Alder")
    first.save()
    second.sees("The sheet has moved on")
    second.tap("Save deal")
    second.sees("On the sheet Alder 4 Briony 16 Cedric 5 Dunya 1 Yours Alder 17 Briony 3", ".dilemma")
    assert scores(session) == [[4, 16, 5, 1]]
    second.tap("Replace deal 1 with mine")
    first.sees("17", "#totals")
    assert scores(session) == [[17, 3, 5, 1]]


def test_a_deal_that_another_phone_has_entered_can_be_dropped(new_phone):
    phone = sit_down(new_phone, session := start())
    hearts(phone)
    add(session, HEARTS_DEAL)
    phone.tap("Start afresh")
    phone.sees("Deal 2", "#entry")
    expect(phone.page.locator("#entry :checked:not(option)")).to_have_count(0)


def test_the_second_phone_to_correct_a_row_is_shown_both_and_asked(new_phone):
    session = start("hearts", FOUR, HEARTS_DEAL)
    first, second = phones = sit_down(new_phone, session), sit_down(new_phone, session)
    for phone, queen in zip(phones, ("Alder", "Dunya"), strict=True):
        rows(phone).locator("td").first.tap()
        phone.tap("Correct or delete")
        phone.pick("Queen of spades", queen)
    first.tap("Save deal")
    first.sees("Deal 2")
    second.page.reload()
    second.tap("Save deal")
    second.sees("On the sheet Alder 17 Briony 3 Cedric 5 Dunya 1 Yours Alder 4 Briony 3", ".dilemma")
    assert scores(session) == [[17, 3, 5, 1]]
    second.tap("Replace deal 1 with mine")
    second.sees("Deal 2")
    assert scores(session) == [[4, 3, 5, 14]]


def test_a_lost_connection_is_mentioned_until_it_is_back(new_phone):
    phone = sit_down(new_phone, session := start())
    phone.page.context.set_offline(True)
    phone.sees("No connection", "#connection")
    add(session, HEARTS_DEAL)
    phone.page.context.set_offline(False)
    expect(rows(phone)).to_have_count(1)
    expect(phone.page.locator("#connection")).to_be_empty()


def test_a_hidden_page_polls_slowly_and_at_once_on_return(new_phone):
    phone, polls = new_phone(), []
    phone.page.clock.install()
    phone.open(session := start())
    set_state = """state => {
        Object.defineProperty(document, 'visibilityState', {value: state, configurable: true});
        Object.defineProperty(document, 'hidden', {value: state === 'hidden', configurable: true});
        document.dispatchEvent(new Event('visibilitychange', {bubbles: true}));
    }"""
    with phone.page.expect_response("**/poll/*"):
        phone.page.evaluate(set_state, "hidden")
    phone.page.wait_for_timeout(300)
    phone.page.on("request", lambda request: "/poll/" in request.url and polls.append(request))
    phone.page.clock.run_for(10_000)
    add(session, HEARTS_DEAL)
    assert polls == []
    phone.page.evaluate(set_state, "visible")
    expect(rows(phone)).to_have_count(1, timeout=15_000)


def test_the_meetup_page_and_the_projector_follow_every_table(new_phone):
    first, second = start("hearts", FOUR, HEARTS_DEAL), start("Sevens", ["Esme", "Farid"])
    phone, projector = new_phone(signed_in=False), new_phone(signed_in=False)
    for each in (phone, projector):
        each.open(first.meetup)
    projector.tap("on a projector")
    add(second, [41, 7])
    amend(first.pk, Submission(), endings.finish)
    expect(phone.page.locator(".hall-table")).to_have_count(1)
    phone.sees("Table 2 Sevens Playing Esme 41", ".hall-table")
    projector.sees("Hearts Dunya", "#latest")
    projector.sees("Sevens Esme 41 Farid 7", ".board")
