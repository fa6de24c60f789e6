"""Who a player is: their name, aliases and card, merging two records, and removing a name."""

import re
from collections.abc import Callable, Sequence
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

# Of the scripts that put spaces between words: Latin, Greek and Cyrillic. Japanese does not.
LETTER = "[A-Za-zÀ-ɏ\u0370-\u052f]"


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
    _strike_out(_Renaming(player, name))
    # An upload that is still in preview may hold the name.
    Import.objects.filter(imported_at=None).delete()
    edit_player(player, name=name, aliases=(), card="")


class _Renaming:
    """Puts a new name in place of each of a player's own."""

    def __init__(self, player: Player, new: str) -> None:
        own = [player.name, *player.aliases.values_list("name", flat=True)]
        self.keys, self.new = set(map(name_key, own)), new
        # The longest name matches first, so that "Ann B." is not taken for a mention of "Ann".
        names = [
            name
            for model in (Player, Alias)
            for name, key in model.objects.values_list("name", "key")
            if any(each in key for each in self.keys)
        ]
        either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        self.mention = re.compile(f"(?<!{LETTER})(?:{either})(?!{LETTER})", re.IGNORECASE)

    def of_name(self, name: str) -> str:
        return self.new if name_key(name) in self.keys else name

    def in_text(self, text: str) -> str:
        return self.mention.sub(lambda found: self.of_name(found[0]), text)

    def in_log(self, logged: dict[str, Any]) -> dict[str, Any]:
        parts = dict(logged)
        if "notes" in parts:
            parts["notes"] = self.in_text(parts["notes"])
        for name in parts.keys() & {"seats", "handovers"}:
            parts[name] = [each | {"guest": self.of_name(each["guest"])} for each in parts[name]]
        return parts


def _strike_out(renaming: _Renaming) -> None:
    # Compared here, since SQLite ignores case only in ASCII.
    columns: list[tuple[models.QuerySet[Any], str, Callable[[str], str]]] = [
        (GameSession.with_deleted.all(), "notes", renaming.in_text),
        (Meetup.with_deleted.all(), "notes", renaming.in_text),
        (GameSession.with_deleted.all(), "started_by", renaming.of_name),
        (Change.objects.filter(by=None), "by_name", renaming.of_name),
        (Seat.objects.all(), "guest", renaming.of_name),
        (Handover.objects.all(), "guest", renaming.of_name),
    ]
    for rows, column, renamed in columns:
        for old in rows.order_by().values_list(column, flat=True).distinct():
            if (new := renamed(old)) != old:
                rows.filter(**{column: old}).update(**{column: new})
    for change in Change.objects.filter(after__has_any_keys=["notes", "seats", "handovers"]):
        before, after = renaming.in_log(change.before), renaming.in_log(change.after)
        if (before, after) != (change.before, change.after):
            Change.objects.filter(pk=change.pk).update(before=before, after=after)


def _redraw_sheets(player: Player) -> None:
    GameSession.objects.filter(GameSession.played_by(player), status=Status.RUNNING).update(
        version=F("version") + 1
    )
