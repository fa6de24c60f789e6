"""Game sessions as JSON, from what is stored."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from scorekeeper.api import schemas
from scorekeeper.models import GameSession, Result, Status
from scorekeeper.queries.sheets import load_sheet
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.points import Points, to_json
from scorekeeper.scoring.protocol import deal_as_json
from scorekeeper.sheet.scores import places_by_deals
from scorekeeper.sheet.value import Sheet

ATTEMPTS = 3


def summaries(sessions: Iterable[GameSession]) -> list[schemas.Session]:
    sessions, results = list(sessions), defaultdict(list)
    found = Result.objects.filter(session__in=sessions).select_related("player", "seat")
    for result in found.order_by("seat__number"):
        results[result.session_id].append(
            (result.name, result.seat.side, Result.unscale(result.scaled_total), result.place)
        )
    return [_summary(session, results[session.pk]) for session in sessions]


def read_sheet(session_id: int) -> schemas.Sheet:
    """Reading takes no lock, so a sheet that changed in the meantime is read again."""
    for _attempt in range(ATTEMPTS):
        sheet = load_sheet(session := GameSession.objects.get(pk=session_id))
        if GameSession.objects.filter(pk=session_id, version=session.version).exists():
            break
    return sheet_as_json(session, sheet)


def sheet_as_json(session: GameSession, sheet: Sheet) -> schemas.Sheet:
    bids = sheet.bids if sheet.is_running else None
    seats = zip(sheet.credited, sheet.seats, sheet.results, strict=True)
    summary = _summary(
        session, [(person.name, seat.side, each.total, each.place) for person, seat, each in seats]
    )
    return schemas.Sheet(
        **dict(summary) | (_standing(sheet) if sheet.is_running else {}),
        rules=dict(sheet.rules),
        starting_totals=[to_json(sheet.starting_total(seat) or 0) for seat in range(len(sheet.seats))],
        deals=[
            schemas.Deal(key=deal.key, facts=dict(deal.facts), **deal_as_json(deal.scored))
            for deal in sheet.deals
        ],
        bids=schemas.Bids(key=bids.key, facts=dict(bids.facts)) if bids else None,
    )


def _summary(
    session: GameSession, seats: Sequence[tuple[str, int, Points | None, int | None]]
) -> schemas.Session:
    """For each seat: whose result it is, its side, its total and its place."""
    names, sides, totals, places = zip(*seats, strict=True) if seats else ((),) * 4
    blank = 0 if session.is_running else None
    return schemas.Session.model_validate(
        {
            "id": session.pk,
            "game": session.game_slug,
            "players": names,
            "sides": sides,
            "date": session.played_on,
            "meetup": session.meetup_id,
            "status": str(session.status),
            "version": session.version,
            "totals": [blank if total is None else to_json(total) for total in totals],
            "finished": session.status in (Status.FINISHED, Status.UNRANKED),
            "places": places,
        }
    )


def _standing(sheet: Sheet) -> dict[str, Any]:
    """Places are stored only once a game is over."""
    try:
        return {"places": places_by_deals(sheet, sheet.table_as_played)}
    except Refusal:
        return {}
