"""Which of a game's facts the form for a deal asks about."""

from collections.abc import Collection
from typing import Any, NamedTuple

from scorekeeper.scoring import kinds
from scorekeeper.scoring.fields import Field
from scorekeeper.scoring.game import Table


class FactsToAsk(NamedTuple):
    asked: dict[str, Field]
    # Answers that the table leaves no choice about, and those of them that are stored with the deal.
    unasked: dict[str, Any]
    settled: dict[str, Any]


def facts_to_ask(table: Table[Any], *, just_scores: bool, stored: Collection[str] = ()) -> FactsToAsk | None:
    """None where the form asks for just the scores. `stored` names the facts of a deal being corrected."""
    if just_scores or not table.game.has_calculator:
        return None
    asked: dict[str, Field] = {}
    unasked: dict[str, Any] = {}
    settled: dict[str, Any] = {}
    for name, declared in table.game.fact_fields.items():
        field = declared.at(table)
        decided = {
            other: values for other, values in field.when.items() if other.partition("-")[0] not in asked
        }
        if not field.in_use(table) or kinds.unmet(decided, unasked):
            continue
        if not field.shown_if(table) and name not in stored:
            continue
        kind = field.kind_at(table)
        if isinstance(kind, kinds.Choice) and len(kind.open) == 1:
            if (field.required or kind.assumed) and decided == field.when:
                [settled[name]] = [unasked[name]] = kind.open
                continue
            if not field.ask:
                unasked[name] = field.default_at(table)
                continue
        asked[name] = field
    return FactsToAsk(asked, unasked, settled)


def blank_form_shape(table: Table[Any], facts: FactsToAsk | None) -> object:
    """All that a blank form's questions are drawn from, but the names. Most deals of a game share one."""
    game = table.game.slug, table.game.definition, table.rules, table.sides, table.sitting_out
    if facts is None:
        return game
    asked = [(name, each.kind, each.ask, each.default_at(table)) for name, each in facts.asked.items()]
    return game, asked, facts.unasked
