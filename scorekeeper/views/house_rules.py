"""Saving, changing and deleting a named set of house rules."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from scorekeeper.forms.rules import RulesForm, RulesNameForm
from scorekeeper.models import HouseRules
from scorekeeper.presenters.presets import chosen_rules
from scorekeeper.queries.games import last_house_rules
from scorekeeper.scoring.catalogue import marked, under_rules
from scorekeeper.services.house_rules import delete_house_rules, save_house_rules
from scorekeeper.views.access import Request, organisers_only
from scorekeeper.views.games import game_or_404
from scorekeeper.views.refusals import Problem
from scorekeeper.views.submissions import post_in_transaction


@organisers_only
@require_http_methods(["GET", "POST"])
@post_in_transaction
def edit(request: Request, slug: str, rules_id: int | None = None) -> HttpResponse:
    game, data = game_or_404(slug), request.POST or None
    saved = None if rules_id is None else get_object_or_404(HouseRules, pk=rules_id, game_slug=slug)
    game = under_rules(game, saved.rules if saved else {})
    naming = RulesNameForm(data, initial={"name": saved and saved.name}, also=saved and saved.rules)
    rules = RulesForm(game, data, chosen=saved.rules if saved else last_house_rules(game), asks=True)
    context = {"game": game, "naming": naming, "rules": rules, "saved_id": rules_id}
    with Problem(rules) as problem:
        if naming.is_valid():
            chosen = marked(game, chosen_rules(game, rules.rules(game.players)))
            if naming.is_current(also=chosen):
                saved = save_house_rules(game, naming.cleaned_data["name"], chosen, replacing=saved)
                messages.success(request, gettext("“%(name)s” is saved.") % {"name": saved.name})
                return redirect(reverse("game", args=[slug], fragment="house-rules"))
    return render(request, "house_rules/edit.html", context | {"problem": problem})


@organisers_only
@require_POST
def delete(request: Request, slug: str, rules_id: int) -> HttpResponse:
    game = game_or_404(slug)
    if saved := HouseRules.objects.filter(pk=rules_id, game_slug=slug).first():
        delete_house_rules(saved)
        messages.success(request, gettext("“%(name)s” is deleted.") % {"name": saved.name})
    return redirect("game", game.slug)
