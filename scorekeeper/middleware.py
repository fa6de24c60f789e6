"""What goes around every view: waiting for a restore, checking the request, and answering a refusal."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict, StreamingHttpResponse
from django.shortcuts import render, resolve_url
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import reselect, retarget

from scorekeeper.database.pausing import at_work
from scorekeeper.exchange.values import UNFIT
from scorekeeper.language import translator
from scorekeeper.models import Event, GameSession, Meetup
from scorekeeper.queries.sheets import load_sheet
from scorekeeper.scoring.errors import Refusal
from scorekeeper.sheet.errors import WinnerWouldChange
from scorekeeper.system.faults import (
    LARGEST_FORM,
    LARGEST_UPLOAD,
    OVERLOADED,
    TURNED_AWAY,
    UNSTORABLE,
    Fault,
    too_large,
)
from scorekeeper.views.access import Request
from scorekeeper.views.errors import explain_fault
from scorekeeper.views.submissions import go_to, typed

Handler = Callable[[HttpRequest], HttpResponseBase]


def wait_for_restore(get_response: Handler) -> Handler:
    """No request runs while a backup is being restored, and no restore begins in the middle of one."""

    def while_at_work(content: Iterator[bytes]) -> Iterator[bytes]:
        with at_work():
            yield from content

    def admit(request: HttpRequest) -> HttpResponseBase:
        with nullcontext() if request.path_info == "/healthz" else at_work():
            response = get_response(request)
        # An import does its work while its page is sent.
        if type(response) is StreamingHttpResponse and isinstance(response.streaming_content, Iterator):
            response.streaming_content = while_at_work(response.streaming_content)
        return response

    return admit


def check_request(get_response: Handler) -> Handler:
    """Keeps from every view what got no turn, is too large to read, or cannot be stored."""

    def admit(request: HttpRequest) -> HttpResponseBase:
        if TURNED_AWAY in request.META:
            return explain_fault(request, OVERLOADED)
        request.GET = _mended(request.GET)
        # The API checks its own addresses and bodies.
        if not request.path_info.startswith("/api/"):
            if UNFIT.search(request.path_info):
                return explain_fault(request, UNSTORABLE)
            if fault := _too_large(request):
                return explain_fault(request, fault)
            request.POST = _mended(request.POST)
        response = get_response(request)
        if response.status_code == 503 and not connection.in_atomic_block:
            # SQLite stays read-only until the file is opened again.
            connection.close()
        return response

    return admit


def _too_large(request: HttpRequest) -> Fault | None:
    length = request.META.get("CONTENT_LENGTH", "")
    if not str(length).isdecimal() or int(length) <= LARGEST_FORM:
        return None
    takes_files = request.path_info in (reverse("imports"), reverse("choose-backup"))
    is_upload = takes_files and request.content_type == "multipart/form-data"
    if is_upload and int(length) <= LARGEST_UPLOAD:
        return None
    return too_large()


def _mended(typed: QueryDict) -> Any:
    """The form with spaces for the characters that cannot be stored. Nobody types those."""
    pairs = [(name, value) for name, values in typed.lists() for value in values]
    if not any(UNFIT.search(text) for pair in pairs for text in pair):
        return typed
    return QueryDict(urlencode([(UNFIT.sub(" ", name), UNFIT.sub(" ", value)) for name, value in pairs]))


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[Request], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponseBase:
        return self.get_response(request)

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal) or not request.resolver_match:
            return None
        named = request.resolver_match.kwargs
        session = GameSession.objects.filter(pk=named.get("session_id", 0)).first()
        if isinstance(error, WinnerWouldChange):
            context = {"session": session, "change": error, "typed": typed(request)}
            return reselect(retarget(render(request, "sheets/confirm_winner.html", context), "main"), "main")
        meetup = Meetup.objects.filter(pk=named.get("meetup_id", 0)).first()
        event = Event.objects.filter(pk=named.get("event_id", 0)).first()
        back = resolve_url(session or event or _sent_from(request) or meetup or "home")
        if request.method == "GET" and back == request.path:
            return None
        messages.error(request, translator(load_sheet(session).names_at() if session else ())(error.text))
        return go_to(request, back)


def _sent_from(request: Request) -> str:
    """The page with the form, unless that was a sheet's page: those go with their game."""
    page = request.headers.get("Referer", "")
    is_ours = request.method == "POST" and url_has_allowed_host_and_scheme(page, {request.get_host()})
    return page if is_ours and "/sessions/" not in page else ""
