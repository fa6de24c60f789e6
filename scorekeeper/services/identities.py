"""Who a player is: their name, aliases and card, merging two records, and removing a name."""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any

from django.db import models, transaction
from django.db.models import F
from django.utils.translation import gettext

from scorekeeper.models import Alias, Change, GameSession, Handover, Import, Meetup, Player, Seat, Status
from scorekeeper.names import name_key
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _
from scorekeeper.services.standings import results_changed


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
    Player.objects.filter(pk=player.pk).update(**Player.spelled(name), favourite_card=card)
    others = {name_key(alias): alias for alias in aliases if name_key(alias) != name_key(name)}
    player.aliases.exclude(key__in=others).delete()
    for key, alias in others.items():
        Alias.objects.update_or_create(key=key, defaults={"player": player, **Alias.spelled(alias)})
    _redraw_sheets(player)


@transaction.atomic
def merge_players(duplicate: Player, *, into: Player) -> None:
    """The duplicate's name lives on as an alias, so that typing or importing it finds the one player."""
    both = Player.objects.select_for_update().filter(pk__in=(duplicate.pk, into.pk))
    if len(both) < 2:
        raise Refusal(_("Pick another player to merge with."))
    shared = GameSession.with_deleted.filter(GameSession.played_by(duplicate), GameSession.played_by(into))
    if shared.filter(deleted_at=None).exists():
        raise Refusal(
            _(
                "%(one)s and %(other)s sat in the same game, so they are two people.",
                one=duplicate.name,
                other=into.name,
            )
        )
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
    Alias.objects.create(player=into, **Alias.spelled(duplicate.name))
    results_changed(sessions)
    Player.objects.filter(pk=duplicate.pk).delete()
    _redraw_sheets(into)


@transaction.atomic
def anonymise(player: Player) -> None:
    """The games stay, under a name that says nothing. So do notes, with that name in place of theirs."""
    unused = (gettext("Former player %(number)s") % {"number": number} for number in count(1))
    name = next(each for each in unused if not Player.known_as(each))
    for spelling in sorted(
        [player.name, *player.aliases.values_list("name", flat=True)], key=len, reverse=True
    ):
        _strike_out(spelling, name)
    # An upload that is still in preview may hold the name.
    Import.objects.filter(imported_at=None).delete()
    edit_player(player, name=name, aliases=(), card="")


def _strike_out(old: str, new: str) -> None:
    # Word boundaries for Latin letters only, since Japanese is written without spaces.
    mention = re.compile(rf"(?<![A-Za-zÀ-ɏ]){re.escape(old)}(?![A-Za-zÀ-ɏ])", re.IGNORECASE)
    for notes in (GameSession.with_deleted, Meetup.with_deleted):
        for pk, text in notes.filter(notes__icontains=old).values_list("pk", "notes"):
            notes.filter(pk=pk).update(notes=mention.sub(lambda found: new, text))
    for sitters in (Seat, Handover):
        sitters.objects.filter(guest=old).update(guest=new)
    for change in Change.objects.filter(after__has_any_keys=["notes", "seats", "handovers"]):
        struck = [_struck(parts, mention, new) for parts in (change.before, change.after)]
        if struck != [change.before, change.after]:
            Change.objects.filter(pk=change.pk).update(before=struck[0], after=struck[1])
    GameSession.with_deleted.filter(started_by__iexact=old).update(started_by=new)
    Change.objects.filter(by=None, by_name__iexact=old).update(by_name=new)


def _struck(logged: dict[str, Any], mention: re.Pattern[str], new: str) -> dict[str, Any]:
    parts = dict(logged)
    if "notes" in parts:
        parts["notes"] = mention.sub(lambda found: new, parts["notes"])
    for name in parts.keys() & {"seats", "handovers"}:
        parts[name] = [
            each | {"guest": new} if mention.fullmatch(each["guest"]) else each for each in parts[name]
        ]
    return parts


def _redraw_sheets(player: Player) -> None:
    GameSession.objects.filter(GameSession.played_by(player), status=Status.RUNNING).update(
        version=F("version") + 1
    )
