"""What the forms that write have in common."""

import hashlib
import re
from functools import wraps
from typing import Any
from uuid import NAMESPACE_URL, UUID, uuid4, uuid5

from django.conf import settings
from django.db import transaction
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from scorekeeper.models import Organiser
from scorekeeper.services.sheets import Submission
from scorekeeper.views.access import Request, View
from scorekeeper.views.visitors import Visitor

NOT_TYPED = ("csrfmiddlewaretoken", "submission", "accepted_winners")
Typed = list[tuple[str, str]]


def submission_of(request: Request) -> Submission:
    sent, version = request.POST.get("submission", ""), request.POST.get("version", "")
    return Submission(
        id=sent if re.fullmatch("[A-Za-z0-9-]{1,64}", sent) else uuid4().hex,
        digest=hashlib.sha256(repr((request.path, sorted(typed(request)))).encode()).hexdigest(),
        by=request.user if isinstance(request.user, Organiser) else None,
        holder=Visitor.of(request).holder,
        is_from_a_player=not Visitor.of(request).is_organiser,
        device=_device(request),
        version=int(version) if re.fullmatch("[0-9]{1,9}", version) else None,
        seating=request.POST.get("seating"),
        accepted_winners=request.POST.get("accepted_winners"),
    )


def _device(request: Request) -> str:
    """Tells browsers apart: by their session, or in the demo, which needs no sign-in, by the CSRF cookie."""
    secret = request.session.session_key or request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    return secret and hashlib.sha256(secret.encode()).hexdigest()[:16]


def uuid_for(request: Request) -> UUID:
    """The uuid of what a form creates. A double tap gives the same one, so it creates one thing."""
    submission = submission_of(request)
    return uuid5(NAMESPACE_URL, submission.id + submission.digest)


def typed(request: Request) -> Typed:
    return [
        (name, value) for name, values in request.POST.lists() if name not in NOT_TYPED for value in values
    ]


def go_to(request: Request, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if request.htmx else redirect(address)


def post_in_transaction(view: View) -> View:
    """For a view with an `EditForm`: a POST reads, checks and writes as the one writer."""

    @wraps(view)
    def wrapped(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
        run = transaction.atomic(view) if request.method == "POST" else view
        return run(request, *args, **kwargs)

    return wrapped
