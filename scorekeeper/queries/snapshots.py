"""All that people have put on a sheet, in the form in which a `Change` keeps the parts that it touched."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.models import GameSession, Handover, Seat
from scorekeeper.models.deals import Stored
from scorekeeper.models.prepared import prepared

Snapshot = dict[str, Any]
# Those that are fields of the session.
FIELDS = (
    "rules",
    "just_scores",
    "ending",
    "plays_on",
    "given_totals",
    "given_places",
    "unranked",
    "pending",
    "away",
    "notes",
)
# Like the deals, these say something seat by seat.
PER_SEAT = ("given_totals", "given_places", "pending", "away", "handovers")
DEAL = "deal "

_seats = prepared(lambda pk: Seat.objects.filter(session=pk).values("side", "player_id", "guest"))
_handovers = prepared(
    lambda pk: Handover.objects.filter(session=pk).values("seat", "after__key", "player_id", "guest")
)


def snapshot(session: GameSession) -> Snapshot:
    return {
        **{name: getattr(session, name) for name in (*FIELDS, "meetup_id", "order", "minutes")},
        "played_on": session.played_on and session.played_on.isoformat(),
        "deleted": session.deleted_at is not None,
        "seats": _seats(session.pk),
        "handovers": _handovers(session.pk),
        **_deals(session),
    }


def deals_in(parts: Mapping[str, Any]) -> dict[str, Any]:
    """By their keys."""
    return {name.removeprefix(DEAL): deal for name, deal in parts.items() if name.startswith(DEAL)}


def differences(one: Mapping[str, Any], other: Mapping[str, Any]) -> list[str]:
    return [name for name in {**one, **other} if entered(name, one) != entered(name, other)]


def entered(name: str, parts: Mapping[str, Any]) -> Any:
    """A part without what is derived, or only there to tell its revisions apart."""
    part = parts.get(name)
    if part and name.startswith(DEAL):
        return part["facts"], part["refused"], part["deleted"]
    return (part["facts"], part["number"]) if part and name == "pending" else part


def _deals(session: GameSession) -> Snapshot:
    deals, number = {}, 1
    for deal in (stored.deal for stored in Stored.on(session, with_deleted=True)):
        deals[DEAL + deal.key] = {
            "facts": deal.facts,
            "refused": deal.refused,
            "deleted": bool(deal.deleted_at),
            "shown": {
                "number": number,
                "scores": deal.scores,
                "dealer": deal.dealer,
                "sitting_out": deal.sitting_out,
            },
        }
        number += not deal.deleted_at
    return deals
