"""What only an organiser at the computer that runs Scorekeeper can do: switch the network, and stop."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from scorekeeper.queries.history import running_sessions
from scorekeeper.system.desktop import App
from scorekeeper.views.access import Request, organisers_only
from scorekeeper.views.visitors import Visitor


@organisers_only
@require_POST
def let_phones_in(request: Request, meetup_id: int) -> HttpResponse:
    if not (app := Visitor.of(request).app):
        return _elsewhere(request)
    switch_network(request, app, on=True)
    return redirect("invite", meetup_id)


@organisers_only
@require_POST
def let_members_in(request: Request) -> HttpResponse:
    """Lets phones in without opening a meetup, since members' cards may be made on any day."""
    if not (app := Visitor.of(request).app):
        return _elsewhere(request)
    switch_network(request, app, on=True)
    return redirect("personal-links")


@organisers_only
@require_POST
def keep_phones_out(request: Request) -> HttpResponse:
    if not (app := Visitor.of(request).app):
        return _elsewhere(request)
    switch_network(request, app, on=False)
    if not settings.LAN:
        messages.success(request, gettext("Phones can no longer reach this computer."))
    return redirect("home")


@organisers_only
@require_http_methods(["GET", "POST"])
def stop(request: Request) -> HttpResponse:
    if not (app := Visitor.of(request).app):
        return _elsewhere(request)
    if request.method == "GET":
        return render(request, "desktop/stop.html", {"running": running_sessions().count()})
    response = render(request, "desktop/stopped.html")
    app.stop()
    return response


def switch_network(request: Request, app: App, *, on: bool) -> None:
    try:
        app.let_phones_in(on)
    except OSError as error:
        cause = gettext("The network could not be switched (%(cause)s). Stop Scorekeeper and start it again.")
        messages.error(request, cause % {"cause": error.strerror})


def _elsewhere(request: Request) -> HttpResponse:
    messages.error(request, gettext("That can be done only on the computer that runs Scorekeeper."))
    return redirect("home")
