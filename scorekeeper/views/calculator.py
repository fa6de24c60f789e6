"""Scores one deal for anyone. Everything is in the address, so the answer can be passed round."""

from typing import Any
from zlib import crc32

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe
from django_htmx.http import replace_url, retarget

from scorekeeper.forms.deals import DealForm
from scorekeeper.forms.rules import RulesForm
from scorekeeper.queries.games import house_rules
from scorekeeper.scoring import fold
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.points import to_json
from scorekeeper.scoring.typed_numbers import read_number
from scorekeeper.speech import voice
from scorekeeper.views.access import Request, open_to_all
from scorekeeper.views.verdicts import Verdict, preview


@open_to_all
@require_safe
def games(request: Request) -> HttpResponse:
    return render(request, "games.html", {"games": GAMES.values()})


@open_to_all
@require_safe
def calculator(request: Request, slug: str) -> HttpResponse:
    if slug not in GAMES:
        raise Http404
    game, rules = GAMES[slug], RulesForm(GAMES[slug], request.GET)
    query = {name: values for name, values in request.GET.lists() if any(values) and name != "drawn"}
    address = reverse("calculator", args=[slug], query=query)
    context: dict[str, Any] = {"game": game, "rules": rules, "address": request.build_absolute_uri(address)}
    players = game.usual_players
    try:
        players = _players(request, game)
        table = fold.sit_down(game, players, rules.rules(players))
    except Refusal as refusal:
        table = fold.sit_down(game, players, {})
        context["verdict"] = Verdict(problem=rules.refuse(refusal))
    names = [gettext("Player %(number)s") % {"number": seat + 1} for seat in table.seats]
    form = DealForm(table, voice(names), request.GET)
    drawn = str(crc32(repr((players, table.rules, form.table.dealer)).encode()))
    context = {
        "drawn": drawn,
        "verdict": preview(form),
        "form": form,
        "players": players,
        "house_rules": house_rules(table),
    } | context
    if not request.htmx:
        return render(request, "calculator.html", context)
    # The questions are drawn again only if they were drawn for another table, so typing goes undisturbed.
    part = "answer" if rules.faulty or request.GET.get("drawn") == drawn else "deal"
    return retarget(replace_url(render(request, f"calculator.html#{part}", context), address), f"#{part}")


def _players(request: Request, game: Game[Any, Any]) -> int:
    players = read_number(request.GET.get("players") or str(game.usual_players))
    fold.check_players(game, to_json(players))
    return int(players)
