from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from scorekeeper.forms.settings import ClubForm, UsernameForm, password_form
from scorekeeper.models import Club, Organiser
from scorekeeper.queries.history import running_sessions
from scorekeeper.services import organisers
from scorekeeper.services.club import set_up_club
from scorekeeper.views.access import Request

sign_in = LoginView.as_view(
    template_name="accounts/sign_in.html",
    extra_context={"awaits_password": lambda: bool(organisers.welcome_token())},
)


@require_safe
def welcome(request: Request, token: str) -> HttpResponse:
    if organiser := organisers.welcome(token):
        login(request, organiser)
        return redirect("home" if running_sessions().exists() else "new-game")
    messages.error(request, gettext("That link does not work any more."))
    return redirect("sign-in")


@login_required
@require_http_methods(["GET", "POST"])
def club_settings(request: Request) -> HttpResponse:
    form = ClubForm.of(Club.get(), request.POST or None)
    if form.is_valid():
        set_up_club(**form.cleaned_data)
        messages.success(request, gettext("Saved."))
        return redirect("settings")
    return render(request, "accounts/settings.html", {"form": form})


@login_required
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
