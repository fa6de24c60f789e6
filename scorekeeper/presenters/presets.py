"""Whole sets of house rules that one tap chooses."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext

from scorekeeper.language import translate
from scorekeeper.models import HouseRules
from scorekeeper.presenters.games import rules_in_words
from scorekeeper.queries.games import any_seating, departures, same_rule
from scorekeeper.scoring import fold, kinds
from scorekeeper.scoring.catalogue import are_plain_rules, as_plain_sheet, marked
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.fields import read_field
from scorekeeper.scoring.game import Game, Table


@dataclass(frozen=True)
class Preset:
    key: str
    name: str
    rules: Mapping[str, Any]
    saved: HouseRules | None = None


def named_presets(game: Game[Any, Any]) -> list[Preset]:
    """The club's own first, then the game's."""
    sets = (own for own in HouseRules.objects.filter(game_slug=game.slug) if _is_for(game, own.rules))
    saved = [Preset(f"club-{own.pk}", own.name, _still_valid(game, own.rules), own) for own in sets]
    return saved + [
        Preset(f"game-{n}", translate(name), rules) for n, (name, rules) in enumerate(game.presets, 1)
    ]


def plain_presets(game: Game[Any, Any]) -> list[Preset]:
    """The club's sets that start a plain sheet of a game with a calculator."""
    sets = named_presets(as_plain_sheet(game))
    return [preset for preset in sets if preset.saved and are_plain_rules(game, preset.rules)]


def _is_for(game: Game[Any, Any], rules: Mapping[str, Any]) -> bool:
    """A calculator and its game's plain sheet each have sets of their own."""
    if game.has_calculator:
        return not are_plain_rules(game, rules)
    return rules.keys() <= game.option_fields.keys() and marked(game, rules) == rules


def _still_valid(game: Game[Any, Any], rules: Mapping[str, Any]) -> dict[str, Any]:
    """A club's own game may have been edited since the set was saved."""
    valid = {}
    for name in rules.keys() & game.option_fields.keys():
        with suppress(Refusal):
            read_field(name, game.option_fields[name], rules[name], any_seating(game))
            valid[name] = rules[name]
    return valid


def presets_for(game: Game[Any, Any]) -> list[Preset]:
    """The presets, and the standard rules too if no preset matches them."""
    presets = named_presets(game)
    is_open = any(field.ask for field in game.option_fields.values())
    if presets and not is_open and all(chosen_rules(game, preset.rules) for preset in presets):
        return [Preset("usual", gettext("Usual rules"), {}), *presets]
    return presets


def chosen_rules(game: Game[Any, Any], rules: Mapping[str, Any]) -> dict[str, Any]:
    """These house rules without those that are usual at any table."""
    return {
        name: rule
        for name, field in game.option_fields.items()
        if (rule := rules.get(name)) is not None
        and (field.ask or callable(field.default) or not same_rule(rule, field.default))
    }


def alternatives(table: Table[Any]) -> list[Preset]:
    """Other rules that this table could have played by: each one changed alone, then the named sets."""
    offered = []
    for preset in (*_single_changes(table), *presets_for(table.game)):
        with suppress(Refusal):
            other = fold.sit_down(table.game, table.players, preset.rules)
            if other.sides == table.sides and other.rules != table.rules:
                offered.append(preset)
    return offered


def _single_changes(table: Table[Any]) -> Iterator[Preset]:
    game, rules = table.game, table.written_rules
    played = departures(game, rules, table.players)
    # Those that the game names come first: they are what its players argue about.
    for name, field in sorted(game.option_fields.items(), key=lambda each: not each[1].alternatives):
        if field.of_the_play or field.unmet({"players": table.players, **rules}):
            continue
        kind = field.kind_at(table)
        values = list(kind.open) if isinstance(kind, kinds.Choice) else list(field.alternatives)
        for number, value in enumerate(values):
            yield Preset(f"{name}-{number}", rules_in_words(game, {name: value})[0], played | {name: value})
        if name in played:
            others = {other: rule for other, rule in played.items() if other != name}
            with suppress(Refusal):
                usual = fold.sit_down(game, table.players, others).written_rules[name]
                if not any(same_rule(usual, value) for value in values):
                    yield Preset(f"{name}-usual", rules_in_words(game, {name: usual})[0], others)
