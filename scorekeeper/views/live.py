"""What open pages ask for every two seconds: 204 while nothing has changed, and otherwise the new state."""

from django.core.cache import caches
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scorekeeper.models import Club, GameSession, Meetup, Status
from scorekeeper.queries.meetups import hall, hall_version
from scorekeeper.queries.players import people_present
from scorekeeper.views.access import Request, may_organise, may_write, readers_only
from scorekeeper.views.meetups import glance_at
from scorekeeper.views.sheets import sheet_context, shown_or_404
from scorekeeper.views.visitors import Visitor

SHEET = "sheets/sheet.html#sheet"


@readers_only
@require_safe
@never_cache
def poll_sheet(request: Request, session_id: int) -> HttpResponse:
    states = GameSession.objects.filter(pk=session_id).order_by().values_list("uuid", "version", "status")
    if not states:
        raise Http404
    [(uuid, version, status)] = states
    if (seen := request.GET.get("version")) == str(version):
        return HttpResponse(status=204)
    # Once it is over, an event's sheet tells a phone's holder where to go next.
    if seen and (status == Status.RUNNING or not Visitor.of(request).holder):
        return HttpResponse(_for_the_whole_table(request, session_id, f"{uuid}-{version}"))
    return render(request, SHEET, sheet_context(shown_or_404(session_id)))


def _for_the_whole_table(request: Request, session_id: int, version: str) -> str:
    """Every phone at a table asks for the sheet after each deal, and one rendering serves them all.

    It is rendered without the request, so that it can hold nothing of one phone's.
    """
    writes, organises = may_write(request), may_organise(request)
    key = f"{version}-{writes}-{organises}-{get_language()}"
    if not (html := caches["polls"].get(key)):
        context = sheet_context(shown_or_404(session_id)) | {
            "is_shared": True,
            "may_write": writes,
            "may_organise": organises,
            "visitor": {"sees_notes": True},
            "club": Club.get,
        }
        caches["polls"].set(key, html := render_to_string(SHEET, context))
    return str(html)


@readers_only
@require_safe
@never_cache
def poll_meetup(request: Request, meetup_id: int) -> HttpResponse:
    """After a mere deal, the glance and the games that are over are left out."""
    meetup, seen = get_object_or_404(Meetup, pk=meetup_id), request.GET.get("version", "")
    if seen == hall_version(meetup):
        return HttpResponse(status=204)
    now = hall(meetup)
    glance = None if now.has_only_dealt_since(seen) else glance_at(meetup, now.games)
    people = glance.people if glance else people_present(meetup)
    return render(
        request, "meetups/poll.html", {"meetup": meetup, "hall": now, "glance": glance, "people": people}
    )


@readers_only
@require_safe
@never_cache
def projector(request: Request, meetup_id: int) -> HttpResponse:
    meetup = get_object_or_404(Meetup, pk=meetup_id)
    if request.GET.get("version") == hall_version(meetup):
        return HttpResponse(status=204)
    return render(request, "meetups/projector.html", {"meetup": meetup, "hall": hall(meetup)})
