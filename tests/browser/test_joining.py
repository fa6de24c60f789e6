"""Phones that come in by the link, over plain HTTP."""

from scorekeeper.models import Change, GameSession
from tests.club import FOUR, scores, start
from tests.phones import link_to


def shown_link(phone):
    return phone.page.locator(".join-link").inner_text()


def type_scores(phone, *points):
    for box, each in zip(phone.page.locator("#entry .keypad input").all(), points, strict=True):
        box.fill(str(each))


def test_two_phones_join_by_link_and_keep_one_sheet(new_phone):
    laptop, first, second = new_phone(), new_phone(signed_in=False), new_phone(signed_in=False)
    laptop.open("/")
    laptop.tap("Let phones join")
    laptop.sees("Waiting for the first phone")

    first.open(shown_link(laptop))
    assert "/join/" not in first.page.url
    laptop.sees("1 phone has joined")
    first.open("/sessions/new/seats/?game=Cards")
    first.seat(FOUR)
    first.tap("Start the game")
    first.sees("Deal 1")
    type_scores(first, 3, 1, 4, 1)
    first.tap("Whose phone is this?")
    first.page.get_by_label("Your name").fill("Briony")
    first.tap("That's me")
    first.sees("made by Briony")
    first.save()

    first.tap("Let the table join")
    second.open(shown_link(first))
    second.sees("Deal 2")
    type_scores(second, 5, 9, 2, 6)
    second.save()
    laptop.sees("2 phones have joined")
    assert scores(GameSession.objects.get()) == [[3, 1, 4, 1], [5, 9, 2, 6]]
    assert [change.by_name for change in Change.objects.all()] == ["Briony", ""]


def test_a_closed_meetup_refuses_its_old_link_and_the_deal_being_typed(new_phone):
    session = start("Cards")
    link = f"{link_to(session.meetup)}?sheet={session.pk}"
    laptop, early, late = new_phone(), new_phone(signed_in=False), new_phone(signed_in=False)
    early.open(link)
    laptop.open(session.meetup)
    type_scores(early, 3, 1, 4, 1)
    laptop.tap("Close the meetup")
    laptop.sees("still running")
    laptop.tap("Close the meetup")
    laptop.sees("The meetup is closed")

    early.tap("Save deal")
    early.sees("a meetup that is closed", where="#trouble")
    assert early.page.locator("#entry .keypad input").first.input_value() == "3"
    late.open(link)
    late.sees("That meetup is closed")
    assert scores(session) == []
