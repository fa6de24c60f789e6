from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from scorekeeper.forms.tokens import TokenForm
from scorekeeper.models import ApiToken, Club
from scorekeeper.services.tokens import issue_token, revoke_token
from scorekeeper.views.access import Request, organisers_only


@organisers_only
@require_http_methods(["GET", "POST"])
def tokens(request: Request) -> HttpResponse:
    form, secret, club = TokenForm(request.POST or None), "", Club.get()
    # No redirect: the secret would have to be stored somewhere to survive it.
    if form.is_valid():
        form, secret = TokenForm(), issue_token(form.cleaned_data["name"])
    issued = [(token, club.wall_clock(token.created_at).date()) for token in ApiToken.objects.all()]
    return render(request, "api/tokens.html", {"form": form, "secret": secret, "tokens": issued})


@organisers_only
@require_POST
def revoke(request: Request, token_id: int) -> HttpResponse:
    revoke_token(token_id)
    messages.success(request, gettext("That token no longer works."))
    return redirect("api-tokens")
