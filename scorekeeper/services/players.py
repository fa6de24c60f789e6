"""Players: finding or adding one by name, editing, merging two, and removing a name."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db import models, transaction
from django.db.models import F, Q
from django.utils.translation import gettext

from scorekeeper.models import Alias, Change, Event, EventChange, GameSession, Import, Meetup, Player
from scorekeeper.names import LONGEST_NAME, name_key, tidy
from scorekeeper.queries.history import played_by
from scorekeeper.queries.mentions import (
    GAME_WORDS,
    LONGEST,
    OF_AN_EVENT,
    Copies,
    Mentions,
    Span,
    TypedText,
    mentions_of,
    texts_in_event_log,
    texts_in_log,
)
from scorekeeper.queries.players import players_known_as
from scorekeeper.queries.sheets import person_of
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _
from scorekeeper.services.backups.copies import Occasion, keep_backup
from scorekeeper.services.backups.errors import Unusable
from scorekeeper.services.events.players import events_of, merge_entries, redraw_events
from scorekeeper.services.joining import forget_holders
from scorekeeper.services.leaderboards import results_changed
from scorekeeper.services.members import revoke_links
from scorekeeper.services.publishing import discard_zips
from scorekeeper.sheet.errors import two_seats
from scorekeeper.sheet.value import Person


def checked_name(name: str) -> str:
    if not 0 < len(name := tidy(name)) <= LONGEST_NAME:
        raise Refusal(_("A name has 1 to %(most)s characters.", most=LONGEST_NAME))
    return name


def player_named(name: str) -> Player:
    return players_named([name])[0]


def players_named(names: Sequence[str]) -> list[Player]:
    """The players who go by these names, new if need be. The first spelling is the one shown.

    Call it in a transaction, so that nobody adds the same name meanwhile.
    """
    names = list(map(checked_name, names))
    known = players_known_as(names)
    new: dict[str, str] = {}
    for name in names:
        if name_key(name) not in known:
            new.setdefault(name_key(name), name)
    created = Player.objects.bulk_create(Player(**Player.spelled(name)) for name in new.values())
    known |= {player.key: player for player in created}
    return [known[name_key(name)] for name in names]


def people_named(names: Sequence[str], known: Collection[Person] = ()) -> list[Person]:
    """The club's players, except that the guests among those `known` stay guests."""
    guests = {person.name: person for person in known if not person.player_id}
    players = iter(players_named([name for name in names if name not in guests]))
    people = [guests.get(name) or person_of(next(players)) for name in names]
    for person in people:
        if people.count(person) > 1:
            raise two_seats(person.name)
    return people


@transaction.atomic
def edit_player(player: Player, *, name: str, aliases: Sequence[str], card: str) -> None:
    for spelling in (name, *aliases):
        if (other := Player.known_as(spelling)) not in (None, player):
            text = _(
                "“%(name)s” already stands for %(other)s. If they are one person, merge the two.",
                name=spelling,
                other=str(other),
            )
            raise Refusal(text)
    stored = Player.objects.get(pk=player.pk)
    so_far = [
        *stored.earlier_names,
        stored.name,
        *stored.aliases.order_by("pk").values_list("name", flat=True),
    ]
    kept = set(map(name_key, (name, *aliases)))
    earlier = [each for each in dict.fromkeys(so_far) if name_key(each) not in kept]
    Player.objects.filter(pk=player.pk).update(
        **Player.spelled(name), favourite_card=card, earlier_names=earlier
    )
    others = {name_key(alias): alias for alias in aliases if name_key(alias) != name_key(name)}
    player.aliases.exclude(key__in=others).delete()
    for key, alias in others.items():
        Alias.objects.update_or_create(key=key, defaults={"player": player, **Alias.spelled(alias)})
    _redraw_sheets(played_by(player))
    redraw_events(events_of(player))


@transaction.atomic
def pick_card(player: Player, card: str) -> None:
    if Player.objects.filter(pk=player.pk).exclude(favourite_card=card).update(favourite_card=card):
        _redraw_sheets(played_by(player))


