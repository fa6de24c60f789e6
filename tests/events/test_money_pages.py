"""Fees, fines, prizes and ticks, through the organiser's pages. Nobody else sees any of them."""

import io
from datetime import date
from decimal import Decimal
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse
from django.utils import translation
from openpyxl import load_workbook
from pytest_django.asserts import assertContains

from scorekeeper.competition.currencies import CURRENCIES
from scorekeeper.competition.fees import Fees, FeeStep
from scorekeeper.models import Fine, Payment, Player, Tariff
from scorekeeper.presenters.money import amount, own_money
from scorekeeper.queries.money import fees_of, money_of
from scorekeeper.services.events.entrants import add_entrants, withdraw
from scorekeeper.services.events.money import give_fine, mark_paid, set_fees
from scorekeeper.services.events.rounds import close_round
from scorekeeper.services.events.setup import delete_event
from scorekeeper.services.seasons import save_season
from tests.ci import IN_CI
from tests.club import FOUR, HEARTS_DEAL, start
from tests.events.evening import an_event, do, hand_in, loaded, next_round, play_round
from tests.phones import joined, phone_of
from tests.routes import addresses_around, routes

pytestmark = pytest.mark.django_db

SKAT_FEES = Fees(
    currency="EUR",
    entry=5,
    entry_per="round",
    figure="lost",
    steps=(FeeStep(1, Decimal("0.5")), FeeStep(4, 1)),
    prizes=(75, 15, 10),
)
TYPED = {
    "currency": "EUR",
    "entry": "5,00 €",
    "entry_per": "round",
    "prizes": "75%, 15%, 10%",
    "figure": "lost",
    "each_0": "0.50",
    "start_1": "4",
    "each_1": "1",
    "points_paid": "average",
}


def sums(event):
    return {str(each.entrant): each.total for each in money_of(loaded(event)).accounts.values()}


def play_series(event):
    """Each entrant scores 100 times their start number, and loses that number of games."""
    for table in next_round(event):
        hand_in(table, [100 * n for n in table.entrants], won=[9] * len(table.entrants), lost=table.entrants)


def a_season():
    return save_season(uuid4(), name="Winter", first_day=date(2020, 1, 1), last_day=date(2999, 1, 1))


def undo_last(organiser, event):
    return organiser.post(f"/events/{event.pk}/changes/{event.changes.last().pk}/undo/")


@pytest.fixture
def event():
    event = an_event(players=6)
    do(set_fees, event, fees=SKAT_FEES)
    return event


def test_money_is_off_until_it_is_set_and_the_last_fees_are_only_offered(organiser):
    first = an_event()
    assert organiser.get(f"/events/{first.pk}/money/").url == f"/events/{first.pk}/money/fees/"
    organiser.post(f"/events/{first.pk}/money/fees/", TYPED)
    assert fees_of(first) == SKAT_FEES
    second, other = an_event(), an_event("doppelkopf")
    offered = organiser.get(f"/events/{second.pk}/money/fees/").context["form"]
    assert fees_of(second) is None
    organiser.post(f"/events/{second.pk}/money/fees/", {each.name: each.value() or "" for each in offered})
    assert fees_of(second) == SKAT_FEES
    offered = organiser.get(f"/events/{other.pk}/money/fees/").context["form"]
    assert (offered["currency"].value(), offered["entry"].value()) == ("EUR", "")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"prizes": "75 20 10"}, "The prizes add up to 105 per cent."),
        ({"prizes": "75,20,10"}, "The prizes add up to 105 per cent."),
        ({"prizes": "half"}, "is not a number"),
        ({"entry": "NaN"}, "is not a number"),
        ({"entry": "9" * 150}, "An amount is between"),
        ({"entry": "0.001"}, "too many decimal places"),
        ({"each_1": ""}, "A step needs a number and an amount."),
        ({"start_2": "3", "each_2": "2"}, "must start later"),
        ({"basis": "stale"}, "someone else has changed this"),
    ],
)
def test_bad_fees_get_their_cause_and_change_nothing(organiser, typed, cause):
    event = an_event()
    page = organiser.post(f"/events/{event.pk}/money/fees/", TYPED | typed)
    assertContains(page, cause)
    assertContains(page, 'value="0.50"')
    assert not Tariff.objects.exists()


