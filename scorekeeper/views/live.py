"""What open pages ask for every two seconds: 204 while nothing has changed, and otherwise the new state."""

from django.db import connection
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scorekeeper.models import GameSession, Meetup
from scorekeeper.queries.hall import hall, hall_version
from scorekeeper.queries.sheets import score_sheet
from scorekeeper.views.access import Request, readers_only
from scorekeeper.views.entry_pad import sheet_context

VERSION = f"SELECT version FROM {GameSession._meta.db_table} WHERE id = %s AND deleted_at IS NULL"


@readers_only
@require_safe
@never_cache
def poll_sheet(request: Request, session_id: int) -> HttpResponse:
    if request.GET.get("version") in _versions(session_id):
        return HttpResponse(status=204)
    session = get_object_or_404(GameSession.objects.select_related("meetup"), pk=session_id)
    return render(request, "sessions/sheet.html#sheet", sheet_context(score_sheet(session)))


@readers_only
@require_safe
@never_cache
def tables(request: Request, meetup_id: int, template: str) -> HttpResponse:
    meetup = get_object_or_404(Meetup, pk=meetup_id)
    if request.GET.get("version") == hall_version(meetup):
        return HttpResponse(status=204)
    return render(request, template, {"meetup": meetup, "hall": hall(meetup)})


def _versions(session_id: int) -> list[str]:
    """One, or none if there is no such sheet. Most of a poll's time would go into building this query."""
    if session_id >= 2**63:
        return []
    with connection.cursor() as cursor:
        cursor.execute(VERSION, [session_id])
        return [str(version) for (version,) in cursor.fetchall()]
