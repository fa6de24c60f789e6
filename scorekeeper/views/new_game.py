"""From "which game?" to an empty sheet."""

import re
from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scorekeeper.forms.rules import RulesForm
from scorekeeper.forms.sessions import GameChoiceForm, SeatingForm, WhenForm
from scorekeeper.language import translator
from scorekeeper.models import Club, Meetup, Player
from scorekeeper.presenters.games import house_rules
from scorekeeper.presenters.presets import presets_for
from scorekeeper.queries.games import game_named, game_with_slug, last_house_rules
from scorekeeper.queries.players import new_names, players_known_as, suggestions
from scorekeeper.scoring import fold
from scorekeeper.scoring.catalogue import as_plain_sheet
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.games.plain import usual_players
from scorekeeper.scoring.text import Who, _
from scorekeeper.services.sessions import start_session
from scorekeeper.views.access import Request, may_organise, meetup_to_start_in, writers_only
from scorekeeper.views.games import finder, linked_sheet
from scorekeeper.views.refusals import Problem
from scorekeeper.views.submissions import go_to, submission_of, uuid_for
from scorekeeper.views.visitors import Visitor

CHIPS, MATCHES = 12, 6


@writers_only
@require_safe
def choose_game(request: Request) -> HttpResponse:
    form = GameChoiceForm(request.GET if "game" in request.GET else None)
    form.is_valid()
    meetup = _meetup(request)
    where = {"meetup": meetup.pk} if meetup and meetup.pk else {}
    context = finder(request, lambda slug: reverse("seat-players", query={**where, "game": slug}))
    return render(request, "new_game/choose_game.html", context | {"form": form, "meetup": meetup})


@writers_only
@require_http_methods(["GET", "POST"])
def seat_players(request: Request) -> HttpResponse:
    if not (game := _game(request)):
        return redirect(reverse("new-game", query=request.GET))
    if not game.has_sheet:
        return go_to(request, reverse("calculator", args=[game.slug]))
    data, meetup = request.POST or None, _meetup(request)
    day = meetup.date if meetup else Club.get().today()
    member = None if may_organise(request) else Visitor.of(request).member
    seating = SeatingForm(game, data, names=[member.name] if member else [])
    rules = RulesForm(game, data, chosen=last_house_rules(game), presets=presets_for(game), asks=True)
    # Left empty, the date is that of the moment when the game starts, however long the page was open.
    when = WhenForm(data if may_organise(request) else {}, initial={"day": meetup and day})
    with Problem(rules) as problem:
        if seating.is_valid() and when.is_valid() and not rules.preset:
            names = seating.names()
            if member and meetup != Visitor.of(request).meetup:
                _check_is_seated(member, names)
            session = start_session(
                game,
                names,
                rules=rules.rules(len(names)),
                uuid=uuid_for(request),
                meetup=meetup,
                started_by=submission_of(request).by_name,
                **when.cleaned_data,
            )
            return go_to(request, session.get_absolute_url())
    context = {
        "game": replace(game, usual_players=usual_players(game, rules.initial)),
        "seating": seating,
        "rules": rules,
        "when": when,
        "meetup": meetup,
        "problem": problem,
        "deals_each": None if data else _deals_each(game, rules.initial.get("deals")),
    }
    return render(request, "sheets/setup.html", context | {"chips": suggestions(day, most=CHIPS)})


@writers_only
@require_POST
def line_up(request: Request) -> HttpResponse:
    """Who plays with whom and by which rules, while the seating form is being filled in."""
    context: dict[str, Any] = {}
    session = linked_sheet(request)
    game = session.game if session else _game(request)
    if game and (seating := SeatingForm(game, request.POST)).is_valid():
        names = seating.names()
        translate, context["new_names"] = translator(names), new_names(names)
        with Problem() as problem:
            rules = RulesForm(game, request.POST, asks=True).rules(len(names))
            table = fold.sit_down(game, len(names), rules)
            context |= {
                "sides": [translate(Who(side)) for side in table.sides],
                "house_rules": house_rules(table),
            }
        if problem.refusal and names:
            context["prompt"] = translate(problem.refusal.text)
    return render(request, "new_game/line_up.html", context)


@writers_only
@require_safe
def suggest(request: Request) -> HttpResponse:
    typed = request.GET.get(request.htmx.trigger_name or "name", "")[:100]
    found = suggestions(Club.get().today(), typed, most=MATCHES) if typed.strip() else []
    return render(request, "players/chips.html", {"chips": found})


def _deals_each(game: Game[Any, Any], deals: int | None) -> int | None:
    """Each player's share of the last sheet's `deals`, if that length follows the size of the table."""
    for_one = deals and last_house_rules(game, players=1).get("deals")
    return for_one if for_one != deals else None


def _check_is_seated(member: Player, names: list[str]) -> None:
    if member not in players_known_as(names).values():
        raise Refusal(
            _(
                "You can keep the score only of a game that you play in. Give %(name)s a seat.",
                name=member.name,
            )
        )


def _game(request: Request) -> Game[Any, Any] | None:
    if game := game_with_slug(request.GET.get("game", "")):
        return as_plain_sheet(game) if request.GET.get("plain") else game
    form = GameChoiceForm(request.GET)
    return game_named(form.cleaned_data["game"]) if form.is_valid() else None


def _meetup(request: Request) -> Meetup | None:
    if own := meetup_to_start_in(request):
        return own
    chosen = request.GET.get("meetup", "")
    return Meetup.objects.filter(pk=chosen).first() if re.fullmatch("[0-9]{1,18}", chosen) else None
