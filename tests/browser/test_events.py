"""Whole evenings: the organiser on one phone, and a player on another."""

from collections import Counter

from playwright.sync_api import expect

from scorekeeper.models import Event, GameSession
from tests import club
from tests.ci import in_ci
from tests.events.evening import NAMES, loaded
from tests.phones import link_to


def open_event(organiser, format, players, rounds):
    organiser.open("/")
    organiser.tap("Start an event")
    organiser.tap(format)
    organiser.page.get_by_label("Who is here").fill("\n".join(NAMES[:players]))
    organiser.page.get_by_label("Number of rounds").fill(str(rounds))
    organiser.tap("Draw round 1")
    organiser.sees("The draw for round 1")
    return Event.objects.get()


def start_round(organiser, event, number):
    organiser.tap(f"Start round {number}")
    organiser.sees(f"Round {number} of")
    return loaded(event).tables[number]


def phone_of(name, new_phone, event):
    phone = new_phone(signed_in=False)
    phone.open(link_to(event.meetup))
    phone.tap("Whose phone is this?")
    phone.page.get_by_label("Your name").fill(name)
    phone.tap("That's me")
    phone.sees(f"noted as made by {name}")
    return phone


def shown_standing(phone):
    """Each row's rank, name, total and figures."""
    rows = phone.page.locator("#event-standing tr.deal").all_inner_texts()
    return [row.replace("−", "-").split() for row in rows]


def test_progressive_euchre_for_twelve(phone, new_phone):
    event = open_event(phone, "Progressive Euchre", 12, rounds := in_ci(3, 2))
    points, wins, partners = Counter(), Counter(), set()
    alder = phone_of("Alder", new_phone, event)
    for number in range(1, rounds + 1):
        tables = start_round(phone, event, number)
        for table in tables:
            sheet, names = (
                GameSession.objects.get(pk=table.session_id),
                [NAMES[n - 1] for n in table.entrants],
            )
            # The first side makes as many deals as the sum of its numbers says, and the other side the rest.
            made = 1 + sum(table.entrants[::2]) % 7
            for deal in range(8 - ("Alder" in names)):
                club.add(sheet, {"maker": int(deal >= made), "tricks": 3})
            for seat, name in enumerate(names):
                points[name] += (its := 8 - made if seat % 2 else made)
                wins[name] += its >= 4
                partners.add((name, names[seat - 2]))
            if "Alder" in names:
                own, seat, maker = table.number, names.index("Alder"), names[1]
                where = f"Round {number}: table {own}, seat {seat + 1}, with {names[seat - 2]}"
        alder.tap(where)
        alder.sees(f"Round {number}, table {own}")
        alder.page.locator("#entry [name$=maker][value='1']").tap()
        alder.page.locator("#entry [name$=tricks][value='3']").tap()
        alder.save()
        alder.sees(maker)
        alder.tap("Confirm the sheet")
        alder.sees("This sheet is confirmed")
        phone.sees("Confirmed")
        phone.tap("Next round" if number < rounds else "Finish the event")
    alder.tap("Standing")
    alder.sees("Final standing")
    assert len(partners) == 12 * rounds
    order = sorted(((points[name], wins[name]) for name in NAMES[:12]), reverse=True)
    expected = [
        [str(order.index((points[n], wins[n])) + 1), n, str(points[n]), str(wins[n])] for n in NAMES[:12]
    ]
    assert sorted(row[:4] for row in shown_standing(alder)) == sorted(expected)


def test_a_cribbage_night_for_eleven_with_byes_and_a_latecomer(phone, new_phone):
    event, names = open_event(phone, "Cribbage night", 11, 4), [*NAMES[:11], "Zora"]
    sums, met, byes = {name: [0, 0, 0] for name in names}, set(), []
    first, second = (names[table.entrants[0] - 1] for table in loaded(event).tables[1][:2])
    for name in (first, second):
        phone.page.get_by_role("checkbox", name=name).tap()
    expect(phone.group("Table 1")).to_contain_text(second)
    onlooker = new_phone(signed_in=False)
    onlooker.open(event)
    for number in (1, 2, 3, 4):
        start_round(phone, event, number)
        if number == 3:
            phone.page.get_by_label("A latecomer").fill("Zora")
            phone.tap("Add")
            phone.tap("Seat them now")
            phone.sees("Table 6")
        now = loaded(event)
        for bye in now.current.byes:
            onlooker.sees(f"Bye: {names[bye - 1]}")
            byes.append(bye)
            sums[names[bye - 1]][:2] = sums[names[bye - 1]][0] + 2, sums[names[bye - 1]][1] + 1
        for table in now.tables[number]:
            winner, loser = sorted(table.entrants)
            behind, sheet = 3 * loser, GameSession.objects.get(pk=table.session_id)
            club.add(sheet, {"winner": table.entrants.index(winner), "loser_peg": 121 - behind})
            for at, more in enumerate((3 if behind > 30 else 2, 1, behind)):
                sums[names[winner - 1]][at] += more
            sums[names[loser - 1]][2] -= behind
            met.add((winner, loser))
        phone.tap("Next round" if number < 4 else "Finish the event")
    assert (len(set(byes)), len(met)) == (2, 5 + 5 + 6 + 6)
    onlooker.sees("Final standing")
    shown = shown_standing(onlooker)
    assert {row[1]: list(map(int, row[2:5])) for row in shown} == sums
    assert [sums[row[1]] for row in shown] == sorted(sums.values(), reverse=True)
    onlooker.tap("Zora")
    onlooker.sees("Missed rounds 1, 2.")
