"""All that people have put on a sheet, in the form in which a `Change` keeps the parts that it touched."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.models import Deal, GameSession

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


def snapshot(session: GameSession) -> Snapshot:
    return {
        **{name: getattr(session, name) for name in (*FIELDS, "meetup_id", "order", "minutes")},
        "played_on": session.played_on and session.played_on.isoformat(),
        "deleted": session.deleted_at is not None,
        "seats": list(session.seats.values("side", "player_id", "guest")),
        "handovers": list(session.handovers.values("seat", "after__key", "player_id", "guest")),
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
    stored = Deal.with_deleted.filter(session=session).values_list(
        "key", "facts", "refused", "deleted_at", "scores", "dealer", "sitting_out"
    )
    deals, number = {}, 1
    for key, facts, refused, deleted_at, scores, dealer, sitting_out in stored:
        shown = {"number": number, "scores": scores, "dealer": dealer, "sitting_out": sitting_out}
        deals[DEAL + key] = {"facts": facts, "refused": refused, "deleted": bool(deleted_at), "shown": shown}
        number += not deleted_at
    return deals
