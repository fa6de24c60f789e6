"""Reads an export's sessions, tells the new from the known, and scores the new."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeVar
from uuid import UUID

from scorekeeper.exchange.club import sheets
from scorekeeper.exchange.club.checks import Record, about, read_count, read_day, read_text, read_uuid
from scorekeeper.exchange.records import shown
from scorekeeper.models import Deal, GameSession, ImportedSession, Result, Seat
from scorekeeper.models.line_ups import LineUp
from scorekeeper.models.sessions import Handover, Sitter
from scorekeeper.scoring import text
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Table
from scorekeeper.scoring.points import to_json
from scorekeeper.scoring.text import _
from scorekeeper.services.bulk import ScoredSheet
from scorekeeper.services.club_imports.register import Register, stand_in
from scorekeeper.services.imports.arrivals import Arrival
from scorekeeper.services.imports.repeats import Mark
from scorekeeper.services.rescoring import score

S = TypeVar("S", bound=Sitter)
Outcome = list[tuple[object, object]]


def identify(record: Record, register: Register) -> tuple[UUID, Mark]:
    if (uuid := record.get("uuid", read_uuid)) is None:
        raise record.wrong("uuid")
    if origin := record.get("imported_as", Record):
        found = origin.row(ImportedSession)
        origin.count_unused(register.unused)
        return uuid, Mark(found.key, found.repeat, found.digest)
    return uuid, Mark(uuid.hex, 1, "")


def stated_outcome(record: Record) -> Outcome:
    return [(seat.given.get("total"), seat.given.get("place")) for seat in record.each("seats", Record)]


def outcome_of(scaled_total: int | None, place: int | None) -> tuple[object, object]:
    total = Result.unscale(scaled_total)
    return total and to_json(total), place


def read_session(record: Record, register: Register) -> tuple[GameSession, Table[Any]]:
    """Without its seats and deals."""
    slug, is_own = record.get("game", read_text), record.given.get("definition") is not None
    record.require("game", slug in (register.games if is_own else GAMES))
    session, table = sheets.read_session(record, len(record.each("seats", Record)))
    session.game_slug = register.slug(session.game_slug) if is_own else session.game_slug
    if meetup := record.get("meetup", register.meetup):
        session.meetup_id, session.played_on = stand_in(meetup), meetup.date
    return session, table


def arrival(
    record: Record, session: GameSession, table: Table[Any], mark: Mark, register: Register, where: str
) -> Arrival:
    seated = record.each("seats", Record)
    deals = sheets.read_deals(record, len(seated), register.unused)
    line_up = _line_up(seated, table, deals, register)
    results = _score(session, line_up, deals, register, where)
    sheets.check_doubted(record, session, deals, len(seated))
    if [outcome_of(each.scaled_total, each.place) for each in results] != stated_outcome(record):
        register.reading.doubt(
            _("Its totals or places are counted afresh, and differ from the file's."), where
        )
    if record.get("date", read_day) not in (None, session.played_on):
        register.reading.doubt(_("It takes the date of its meetup, which differs from its own."), where)
    record.count_unused(register.unused, "status")
    return Arrival(ScoredSheet(session, line_up.seats, deals, results), mark, line_up.handovers)


def _line_up(
    seated: Sequence[Record], table: Table[Any], deals: Sequence[Deal], register: Register
) -> LineUp:
    seats, handovers = [], []
    for number, record in enumerate(seated):
        with about("seats", number):
            seats.append(seat := _sitter(record, Seat, register))
            seat.number, seat.side, earliest = number, table.side_of(number), 2
            for substitute in record.each("substitutes", Record):
                handovers.append(handover := _sitter(substitute, Handover, register))
                first = substitute.get("from_deal", read_count) or 0
                substitute.require("from_deal", earliest <= first <= len(deals) + 1)
                handover.seat, handover.after, earliest = number, deals[first - 2], first + 1
                substitute.count_unused(register.unused)
        record.count_unused(register.unused, "side", "total", "place", "result_for")
    held = {(seat.player_id, seat.number) for seat in seats}
    held |= {(handover.player_id, handover.seat) for handover in handovers}
    for player, times in Counter(player for player, _seat in held).items():
        if player and times > 1:
            name = next(each.name for each in register.players.values() if stand_in(each) == player)
            raise Refusal(_("%(name)s is in this game twice.", name=shown(name)))
    return LineUp(seats, sorted(handovers, key=lambda each: each.after.position))


def _sitter(record: Record, model: type[S], register: Register) -> S:
    sitter = record.row(model)
    if player := record.get("player", register.player):
        sitter.player_id = stand_in(player)
    record.require("guest", not (sitter.player_id and sitter.guest))
    return sitter


def _score(
    session: GameSession, line_up: LineUp, deals: Sequence[Deal], register: Register, where: str
) -> list[Result]:
    """History is never rewritten: a deal that would score differently now is kept as plain numbers."""
    stated = [deal.scores for deal in deals]
    results = score(session, line_up.seats, deals, line_up.handovers)
    while differing := [
        (deal, scores) for deal, scores in zip(deals, stated, strict=True) if deal.scores != scores
    ]:
        for deal, scores in differing:
            cause = _("What was entered now scores differently. The exported scores count.")
            register.reading.doubt(_("Deal %(number)s: %(cause)s", number=deal.position, cause=cause), where)
            if "scores" not in deal.facts:
                deal.refused = {"facts": deal.facts, "cause": text.dump(cause)}
            deal.facts, deal.scores = {"scores": scores, "dealer": deal.dealer}, scores
        results = score(session, line_up.seats, deals, line_up.handovers)
    return results