def test_prizes_join_the_sums_when_the_event_is_over(organiser, event):
    play_series(event)
    assert sums(event)["Emeka"] == Decimal("13.50")
    play_series(event)
    assert sums(event) == {"Alder": 11, "Briony": 12, "Cedric": 13, "Dunya": 9, "Emeka": 8, "Fenna": -26}
    page = organiser.get(f"/events/{event.pk}/money/5/")
    assert page.context["statement"].lines == [
        ("Entry fee: 2 × €5.00", "€10.00"),
        ("Round 1, Games lost: 5 (3 × €0.50 + 2 × €1.00)", "€3.50"),
        ("Round 2, Games lost: 5 (3 × €0.50 + 2 × €1.00)", "€3.50"),
        ("Prize for place 2", "−€9.00"),
    ]


def test_latecomers_and_leavers_pay_for_their_own_rounds(event):
    play_series(event)
    do(withdraw, event, number=6, withdrawn=True)
    do(add_entrants, event, names=["Goran"])
    entry = {n: each.of_kind("entry") for n, each in money_of(loaded(event)).accounts.items()}
    assert (entry[1], entry[6], entry[7]) == (10, 5, 5)
    do(close_round, event, number=1)
    money = money_of(loaded(event))
    assert (money.entry_fees, sums(event)["Goran"]) == (30, 0)
    assert {n: -each.amount * 2 for n, each in money.prizes.items()} == {5: 45, 4: 9, 3: 6}


def test_money_per_point_and_a_shared_first_place(organiser):
    event = an_event("doppelkopf", 4, rounds=1)
    do(set_fees, event, fees=Fees(currency="EUR", entry=2, per_point=Decimal("0.05"), prizes=(70, 30)))
    play_round(event, {1: 12, 2: 12, 3: -4, 4: -20}.get)
    assert list(sums(event).values()) == list(map(Decimal, ["-2.6", "-2.6", "2.2", "3"]))
    assertContains(organiser.get(f"/events/{event.pk}/money/4/"), "points lost: 20 × €0.05")


def test_a_tick_is_for_the_sum_that_was_shown(organiser, event):
    organiser.post(f"/events/{event.pk}/money/5/paid/", {"sum": "10"})
    play_series(event)
    page = organiser.get(f"/events/{event.pk}/money/")
    assertContains(page, "€3.50 still to pay")
    assert page.context["totals"]["paid"] == "€10.00"
    organiser.post(f"/events/{event.pk}/money/5/paid/", {"sum": "13.5"})
    assertContains(organiser.get(f"/events/{event.pk}/money/"), 'aria-pressed="true"', count=1)
    undo_last(organiser, event)
    for absurd in ("NaN", "1e20", "1e999999", "0.00001", ""):
        assert organiser.post(f"/events/{event.pk}/money/5/paid/", {"sum": absurd}).status_code == 302
    assert Payment.objects.get().amount == 10
    organiser.post(f"/events/{event.pk}/money/5/unpaid/")
    assert not Payment.objects.exists()


def test_a_paper_result_without_its_lost_games_is_pointed_out(event):
    first, second = next_round(event)
    hand_in(first, [1, 2, 3], won=[1, 1, 1], lost=[0, 0, 0])
    hand_in(second, [1, 2, 3])
    assert money_of(loaded(event)).uncounted == [(1, 2)]


def test_fines_and_fees_are_in_the_log_and_can_be_undone(organiser, event):
    address, fine = f"/events/{event.pk}/money/", {"amount": "1.5", "reason": "<Late>", "submission": "once"}
    assertContains(organiser.post(address + "1/", fine | {"amount": "-1"}), "An amount is between")
    for _retry in range(2):
        organiser.post(address + "1/", fine)
    organiser.post(f"{address}1/fines/{Fine.objects.get().pk}/remove/")
    assert sums(event)["Alder"] == 10
    undo_last(organiser, event)
    organiser.post(address + "1/paid/", {"sum": "11.5"})
    organiser.post(address + "fees/", TYPED | {"entry": "6"})
    organiser.post(address + "fees/remove/")
    assert money_of(loaded(event)) is None
    undo_last(organiser, event)
    assert sums(event)["Alder"] == Decimal("13.5")
    log = organiser.get(f"/events/{event.pk}/changes/")
    for words in ("€1.50 (&lt;Late&gt;)", "€11.50", "€6.00 · For each round", "Undone: Money turned off"):
        assertContains(log, words)


