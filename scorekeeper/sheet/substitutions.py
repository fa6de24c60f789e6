"""People come and go while a game is on: a substitute, one more player, or one fewer."""

from collections.abc import Iterable
from dataclasses import replace

from scorekeeper.scoring import fold
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.points import Points, to_json
from scorekeeper.scoring.text import _
from scorekeeper.sheet.errors import two_seats
from scorekeeper.sheet.value import Person, Sheet, SheetDeal, SheetHandover, SheetSeat, edit


@edit("substitute")
def hand_over(sheet: Sheet, *, seat: int, from_deal: int, person: Person) -> Sheet:
    """Passes a seat on, until its next handover. Naming whoever held it before takes a handover away."""
    if not (seat in range(len(sheet.seats)) and 2 <= from_deal <= len(sheet.deals) + 1):
        raise Refusal(_("This sheet has no such seat or deal."))
    last, first = sheet.deals[from_deal - 2], next(iter(sheet.deals[from_deal - 1 :]), None)
    if person == sheet.people_at(first)[seat]:
        raise Refusal(_("%(name)s has that seat already.", name=person.name))
    # The last deal before it, and any deleted ones between the two.
    gap = list(sheet.positions)[sheet.positions[last.key] : sheet.positions[first.key] if first else None]
    handovers = [each for each in sheet.handovers if each.seat != seat or each.after not in gap]
    if person != sheet.people_at(last)[seat]:
        handovers.append(SheetHandover(seat, gap[-1], person))
    check_one_seat_each(sheet := with_handovers(sheet, handovers))
    return sheet if first else replace(sheet, away=[each for each in sheet.away if each != seat])


@edit("join")
def join(sheet: Sheet, *, person: Person, starting_total: Points | None = None) -> Sheet:
    """Adds a column to a plain sheet, or gives its old one back to someone who had left.

    A newcomer has sat out so far. They start from their partner's total, `starting_total` or the worst.
    """
    _check_plain_and_running(sheet)
    if person in (people := sheet.people_at()):
        if people.index(person) not in sheet.away:
            raise Refusal(_("%(name)s is playing already.", name=person.name))
        return replace(sheet, away=[seat for seat in sheet.away if people[seat] != person])
    number = len(people)
    table = fold.sit_down(sheet.game, number + 1, sheet.rules)
    if any(table.side_of(seat) != each.side for seat, each in enumerate(sheet.seats)):
        raise Refusal(_("One more player would change the sides. Start a new sheet instead."))
    partner = table.sides[table.side_of(number)][0]
    if partner != number:
        starting_total = sheet.starting_total(partner)
    elif starting_total is None:
        starting_total = worst_total(sheet)
    totals = [
        *(sheet.starting_totals or [None] * number),
        None if starting_total is None else to_json(starting_total),
    ]
    deals = (_widened(deal, partner) for deal in sheet.all_deals if len(deal.scores) == number)
    joined = replace(
        sheet.with_deals(*deals),
        seats=(*sheet.seats, SheetSeat(person, table.side_of(number))),
        starting_totals=totals if any(total is not None for total in totals) else None,
    )
    check_one_seat_each(joined)
    return joined


@edit("correct starting total")
def correct_starting_total(sheet: Sheet, *, seat: int, total: Points) -> Sheet:
    """Changes a latecomer's starting total, and their partners'."""
    totals = [
        to_json(total) if each.side == sheet.seats[seat].side else old
        for each, old in zip(sheet.seats, sheet.starting_totals or (), strict=True)
    ]
    return replace(sheet, starting_totals=totals)


@edit("leave")
def leave(sheet: Sheet, *, seat: int) -> Sheet:
    """A player leaves a plain sheet. Their total stands, and they sit out until they join again."""
    _check_plain_and_running(sheet)
    staying = set(range(len(sheet.seats))) - set(sheet.away)
    if seat not in staying:
        raise Refusal(_("Nobody is playing in that seat."))
    if len(staying) <= 2:
        raise Refusal(_("That would leave one player alone. Finish the game instead."))
    return replace(sheet, away=sorted([*sheet.away, seat]))


def worst_total(sheet: Sheet) -> Points | None:
    """What someone who joins now is offered to start from. None before the first deal."""
    totals = [result.total for result in sheet.results if result.total is not None]
    return (max if sheet.lowest_wins else min)(totals, default=None)


def with_handovers(sheet: Sheet, handovers: Iterable[SheetHandover]) -> Sheet:
    in_order = sorted(handovers, key=lambda each: (sheet.positions[each.after], each.seat))
    return replace(sheet, handovers=tuple(in_order))


def in_two_seats(sheet: Sheet) -> Person | None:
    """A player who has two, even one after the other. A seat has one result, and so has a player."""
    seats: dict[Person, int] = {}
    held = (*enumerate(sheet.seated), *((each.seat, each.person) for each in sheet.handovers))
    return next(
        (person for seat, person in held if person.player_id and seats.setdefault(person, seat) != seat), None
    )


def check_one_seat_each(sheet: Sheet) -> None:
    if person := in_two_seats(sheet):
        raise two_seats(person.name)


def check_running(sheet: Sheet) -> None:
    if not sheet.is_running:
        raise Refusal(_("This game is over."))


def _check_plain_and_running(sheet: Sheet) -> None:
    if sheet.game.has_calculator:
        raise Refusal(_("This game's rules decide who plays each deal."))
    check_running(sheet)


def _widened(deal: SheetDeal, partner: int) -> SheetDeal:
    """The deal with one more seat, which sat out and has its partner's score."""
    scores = [*deal.scores, 0]
    scores[-1] = scores[partner]
    sitting_out = [*deal.sitting_out, len(deal.scores)]
    facts = {**deal.facts, "scores": scores, "sitting_out": sitting_out}
    return replace(deal, facts=facts, scores=scores, sitting_out=sitting_out, revision=deal.revision + 1)
