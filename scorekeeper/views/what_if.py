"""A recorded session under other house rules. The rules are in the address, and nothing is stored."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from scorekeeper.forms.rules import RulesForm
from scorekeeper.models import GameSession
from scorekeeper.presenters.games import house_rules
from scorekeeper.presenters.presets import alternatives
from scorekeeper.presenters.what_if import compare
from scorekeeper.queries.games import departures
from scorekeeper.queries.sheets import load_sheet
from scorekeeper.views.access import Request, readers_only
from scorekeeper.views.refusals import Problem


@readers_only
@require_safe
def what_if(request: Request, session_id: int) -> HttpResponse:
    session = get_object_or_404(GameSession, pk=session_id)
    sheet = load_sheet(session)
    context: dict[str, Any] = {"session": session, "game": sheet.game, "has_deals": bool(sheet.deals)}
    with Problem() as problem:
        table = sheet.empty_table
        played = departures(sheet.game, table.written_rules, table.players)
        is_asked = any(name == "preset" or name.startswith("rules-") for name in request.GET)
        problem.form = rules = RulesForm(
            sheet.game, request.GET if is_asked else None, chosen=played, presets=alternatives(table)
        )
        context |= {"rules": rules, "players": table.players, "house_rules": house_rules(table)}
        if is_asked and sheet.deals:
            context["comparison"] = compare(sheet, rules.rules(table.players))
    return render(request, "what_if/what_if.html", context | {"problem": problem})
