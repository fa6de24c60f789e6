"""Someone joins a game, leaves it, or takes over a seat. Each form comes back with what was typed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from scorekeeper.forms.substitutions import (
    CarryOnForm,
    HandoverForm,
    JoinForm,
    LeaveForm,
    StartingTotalForm,
)
from scorekeeper.language import translator
from scorekeeper.models import Club, GameSession
from scorekeeper.queries.players import suggestions
from scorekeeper.queries.sheets import load_sheet
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.points import to_json
from scorekeeper.scoring.text import _
from scorekeeper.services import sessions
from scorekeeper.services.sheets import Submission, amend
from scorekeeper.sheet import substitutions
from scorekeeper.sheet.value import Sheet
from scorekeeper.views.access import Request, meetup_to_start_in, writers_only
from scorekeeper.views.refusals import Problem
from scorekeeper.views.sheets import session_or_404
from scorekeeper.views.submissions import go_to, submission_of, uuid_for

CHIPS = 8


@writers_only
@require_http_methods(["GET", "POST"])
def substitute(request: Request, session_id: int) -> HttpResponse:
    sheet = load_sheet(session := session_or_404(session_id))
    seats = [" / ".join(map(str, sheet.holders_of(seat))) for seat in range(len(sheet.seats))]
    form = HandoverForm(request.POST or None, seats, len(sheet.deals), is_running=sheet.is_running)
    save = partial(_save, session_id, sessions.hand_over)
    context = {"is_too_early": len(sheet.deals) + sheet.is_running < 2, "chips": _chips(sheet)}
    return _page(request, session, sheet, "substitute", form, save, context)


@writers_only
@require_http_methods(["GET", "POST"])
def join(request: Request, session_id: int) -> HttpResponse:
    sheet = load_sheet(session := session_or_404(session_id))
    if "seat" in request.GET or "seat" in request.POST:
        return _starting_total(request, session, sheet)
    data, table, worst = request.POST or None, sheet.empty_table, substitutions.worst_total(sheet)
    more = table.players + 1
    has_partner = more in table.game.players and len(table.game.sides(table.rules, more)) == len(table.sides)
    starting = (
        None
        if worst is None or has_partner
        else StartingTotalForm(data, table, translator(sheet.names_at()), worst)
    )

    suggested = "" if worst is None else str(to_json(worst))

    def save(sent: Submission, name: str) -> None:
        if starting and worst is not None and request.POST.get("worst", suggested) != suggested:
            raise Refusal(
                _(
                    "Not saved yet: the worst total has become %(total)s. Check the starting total.",
                    total=worst,
                )
            )
        total = starting.total() if starting else None
        amend(session_id, sent, sessions.join, name=name, starting_total=total)

    context = {"chips": _chips(sheet), "starting": starting, "has_partner": has_partner, "worst": suggested}
    return _page(request, session, sheet, "join", JoinForm(data), save, context)


@writers_only
@require_http_methods(["GET", "POST"])
def leave(request: Request, session_id: int) -> HttpResponse:
    sheet = load_sheet(session := session_or_404(session_id))
    playing = {seat: name for seat, name in enumerate(sheet.names_at()) if seat not in sheet.away}
    save = partial(_save, session_id, substitutions.leave)
    return _page(request, session, sheet, "leave", LeaveForm(request.POST or None, playing), save, {})


@writers_only
@require_http_methods(["GET", "POST"])
def carry_on(request: Request, session_id: int) -> HttpResponse:
    sheet = load_sheet(session := session_or_404(session_id))
    table, names = sheet.table, sheet.names_at()
    form = CarryOnForm(request.POST or None, names, table.right_of(table.dealer))
    save = partial(sessions.carry_on, session_id, uuid=uuid_for(request), meetup=meetup_to_start_in(request))
    context = {"has_deals": bool(sheet.deals), "dealer": names[table.dealer], "chips": _chips(sheet)}
    return _page(request, session, sheet, "carry_on", form, save, context)


def _starting_total(request: Request, session: GameSession, sheet: Sheet) -> HttpResponse:
    """Corrects the one that somebody joined with."""
    names = sheet.names_at()
    seat = {str(each): each for each in range(len(names))}.get((request.POST or request.GET).get("seat", ""))
    if seat is None or (total := sheet.starting_total(seat)) is None:
        return go_to(request, session.get_absolute_url())
    form = StartingTotalForm(request.POST or None, sheet.empty_table, translator(names), total)

    def save(sent: Submission, **_typed: object) -> None:
        amend(session.pk, sent, substitutions.correct_starting_total, seat=seat, total=form.total() or 0)

    return _page(request, session, sheet, "starting_total", form, save, {"seat": seat, "name": names[seat]})


def _save(session_id: int, edit: Callable[..., Sheet], sent: Submission, **typed: object) -> None:
    amend(session_id, sent, edit, **typed)


def _chips(sheet: Sheet) -> list[Any]:
    playing = {person.player_id for seat, person in enumerate(sheet.people_at()) if seat not in sheet.away}
    near = suggestions(sheet.played_on or Club.get().today(), most=len(playing) + CHIPS)
    return [player for player in near if player.pk not in playing]


def _page(
    request: Request,
    session: GameSession,
    sheet: Sheet,
    name: str,
    form: forms.Form,
    save: Callable[..., GameSession | None],
    context: dict[str, Any],
) -> HttpResponse:
    with Problem() as problem:
        if form.is_valid():
            following = save(submission_of(request), **form.cleaned_data)
            return go_to(request, (following or session).get_absolute_url())
    context |= {
        "session": session,
        "seating_fingerprint": sheet.seating_fingerprint,
        "form": form,
        "problem": problem,
    }
    return render(request, f"substitutions/{name}.html", context)
