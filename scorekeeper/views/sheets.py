"""A score sheet, and the actions on it that take one tap."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.models import GameSession
from scorekeeper.queries.sheets import score_sheet
from scorekeeper.scoring.errors import Refusal
from scorekeeper.services import endings, sessions
from scorekeeper.services.amendments import Submission, WinnerWouldChange
from scorekeeper.speech import say
from scorekeeper.views.access import Request, meetup_to_start_in, readers_only, writers_only
from scorekeeper.views.entry_pad import session_or_404, sheet_context
from scorekeeper.views.submissions import confirm_new_winner, go_to, submission_of, uuid_for


@readers_only
@require_safe
@never_cache
def sheet(request: Request, session_id: int) -> HttpResponse:
    session = session_or_404(session_id)
    return render(request, "sessions/sheet.html", sheet_context(score_sheet(session)))


@writers_only
@require_POST
def act(request: Request, session_id: int, service: Callable[[int, Submission], None]) -> HttpResponse:
    """Each action has an address of its own, which names the `service`."""
    session = get_object_or_404(GameSession, pk=session_id)
    try:
        service(session_id, submission_of(request))
    except WinnerWouldChange as change:
        return confirm_new_winner(request, session, change)
    except Refusal as refusal:
        messages.error(request, say(refusal.text))
    return go_to(request, session.get_absolute_url())


ACTIONS: dict[str, Callable[[int, Submission], None]] = {
    "finish": endings.finish,
    "abandon": endings.abandon,
    "play-on": endings.play_on,
    "remove-result": endings.record_result,
    "just-scores": partial(sessions.switch_entry, just_scores=True),
    "full-entry": partial(sessions.switch_entry, just_scores=False),
}


@writers_only
@require_POST
def rematch(request: Request, session_id: int) -> HttpResponse:
    session = get_object_or_404(GameSession, pk=session_id)
    try:
        meetup, by = meetup_to_start_in(request), submission_of(request).by_name
        session = sessions.rematch(session, uuid=uuid_for(request), meetup=meetup, started_by=by)
    except Refusal as refusal:
        messages.error(request, say(refusal.text))
    return go_to(request, session.get_absolute_url())
