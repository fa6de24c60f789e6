"""Who may do what. Anyone may read; only an organiser may write."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.functional import SimpleLazyObject
from django_htmx.middleware import HtmxDetails

from scorekeeper.models import Club

View = Callable[..., HttpResponseBase]


class Request(HttpRequest):
    htmx: HtmxDetails


def may_write(request: HttpRequest) -> bool:
    return settings.DEMO or request.user.is_authenticated


def writers_only(view: View) -> View:
    @wraps(view)
    def guarded(request: Request, **kwargs: Any) -> HttpResponseBase:
        if not may_write(request):
            if request.method == "GET" and not request.htmx:
                return redirect_to_login(request.get_full_path())
            raise PermissionDenied
        response = view(request, **kwargs)
        # Going back must fetch a fresh form, not one whose submission id is spent.
        add_never_cache_headers(response)
        return response

    return guarded


organisers_only = writers_only


def open_to_all(view: View) -> View:
    return view


readers_only = open_to_all


def page_context(request: HttpRequest) -> dict[str, Any]:
    return {
        "club": SimpleLazyObject(Club.get),
        "may_read": True,
        "may_write": hasattr(request, "user") and may_write(request),
        "may_organise": hasattr(request, "user") and may_write(request),
        "is_demo": settings.DEMO,
    }