def test_the_seasons_totals_keep_currencies_apart_and_names_stay_text(organiser, event):
    in_yen, deleted, _without = an_event(players=["=1+1", "Briony", "Cedric"]), an_event(), an_event()
    do(set_fees, in_yen, fees=Fees(currency="JPY", entry=500))
    do(set_fees, deleted, fees=SKAT_FEES)
    do(delete_event, deleted)
    do(give_fine, event, number=1, amount=Decimal("0.1"), reason="Late")
    do(mark_paid, event, sums={2: 10})
    address = f"/seasons/{a_season().pk}/money"
    lists = organiser.get(address + "/").context["lists"]
    assert [(each["totals"]["total"], each["totals"]["to_collect"]) for each in lists] == [
        ("€60.10", "€50.10"),
        ("¥1,500", "¥1,500"),
    ]
    book = load_workbook(io.BytesIO(organiser.get(address + ".xlsx").getvalue()))
    assert [row[1:] for row in book["Totals"].values][-2:] == [
        ("Total", "EUR", 60, 0.1, 60.1, 10, 50.1, 0),
        ("Total", "JPY", 1500, 0, 1500, 0, 1500, 0),
    ]
    for sheet in ("Entrants", "Items"):
        assert [cell.data_type for cell in book[sheet]["D"] if cell.value == "=1+1"] == ["s"]
    book = load_workbook(io.BytesIO(organiser.get(f"/events/{event.pk}/money/money.xlsx").getvalue()))
    assert book["Entrants"].max_row == 7


@pytest.mark.parametrize(
    ("language", "value", "code", "shown"),
    [
        ("en", "-1250.5", "EUR", "−€1,250.50"),
        ("de", "1250.5", "EUR", "1.250,50\xa0€"),
        ("de", "0.0025", "CHF", "0,0025\xa0CHF"),
        ("ja", "1500", "JPY", "¥1,500"),
        ("en", "5", "XXX", "5.00"),
    ],
)
def test_amounts_are_written_as_the_reader_does(language, value, code, shown):
    with translation.override(language):
        assert amount(Decimal(value), CURRENCIES[code]) == shown


def test_a_players_own_money_has_nothing_of_the_others(event):
    do(give_fine, event, number=1, amount=2, reason="Spilt beer")
    do(give_fine, event, number=2, amount=3, reason="Revoked")
    html = render_to_string("money/own.html", {"statements": own_money(Player.objects.get(name="Alder"))})
    assert "Spilt beer" in html
    assert "€12.00 still to pay" in html
    assert "Revoked" not in html
    assert own_money(Player.objects.get(name="Alder"), an_event()) == []


def readable(response):
    body = response.getvalue()
    if not body.startswith(b"PK"):
        return body
    archive = ZipFile(io.BytesIO(body))
    return b"".join(map(archive.read, archive.namelist()))


def test_no_address_shows_money_to_a_stranger_or_to_a_phone_with_the_entrants_name(organiser):
    event = an_event(players=3, rounds=1)
    do(set_fees, event, fees=Fees(currency="INR", entry=Decimal("731.97"), prizes=(100,)))
    do(give_fine, event, number=1, amount=Decimal("613.79"), reason="Spilt beer")
    do(mark_paid, event, sums={1: Decimal("731.97")})
    [table], season, phone = play_round(event), a_season(), joined(event.meetup)
    phone.post(reverse("name-holder", args=[event.meetup_id]), {"name": "Alder"})
    assertContains(phone.get(f"/events/{event.pk}/"), "noted as made by Alder")
    ids = {"event_id": event.pk, "season_id": season.pk, "session_id": table.session_id, "id": event.pk}
    ids["player_id"] = Player.objects.get(name="Alder").pk
    addresses = dict(addresses_around(start("hearts", FOUR, HEARTS_DEAL), **ids))
    api = ("events", f"events/{event.pk}", f"events/{event.pk}/standing", f"seasons/{season.pk}/standing")
    others = [f"/events/{event.pk}/?version=0", *(f"/api/v1/{each}" for each in api)]
    secrets = [each.encode() for each in ("₹", "731.97", "613.79", "Spilt beer")]

    def shown(client, address):
        body = readable(client.get(address))
        return [each for each in secrets if each in body]

    assert shown(organiser, addresses["entrant-money"]) == secrets
    assert shown(phone_of("Alder"), addresses["me"]) == secrets
    rival = phone_of("Briony")
    # Another test shows that only organisers get in at the rest.
    let_in = [addresses[name] for name, _, view in routes() if IN_CI or view.access != "organisers"]
    for address in dict.fromkeys([*let_in, addresses["entrant-money"], *others]):
        # The organiser goes first, in case a cache is shared.
        if address.startswith(("/events/", "/meetups/", "/seasons/")):
            organiser.get(address)
        assert shown(phone, address) == shown(Client(), address) == [], address
        # Briony pays the same entry fee, but has no fine.
        assert shown(rival, address) == (secrets[:2] if address == addresses["me"] else []), address
