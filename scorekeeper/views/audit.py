"""Checks a paper sheet for anyone. An organiser can pass it on to the import."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scorekeeper.forms.audit import KeepForm, PaperForm
from scorekeeper.forms.rules import RulesForm
from scorekeeper.language import translate
from scorekeeper.models import Organiser
from scorekeeper.presenters.audit import as_spreadsheet, check_sheet
from scorekeeper.presenters.presets import presets_for
from scorekeeper.services.imports.uploads import keep_upload
from scorekeeper.views.access import Request, may_organise, open_to_all, organisers_only
from scorekeeper.views.games import finder, on_offer, readable_game_or_404
from scorekeeper.views.refusals import Problem


@open_to_all
@require_safe
def choose_game(request: Request) -> HttpResponse:
    return render(
        request, "audit/choose_game.html", finder(request, lambda slug: reverse("audit", args=[slug]))
    )


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
def audit(request: Request, slug: str) -> HttpResponse:
    context = _checked(request, slug)
    if "report" in context and may_organise(request):
        context["keep"] = KeepForm(None, context["report"].seated)
    return render(request, "audit/audit.html", context)


@organisers_only
@require_POST
def keep(request: Request, slug: str) -> HttpResponse:
    """Leads to the import's preview, which matches the names and stores the sheet."""
    context = _checked(request, slug)
    if report := context.get("report"):
        context["keep"] = form = KeepForm(request.POST, report.seated)
        if form.is_valid():
            game = context["game"]
            upload = keep_upload(
                translate(game.name),
                as_spreadsheet(report.checked, form.names()),
                request.user if isinstance(request.user, Organiser) else None,
                date=form.cleaned_data["date"].isoformat(),
                game=translate(game.name) if game.definition else game.slug,
                point="decimal",
                rules=report.checked.table.written_rules,
            )
            return redirect(upload)
    return render(request, "audit/audit.html", context)


def _checked(request: Request, slug: str) -> dict[str, Any]:
    game, data = readable_game_or_404(request, slug), request.POST or None
    rules = RulesForm(game, data, presets=on_offer(request, presets_for(game)))
    is_only_choosing_rules = rules.preset and not request.POST.get("rows", "").strip()
    paper = PaperForm(game, None if is_only_choosing_rules else data)
    context: dict[str, Any] = {"game": game, "paper": paper, "rules": rules}
    if paper.is_valid():
        reading = paper.cleaned_data.copy()
        typed, players = reading.pop("rows"), reading.pop("players")
        with Problem(rules) as context["problem"]:
            chosen = {count: rules.rules(count) for count in ([players] if players else game.players)}
            context["report"] = check_sheet(game, chosen, typed, **reading)
    sent = request.POST.lists()
    context["sent"] = [
        (name, each) for name, values in sent for each in values if not name.startswith(("keep-", "csrf"))
    ]
    return context
