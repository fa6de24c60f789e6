"""Entering, correcting and deleting deals, and the bids that come before one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from scorekeeper.scoring import fold
from scorekeeper.scoring.bidding import PendingBids, bids_in, check_bids, is_just_bids
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.fold import Entry
from scorekeeper.scoring.game import Table
from scorekeeper.scoring.points import exact
from scorekeeper.scoring.text import _
from scorekeeper.sheet import endings
from scorekeeper.sheet.details import clocked
from scorekeeper.sheet.errors import Conflict
from scorekeeper.sheet.value import Refused, Sheet, SheetDeal, edit


class KeySpent(Exception):
    """The key's deal was deleted, and a late retry must not bring it back."""


@edit("record deal")
def record_deal(
    sheet: Sheet,
    *,
    key: str,
    after: str,
    facts: Entry,
    refused: Refused = None,
    play_on: bool = False,
    seen_bids: str | None = None,
) -> Sheet:
    """Adds a deal. `after` is the key of the last that the sender saw, or "" on an empty sheet.

    The deal takes the place of any pending bids. `seen_bids` is the fingerprint of those that the sender saw,
    "" if there were none, or None to overrule whatever is there.
    """
    running = _ready_for_a_deal(sheet, after, play_on)
    if "scores" not in facts:
        _check_bids_seen(sheet, facts, seen_bids)
    _check_new_key(sheet, key)
    deal = _played(SheetDeal(key, facts, refused), sheet.table)
    return clocked(replace(running, all_deals=(*sheet.all_deals, deal), bids=None))


@edit("record bids")
def record_bids(
    sheet: Sheet, *, key: str, after: str, facts: Entry, play_on: bool = False, seen_bids: str | None = None
) -> Sheet:
    """Saves or corrects the bids of the next deal, which `record_deal` may complete under the same key."""
    running = _ready_for_a_deal(sheet, after, play_on)
    _check_bids_seen(sheet, facts, seen_bids)
    _check_new_key(sheet, key)
    check_bids(sheet.table, facts)
    revision = sheet.bids.revision if sheet.bids else 0
    bids = PendingBids(key=key, revision=revision, number=sheet.table.deal_number, facts=facts)
    return running if bids == sheet.bids else replace(running, bids=replace(bids, revision=revision + 1))


@edit("clear bids")
def clear_bids(sheet: Sheet, *, seen_bids: str | None = None) -> Sheet:
    _check_bids_seen(sheet, {}, seen_bids)
    return replace(sheet, bids=None)


@edit("insert deal")
def insert_deal(
    sheet: Sheet, *, key: str, before: str, after: str, facts: Entry, refused: Refused = None
) -> Sheet:
    following = _standing_deal(sheet, before)
    _check_follows(sheet.deals_before(following), after)
    _check_new_key(sheet, key)
    deal, at = _played(SheetDeal(key, facts, refused), sheet.table_before(following)), sheet.positions[before]
    return replace(sheet, all_deals=(*sheet.all_deals[:at], deal, *sheet.all_deals[at:]))


@edit("correct deal")
def correct_deal(
    sheet: Sheet, *, key: str, revision: str | None = None, facts: Entry, refused: Refused = None
) -> Sheet:
    old = _standing_deal(sheet, key, revision)
    if facts == old.facts:
        return sheet
    new = _played(
        replace(old, facts=facts, refused=refused, revision=old.revision + 1), sheet.table_before(old)
    )
    if key == sheet.plays_on_after == sheet.last_key:
        # If it still ends the game, that is another end than the one that was overruled.
        sheet = replace(sheet, plays_on=False)
    return sheet.with_deals(new)


@edit("delete deal")
def delete_deal(sheet: Sheet, *, key: str, revision: str | None = None) -> Sheet:
    return sheet.with_deals(replace(_standing_deal(sheet, key, revision), deleted_at=sheet.now))


def put_deal(sheet: Sheet, *, key: str, facts: Entry) -> Sheet:
    """Whichever edit makes these facts stand under the key, for the API. None if they do already."""
    as_next = {"sitting_out": sheet.away, **facts} if sheet.away else facts
    are_bids = is_just_bids(sheet.game, facts)
    if deal := sheet.deal(key):
        if deal.deleted_at:
            raise KeySpent
        if are_bids and "scores" not in deal.facts:
            is_retry = bids_in(sheet.game, facts) == bids_in(sheet.game, deal.facts)
        else:
            is_retry = deal.facts in (facts, as_next)
        return sheet if is_retry else correct_deal(sheet, key=key, facts=facts)
    if not are_bids:
        return record_deal(sheet, key=key, after=sheet.last_key, facts=as_next)
    if sheet.bids and (sheet.bids.key, sheet.bids.facts) == (key, facts) and sheet.is_running:
        return sheet
    return record_bids(sheet, key=key, after=sheet.last_key, facts=facts)


def _played(deal: SheetDeal, table: Table[Any]) -> SheetDeal:
    """The deal with its scores, or else a `Refusal` that says why it cannot have happened."""
    return deal.with_scores(
        fold.play(table, {**deal.settled_dealer, **deal.facts}, past_the_end=True).earlier[-1]
    )


def _ready_for_a_deal(sheet: Sheet, after: str, play_on: bool) -> Sheet:
    _check_follows(sheet.deals, after)
    if sheet.has_given_result:
        raise Conflict(_("This game has a final result. Remove that before you add a deal."))
    if sheet.is_running:
        return sheet
    if not play_on:
        raise Conflict(_("This game is over. To add a deal, play on."))
    return endings.play_on(sheet)


def _check_bids_seen(sheet: Sheet, facts: Entry, seen: str | None) -> None:
    """Two phones that agree on the bids have no conflict."""
    game = sheet.game
    if not (game.open_bids and sheet.bids) or seen in (None, sheet.bids.fingerprint):
        return
    if (theirs := bids_in(game, sheet.bids.facts)) != bids_in(game, facts):
        shown = game.open_bids.shown(theirs, sheet.table)
        raise Conflict(
            _("Other bids have just been saved: %(bids)s. Try again to overrule them.", bids=tuple(shown)),
            field=game.open_bids.facts[0],
        )


def _check_new_key(sheet: Sheet, key: str) -> None:
    fold.check_room(len(sheet.deals))
    if sheet.deal(key):
        raise Conflict(_("This sheet already has a deal with that key."))


def _standing_deal(sheet: Sheet, key: str, revision: str | None = None) -> SheetDeal:
    deal = sheet.deal(key)
    if deal is None or deal.deleted_at:
        raise Refusal(_("That deal has been deleted in the meantime."))
    if revision not in (None, str(deal.revision)):
        raise Conflict(
            _(
                "This deal has just been changed, and now scores %(scores)s. Save again to overrule that.",
                scores=tuple(map(exact, deal.scores)),
            )
        )
    return deal


def _check_follows(earlier: Sequence[SheetDeal], after: str) -> None:
    if after == (earlier[-1].key if earlier else ""):
        return
    if not earlier:
        raise Conflict(_("The deals before this one have been deleted. Check the sheet, then save again."))
    raise Conflict(
        _(
            "The sheet has changed. Yours would now follow deal %(number)s, with %(scores)s. "
            "If that is right, save again.",
            number=len(earlier),
            scores=tuple(map(exact, earlier[-1].scores)),
        )
    )
