"""The pages that only look back."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from scorekeeper.forms.filters import HistoryFilter, LeaderboardFilter
from scorekeeper.models import Club, GameSession, Meetup, Player, Status
from scorekeeper.queries import standings
from scorekeeper.queries.games import all_games
from scorekeeper.queries.history import evenings, find_sessions, running_sessions, summarise
from scorekeeper.queries.players import roster
from scorekeeper.views.access import Request, open_to_all, readers_only

PAGE, TABLES, RECENT = 24, 24, 6


@readers_only
@require_safe
def home(request: Request) -> HttpResponse:
    today = Club.get().today()
    context = {
        "today": today,
        "tonight": Meetup.on(today),
        "tables": summarise(running_sessions()[:TABLES]),
        "recent": summarise(GameSession.objects.exclude(status=Status.RUNNING)[:RECENT]),
    }
    return render(request, "home.html", context)


@readers_only
@require_safe
def sessions(request: Request) -> HttpResponse:
    form = HistoryFilter(request.GET)
    found = find_sessions(**form.cleaned_data) if form.is_valid() else GameSession.objects.none()
    page = Paginator(found, PAGE).get_page(request.GET.get("page"))
    return render(request, "sessions/list.html", {"form": form, "page": page, "summaries": summarise(page)})


@readers_only
@require_safe
def meetups(request: Request) -> HttpResponse:
    page = Paginator(Meetup.objects.all(), PAGE).get_page(request.GET.get("page"))
    return render(request, "meetups/list.html", {"page": page, "evenings": evenings(page)})


@readers_only
@require_safe
def players(request: Request) -> HttpResponse:
    return render(request, "players/list.html", {"players": roster()})


@readers_only
@require_safe
def player(request: Request, player_id: int) -> HttpResponse:
    player, games = get_object_or_404(Player, pk=player_id), all_games()
    records = standings.records_by_game(player)
    context = {
        "player": player,
        "records": [(games[slug], record) for slug, record in records.items()],
        "overall": standings.Record.over(records.values()),
        "recent": summarise(find_sessions(player=player.pk)[:RECENT]),
    }
    return render(request, "players/player.html", context)


@readers_only
@require_safe
def leaderboard(request: Request) -> HttpResponse:
    form = LeaderboardFilter(request.GET)
    board = standings.leaderboard(**form.cleaned_data) if form.is_valid() else standings.Leaderboard()
    game_name = form.games.get(form.cleaned_data.get("game", ""))
    context = {"form": form, "board": board, "years": standings.years(), "game_name": game_name}
    return render(request, "leaderboard.html", context | form.cleaned_data)


@open_to_all
def healthz(request: Request) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")
