"""What open pages ask for every two seconds: 204 while nothing has changed, and otherwise the new state."""

from django.core.cache import caches
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scorekeeper.models import Club, GameSession, Meetup, Status
from scorekeeper.queries.meetups import Hall, digest, hall, hall_version, settled_part
from scorekeeper.queries.players import people_present
from scorekeeper.views.access import Request, may_organise, may_write, readers_only
from scorekeeper.views.meetups import glance_at
from scorekeeper.views.sheets import sheet_context, shown_or_404
from scorekeeper.views.visitors import Visitor

SHEET, MEETUP = "sheets/sheet.html#sheet", "meetups/poll.html"
# As in live.js.
PAUSE_SECONDS = 2
# What phones share is rendered with this in place of a request, so that it can hold nothing of one phone's.
SHARED = {"is_shared": True, "visitor": {"sees_notes": True}, "club": Club.get}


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
    """Every phone at a table asks for the sheet after each deal, and one rendering serves them all."""
    writes, organises = may_write(request), may_organise(request)
    key = f"{version}-{writes}-{organises}-{get_language()}"
    if not (html := caches["polls"].get(key)):
        context = sheet_context(shown_or_404(session_id)) | SHARED
        context |= {"may_write": writes, "may_organise": organises}
        caches["polls"].set(key, html := render_to_string(SHEET, context))
    return str(html)


@readers_only
@require_safe
@never_cache
def poll_meetup(request: Request, meetup_id: int) -> HttpResponse:
    meetup, seen = get_object_or_404(Meetup, pk=meetup_id), request.GET.get("version", "")
    if seen == (version := hall_version(meetup)):
        return HttpResponse(status=204)
    if seen and not may_organise(request):
        games = _for_the_whole_hall(meetup, seen, version)
    else:
        games = render_to_string(MEETUP, _changes_since(seen, hall(meetup), meetup), request)
    events = render_to_string("events/at_a_meetup.html", {"events": meetup.events.all()}, request)
    return HttpResponse(games + events)


def _for_the_whole_hall(meetup: Meetup, seen: str, version: str) -> str:
    """In a large hall every poll finds news, so its phones share an answer for half the pause between polls.

    So after a whole pause, a phone gets a newer one than it has. A name ticked as present shows at once.
    """
    # An answer that leaves out the results is only for phones that have those same results.
    basis = seen if settled_part(seen) == settled_part(version) else ""
    ticked = digest(list(meetup.attendees.order_by("pk").values_list("name")))
    key = f"{meetup.uuid}-{settled_part(basis)}-{ticked}-{get_language()}"
    if not (html := caches["polls"].get(key)):
        now = hall(meetup)
        html = render_to_string(MEETUP, _changes_since(basis, now, meetup) | SHARED)
        if now.pauses > 1:
            caches["polls"].set(key, html, now.pauses * PAUSE_SECONDS / 2)
    return str(html)


def _changes_since(seen: str, now: Hall, meetup: Meetup) -> dict[str, object]:
    """After a mere deal, the glance and the games that are over are left out."""
    glance = None if settled_part(seen) == settled_part(now.version) else glance_at(meetup, now.games)
    people = glance.people if glance else people_present(meetup)
    return {"meetup": meetup, "hall": now, "glance": glance, "people": people}


@readers_only
@require_safe
@never_cache
def projector(request: Request, meetup_id: int) -> HttpResponse:
    meetup = get_object_or_404(Meetup, pk=meetup_id)
    if request.GET.get("version") == hall_version(meetup):
        return HttpResponse(status=204)
    return render(request, "meetups/projector.html", {"meetup": meetup, "hall": hall(meetup)})
