"""What open pages ask for every two seconds: 204 while nothing has changed, and otherwise the new state."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scorekeeper.models import GameSession, Meetup
from scorekeeper.models.prepared import prepared
from scorekeeper.queries.hall import hall, is_current
from scorekeeper.queries.sheets import score_sheet
from scorekeeper.views.access import Request, readers_only
from scorekeeper.views.entry_pad import session_or_404, sheet_context

_version = prepared(lambda pk: GameSession.objects.filter(pk=pk).order_by().values_list("version", flat=True))


@readers_only
@require_safe
@never_cache
def poll_sheet(request: Request, session_id: int) -> HttpResponse:
    if request.GET.get("version") in [str(version) for version in _version(session_id)]:
        return HttpResponse(status=204)
    session = session_or_404(session_id)
    return render(request, "sessions/sheet.html#sheet", sheet_context(score_sheet(session)))


@readers_only
@require_safe
@never_cache
def tables(request: Request, meetup_id: int, template: str) -> HttpResponse:
    meetup = get_object_or_404(Meetup, pk=meetup_id)
    if is_current(meetup, seen := request.GET.get("version", "")):
        return HttpResponse(status=204)
    now = hall(meetup)
    return render(
        request, template, {"meetup": meetup, "hall": now, "knows_played": not now.has_played_since(seen)}
    )
