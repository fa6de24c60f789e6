"""One entrant's page, and what an organiser does about entrants: latecomers, penalties, ties and the rest."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scorekeeper.competition import standings
from scorekeeper.forms.events import AdjustmentForm, PinForm, SubstituteForm, read_names
from scorekeeper.forms.seating import read_ids, write_ids
from scorekeeper.presenters.event_standings import ShownStanding
from scorekeeper.presenters.events import ShownEvent, rounds_of
from scorekeeper.queries.events import LoadedEvent
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _
from scorekeeper.services.events import entrants
from scorekeeper.views.access import Request, may_organise, organisers_only, readers_only
from scorekeeper.views.events.pages import event_or_404, event_page
from scorekeeper.views.refusals import Problem
from scorekeeper.views.submissions import submission_of
from scorekeeper.views.undo import offer_undo


@readers_only
@require_safe
def entrant(request: Request, event_id: int, number: int) -> HttpResponse:
    return _page(request, _loaded(event_id, number), number)


@organisers_only
@require_safe
def find(request: Request, event_id: int) -> HttpResponse:
    event, numbers = event_or_404(event_id), read_ids(request.GET.getlist("number"))
    return redirect("entrant", event_id, numbers[0]) if numbers else redirect(event)


@organisers_only
@require_POST
def add(request: Request, event_id: int) -> HttpResponse:
    event, typed = event_or_404(event_id), request.POST.get("names", "")
    with Problem() as problem:
        if not (names := read_names(typed, pairs=event.setup.choices.pairs)):
            raise Refusal(_("Nothing is entered yet."))
        entrants.add_entrants(event_id, submission_of(request), names=names)
        loaded = LoadedEvent(event_or_404(event_id))
        if entrants.room_for_a_latecomer(loaded, number := max(loaded.entrants)):
            return redirect("entrant", event_id, number)
        if loaded.draft:
            messages.success(request, gettext("Entered, and the round is drawn again."))
        elif len(loaded.started) >= event.planned_rounds:
            messages.success(request, gettext("Entered, but no round is left for them to play."))
        else:
            messages.success(request, gettext("Entered. They play from the next round."))
        return redirect(event)
    return event_page(request, ShownEvent(event), latecomer=typed, problem=problem)


@organisers_only
@require_POST
def seat_now(request: Request, event_id: int, number: int) -> HttpResponse:
    event = event_or_404(event_id)
    entrants.seat_latecomer(event_id, submission_of(request), number=number)
    return redirect(event)


@organisers_only
@require_POST
def withdraw(request: Request, event_id: int, number: int, withdrawn: bool) -> HttpResponse:
    loaded = _loaded(event_id, number)
    if change := entrants.withdraw(event_id, submission_of(request), number=number, withdrawn=withdrawn):
        done = gettext("%(name)s has withdrawn.") if withdrawn else gettext("%(name)s is back in.")
        address = reverse("undo-event-change", args=[event_id, change.pk])
        offer_undo(request, done % {"name": loaded.entrants[number]}, address)
    return redirect(loaded.event)


@organisers_only
@require_POST
def adjust(request: Request, event_id: int, number: int) -> HttpResponse:
    loaded, form = _loaded(event_id, number), AdjustmentForm(request.POST)
    with Problem(form):
        if form.is_valid():
            points, reason = (
                form.added(lowest_first=standings.is_lowest_first(loaded.setup)),
                form.cleaned_data["reason"],
            )
            entrants.adjust(event_id, submission_of(request), number=number, points=points, reason=reason)
            return redirect("entrant", event_id, number)
    return _page(request, loaded, number, adjustment=form)


@organisers_only
@require_POST
def remove_adjustment(request: Request, event_id: int, number: int, adjustment_id: int) -> HttpResponse:
    _loaded(event_id, number)
    entrants.remove_adjustment(event_id, submission_of(request), adjustment_id=adjustment_id)
    return redirect("entrant", event_id, number)


@organisers_only
@require_POST
def pin(request: Request, event_id: int, number: int) -> HttpResponse:
    loaded, form = _loaded(event_id, number), PinForm(request.POST)
    with Problem(form):
        if form.is_valid():
            entrants.pin(
                event_id, submission_of(request), number=number, table=form.cleaned_data["table"] or 0
            )
            return redirect(loaded.event)
    return _page(request, loaded, number, pin=form)


@organisers_only
@require_POST
def substitute(request: Request, event_id: int, number: int) -> HttpResponse:
    loaded = _loaded(event_id, number)
    form = _substitute_form(loaded, number, request.POST)
    with Problem(form):
        if form.is_valid():
            player, name = form.cleaned_data["player"], form.cleaned_data["name"]
            entrants.substitute(event_id, submission_of(request), player_id=player, name=name)
            messages.success(
                request, gettext("%(name)s plays this seat for the rest of the round.") % {"name": name}
            )
            return redirect("entrant", event_id, number)
    return _page(request, loaded, number, substitute=form)


@organisers_only
@require_http_methods(["GET", "POST"])
def ties(request: Request, event_id: int) -> HttpResponse:
    """Each button puts one entrant first among those who are level. The one without a name resets the tie."""
    loaded = LoadedEvent(event_or_404(event_id))
    if request.method == "POST":
        order, first = (read_ids(request.POST.getlist(name)) for name in ("order", "first"))
        order.sort(key=lambda entrant: entrant not in first)
        entrants.settle_tie(event_id, submission_of(request), order=order, by_hand=bool(first))
        return redirect("event-ties", event_id)
    level = [
        {
            "rows": [(row, loaded.entrants[row.entrant]) for row in tie],
            "order": write_ids(row.entrant for row in tie),
            "is_by_hand": tie[0].ahead_by == standings.BY_HAND,
        }
        for tie in standings.ties(loaded.standing())
    ]
    return render(request, "events/ties.html", {"event": loaded.event, "ties": level})


def _loaded(event_id: int, number: int) -> LoadedEvent:
    if number not in (loaded := LoadedEvent(event_or_404(event_id))).entrants:
        raise Http404
    return loaded


def _substitute_form(loaded: LoadedEvent, number: int, data: Any = None) -> SubstituteForm:
    return SubstituteForm(data, {player.pk: player.name for player in loaded.entrants[number].players})


def _page(request: Request, loaded: LoadedEvent, number: int, **forms: object) -> HttpResponse:
    standing, entrant = ShownStanding(loaded), loaded.entrants[number]
    line = next(line for line in standing.lines if line.entrant == number)
    context: dict[str, Any] = {
        "event": loaded.event,
        "entrant": entrant,
        "line": line,
        "figures": [
            (standing.labels[name], n) for name, n in zip(standing.figure_names, line.figures, strict=True)
        ],
        "working": standing.working(number),
        "rounds": list(rounds_of(standing, number)),
    }
    if may_organise(request):
        is_playing = any(number in table.entrants for table in loaded.still_playing)
        context |= {
            "adjustments": [each for each in loaded.adjustments if each.entrant == entrant],
            "adjustment": AdjustmentForm(),
            "pin": PinForm(initial={"table": entrant.pinned or None}),
            "substitute": is_playing and _substitute_form(loaded, number),
            "has_room": bool(entrants.room_for_a_latecomer(loaded, number)),
        }
    return render(request, "events/entrant.html", context | forms)
