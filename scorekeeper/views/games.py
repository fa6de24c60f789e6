"""Finding a game, and reading how it is scored."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from scorekeeper.forms.finder import FinderForm
from scorekeeper.models import GameSession
from scorekeeper.queries import guides
from scorekeeper.queries.finder import find_games, fits_in, knows_players
from scorekeeper.queries.games import game_with_slug, rules_in_words
from scorekeeper.queries.play_times import play_times
from scorekeeper.queries.presets import Preset, named_presets
from scorekeeper.scoring.game import Game
from scorekeeper.views.access import Request, may_read, open_to_all


@open_to_all
@require_safe
def games(request: Request) -> HttpResponse:
    return render(request, "games/list.html", finder(request, lambda slug: reverse("game", args=[slug])))


@open_to_all
@require_safe
def game(request: Request, slug: str) -> HttpResponse:
    game = game_or_404(slug)
    options = guides.options(game)
    context: dict[str, Any] = {
        "game": game,
        "knows_players": knows_players(game),
        "table": next(
            (each for each in guides.usual_tables(game) if each.players == game.usual_players), None
        ),
        "asks_who_wins": "wins" in game.option_fields and game.option_fields["wins"].ask,
        "other_names": guides.other_names(game),
        "example": guides.worked_example(game),
        "options": options,
        "our_options": [option for option in options if option.field.unconfirmed],
        "presets": [
            (preset, rules_in_words(game, preset.rules)) for preset in on_offer(request, named_presets(game))
        ],
    }
    if may_read(request):
        context["played"] = GameSession.objects.filter(game_slug=slug).count()
        context["time"] = play_times(slug=slug).get(slug)
    return render(request, "games/game.html", context)


def game_or_404(slug: str) -> Game[Any, Any]:
    if game := game_with_slug(slug):
        return game
    raise Http404


def on_offer(request: Request, presets: list[Preset]) -> list[Preset]:
    """A private club does not list its own sets to strangers, but a link that names one still works."""
    linked = request.GET.get("preset")
    return [each for each in presets if not each.saved or each.key == linked or may_read(request)]


def finder(request: Request, address_of: Callable[[str], str]) -> dict[str, Any]:
    """The context of games/finder.html, whose games lead to `address_of` their slug."""
    form, use_records = FinderForm(request.GET), may_read(request)
    wanted = form.wanted()
    shelves = find_games(**wanted, use_records=use_records)
    return {
        "finder": form,
        "wanted": wanted,
        "nothing_fits": use_records and wanted.get("minutes") and not fits_in(shelves, wanted["minutes"]),
        "shelves": [
            (heading, [(each, address_of(each.game.slug)) for each in found]) for heading, found in shelves
        ],
    }
