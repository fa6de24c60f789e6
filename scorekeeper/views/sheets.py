"""A score sheet, and the actions on it that take one tap."""

import hashlib
from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.models import GameSession
from scorekeeper.presenters.sheets import ShownSheet
from scorekeeper.queries.event_seats import table_of_sheet
from scorekeeper.queries.sheets import load_sheet
from scorekeeper.services import sessions
from scorekeeper.services.sheets import amend
from scorekeeper.sheet import details, endings
from scorekeeper.sheet.value import Sheet
from scorekeeper.views.access import Request, meetup_to_start_in, readers_only, writers_only
from scorekeeper.views.deal_entry import blank_entry
from scorekeeper.views.submissions import go_to, submission_of, uuid_for

ACTIONS: dict[str, Callable[[Sheet], Sheet]] = {
    "finish": endings.finish,
    "abandon": endings.abandon,
    "play-on": endings.play_on,
    "remove-result": endings.record_result,
    "just-scores": partial(details.switch_entry, just_scores=True),
    "full-entry": partial(details.switch_entry, just_scores=False),
}


@readers_only
@require_safe
@never_cache
def sheet(request: Request, session_id: int) -> HttpResponse:
    return render(request, "sheets/sheet.html", sheet_context(shown_or_404(session_id)))


@readers_only
@require_safe
@never_cache
def chart(request: Request, session_id: int) -> HttpResponse:
    """A save's answer leaves it out, and the page fetches it once it comes into view."""
    return render(request, "sheets/sheet.html#chart", {"sheet": shown_or_404(session_id)})


@writers_only
@require_POST
def act(request: Request, session_id: int, edit: Callable[[Sheet], Sheet]) -> HttpResponse:
    """Each of the ACTIONS has an address of its own, which names the `edit`."""
    session = session_or_404(session_id)
    amend(session_id, submission_of(request), edit)
    return go_to(request, session.get_absolute_url())


@writers_only
@require_POST
def rematch(request: Request, session_id: int) -> HttpResponse:
    session, meetup, by = (
        session_or_404(session_id),
        meetup_to_start_in(request),
        submission_of(request).by_name,
    )
    following = sessions.rematch(session, uuid=uuid_for(request), meetup=meetup, started_by=by)
    return go_to(request, following.get_absolute_url())


def session_or_404(session_id: int) -> GameSession:
    return get_object_or_404(GameSession.objects.select_related("meetup", "event_table"), pk=session_id)


def shown_or_404(session_id: int) -> ShownSheet:
    return ShownSheet(session := session_or_404(session_id), load_sheet(session))


def sheet_context(shown: ShownSheet) -> dict[str, Any]:
    session = shown.session
    at = table_of_sheet(session.pk) if hasattr(session, "event_table") else None
    return {"sheet": shown, "session": session, "at": at, "entry": blank_entry(shown), "setup": _setup(shown)}


def _setup(shown: ShownSheet) -> str:
    """Differs whenever the forms that a phone has fetched ahead would."""
    sheet, names = shown.sheet, [column.name for column in shown.columns]
    rules = sorted(sheet.rules.items()), sheet.just_scores, sheet.plays_on
    setup = shown.session.uuid, names, sheet.is_running and sheet.seating_fingerprint, rules, get_language()
    return hashlib.sha256(repr(setup).encode()).hexdigest()[:16]
