"""What the change log stores of an edit: the parts of the sheet that differ, before and after.

A snapshot is JSON with a key for each part. Old logs are still read and undone, so its keys never change.
"""

from collections.abc import Mapping
from dataclasses import asdict
from itertools import accumulate
from typing import Any

from scorekeeper.sheet.value import Person, Sheet, SheetDeal

Snapshot = dict[str, Any]
# The parts that are fields of the sheet, and that an undo puts back as they are.
FIELDS = (
    "rules",
    "just_scores",
    "ending",
    "plays_on",
    "plays_on_after",
    "given_totals",
    "given_places",
    "given_figures",
    "unranked",
    "away",
    "starting_totals",
    "notes",
    "minutes",
)
# Like the deals, these say something seat by seat.
PER_SEAT = (
    "given_totals",
    "given_places",
    "given_figures",
    "pending",
    "away",
    "handovers",
    "starting_totals",
)
# A deal's part is called this and its key.
DEAL = "deal "
# Only in a change: by key, the scores of the deals that it rescored along the way.
RESCORED = "rescored"


def snapshot(sheet: Sheet) -> Snapshot:
    """All that people have put on the sheet."""
    return _heading(sheet) | _deals(sheet, {deal.key for deal in sheet.all_deals})


def changed_parts(before: Sheet, after: Sheet) -> set[str]:
    old = {deal.key: _entered_deal(deal) for deal in before.all_deals}
    deals = (DEAL + deal.key for deal in after.all_deals if old.get(deal.key) != _entered_deal(deal))
    return {*differences(_heading(before), _heading(after)), *deals}


def logged_parts(before: Sheet, edited: Sheet, after: Sheet) -> tuple[Snapshot, Snapshot]:
    """What a change stores as before and as after. `edited` is the sheet between the edit and its scoring."""
    # While the clock runs, the play time is nobody's doing.
    parts = changed_parts(before, after) - ({"minutes"} if after.clocked_at else set())
    if "seats" in parts:
        # Even what stayed in its columns now speaks of other people.
        parts |= {*PER_SEAT, *(DEAL + deal.key for deal in after.all_deals)}
    keys = {name.removeprefix(DEAL) for name in parts if name.startswith(DEAL)}
    was, became = (_heading(sheet) | _deals(sheet, keys) for sheet in (before, after))
    new = {name: part for name, part in became.items() if name in parts}
    old = {name: was.get(name) for name in new}
    if rescored := [(a, b) for a, b in zip(edited.deals, after.deals, strict=True) if a.scores != b.scores]:
        old[RESCORED], new[RESCORED] = (
            {deal.key: deal.scores for deal in each} for each in zip(*rescored, strict=True)
        )
    return old, new


def deals_in(parts: Mapping[str, Any]) -> dict[str, Any]:
    """The deals among these parts, by their keys."""
    return {name.removeprefix(DEAL): deal for name, deal in parts.items() if name.startswith(DEAL)}


def players_in(parts: Mapping[str, Any]) -> set[int]:
    people = (*parts.get("seats", ()), *parts.get("handovers", ()))
    return {each["player_id"] for each in people if each["player_id"]}


def differences(one: Mapping[str, Any], other: Mapping[str, Any]) -> list[str]:
    return [name for name in {**one, **other} if entered(name, one) != entered(name, other)]


def entered(name: str, parts: Mapping[str, Any]) -> Any:
    """A part without what is derived, or only there to tell its revisions apart."""
    part = None if name == RESCORED else parts.get(name)
    if part and name.startswith(DEAL):
        return part["facts"], part["refused"], part["deleted"]
    return (part["facts"], part["number"]) if part and name == "pending" else part


def _entered_deal(deal: SheetDeal) -> tuple[object, ...]:
    return deal.facts, deal.refused, bool(deal.deleted_at)


def _heading(sheet: Sheet) -> Snapshot:
    """Every part but the deals."""
    return {
        **{name: getattr(sheet, name) for name in (*FIELDS, "meetup_id", "order")},
        "pending": sheet.bids and asdict(sheet.bids),
        "played_on": sheet.played_on and sheet.played_on.isoformat(),
        "deleted": sheet.deleted_at is not None,
        "seats": [{"side": seat.side, **_person(seat.person)} for seat in sheet.seats],
        "handovers": [
            {"seat": each.seat, "after__key": each.after, **_person(each.person)} for each in sheet.handovers
        ],
    }


def _person(person: Person) -> Snapshot:
    return {"player_id": person.player_id, "guest": person.guest}


def _deals(sheet: Sheet, keys: set[str]) -> Snapshot:
    numbers = accumulate((not deal.deleted_at for deal in sheet.all_deals), initial=1)
    return {
        DEAL + deal.key: {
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
        for deal, number in zip(sheet.all_deals, numbers, strict=False)
        if deal.key in keys
    }
