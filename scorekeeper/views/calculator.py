"""Scores one deal for anyone. Everything is in the address, so the answer can be passed round."""

from contextlib import suppress
from typing import Any
from zlib import crc32

from django.core.signing import BadSignature, Signer
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe
from django_htmx.http import replace_url, retarget

from scorekeeper.forms.carried import CarriedForm
from scorekeeper.forms.deals import DealForm
from scorekeeper.forms.rules import RulesForm
from scorekeeper.language import translator
from scorekeeper.presenters.games import house_rules
from scorekeeper.presenters.guides import hints_for_next_deal, numbered_players
from scorekeeper.presenters.presets import presets_for
from scorekeeper.queries.games import game_with_slug
from scorekeeper.scoring import fold
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Game, Table
from scorekeeper.scoring.kinds import Number
from scorekeeper.scoring.points import to_json
from scorekeeper.scoring.shapes.length import MOST_DEALS
from scorekeeper.scoring.skipping import SKIPPED, skip_to
from scorekeeper.scoring.stored_games import defined_game
from scorekeeper.scoring.text import _
from scorekeeper.scoring.typed_numbers import read_number
from scorekeeper.views.access import Request, may_read, open_to_all
from scorekeeper.views.deal_preview import DealPreview, preview
from scorekeeper.views.games import on_offer, readable_game_or_404
from scorekeeper.views.refusals import Problem

# With a dash, so that no game's fact can have these names.
DEAL_NUMBER, OWN_GAME = "deal-number", "own-game"


@open_to_all
@require_safe
def calculator(request: Request, slug: str) -> HttpResponse:
    shared = _game_in_address(request, slug)
    game = shared or readable_game_or_404(request, slug)
    if not game.has_calculator:
        return render(request, "games/no_calculator.html", {"game": game})
    rules = RulesForm(game, request.GET, presets=on_offer(request, presets_for(game)))
    query = {name: values for name, values in request.GET.lists() if any(values) and name != "drawn"}
    # An own game can be edited or removed, so the address holds its whole definition.
    own_game = _signer(slug).sign_object(game.definition, compress=True) if game.definition else ""
    if own_game:
        query.setdefault(OWN_GAME, [own_game])
    if rules.preset:
        # A set can be edited or deleted, so the address gets its rules in place of its key.
        deal = {name: values for name, values in query.items() if not _sets_rules(name)}
        return redirect(reverse("calculator", args=[slug], query=deal | rules.as_sent(rules.preset.rules)))
    table, problem = _table(request, game, rules, is_cut_short=OWN_GAME in request.GET and not shared)
    names = numbered_players(table.players) if game.has_sheet else [gettext("Total")] * table.players
    carried = CarriedForm(table, translator(names), request.GET)
    if not problem:
        with Problem(carried) as problem:
            table = carried.started()
    form = DealForm(table, translator(names), request.GET)
    setting = table.players, table.rules, table.deal_number, table.carried, form.table.dealer
    drawn = str(crc32(repr(setting).encode()))
    address = reverse("calculator", args=[slug], query=query)
    context = {
        "game": game,
        "rules": rules,
        "address": request.build_absolute_uri(address),
        "drawn": drawn,
        "own_game": own_game,
        "has_changed": shared and shared.definition != getattr(game_with_slug(slug), "definition", None),
        "preview": DealPreview(problem=str(problem)) if problem else preview(form),
        "form": form,
        "players": table.players,
        "deal_number": request.GET.get(DEAL_NUMBER, ""),
        "carried": carried,
        "assumed": SKIPPED if table.earlier and table.carried_in is None else "",
        "dealers": list(enumerate(names)) if game.shows_dealer(form.table) else [],
        "due": names[table.dealer],
        "hints": hints_for_next_deal(form.table, form.translate),
        "house_rules": house_rules(table),
    }
    if not request.htmx:
        return render(request, "calculator/calculator.html", context)
    # The questions are drawn again only if they were drawn for another table, so typing goes undisturbed.
    part = "answer" if problem or request.GET.get("drawn") == drawn else "deal"
    response = render(request, f"calculator/calculator.html#{part}", context)
    return retarget(replace_url(response, address), f"#{part}")


def _signer(slug: str) -> Signer:
    """Signs the definition in a calculator's address, so that only this club's own are unpacked."""
    return Signer(salt=f"calculator/{slug}")


def _game_in_address(request: Request, slug: str) -> Game[Any, Any] | None:
    """An own game as it was when the address was made."""
    if OWN_GAME in request.GET and may_read(request):
        with suppress(BadSignature):
            return defined_game(slug, _signer(slug).unsign_object(request.GET[OWN_GAME]))
    return None


def _table(
    request: Request, game: Game[Any, Any], rules: RulesForm, *, is_cut_short: bool
) -> tuple[Table[Any], Problem]:
    """The table that the address asks for, or as much of it as can be had and what is wrong with the rest."""
    table = fold.sit_down(game, game.usual_players, {})
    with Problem(rules) as problem:
        if is_cut_short:
            raise Refusal(_("The game's rules in this address cannot be read. Ask for the address again."))
        players = _players(request, game)
        # The usual rules are shown if the chosen ones are refused.
        table = fold.sit_down(game, players, {})
        table = fold.sit_down(game, players, rules.rules(players))
        table = skip_to(table, _deal_number(request, table))
    return table, problem


def _players(request: Request, game: Game[Any, Any]) -> int:
    players = read_number(request.GET.get("players") or str(game.usual_players), whole=True)
    fold.check_players(game, to_json(players))
    return int(players)


def _deal_number(request: Request, table: Table[Any]) -> int:
    with Problem() as problem:
        typed = read_number(request.GET.get(DEAL_NUMBER, "").strip() or "1", whole=True)
        number = int(Number(1, MOST_DEALS).read(typed, table))
    if problem.refusal:
        raise problem.refusal.about(_("Deal"))
    return number


def _sets_rules(name: str) -> bool:
    return name == "preset" or name.startswith(f"{RulesForm.prefix}-")
