"""Paper out, counted in pages, and paper in, from the keyboard."""

import re
from decimal import Decimal

from django.db import transaction
from django.urls import reverse
from playwright.sync_api import expect

from scorekeeper.competition.fees import Fees, FeeStep
from scorekeeper.models import GameSession
from scorekeeper.queries.money import money_of
from scorekeeper.services.events.money import set_fees
from tests import club
from tests.browser.test_events import open_event, phone_of, shown_standing, start_round
from tests.browser.test_every_page import faults_on
from tests.ci import in_ci
from tests.events.evening import NAMES, an_event, do, loaded, next_round

FEES = Fees(currency="EUR", figure="lost", steps=(FeeStep(1, Decimal("0.5")), FeeStep(4, 1)))
LONG_NAMES = [f"{name}-Maximiliane von Wolkenstein-Rodenegg"[:40] for name in NAMES[:7]]
PASSED = {"contract": "passed"}


def pages(phone, name, *args, paper="A4"):
    phone.open(reverse(name, args=args))
    return len(re.findall(rb"/Type /Page\b", phone.page.pdf(format=paper)))


def key_in(phone, *numbers):
    for number in numbers:
        phone.page.keyboard.type(str(number))
        phone.page.keyboard.press("Enter")


def nulls(won, lost):
    """A series in which each seat wins and loses so many Nulls. The rest of its deals are passed."""
    left, players = [[True] * w + [False] * n for w, n in zip(won, lost, strict=True)], len(won)
    for deal in range(12 * players):
        seat = (deal + 1) % players
        yield {"contract": "null", "declarer": seat, "won": left[seat].pop()} if left[seat] else PASSED


@transaction.atomic
def play(table, deals):
    sheet = GameSession.objects.get(pk=table.session_id)
    for deal in deals:
        club.add(sheet, deal)


def test_a_skat_list_of_48_deals_takes_one_page(new_phone):
    first = next_round(event := an_event(players=LONG_NAMES))[0]
    do(set_fees, event, fees=FEES)
    # Of all games, Diamonds has the longest name.
    diamonds = {"contract": "diamonds", "matadors": 1, "card_points": 40}
    play(first, (diamonds | {"declarer": deal % 4} for deal in range(1, 49)))
    for language in in_ci(["en", "de", "ja"], ["de"]):
        phone = new_phone(locale=language)
        assert pages(phone, "print-list", first.session_id) == 1
        assert pages(phone, "print-blank-lists", event.pk) == 2
        assert pages(phone, "print-lists", event.pk, paper="Letter") == 2


def test_an_evenings_other_papers_take_few_pages(phone):
    next_round(event := an_event("progressive-euchre", 24, rounds=7))
    for name, count in {"print-seating": 1, "print-standing": 1, "print-tally-cards": 4}.items():
        assert pages(phone, name, event.pk) == count, name
        assert list(faults_on(phone.page, "en")) == [], name


def test_the_grid_warns_at_once_and_loses_nothing(phone):
    first, second, third = next_round(event := an_event("doppelkopf", 12))
    phone.open(reverse("paper-results", args=[event.pk, 1]))
    key_in(phone, 12, -4, -6, -3, "", 5, 5, -5)
    expect(phone.group("Table 1")).to_contain_text("The totals add up to −1, not 0.")
    phone.page.reload()
    expect(phone.group("Table 1")).to_contain_text("The totals add up to −1, not 0.")
    assert list(faults_on(phone.page, "en")) == []
    phone.group("Table 3").get_by_role("textbox").last.fill("-5")

    phone.page.context.set_offline(True)
    phone.tap("Save the results")
    phone.sees("Not saved", "#trouble")
    phone.page.context.set_offline(False)
    phone.tap("Save the results")
    phone.sees("Table 1 is not saved yet.")
    expect(phone.box("Table 1")).to_be_focused()
    phone.group("Table 1").get_by_role("checkbox").check()
    phone.tap("Save the results")
    phone.sees("1 table is still playing.")
    totals = [club.totals(GameSession.objects.get(pk=each.session_id)) for each in (first, second, third)]
    assert totals == [[12, -4, -6, -3], [None] * 4, [5, 5, -5, -5]]


