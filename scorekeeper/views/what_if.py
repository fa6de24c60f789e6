"""A recorded session under other house rules. The rules are in the address, and nothing is stored."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from scorekeeper.forms.rules import RulesForm
from scorekeeper.models import GameSession
from scorekeeper.queries.games import departures, house_rules
from scorekeeper.queries.presets import alternatives
from scorekeeper.queries.what_if import compare
from scorekeeper.scoring.errors import Refusal
from scorekeeper.speech import say
from scorekeeper.views.access import Request, readers_only


@readers_only
@require_safe
def what_if(request: Request, session_id: int) -> HttpResponse:
    session = get_object_or_404(GameSession, pk=session_id)
    context: dict[str, Any] = {"session": session, "game": session.game, "has_deals": session.deals.exists()}
    rules = None
    try:
        table = session.table_after((), session.seats.count())
        played = departures(session.game, table.written_rules, table.players)
        is_asked = any(name == "preset" or name.startswith("rules-") for name in request.GET)
        rules = RulesForm(
            session.game, request.GET if is_asked else None, chosen=played, presets=alternatives(table)
        )
        context |= {"rules": rules, "players": table.players, "house_rules": house_rules(table)}
        if is_asked and context["has_deals"]:
            context["comparison"] = compare(session, rules.rules(table.players))
    except Refusal as refusal:
        context["problem"] = rules.refuse(refusal) if rules else say(refusal.text)
    return render(request, "games/what_if.html", context)