@transaction.atomic
def merge_players(duplicate: Player, *, into: Player) -> None:
    """Makes two players one. The duplicate's name becomes an alias, so typing or importing it still works."""
    both = Player.objects.filter(pk__in=(duplicate.pk, into.pk))
    if len(both) < 2:
        raise Refusal(_("Pick another player to merge with."))
    shared = GameSession.with_deleted.filter(played_by(duplicate), played_by(into))
    if shared.filter(deleted_at=None).exists():
        raise Refusal(
            _(
                "%(one)s and %(other)s sat in the same game, so they are two people.",
                one=duplicate.name,
                other=into.name,
            )
        )
    merge_entries(duplicate, into=into, nameless=lambda: player_named(_former_name()))
    # What is left of their shared games has been deleted, but can still be restored.
    deleted = list(shared.values_list("pk", flat=True))
    duplicate.results.filter(session__in=deleted).update(player=None)
    for sittings in (duplicate.seats, duplicate.handovers):
        sittings.filter(session__in=deleted).update(player=None, guest=duplicate.name)
    sessions = list(duplicate.results.values_list("session", flat=True))
    into.meetups.add(*Meetup.with_deleted.filter(attendees=duplicate))
    for relation in Player._meta.related_objects:
        if isinstance(relation, models.ManyToOneRel):
            theirs = relation.field.model._base_manager.filter(**{relation.field.name: duplicate})
            theirs.update(**{relation.field.name: into})
    both.filter(pk=into.pk, favourite_card="").update(favourite_card=duplicate.favourite_card)
    both.filter(pk=into.pk).update(earlier_names=[name for each in both for name in each.earlier_names])
    Alias.objects.create(player=into, **Alias.spelled(duplicate.name))
    results_changed(sessions)
    Player.objects.filter(pk=duplicate.pk).delete()
    _redraw_sheets(played_by(into))
    redraw_events(events_of(into))


def anonymise(
    player: Player, *, seen: str, ticked: Collection[str] = (), spellings: Sequence[str] = ()
) -> Path | None:
    """Gives the player a numbered name, also in the ticked mentions. Returns the backup taken before.

    `seen` is the digest of the mentions that the organiser was shown.
    """
    _mentions_as_seen(player, spellings, seen)
    try:
        backup = None if settings.DEMO else keep_backup(Occasion.NAME_REMOVAL)
    except (OSError, Unusable) as error:
        raise Refusal(
            _("Nothing is removed, because the backup failed: %(cause)s", cause=str(error))
        ) from error
    with transaction.atomic():
        mentions = _mentions_as_seen(player, spellings, seen)
        name = _former_name()
        spans = defaultdict(list, {typed: [(0, len(typed.text))] for typed in mentions.signatures})
        for mention in mentions.to_decide:
            if mention.key in ticked:
                spans[mention.typed].append(mention.span)
        for typed, its in spans.items():
            _rewrite(typed, mentions.copies[typed], its, name)
        signed = [*mentions.names, *(typed.text for typed in spans if typed.kind == "signature")]
        forget_holders(lambda holder: name_key(holder) in map(name_key, signed))
        # An upload that is still in preview may hold the name.
        Import.objects.filter(imported_at=None).delete()
        edit_player(player, name=name, aliases=(), card="")
        revoke_links(player)
        Player.objects.filter(pk=player.pk).update(earlier_names=[])
    discard_zips()
    return backup


def _former_name() -> str:
    numbered = (gettext("Former player %(number)s") % {"number": number} for number in count(1))
    return next(each for each in numbered if not Player.known_as(each))


def _mentions_as_seen(player: Player, spellings: Sequence[str], seen: str) -> Mentions:
    current = Player.objects.filter(pk=player.pk).first()
    if current is None or (mentions := mentions_of(current, spellings)).digest != seen:
        raise Refusal(_("Nothing is removed yet, because this list has changed. Check it again."))
    return mentions


def _rewrite(typed: TypedText, copies: Copies, spans: Sequence[Span], name: str) -> None:
    """Puts the name at the spans in every copy of a text, or an ellipsis if the column has no room."""
    new = _replaced(typed.text, spans, name)
    if len(new) > (LONGEST.get(typed.kind) or len(new)):
        new = _replaced(typed.text, spans, "…")
    if typed.kind == "title":
        _redraw_sheets(Q(meetup__title=typed.text))
    elif typed.kind in ("notes", "guest"):
        _redraw_sheets(Q(pk=typed.owner))
    elif typed.kind in OF_AN_EVENT:
        _redraw_sheets(Q(event_table__event=typed.owner))
        redraw_events(Event.with_deleted.filter(pk=typed.owner or 0))
    for rows, column in copies.columns:
        rows.update(**{column: new})
    for part in GAME_WORDS if typed.kind == "game" else ():
        for model in (GameSession, Event):
            rows = model._base_manager.filter(**{f"definition__{part}": typed.text})
            for definition in filter(None, rows.order_by().values_list("definition", flat=True).distinct()):
                same = rows.filter(definition=definition)
                same.update(definition=definition | {part: new}, version=F("version") + 1)
    for change in Change.objects.filter(pk__in=copies.changes):
        for logged, holder in texts_in_log(change):
            if logged == typed:
                holder[typed.kind] = new
        change.save(update_fields=["before", "after"])
    for event_change in EventChange.objects.filter(pk__in=copies.event_changes):
        for logged, holder, column in texts_in_event_log(event_change):
            if logged == typed:
                holder[column] = new
        event_change.save(update_fields=["before", "after"])


def _replaced(text: str, spans: Sequence[Span], name: str) -> str:
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + name + text[end:]
    return text


def _redraw_sheets(which: Q) -> None:
    """Raises the sheets' versions, which makes open pages fetch them again."""
    GameSession.objects.filter(which).update(version=F("version") + 1)
