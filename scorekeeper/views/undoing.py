"""A sheet's log, and taking back what it lists."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.models import GameSession
from scorekeeper.queries.log import Log
from scorekeeper.scoring.errors import Refusal
from scorekeeper.services import undoing
from scorekeeper.services.amendments import Submission, WinnerWouldChange
from scorekeeper.speech import say
from scorekeeper.views.access import Request, may_organise, organisers_only, writers_only
from scorekeeper.views.submissions import confirm_new_winner, go_to, submission_of

PAGE = 50


@writers_only
@require_safe
def log(request: Request, session_id: int) -> HttpResponse:
    """Not for every reader: it has the organisers' usernames, and notes that were taken out."""
    session = get_object_or_404(GameSession, pk=session_id)
    record = Log(session, is_organiser=may_organise(request))
    page = Paginator(record.steps, PAGE).get_page(request.GET.get("page"))
    return render(
        request, "mistakes/log.html", {"session": session, "page": page, "entries": record.entries(page)}
    )


@writers_only
@require_POST
def undo(request: Request, session_id: int, change_id: int) -> HttpResponse:
    service = partial(undoing.undo, change_id=change_id, is_organiser=may_organise(request))
    return _take_back(request, session_id, service, gettext("The change is undone."))


@organisers_only
@require_POST
def restore_deal(request: Request, session_id: int, key: str) -> HttpResponse:
    return _take_back(
        request, session_id, partial(undoing.restore_deal, key=key), gettext("The deal is restored.")
    )


def offer_undo(request: Request, message: str, address: str) -> None:
    """The next page says what has been done, beside a button that posts to the address."""
    context = {"message": message, "address": address}
    messages.success(request, render_to_string("mistakes/offer.html", context, request))


def offer_deal_back(request: Request, session: GameSession) -> None:
    """After the request has deleted one."""
    if change := session.changes.filter(submission=submission_of(request).id).first():
        offer_undo(request, gettext("The deal is deleted."), reverse("undo", args=[session.pk, change.pk]))


def _take_back(
    request: Request, session_id: int, service: Callable[[int, Submission], None], done: str
) -> HttpResponse:
    session = get_object_or_404(GameSession.with_deleted, pk=session_id)
    try:
        service(session_id, submission_of(request))
    except WinnerWouldChange as change:
        return confirm_new_winner(request, session, change)
    except Refusal as refusal:
        messages.error(request, say(refusal.text))
    else:
        messages.success(request, done)
    is_there = GameSession.objects.filter(pk=session_id).exists()
    return go_to(request, session.get_absolute_url() if is_there else reverse("home"))
