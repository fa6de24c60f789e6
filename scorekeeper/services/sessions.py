"""Starting a game, and the edits that need the rest of the club: those that name people, or move a game."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from scorekeeper.models import Club, ClubGame, GameSession, Meetup, Status
from scorekeeper.names import name_key
from scorekeeper.queries.games import counts_for, departures
from scorekeeper.queries.sheets import guest_named, load_sheet, meetup_for_next_game, sheet_of
from scorekeeper.scoring import fold
from scorekeeper.scoring.catalogue import GAMES, check_has_sheet, under_rules
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.points import Points
from scorekeeper.scoring.text import _
from scorekeeper.services.events.sheets import check_is_free_play
from scorekeeper.services.leaderboards import results_changed
from scorekeeper.services.meetups import discard_if_unused, meetup_on, next_in_order, reopen_meetup
from scorekeeper.services.own_games import for_rematch
from scorekeeper.services.players import people_named
from scorekeeper.services.sheet_rows import store_new
from scorekeeper.services.sheets import Submission, amend, is_saved
from scorekeeper.sheet import endings, setup, substitutions
from scorekeeper.sheet.scores import score
from scorekeeper.sheet.value import Person, Sheet, edit


@transaction.atomic
def start_session(
    game: Game[Any, Any],
    names: Sequence[str],
    *,
    guests: Collection[str] = (),
    rules: Mapping[str, object] | None = None,
    uuid: UUID | None = None,
    meetup: Meetup | None = None,
    day: date | None = None,
    minutes: int | None = None,
    just_scores: bool = False,
    started_by: str = "",
    table_number: int | None = None,
    series: UUID | None = None,
) -> GameSession:
    """A retry with the same `uuid` gets the same session."""
    uuid = uuid or uuid4()
    if started := GameSession.with_deleted.filter(uuid=uuid).first():
        return started
    check_has_sheet(game)
    game = under_rules(game, rules or {})
    table = fold.sit_down(game, len(names), rules or {})
    today, now = Club.get().today(), timezone.now()
    if meetup is None or not meetup.pk or day not in (None, meetup.date):
        meetup = meetup_on(day or today, at_home=bool(meetup and meetup.is_at_home))
    _check_has_come(meetup.date)
    if meetup.date == today:
        reopen_meetup(meetup)
    own = club_game(game) if game.definition and game.slug not in GAMES else None
    session = GameSession(
        uuid=uuid,
        meetup=meetup,
        played_on=meetup.date,
        order=next_in_order(meetup.date),
        minutes=minutes,
        table_number=table_number,
        series=series,
        created_at=now,
        started_by=started_by,
        clocked_at=now if meetup.date == today and minutes is None else None,
        game_slug=counts_for(own.slug, own.name) if own else game.slug,
        definition=game.definition,
        rules=table.written_rules,
        just_scores=just_scores,
    )
    people = people_named(names, [guest_named(name) for name in guests])
    store_new(
        session,
        score(sheet_of(session, seats=setup.seats_at(table, people))),
    )
    return session


@transaction.atomic
def rematch(
    session: GameSession, *, uuid: UUID, meetup: Meetup | None = None, started_by: str = ""
) -> GameSession:
    """For those who were at the table at the end. If another phone was quicker, it is that one's sheet."""
    check_is_free_play(session.pk)
    if following := GameSession.with_deleted.filter(uuid=uuid).first() or _next_at_the_table(session, meetup):
        return following
    sheet, (game, rules) = load_sheet(session), for_rematch(session)
    staying = [person for seat, person in enumerate(sheet.people_at()) if seat not in sheet.away]
    names = [person.name for person in staying]
    return _start_next(session, game, names, meetup, staying, rules=rules, uuid=uuid, started_by=started_by)


