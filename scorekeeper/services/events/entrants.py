"""Entrants come, go and stand in for one another, get penalties, and have their ties settled."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db import transaction

from scorekeeper.competition.formats import MOST_ENTRANTS
from scorekeeper.competition.standings import ties
from scorekeeper.models import Entrant, Event, Result
from scorekeeper.models.events import LONGEST_REASON
from scorekeeper.names import tidy
from scorekeeper.queries.events import DrawnTable, LoadedEvent
from scorekeeper.queries.sheets import person_of
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.kinds import Score
from scorekeeper.scoring.points import Points
from scorekeeper.scoring.seats import NOBODY
from scorekeeper.scoring.text import _
from scorekeeper.services.events.changes import event_change, for_a_sheet
from scorekeeper.services.events.rounds import redraw_draft, start_sheets
from scorekeeper.services.players import checked_name, player_named, players_named
from scorekeeper.services.sheets import Submission, amend
from scorekeeper.sheet import setup, substitutions
from scorekeeper.sheet.errors import Conflict
from scorekeeper.sheet.value import Sheet


def enter(loaded: LoadedEvent, names: Sequence[str]) -> None:
    """Gives them the next start numbers, and ticks them as present. Fixed pairs are listed two by two."""
    event, each = loaded.event, loaded.setup.seats_each
    if len(loaded.entrants) + len(names) // each > MOST_ENTRANTS:
        raise Refusal(_("An event holds at most %(most)s entrants.", most=MOST_ENTRANTS))
    if len(names) % each:
        raise Refusal(_("%(name)s has no partner.", name=checked_name(names[-1])))
    players, seen = players_named(names), set(loaded.entrant_of)
    for player in players:
        if player.pk in seen:
            raise Refusal(
                _("%(name)s is entered twice. If they are two people, add an initial.", name=player.name)
            )
        seen.add(player.pk)
    stood_in = _rounds_by_stand_in(loaded)
    Entrant.objects.bulk_create(
        Entrant(
            event=event,
            number=number,
            player=players[at],
            partner=players[at + 1] if each > 1 else None,
            stood_in=sorted({n for player in players[at : at + each] for n in stood_in[player.pk]}),
        )
        for number, at in enumerate(range(0, len(players), each), max(loaded.entrants, default=0) + 1)
    )
    event.meetup.attendees.add(*players)


def _rounds_by_stand_in(loaded: LoadedEvent) -> Mapping[int | None, list[int]]:
    """By the player's id, the rounds in which someone who is no entrant has had an entrant's seat."""
    rounds = defaultdict(list)
    for played in loaded.started:
        credited = loaded.credited(played)
        for table in (table for table in loaded.tables[played.number] if table.counts):
            for seat, entrant in zip(loaded.seats[table.session_id], credited[table.number], strict=True):
                if entrant and seat.player_id not in loaded.entrant_of:
                    rounds[seat.player_id].append(played.number)
    return rounds


@event_change("add entrant")
def add_entrants(loaded: LoadedEvent, sent: Submission, *, names: Sequence[str]) -> None:
    """They play from the next round that starts."""
    enter(loaded, names)
    redraw_draft(loaded)


@event_change("withdraw")
def withdraw(loaded: LoadedEvent, sent: Submission, *, number: int, withdrawn: bool = True) -> None:
    """Someone who has been in no round is taken off the list, unless they have paid or been fined.

    Anyone else keeps their results, unranked.
    """
    entrant, draws = entrant_numbered(loaded, number), map(loaded.draw_of, loaded.started)
    has_played = any(number in (*draw.seated, *draw.byes) for draw in draws) or any(
        score.entrant == number for played in loaded.played for score in played.scores
    )
    if withdrawn == entrant.withdrawn:
        return
    has_money = entrant.fines.exists() or loaded.event.payments.filter(entrant=entrant).exists()
    if withdrawn and not (has_played or has_money):
        entrant.delete()
    else:
        entrant.withdrawn = withdrawn
        entrant.save(update_fields=["withdrawn"])
    redraw_draft(loaded)


@event_change("pin")
def pin(loaded: LoadedEvent, sent: Submission, *, number: int, table: int) -> None:
    """Keeps an entrant at one table, or with 0 lets them move again."""
    if (entrant := entrant_numbered(loaded, number)).pinned != table:
        entrant.pinned = table
        entrant.save(update_fields=["pinned"])
        redraw_draft(loaded)


@event_change("adjust")
def adjust(loaded: LoadedEvent, sent: Submission, *, number: int, points: Points, reason: str) -> None:
    """Adds the points to an entrant's total, from the latest round's standing on."""
    if not Score().read(points, NOBODY):
        raise Refusal(_("Say how many points."))
    if not 0 < len(reason := tidy(reason)) <= LONGEST_REASON:
        raise Refusal(_("Give a reason, in at most %(most)s characters.", most=LONGEST_REASON))
    loaded.event.adjustments.create(
        entrant=entrant_numbered(loaded, number),
        round_number=max(len(loaded.started), 1),
        scaled_points=Result.scale(points) or 0,
        reason=reason,
    )


@event_change("remove adjustment")
def remove_adjustment(loaded: LoadedEvent, sent: Submission, *, adjustment_id: int) -> None:
    loaded.event.adjustments.filter(pk=adjustment_id).delete()


@event_change("settle tie")
def settle_tie(loaded: LoadedEvent, sent: Submission, *, order: Sequence[int], by_hand: bool = True) -> None:
    """Puts those who are level in this order, or gives their tie back to the format."""
    if sorted(order) not in (sorted(row.entrant for row in tie) for tie in ties(loaded.standing())):
        raise Conflict(_("These entrants are no longer level. Check the standing."))
    others = [tie for tie in loaded.event.settled_ties if not set(order) <= set(tie)]
    Event.objects.filter(pk=loaded.event.pk).update(
        settled_ties=[*others, list(order)] if by_hand else others
    )


@transaction.atomic
def substitute(event_id: int, sent: Submission, *, player_id: int, name: str) -> None:
    """Someone else plays an entrant's seat for the rest of this round, and its result is the entrant's.

    It is a change to the sheet, and is in the sheet's log.
    """
    loaded, stand_in = LoadedEvent(Event.objects.get(pk=event_id)), player_named(name)
    number, tables = loaded.entrant_of.get(player_id), loaded.still_playing
    credited = loaded.credited(loaded.current) if loaded.current else {}
    table = next((table for table in tables if number and number in credited.get(table.number, ())), None)
    if not (table and table.session_id and loaded.current):
        raise Refusal(_("They are at no running table. Start the round first."))
    if stand_in.pk != player_id and loaded.entrant_of.get(stand_in.pk) not in (None, *loaded.current.byes):
        raise Refusal(_("%(name)s is an entrant. Only one with a bye can stand in.", name=stand_in.name))
    seats = [at for at, entrant in enumerate(credited[table.number]) if entrant == number]
    own = [player.pk for player in loaded.entrants[number or 0].players]

    def hand_over(sheet: Sheet) -> Sheet:
        seated = [person.player_id or 0 for person in sheet.seated]
        # If a substitute has it already, it is the entrant's seat in which no partner sits.
        taken = [n for n in seats if seated[n] not in own] or seats
        at = seated.index(player_id) if player_id in seated else taken[own.index(player_id) % len(taken)]
        if sheet.deals:
            return substitutions.hand_over(
                sheet, seat=at, from_deal=len(sheet.deals) + 1, person=person_of(stand_in)
            )
        people = [person_of(stand_in) if n == at else person for n, person in enumerate(sheet.seated)]
        return setup.change_setup(sheet, people=people, rules=sheet.rules, scores_follow=False)

    amend(table.session_id, replace(sent, version=None), hand_over)


def room_for_a_latecomer(loaded: LoadedEvent, number: int) -> list[int] | DrawnTable | None:
    """Where an entrant with no seat could still play this round: with those who have a bye or no seat
    either, or as one more at a smaller table that has not dealt yet.
    """
    if not (current := loaded.current) or entrant_numbered(loaded, number).withdrawn:
        return None
    drawn = {*loaded.draw_of(current).seated, *(score.entrant for score in loaded.played[-1].scores)}
    if number in drawn or number in current.byes or current.number in loaded.entrants[number].stood_in:
        return None
    usual = loaded.setup.usual_entrants
    if len(waiting := [*current.byes, number]) >= usual:
        return waiting[-usual:]
    for table in loaded.still_playing:
        seats = loaded.seats[table.session_id]
        is_as_drawn = [loaded.entrant_of.get(seat.player_id) for seat in seats] == table.entrants
        if len(seats) == usual - 1 and is_as_drawn and all(seat.total is None for seat in seats):
            return table
    return None


@event_change("seat latecomer")
def seat_latecomer(loaded: LoadedEvent, sent: Submission, *, number: int) -> None:
    room, current = room_for_a_latecomer(loaded, number), loaded.current
    if room is None or current is None:
        raise Refusal(_("No table has room in this round any more."))
    if isinstance(room, DrawnTable):
        # A sheet of another size has another length, so the table gets a new one.
        table = current.tables.get(number=room.number)
        table.entrants = [*room.entrants, number]
        table.save(update_fields=["entrants"])
    else:
        table = current.tables.create(event=loaded.event, number=current.tables.count() + 1, entrants=room)
        current.byes = [each for each in current.byes if each not in room]
        current.save(update_fields=["byes"])
    start_sheets(loaded, [table], for_a_sheet(sent))


def entrant_numbered(loaded: LoadedEvent, number: int) -> Entrant:
    if number not in loaded.entrants:
        raise Refusal(_("Nobody has start number %(number)s.", number=number))
    return loaded.entrants[number]
