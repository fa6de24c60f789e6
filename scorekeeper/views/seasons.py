from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scorekeeper.forms.seasons import SeasonForm
from scorekeeper.models import Season
from scorekeeper.queries.periods import years
from scorekeeper.services.seasons import delete_season, save_season
from scorekeeper.views.access import Request, organisers_only, readers_only
from scorekeeper.views.submissions import post_in_transaction, uuid_for


@readers_only
@require_safe
def seasons(request: Request) -> HttpResponse:
    return render(request, "seasons/list.html", {"seasons": Season.objects.all(), "years": years()})


@organisers_only
@require_http_methods(["GET", "POST"])
@post_in_transaction
def edit(request: Request, season_id: int | None = None) -> HttpResponse:
    season = None if season_id is None else get_object_or_404(Season, pk=season_id)
    form = SeasonForm(request.POST or None, initial=vars(season) if season else None)
    if form.is_valid() and form.is_current():
        return redirect(save_season(season.uuid if season else uuid_for(request), **form.cleaned_data))
    return render(request, "seasons/edit.html", {"form": form, "season": season})


@organisers_only
@require_POST
def delete(request: Request, season_id: int) -> HttpResponse:
    if season := Season.objects.filter(pk=season_id).first():
        delete_season(season)
    messages.success(request, gettext("The season is deleted. Its games are still in the history."))
    return redirect("seasons")
