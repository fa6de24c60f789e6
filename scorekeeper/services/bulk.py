"""Adds games that were scored beforehand, by the thousand: the sample club and imports."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import models, transaction

from scorekeeper.models import Deal, GameSession, Result, Seat
from scorekeeper.services import rows
from scorekeeper.services.standings import results_changed


class ScoredSheet(NamedTuple):
    """Unsaved rows, such as `rescoring.score` fills in, with one result for each seat in turn."""

    session: GameSession
    seats: Sequence[Seat]
    deals: Sequence[Deal]
    results: Sequence[Result]


@transaction.atomic
def add_sheets(sheets: Sequence[ScoredSheet]) -> None:
    """Other saves wait for it, so give it a few hundred at a time. Only the sessions get their ids.

    The ratings are left marked as stale: end with `ratings.catch_up` or `ratings.catch_up_soon`.
    """
    ids = _insert_sessions([sheet.session for sheet in sheets])
    _insert(Seat, ["session_id"], (([each.session.pk], seat) for each in sheets for seat in each.seats))
    _insert(Deal, ["session_id"], (([each.session.pk], deal) for each in sheets for deal in each.deals))
    saved = Seat.objects.filter(session__in=ids).order_by().values_list("session_id", "number", "pk")
    seat_ids = {(session, number): pk for session, number, pk in saved}
    results = (
        ([sheet.session.pk, seat_ids[sheet.session.pk, seat.number]], result)
        for sheet in sheets
        for seat, result in zip(sheet.seats, sheet.results, strict=True)
    )
    _insert(Result, ["session_id", "seat_id"], results)
    results_changed(ids, replay=False)


def _insert_sessions(sessions: Sequence[GameSession]) -> list[int]:
    _insert(GameSession, [], (([], session) for session in sessions))
    saved = GameSession.with_deleted.order_by().values_list("uuid", "pk")
    for some in rows.batches(sessions):
        ids = {str(uuid): pk for uuid, pk in saved.filter(uuid__in=[session.uuid for session in some])}
        for session in some:
            session.pk = ids[str(session.uuid)]
    return [session.pk for session in sessions]


def _insert(
    model: type[models.Model], links: list[str], linked: Iterable[tuple[list[Any], models.Model]]
) -> None:
    others = [name for name in rows.columns_of(model) if name not in links]
    values = attrgetter(*others)
    rows.insert(model, [*links, *others], ((*ids, *values(each)) for ids, each in linked))
