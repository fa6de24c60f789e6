"""Middleware that keeps from every view what is too large to read, or could not be stored."""

import re
from collections.abc import Callable

from django.db import connection
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.urls import reverse
from django.utils.translation import gettext

from scorekeeper.exchange.limits import FILE_BYTES, MEGABYTE
from scorekeeper.faults import UNSTORABLE, Fault
from scorekeeper.views.errors import explain

LARGEST_FORM = MEGABYTE
LARGEST_UPLOAD = FILE_BYTES + LARGEST_FORM
# PostgreSQL takes no NUL, and UTF-8 has no way to write half of a surrogate pair.
UNFIT = re.compile("[\0\ud800-\udfff]")

Handler = Callable[[HttpRequest], HttpResponseBase]


def doorkeeper(get_response: Handler) -> Handler:
    def admit(request: HttpRequest) -> HttpResponseBase:
        _mend(request.GET)
        # The API checks its own addresses and bodies.
        if not request.path_info.startswith("/api/"):
            if UNFIT.search(request.path_info):
                return explain(request, UNSTORABLE)
            if fault := _too_large(request):
                return explain(request, fault)
            _mend(request.POST)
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
    is_upload = request.path_info == reverse("imports") and request.content_type == "multipart/form-data"
    if is_upload and int(length) <= LARGEST_UPLOAD:
        return None
    return too_large()


def too_large() -> Fault:
    advice = gettext("That is too large. A form may hold %(form)s MB, and a file to import %(file)s MB.")
    return Fault(advice % {"form": LARGEST_FORM // MEGABYTE, "file": FILE_BYTES // MEGABYTE}, status=413)


def _mend(typed: QueryDict) -> None:
    """Nobody types these, so they become spaces and the rest of the form is kept."""
    lists = list(typed.lists())
    if any(UNFIT.search(text) for name, values in lists for text in (name, *values)):
        typed._mutable = True
        typed.clear()
        for name, values in lists:
            typed.setlist(UNFIT.sub(" ", name), [UNFIT.sub(" ", value) for value in values])
        typed._mutable = False
