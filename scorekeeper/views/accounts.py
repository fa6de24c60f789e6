from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scorekeeper.forms.settings import ClubForm, OrganiserForm, UsernameForm, password_form
from scorekeeper.models import Club, Organiser
from scorekeeper.queries.history import running_sessions
from scorekeeper.scoring.errors import Refusal
from scorekeeper.services import organisers
from scorekeeper.services.club import set_up_club
from scorekeeper.speech import say
from scorekeeper.views.access import Request, View, open_to_all, organisers_only

sign_in = LoginView.as_view(
    template_name="accounts/sign_in.html",
    extra_context={"awaits_password": lambda: bool(organisers.welcome_token())},
)


def account_holders_only(view: View) -> View:
    """In the sample club everyone may organise, but nobody has an account."""
    return organisers_only(login_required(view))


@open_to_all
@require_safe
def welcome(request: Request, token: str) -> HttpResponse:
    if organiser := organisers.welcome(token):
        login(request, organiser, backend="django.contrib.auth.backends.ModelBackend")
        return redirect("home" if running_sessions().exists() else "new-game")
    messages.error(request, gettext("That link does not work any more."))
    return redirect("sign-in")


@account_holders_only
@require_http_methods(["GET", "POST"])
def club_settings(request: Request) -> HttpResponse:
    form = ClubForm.of(Club.get(), request.POST or None)
    if form.is_valid():
        set_up_club(**form.cleaned_data)
        messages.success(request, gettext("Saved."))
        return redirect("settings")
    return render(
        request,
        "accounts/settings.html",
        {"form": form, "organisers": Organiser.objects.order_by("username")},
    )


@account_holders_only
@require_http_methods(["GET", "POST"])
def password(request: Request) -> HttpResponse:
    organiser, data = get_object_or_404(Organiser, pk=request.user.pk), request.POST or None
    name, secret = UsernameForm(data, instance=organiser), password_form(organiser, data)
    if name.is_valid() and secret.is_valid():
        username, password = name.cleaned_data["username"], secret.cleaned_data["new_password1"]
        organisers.set_credentials(organiser, username=username, password=password)
        update_session_auth_hash(request, organiser)
        messages.success(request, gettext("Your password is set."))
        return redirect("home")
    return render(request, "accounts/password.html", {"forms": [name, secret]})


@account_holders_only
@require_http_methods(["GET", "POST"])
def add_organiser(request: Request) -> HttpResponse:
    # Anyone's password ends the private link, which would leave the first organiser no way back in.
    if organisers.welcome_token():
        messages.error(request, gettext("Set a password of your own before you add an organiser."))
        return redirect("password")
    form = OrganiserForm(request.POST or None)
    if form.is_valid():
        try:
            organisers.add_organiser(form.cleaned_data["username"], form.cleaned_data["password1"])
        except Refusal as refusal:
            form.add_error("username", say(refusal.text))
        else:
            messages.success(request, gettext("Saved."))
            return redirect("settings")
    return render(request, "accounts/organiser.html", {"form": form})


@account_holders_only
@require_POST
def remove_organiser(request: Request, organiser_id: int) -> HttpResponse:
    leaving = get_object_or_404(Organiser, pk=organiser_id)
    try:
        organisers.remove_organiser(leaving, by=get_object_or_404(Organiser, pk=request.user.pk))
    except Refusal as refusal:
        messages.error(request, say(refusal.text))
    else:
        messages.success(request, gettext("%(name)s is no longer an organiser.") % {"name": leaving.username})
    return redirect("settings")