def test_a_preisskat_over_two_series(phone, new_phone):
    """Table 1 keeps its list on paper. Its first two players end level, and games won decide."""
    sizes = in_ci([4, 4, 4, 4, 3, 3], [4, 4, 3])
    entered = NAMES[: sum(sizes)]
    event = open_event(phone, "Preisskat", len(entered), 2)
    do(set_fees, event, fees=FEES)
    sums, fees = {name: [0, 0, 0] for name in entered}, dict.fromkeys(entered, 0)
    fee_for = [0, 0.5, 1, 1.5, 2.5, 3.5]

    def note(names, results):
        for name, result in zip(names, results, strict=True):
            sums[name] = [old + new for old, new in zip(sums[name], result, strict=True)]
            fees[name] += fee_for[result[2]]

    on_paper = [
        [(1400, 12, 1), (1300, 14, 0), (1200, 11, 2), (1100, 6, 2)],
        [(1000, 9, 1), (1100, 10, 2), (900, 9, 5), (700, 8, 3)],
    ]
    for number, written in enumerate(on_paper, 1):
        order = [row[1] for row in shown_standing(phone)]
        paper, *on_phones = tables = start_round(phone, event, number)
        seated = [[NAMES[n - 1] for n in table.entrants] for table in tables]
        assert list(map(len, seated)) == sizes
        assert number == 1 or [name for names in seated for name in names] == order
        assert pages(phone, "print-blank-lists", event.pk) == len(sizes)

        for table, names in zip(on_phones, seated[1:], strict=True):
            won, lost = [1 + n // 4 for n in table.entrants], [n % 6 for n in table.entrants]
            bonus = 30 if len(names) == 4 else 40
            note(
                names,
                [(73 * w - 96 * n + bonus * (sum(lost) - n), w, n) for w, n in zip(won, lost, strict=True)],
            )
            play(table, list(nulls(won, lost))[: -1 if table.number == len(sizes) else None])
        if number == 1:
            player = phone_of(seated[-1][0], new_phone, event)
            player.tap(f"Round 1: table {len(sizes)}, seat 1")
        player.open(reverse("sheet", args=[tables[-1].session_id]))
        player.pick("Game", "Passed")
        player.save()

        phone.open(event)
        phone.tap("Enter paper results")
        expect(phone.box("Table 1")).to_be_focused()
        key_in(phone, *(figure for result in written for figure in result))
        phone.page.keyboard.press("Enter")
        phone.sees("Saved 1 table.")
        note(seated[0], written)
        phone.tap("Next round" if number == 1 else "Finish the event")
        phone.sees("The draw for round 2" if number == 1 else "Final standing")

    player.open(event)
    shown = shown_standing(player)
    assert {row[1]: list(map(int, row[2:5])) for row in shown} == sums
    keys = [(sums[row[1]][0], sums[row[1]][1], -sums[row[1]][2]) for row in shown]
    assert keys == sorted(keys, reverse=True)
    runner_up, winner = seated[0][:2]
    assert [row[:3] for row in shown[:2]] == [["1", winner, "2400"], ["2", runner_up, "2400"]]
    player.tap(winner, "#event-standing")
    player.sees(f"Level with {runner_up} on 2400; ahead on games won, 24 to 21.")

    accounts = money_of(loaded(event)).accounts.values()
    assert {str(each.entrant): each.total for each in accounts} == fees
    for reader in (phone, player):
        reader.open(reverse("print-list", args=[paper.session_id]))
    phone.sees("€3.50")
    expect(player.page.locator("main")).not_to_contain_text("€")
