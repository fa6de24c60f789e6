"""Derives a session's scores, status and results from what was entered."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from scorekeeper.models import Deal, GameSession, Result, Seat, Status
from scorekeeper.scoring import fold
from scorekeeper.scoring.game import Table
from scorekeeper.scoring.points import Points, exact
from scorekeeper.scoring.text import _, load_text


def rescore(session: GameSession) -> None:
    deals = list(session.deals.all())
    stored = [_derived(deal) for deal in deals]
    results = score(session, list(session.seats.all()), deals)
    for deal, before in zip(deals, stored, strict=True):
        if _derived(deal) != before:
            deal.save(update_fields=Deal.DERIVED)
    session.save()
    Result.objects.bulk_create(
        results, update_conflicts=True, unique_fields=["seat"], update_fields=["scaled_total", "place"]
    )


def score(session: GameSession, seats: Sequence[Seat], deals: Sequence[Deal]) -> list[Result]:
    """Fills in the derived fields of the session and its deals, and saves nothing."""
    table = session.table_after(deals, len(seats))
    for deal, scored in zip(deals, table.earlier, strict=True):
        if deal.refused:
            warning = _("Recorded anyway. %(cause)s", cause=load_text(deal.refused["cause"]))
            scored = replace(scored, warnings=(warning, *scored.warnings))
        deal.scored = scored
    session.plays_on = session.plays_on and _was_ever_over(table)
    if session.ending == Status.FINISHED and not deals:
        session.ending = ""
    session.status = _status(session, table)
    session.lowest_wins = table.lowest_wins
    session.scale = " ".join(str(session.rules[name]) for name in session.game.scale_options)
    return [
        Result(
            session=session,
            seat=seat,
            player_id=seat.player_id,
            scaled_total=Result.scale(total),
            place=place,
        )
        for seat, total, place in zip(seats, _totals(session, table), _places(session, table), strict=True)
    ]


def _derived(deal: Deal) -> list[object]:
    return [getattr(deal, name) for name in Deal.DERIVED]


def _was_ever_over(table: Table[Any]) -> bool:
    return any(replace(table, earlier=table.earlier[:count]).is_over for count in range(table.deal_number))


def _status(session: GameSession, table: Table[Any]) -> str:
    if session.ending:
        return session.ending
    if session.has_given_result or (table.is_over and not session.plays_on):
        return Status.FINISHED
    return Status.RUNNING


def _totals(session: GameSession, table: Table[Any]) -> Sequence[Points | None]:
    if session.given_totals is not None:
        return [exact(total) for total in session.given_totals]
    return table.totals if table.earlier and not session.has_given_result else [None] * table.players


def _places(session: GameSession, table: Table[Any]) -> Sequence[int | None]:
    if session.status != Status.FINISHED or session.deleted_at:
        return [None] * table.players
    if not session.has_given_result:
        return fold.places(table)
    given = session.given_places or session.given_totals or []
    by_side = [exact(given[seats[0]]) for seats in table.sides]
    return fold.rank(by_side, table, lowest_wins=bool(session.given_places) or table.lowest_wins)
