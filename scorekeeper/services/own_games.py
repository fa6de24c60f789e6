"""Building, editing and removing a club's own games. Recorded sessions keep the definition they had."""

from dataclasses import replace
from typing import Any
from uuid import uuid4

from django.db import transaction

from scorekeeper.models import Championship, ClubFormat, ClubGame, Event, ForeignId, GameSession, HouseRules
from scorekeeper.names import LONGEST_NAME, name_key, tidy
from scorekeeper.queries.games import counts_for, departures, game_named, own_slug, slug_for
from scorekeeper.scoring.catalogue import GAMES, under_rules
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.fields import missing
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.own.definition import FIELDS, digest, read_definition
from scorekeeper.scoring.own.reach import check_target
from scorekeeper.scoring.stored_games import defined_game
from scorekeeper.scoring.text import _
from scorekeeper.services.leaderboards import results_changed


class NameTaken(Refusal):
    def __init__(self, namesake: ClubGame) -> None:
        super().__init__(
            _("The club already has a game called “%(name)s”.", name=namesake.name), field="name"
        )
        self.namesake = namesake


class EditedMeanwhile(Refusal):
    pass


@transaction.atomic
def build_game(given: object) -> ClubGame:
    """Building the very same game again, as a double tap does, gives the first one."""
    definition = _read(given)
    namesake = ClubGame.objects.filter(key=name_key(definition["name"])).first()
    if namesake and namesake.definition == definition:
        return namesake
    _check_name(definition["name"])
    slug = slug_for(definition["name"])
    if slug in GAMES or ClubGame.objects.filter(slug=slug).exists():
        slug = f"{slug}-{uuid4().hex[:6]}"
    return _save(ClubGame(slug=slug), definition)


@transaction.atomic
def edit_game(slug: str, given: object, *, basis: str) -> ClubGame:
    """Replaces an own game's definition.

    `basis` is the digest of the definition that the editor saw. The slug stays, for the rankings.
    """
    own, definition = ClubGame.objects.get(slug=slug), _read(given)
    if digest(own.definition) not in (basis, digest(definition)):
        raise EditedMeanwhile(
            _("Someone has changed this game meanwhile. Save again to replace their version.")
        )
    if name_key(definition["name"]) != own.key:
        _check_name(definition["name"])
    return _save(own, definition)


@transaction.atomic
def remove_game(slug: str) -> None:
    if is_on_record(slug):
        raise Refusal(_("This game is on record, so it cannot be removed."))
    ClubGame.objects.filter(slug=slug).delete()
    for model in (HouseRules, ClubFormat):
        model.objects.filter(game_slug=slug).delete()


def merge_into_built_in_games() -> None:
    """Where a new built-in game has the name or slug of an own game, the own game's sheets count for it.

    They keep their definition, and the club can go on starting its own version.
    """
    for slug, name in list(ClubGame.objects.values_list("slug", "name")):
        built_in = counts_for(slug, name)
        if slug in GAMES:
            _move_aside(slug)
        elif built_in != slug and is_on_record(slug):
            _move_sheets(slug, built_in)


@transaction.atomic
def _move_aside(slug: str) -> None:
    if ClubGame.objects.filter(slug=slug).update(slug=own_slug(slug)):
        for model in (HouseRules, ClubFormat):
            model.objects.filter(game_slug=slug).update(game_slug=own_slug(slug))


@transaction.atomic
def _move_sheets(slug: str, built_in: str) -> None:
    sheets = GameSession.with_deleted.filter(game_slug=slug)
    moved = list(sheets.values_list("pk", flat=True))
    sheets.update(game_slug=built_in)
    for model in (ForeignId, Championship):
        model.objects.filter(game_slug=slug).update(game_slug=built_in)
    results_changed(moved, replay=False)


def is_on_record(slug: str) -> bool:
    """A deleted session or event counts, because it can be brought back."""
    return any(
        model._base_manager.filter(game_slug=slug).exists() for model in (GameSession, Event, Championship)
    )


def for_rematch(session: GameSession) -> tuple[Game[Any, Any], dict[str, Any]]:
    """The game as the club now defines it, with the house rules that this table had chosen.

    If it no longer takes that many players, they play it as they did.
    """
    slug, players = session.game_slug, session.seats.count()
    rules = session.rules if session.given_sides is None else {}
    played, own = under_rules(defined_game(slug, session.definition), rules), _own_game_of(session)
    if not own or own.definition == session.definition:
        return played, rules
    if players not in own.game.players:
        return defined_game(slug, {**(played.definition or {}), "name": own.name}), rules
    chosen = departures(played, rules, players)
    kept = {name: rule for name, rule in chosen.items() if name in own.game.option_fields}
    return replace(own.game, slug=slug), kept


def _own_game_of(session: GameSession) -> ClubGame | None:
    if not session.definition:
        return None
    if session.game_slug in GAMES and (
        namesake := ClubGame.objects.filter(key=name_key(session.definition["name"])).first()
    ):
        return namesake
    return ClubGame.objects.filter(slug=own_slug(session.game_slug)).first()


def _read(given: object) -> dict[str, Any]:
    definition = read_definition(given)
    if not (name := tidy(definition["name"])):
        raise missing("name", FIELDS["name"])
    check_target(definition)
    return definition | {"name": name}


def _check_name(name: str) -> None:
    if len(name) > LONGEST_NAME:
        too_long = Refusal(_("Use at most %(most)s characters.", most=LONGEST_NAME))
        raise too_long.about(FIELDS["name"].label, field="name")
    if namesake := ClubGame.objects.filter(key=name_key(name)).first():
        raise NameTaken(namesake)
    if not (known := game_named(name)).definition:
        text = _(
            "That name belongs to the built-in game %(game)s. Choose another for yours.", game=known.name
        )
        raise Refusal(text, field="name")


def _save(own: ClubGame, definition: dict[str, Any]) -> ClubGame:
    own.name, own.key, own.definition = definition["name"], name_key(definition["name"]), definition
    own.save()
    return own
