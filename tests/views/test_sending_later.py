"""Forms that were filled in before the deals ahead of them had reached the server."""

from itertools import islice

import pytest
from django.urls import reverse

from scorekeeper.forms.deals import DealForm
from scorekeeper.scoring import fold
from scorekeeper.scoring.foresight import prospects
from scorekeeper.scoring.text import Translator
from scorekeeper.services.sessions import change_setup
from scorekeeper.services.sheets import Submission, amend
from scorekeeper.sheet.deals import delete_deal
from scorekeeper.views.forms_ahead import MOST_DEALS
from tests.ci import in_ci
from tests.club import FOUR, HEARTS_DEAL, Markup, Page, add, per_seat, scores, start, visit
from tests.phones import joined
from tests.scoring.inventors import CALCULATORS, SWEPT, random_deals
from tests.views.test_every_form import filled_in

HEARTS = per_seat("hearts", [4, 3, 5, 1]) | {"queen": 1}


def ahead(client, session):
    return client.get(reverse("forms-ahead", args=[session.pk])).json()


def blank_form(forms, number, dealer, submission, after=""):
    """As the phone's script makes it up."""
    form = forms["forms"][forms["deals"][str(number)]["dealers"][dealer]["form"]]
    values = Markup("\n".join(forms["lines"][line] for line in form)).forms[0][1]
    place = {"number": number, "dealer": dealer, "due": dealer, "base": after and f"after:{after}"}
    return values | place | {"submission": submission}


def send(client, session, fields):
    return client.post(reverse("add-deal", args=[session.pk]), fields, headers={"HX-Request": "true"})


@pytest.mark.parametrize("slug", SWEPT)
def test_every_game_can_be_played_on_the_forms_sent_ahead(organiser, slug):
    deals = list(islice(random_deals(slug, games=1, longest=4), in_ci(4, 2)))
    deals = [deal for number, deal in enumerate(deals, 1) if deal[0].deal_number == number]
    first = deals[0][0]
    session = start(slug, [f"Player {letter}" for letter in "ABCDEFGHIJKL"[: first.players]])
    forms, after = ahead(organiser, session), ""
    assert "csrf" not in str(forms)
    for (table, facts, _after), by_dealer in zip(deals, prospects(first), strict=False):
        typed = dict(filled_in(by_dealer[table.dealer].table, facts).lists())
        blank = blank_form(forms, table.deal_number, table.dealer, f"deal-{table.deal_number}", after)
        after = send(organiser, session, blank | typed)["Scorekeeper-Saved"]
    assert scores(session) == [list(deal.scores) for deal in deals[-1][2].earlier]


@pytest.mark.parametrize("slug", CALCULATORS)
def test_a_form_sent_ahead_can_say_whatever_happens_late_in_a_game(slug):
    for table, facts, after in list(random_deals(slug, games=1))[-20 :: in_ci(4, 19)]:
        foreseen = next(prospects(table))[table.dealer].table
        entry = DealForm(table, Translator(), filled_in(foreseen, facts)).entry()
        assert fold.play(table, entry).totals == after.totals, facts


def test_deals_share_their_forms_and_stop_where_the_game_must(organiser):
    hearts, skat = ahead(organiser, start()), ahead(organiser, start("skat"))
    assert (len(hearts["forms"]), len(skat["forms"]), len(skat["deals"])) == (1, 4, MOST_DEALS)
    assert list(ahead(organiser, start("oh-hell", rules={"hands": [5, 4]}))["deals"]) == ["1", "2"]


def test_a_tables_phones_share_the_forms_until_the_sheet_changes(organiser):
    address = reverse("forms-ahead", args=[(session := start()).pk])
    first, second = organiser.get(address), joined(session.meetup).get(address)
    assert (second.json(), second.templates) == (first.json(), [])
    assert "Spiel 1" in organiser.get(address, headers={"Accept-Language": "de"}).text
    add(session, HEARTS_DEAL)
    assert next(iter(ahead(organiser, session)["deals"])) == "2"


def test_a_hint_that_depends_on_the_scores_is_not_sent_ahead(organiser):
    deals = ahead(organiser, start("spades", rules={"blind_nil_behind": 100}))["deals"]
    assert [deals[number]["dealers"][0]["hints"] for number in "12"] == [["No blind nil"], []]


def test_a_deal_waits_for_the_one_that_it_follows(organiser):
    forms = ahead(organiser, session := start())
    first, second = blank_form(forms, 1, 0, "one") | HEARTS, blank_form(forms, 2, 1, "two", "one") | HEARTS
    assert send(organiser, session, second)["Scorekeeper-Refused"] == "two"
    for fields in (first, second, first, second):
        assert send(organiser, session, fields)["Scorekeeper-Saved"] == fields["submission"]
    assert [deal.key for deal in session.deals.all()] == ["one", "two"]


def test_a_retry_is_acknowledged_though_the_rules_have_changed_since(organiser):
    fields = blank_form(ahead(organiser, session := start()), 1, 0, "one") | HEARTS
    send(organiser, session, fields)
    amend(session.pk, Submission(), change_setup, names=FOUR, rules={"jack_of_diamonds": True})
    assert send(organiser, session, fields)["Scorekeeper-Saved"] == "one"


def test_a_deal_is_not_stored_under_a_dealer_that_the_phone_guessed_wrong(organiser):
    forms = ahead(organiser, session := start("doppelkopf", rules={"solo_redeal": True}))
    solo = {"re": 1, "re_points-exact": 130}
    send(organiser, session, blank_form(forms, 1, 0, "one") | solo)
    guessed = forms["deals"]["1"]["dealers"][0]["next"]
    answer = Page(organiser, send(organiser, session, blank_form(forms, 2, guessed, "two", "one") | solo))
    assert "By the sheet, Alder deals, but this was entered with Briony dealing." in answer.text
    answer.send("entry", {"dealer": 0})
    assert [deal.dealer for deal in session.deals.all()] == [0, 0]


def test_a_deal_is_not_stored_under_another_contract_than_its_form_showed(organiser):
    session = start("canadian-salad", FOUR, [130, 0, 0, 0], [130, 0, 0, 0])
    page = visit(organiser, session)
    amend(session.pk, Submission(), delete_deal, key=session.deals.first().key, revision="1")
    answer = page.send("entry", per_seat("hearts", [13, 0, 0, 0]))
    assert "“Contract” was different when this was entered." in answer.text
    assert session.deals.count() == 1
