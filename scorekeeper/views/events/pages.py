"""What everyone sees of an event: its page, an earlier round, and the projector. Each is its own poll."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scorekeeper.competition.standings import ties
from scorekeeper.models import Event
from scorekeeper.presenters.event_standings import ShownStanding
from scorekeeper.presenters.events import (
    ShownEvent,
    draft_context,
    round_context,
    setup_in_words,
    standing_context,
)
from scorekeeper.queries.events import LoadedEvent
from scorekeeper.services.events.rounds import draft_version
from scorekeeper.views.access import Request, may_organise, readers_only


@readers_only
@require_safe
@never_cache
def event(request: Request, event_id: int) -> HttpResponse:
    seen = request.GET.get("version")
    shown = ShownEvent(event_or_404(event_id), may_lag=bool(seen) and not may_organise(request))
    if seen == shown.version:
        return HttpResponse(status=204)
    return event_page(request, shown, template="events/event.html" + ("" if seen is None else "#live"))


def event_page(
    request: Request, shown: ShownEvent, template: str = "events/event.html", **more: Any
) -> HttpResponse:
    context: dict[str, Any] = {
        "event": shown.event,
        "shown": shown,
        "rounds": range(1, shown.progress.started + 1),
        "about": lambda: setup_in_words(shown.event.setup),
    }
    if may_organise(request):
        loaded = shown.loaded
        context |= {
            "loaded": loaded,
            "entrants": sorted(loaded.entrants.values(), key=lambda each: each.player.search_key),
            "draft": loaded.draft and draft_context(loaded, loaded.draft),
            "seen": draft_version(loaded),
            "outdated": loaded.outdated_rounds(),
            "has_ties": shown.standing.has_begun and bool(ties(shown.standing.rows)),
        }
    return render(request, template, context | more)


@readers_only
@require_safe
def past_round(request: Request, event_id: int, number: int) -> HttpResponse:
    loaded = LoadedEvent(event_or_404(event_id))
    if not 1 <= number <= len(loaded.started):
        raise Http404
    context = round_context(loaded, loaded.started[number - 1]) | standing_context(
        ShownStanding(loaded, number)
    )
    rounds = range(1, len(loaded.started) + 1)
    return render(request, "events/round.html", context | {"event": loaded.event, "rounds": rounds})


@readers_only
@require_safe
@never_cache
def projector(request: Request, event_id: int, only: str = "") -> HttpResponse:
    """The standing beside the names with their tables, or `only` one of the two."""
    shown = ShownEvent(event_or_404(event_id))
    if request.GET.get("version") == shown.version:
        return HttpResponse(status=204)
    return render(request, "events/projector.html", {"event": shown.event, "shown": shown, "only": only})


def event_or_404(event_id: int) -> Event:
    return get_object_or_404(Event.objects.select_related("meetup"), pk=event_id)
