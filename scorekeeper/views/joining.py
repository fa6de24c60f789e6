"""Showing a meetup's code, and what happens when a phone scans it."""

import re
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from scorekeeper.forms.meetups import HolderForm
from scorekeeper.models import GameSession, Meetup
from scorekeeper.presenters.joining import Invitation
from scorekeeper.services import joining, meetups
from scorekeeper.system import machine
from scorekeeper.views.access import (
    Request,
    TurnedAway,
    joined_only,
    open_to_all,
    organisers_only,
    writers_only,
)
from scorekeeper.views.desktop import switch_network
from scorekeeper.views.visitors import Obstacle, Visitor


@open_to_all
@require_GET
@never_cache
def join(request: Request, meetup_id: int, token: str) -> HttpResponse:
    meetup, visitor = Meetup.objects.filter(pk=meetup_id).first(), Visitor.of(request)
    if obstacle := Obstacle.to_joining(meetup, token):
        raise TurnedAway(obstacle)
    assert meetup
    old = visitor.ticket
    if not old or old["token"] != token:
        if not request.user.is_authenticated:
            link = visitor.link if visitor.member else ""
            request.session.flush()
            visitor.keep_link(link)
        holder = old["holder"] if old and old["meetup"] == meetup.pk else ""
        visitor.keep({"meetup": meetup.pk, "token": token, "holder": holder})
        joining.count_phone(meetup)
        messages.success(request, gettext("You have joined. This phone can now keep score."))
    return redirect(_sheet_or_meetup(meetup, request.GET.get("sheet", "")))


@writers_only
@require_POST
def name_holder(request: Request, meetup_id: int) -> HttpResponse:
    meetup, visitor = get_object_or_404(Meetup, pk=meetup_id), Visitor.of(request)
    form, sheet = HolderForm(request.POST), request.POST.get("sheet", "")
    if form.is_valid() and (ticket := visitor.ticket):
        visitor.keep({**ticket, "holder": form.cleaned_data["name"]})
    if form.errors or request.htmx:
        template = "joining/holder.html" if request.htmx else "joining/holder_page.html"
        return render(request, template, {"holder_form": form if form.errors else None, "sheet_id": sheet})
    return redirect(_sheet_or_meetup(meetup, sheet))


@organisers_only
@require_POST
def invite_tonight(request: Request) -> HttpResponse:
    if app := Visitor.of(request).app:
        switch_network(request, app, on=True)
    return redirect("invite", meetups.tonights_meetup().pk)


@writers_only
@require_safe
def invite(request: Request, meetup_id: int) -> HttpResponse:
    return render(request, "joining/invite.html", _context(request, get_object_or_404(Meetup, pk=meetup_id)))


@writers_only
@require_safe
def poster(request: Request, meetup_id: int) -> HttpResponse:
    context = _context(request, get_object_or_404(Meetup, pk=meetup_id))
    if not context["invitation"]:
        return redirect("invite", meetup_id)
    return render(request, "joining/poster.html", context)


@writers_only
@require_safe
def arrivals(request: Request, meetup_id: int) -> HttpResponse:
    """Polled beside the code, which is shown afresh when the network or the link has changed."""
    invitation = _invitation_to(request, meetup := get_object_or_404(Meetup, pk=meetup_id))
    if request.GET.get("shown", "") != (invitation.fingerprint if invitation else ""):
        return HttpResponseClientRefresh()
    if not invitation or request.GET.get("phones") == str(meetup.phones_joined):
        return HttpResponse(status=204)
    return render(request, "joining/invite.html#arrivals", {"meetup": meetup})


@organisers_only
@require_POST
def replace_link(request: Request, meetup_id: int) -> HttpResponse:
    joining.withdraw_link(get_object_or_404(Meetup, pk=meetup_id))
    messages.success(request, gettext("The old code no longer works. Every phone must scan this one."))
    return redirect("invite", meetup_id)


@joined_only
@require_safe
def sheet_code(request: Request, session_id: int) -> HttpResponse:
    session = get_object_or_404(GameSession, pk=session_id)
    if not session.meetup:
        return redirect(session)
    template = "joining/sheet_code.html#code" if request.htmx else "joining/sheet_code.html"
    return render(request, template, _context(request, session.meetup, session.pk) | {"session": session})


def _context(request: Request, meetup: Meetup, sheet: int | None = None) -> dict[str, Any]:
    invitation = _invitation_to(request, meetup, sheet=sheet)
    return {"meetup": meetup, "invitation": invitation}


def _sheet_or_meetup(meetup: Meetup, sheet: str) -> GameSession | Meetup:
    found = meetup.sessions.filter(pk=sheet).first() if re.fullmatch("[0-9]{1,18}", sheet) else None
    return found or meetup


def _invitation_to(request: HttpRequest, meetup: Meetup, *, sheet: int | None = None) -> Invitation | None:
    """The meetup's link and code. None if it is closed, or no phone could reach the server."""
    origins = reachable_origins(request)
    if not origins or not (token := joining.join_token(meetup)):
        return None
    origin = chosen if (chosen := request.GET.get("at", "")) in origins else origins[0]
    path = reverse("join", args=[meetup.pk, token], query={"sheet": sheet} if sheet else None)
    return Invitation(origin, path, [other for other in origins if other != origin])


def reachable_origins(request: HttpRequest) -> list[str]:
    """Where phones can reach the server now, likeliest first."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    name, port = split_domain_port(host := request.get_host())
    proven = [] if name in machine.LOOPBACK else [f"{request.scheme}://{host}"]
    own = machine.network_addresses() if settings.LAN else []
    return list(dict.fromkeys([*proven, *(f"http://{address}:{port or 80}" for address in own)]))
