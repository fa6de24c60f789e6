"""The parts of events that other pages show."""

from collections.abc import Iterable
from typing import Any

from django import template

from scorekeeper.competition.formats import figure_labels
from scorekeeper.language import show, translate
from scorekeeper.models import Event, EventTable
from scorekeeper.presenters.events import ShownEvent
from scorekeeper.queries.events import LoadedEvent
from scorekeeper.sheet.value import Sheet

register = template.Library()


@register.filter
def shown_events(events: Iterable[Event]) -> list[ShownEvent]:
    return list(map(ShownEvent, events))


@register.inclusion_tag("events/own_seat.html")
def own_seat(event: Event | ShownEvent, holder: str, but_for: int | None = None) -> dict[str, Any]:
    """Tells a phone's holder where they sit, unless that is at the sheet with the id `but_for`."""
    found = holder and (event if isinstance(event, ShownEvent) else ShownEvent(event)).direction_for(holder)
    return found._asdict() if found and not (but_for and but_for == found.session_id) else {}


@register.filter
def typed_figures(sheet: Sheet) -> list[tuple[str, str]]:
    """Each figure of a paper result, with everyone's count."""
    labels = figure_labels(sheet.game)
    return [
        (
            translate(labels.get(name, name)),
            ", ".join(f"{who} {show(n)}" for who, n in zip(sheet.credited, counts, strict=False)),
        )
        for name, counts in (sheet.given_figures or {}).items()
    ]


@register.filter
def outdated_rounds(table: EventTable) -> list[int]:
    """The later rounds that were seated by results which have since been corrected."""
    if not table.round.closed_at:
        return []
    return [number for number in LoadedEvent(table.event).outdated_rounds() if number > table.round.number]
