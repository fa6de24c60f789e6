"""The list of players, a player's page, what an organiser can do to a player, and the name badges."""

from itertools import islice

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from scorekeeper.forms.filters import LongSelect
from scorekeeper.forms.players import MergeForm, PlayerForm, RemoveNameForm
from scorekeeper.models import GameSession, Meetup, Player
from scorekeeper.models.leaderboards import ALL_GAMES
from scorekeeper.presenters import leaderboards
from scorekeeper.presenters import players as presenters
from scorekeeper.presenters.mentions import namesakes, passages
from scorekeeper.queries import players as queries
from scorekeeper.queries.games import all_games
from scorekeeper.queries.history import played_by, summarise
from scorekeeper.queries.mentions import mentions_of
from scorekeeper.queries.periods import day_at
from scorekeeper.services import players as services
from scorekeeper.services import ratings
from scorekeeper.services.events.players import check_not_both_entered
from scorekeeper.views.access import Request, organisers_only, readers_only
from scorekeeper.views.refusals import Problem
from scorekeeper.views.submissions import post_in_transaction

RECENT, MOST_MET, SHARED_GAMES_SHOWN = 6, 5, 3


@readers_only
@require_safe
def players(request: Request) -> HttpResponse:
    return render(request, "players/list.html", {"players": queries.roster()})


@readers_only
@require_safe
def player(request: Request, player_id: int) -> HttpResponse:
    player, games = get_object_or_404(Player, pk=player_id), all_games()
    is_updating, career = ratings.are_updating(), presenters.career(player, games)
    people = queries.active_players().exclude(pk=player.pk).values_list("pk", "name", "favourite_card")
    others, cards = {pk: name for pk, name, _card in people}, {pk: card for pk, _name, card in people}
    against = next((pk for pk in others if str(pk) == request.GET.get("against")), None)
    met, sessions = queries.encounters(player, against), queries.sessions_of(player)
    charted = next((each.game for each in career.games if each.game.slug == request.GET.get("game")), None)
    columns = leaderboards.columns(*(each.game for each in career.games))
    context = {
        "player": player,
        "is_updating": is_updating,
        "career": career,
        "columns": columns,
        "by_game": [(each, leaderboards.cells(columns, each.record, each.rated)) for each in career.games],
        "charted": charted,
        "chart": presenters.rating_chart(player, charted.slug if charted else ALL_GAMES),
        "form": [(each, games.get(each.game), day_at(each.position)) for each in queries.recent_form(player)],
        "partners": [
            (pk, others.get(pk), cards.get(pk), each) for pk, each in islice(met.partners.items(), MOST_MET)
        ],
        "opponents": [
            (pk, others.get(pk), cards.get(pk), each) for pk, each in islice(met.opponents.items(), MOST_MET)
        ],
        "opponent_choice": others and _opponent_choice(others, against),
        "against": against and others[against],
        "rivalry": met.opponents.get(against or 0),
        "head_to_head": [(games.get(slug), each) for slug, each in met.head_to_head.items()],
        "attendance": queries.attendance(player, sessions.values()),
        "recent": summarise(GameSession.objects.filter(pk__in=list(sessions)[:RECENT])),
    }
    return render(request, "players/player.html", context)


def _opponent_choice(others: dict[int, str], against: int | None) -> str:
    choices = [("", gettext("Most frequent opponents")), *others.items()]
    return LongSelect({"aria-label": gettext("Opponent")}, choices).render("against", str(against))


@organisers_only
@require_http_methods(["GET", "POST"])
@post_in_transaction
def edit(request: Request, player_id: int, meetup_id: int | None = None) -> HttpResponse:
    """Changes a name, aliases and card. Opened from a meetup's badges, it leads back to them."""
    player = get_object_or_404(Player, pk=player_id)
    aliases = "\n".join(player.aliases.order_by("pk").values_list("name", flat=True))
    initial = {"name": player.name, "card": player.favourite_card, "aliases": aliases}
    form = PlayerForm(request.POST or None, initial=initial)
    if form.is_valid() and form.is_current():
        with Problem(form):
            services.edit_player(player, **form.cleaned_data)
            return redirect("meetup-badges", meetup_id) if meetup_id else redirect(player)
    return render(request, "players/edit.html", {"player": player, "form": form})


@organisers_only
@require_http_methods(["GET", "POST"])
def merge(request: Request, player_id: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=player_id)
    form = MergeForm(player, request.POST or request.GET or None)
    context = {"player": player, "form": form}
    if not form.is_valid():
        return render(request, "players/merge.html", context)
    into = form.cleaned_data["into"]
    if request.method == "POST":
        with Problem(form):
            services.merge_players(player, into=into)
            messages.success(request, gettext("The two are now one player."))
            return redirect(into)
    shared = GameSession.objects.filter(played_by(player), played_by(into))
    played = [GameSession.objects.filter(played_by(each)).count() for each in (player, into)]
    if not (shared or form.errors):
        with Problem(form):
            check_not_both_entered(player, into)
        if form.errors:
            return render(request, "players/merge.html", context)
    preview = {
        "into": into,
        "shared": summarise(shared[:SHARED_GAMES_SHOWN]),
        "played": [*played, sum(played)],
    }
    return render(request, "players/merge.html", context | preview)


@organisers_only
@require_http_methods(["GET", "POST"])
def anonymise(request: Request, player_id: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=player_id)
    form = RemoveNameForm(request.POST or None)
    spellings = form.cleaned_data["spellings"] if form.is_valid() else []
    ticked = set(request.POST.getlist("passage"))
    if form.is_valid() and "look" not in request.POST:
        with Problem(form):
            backup = services.anonymise(
                player, seen=request.POST.get("seen", ""), ticked=ticked, spellings=spellings
            )
            messages.success(request, gettext("The name is removed. The games still count."))
            if backup:
                text = gettext("The backup %(file)s and earlier ones hold the name until you delete them.")
                messages.success(request, text % {"file": backup.name})
            return redirect(player)
    mentions = mentions_of(player, spellings)
    context = {
        "player": player,
        "form": form,
        "ticked": ticked,
        "digest": mentions.digest,
        "passages": passages(mentions),
        "namesakes": namesakes(mentions),
    }
    return render(request, "players/anonymise.html", context)


@organisers_only
@require_safe
def badges(request: Request, meetup_id: int | None = None) -> HttpResponse:
    meetup = get_object_or_404(Meetup, pk=meetup_id) if meetup_id else None
    players = queries.present_at(meetup) if meetup else queries.active_players()
    return render(request, "players/badges.html", {"meetup": meetup, "players": players})
