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
from scorekeeper.presenters.log import Log
from scorekeeper.queries.log import undo_history
from scorekeeper.queries.sheets import load_sheet
from scorekeeper.services.sheets import amend
from scorekeeper.services.undo import undo_change, undo_deletion
from scorekeeper.sheet.value import Sheet
from scorekeeper.views.access import Request, may_organise, organisers_only, writers_only
from scorekeeper.views.submissions import go_to, submission_of

PAGE = 50


@writers_only
@require_safe
def log(request: Request, session_id: int) -> HttpResponse:
    """A sheet's log. Not for every reader: it has organisers' usernames, and notes that were taken out."""
    session = get_object_or_404(GameSession, pk=session_id)
    history = undo_history(load_sheet(session))
    # Newest first, down to None for the start of the game.
    page = Paginator([*history.changes, None], PAGE).get_page(request.GET.get("page"))
    entries = Log(session, history, is_organiser=may_organise(request)).entries(page)
    return render(request, "undo/log.html", {"session": session, "page": page, "entries": entries})


@writers_only
@require_POST
def undo(request: Request, session_id: int, change_id: int) -> HttpResponse:
    edit = partial(undo_change, change_id=change_id, is_organiser=may_organise(request))
    return _take_back(request, session_id, edit, gettext("The change is undone."))


@organisers_only
@require_POST
def restore_deal(request: Request, session_id: int, key: str) -> HttpResponse:
    return _take_back(request, session_id, partial(undo_deletion, key=key), gettext("The deal is restored."))


def offer_undo(request: Request, message: str, address: str) -> None:
    """The next page says what has been done, beside a button that posts to the address."""
    context = {"message": message, "address": address}
    messages.success(request, render_to_string("undo/offer.html", context, request))


def offer_deal_back(request: Request, session: GameSession) -> None:
    """Offers to undo the deletion of a deal that this request has made."""
    if change := session.changes.filter(submission=submission_of(request).id).first():
        offer_undo(request, gettext("The deal is deleted."), reverse("undo", args=[session.pk, change.pk]))


def _take_back(request: Request, session_id: int, edit: Callable[[Sheet], Sheet], done: str) -> HttpResponse:
    session = get_object_or_404(GameSession.with_deleted, pk=session_id)
    is_deleted = amend(session_id, submission_of(request), edit).after.deleted_at
    messages.success(request, done)
    return go_to(request, reverse("home") if is_deleted else session.get_absolute_url())