@transaction.atomic
def carry_on(
    session_id: int,
    submission: Submission,
    *,
    name: str,
    left_of: int | None,
    uuid: UUID,
    meetup: Meetup | None,
) -> GameSession:
    """Finishes the sheet and starts one with a seat more, on which the deal passes on as it would have.

    The newcomer sits on the left of a seat, or else deals last. A sheet with no deals just gets the seat.
    """
    check_is_free_play(session_id)
    if started := GameSession.with_deleted.filter(uuid=uuid).first():
        return started
    session = GameSession.with_deleted.get(pk=session_id)
    if is_saved(session_id, submission):
        return session
    # Another phone at the table may have been quicker.
    if not session.is_running and (following := _next_at_the_table(session, meetup)):
        if name_key(name) in (name_key(person.name) for person in load_sheet(following).seated):
            return following
        raise Refusal(_("This table has already carried on with a new sheet."))
    substitutions.check_running(sheet := load_sheet(session))
    table, people = sheet.table, sheet.people_at()
    order = [table.left_of(table.dealer, steps) for steps in table.seats]
    names = [people[seat].name for seat in order]
    names.insert(order.index(left_of) + 1 if left_of in order else len(names), name)
    if not sheet.deals:
        rules = departures(sheet.game, sheet.rules, table.players, now=len(names))
        return amend(session_id, submission, change_setup, names=names, rules=rules).session
    game, rules = for_rematch(session)
    amend(session_id, submission, endings.finish)
    rules, by = departures(game, rules, table.players, now=len(names)), submission.by_name
    return _start_next(session, game, names, meetup, people, rules=rules, uuid=uuid, started_by=by)


def change_setup(
    sheet: Sheet, *, names: Sequence[str], rules: Mapping[str, object], scores_follow: bool = True
) -> Sheet:
    people = people_named(names, sheet.seated)
    return setup.change_setup(sheet, people=people, rules=rules, scores_follow=scores_follow)


def hand_over(sheet: Sheet, *, seat: int, from_deal: int, name: str) -> Sheet:
    [person] = people_named([name], sheet.seated)
    return substitutions.hand_over(sheet, seat=seat, from_deal=from_deal, person=person)


def join(sheet: Sheet, *, name: str, starting_total: Points | None = None) -> Sheet:
    [person] = people_named([name], sheet.seated)
    return substitutions.join(sheet, person=person, starting_total=starting_total)


@edit("change date")
def change_date(sheet: Sheet, *, day: date | None, minutes: int | None, number: int | None = None) -> Sheet:
    """`number` is the game's place in the order of play on that day."""
    if day != sheet.played_on:
        _check_has_come(day)
        discard_if_unused(sheet.meetup_id, leaving=sheet.id)
        at_home = Meetup.with_deleted.filter(pk=sheet.meetup_id or 0, is_at_home=True).exists()
        meetup_id = meetup_on(day, at_home=at_home).pk if day else None
        sheet = replace(sheet, meetup_id=meetup_id, played_on=day, order=next_in_order(day), clocked_at=None)
    if minutes != sheet.minutes:
        sheet = replace(sheet, minutes=minutes, clocked_at=None)
    return move_in_order(sheet, number) if number else sheet


def move_in_order(sheet: Sheet, number: int) -> Sheet:
    """Makes it that game of its day. The others make room at once."""
    others = list(
        GameSession.objects.filter(played_on=sheet.played_on).exclude(pk=sheet.id).order_by("order")
    )
    slots = sorted([*(game.order for game in others), sheet.order])
    own = slots.pop(min(number, len(slots)) - 1)
    for game, order in zip(others, slots, strict=True):
        game.order = order
    GameSession.objects.bulk_update(others, ["order"])
    results_changed(game.pk for game in others)
    return replace(sheet, order=own)


def club_game(game: Game[Any, Any]) -> ClubGame:
    name, slug = str(game.name), game.slug
    if known := ClubGame.objects.filter(key=name_key(name)).first():
        return known
    if ClubGame.objects.filter(slug=slug).exists():
        slug = f"{slug}-{uuid4().hex[:6]}"
    return ClubGame.objects.create(slug=slug, name=name, key=name_key(name), definition=game.definition)


def _start_next(
    session: GameSession,
    game: Game[Any, Any],
    names: Sequence[str],
    meetup: Meetup | None,
    people: Sequence[Person],
    **details: Any,
) -> GameSession:
    """The next game at this session's table, where these `people` have been playing."""
    return start_session(
        game,
        names,
        meetup=meetup or meetup_for_next_game(session),
        guests=[person.name for person in people if not person.player_id],
        just_scores=session.just_scores,
        table_number=session.table_number,
        series=session.series or session.uuid,
        **details,
    )


def _next_at_the_table(session: GameSession, meetup: Meetup | None) -> GameSession | None:
    """The game that its players have gone on to, while that is running."""
    meetup = meetup or meetup_for_next_game(session)
    running = GameSession.objects.filter(status=Status.RUNNING, series=session.series or session.uuid)
    where = Q(meetup=meetup) if meetup and meetup.pk else Q(played_on=Club.get().today())
    return running.filter(where).exclude(pk=session.pk).first()


def _check_has_come(day: date | None) -> None:
    if day and day > Club.get().today():
        raise Refusal(_("That meetup is still to come. Its games can be entered from its day on."))
