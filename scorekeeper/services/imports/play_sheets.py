"""A play as the rows of a score sheet, entered as someone at the table would have entered it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any
from uuid import uuid4

from scorekeeper.exchange.additions import GameOutline, SideOutline, stand_in
from scorekeeper.exchange.places import PlayResult, sides_of
from scorekeeper.exchange.records import Play
from scorekeeper.language import translate
from scorekeeper.models import GameSession, Seat, Status
from scorekeeper.names import LONGEST_NAME
from scorekeeper.queries.sheets import sheet_of
from scorekeeper.scoring import fold
from scorekeeper.scoring.audit import Audit, audit
from scorekeeper.scoring.game import Table
from scorekeeper.scoring.paper import Paper, PaperRow
from scorekeeper.scoring.points import Points, exact, to_json
from scorekeeper.services.bulk import ScoredSheet
from scorekeeper.services.imports.games import MatchedGame, PlaySetup
from scorekeeper.services.imports.plan import Fingerprint
from scorekeeper.services.imports.players import MatchedPlayer
from scorekeeper.sheet.scores import score
from scorekeeper.sheet.setup import seats_at
from scorekeeper.sheet.value import Person, SheetDeal


@dataclass(slots=True)
class NewPlay:
    """A play that the club does not have yet. A seat without a matched player is a guest's."""

    play: Play
    fingerprint: Fingerprint
    matched: MatchedGame
    setup: PlaySetup
    players: list[MatchedPlayer | None]
    outcome: PlayResult
    # For a list of deals: how the game's rules see its end.
    is_over: bool = False
    played_on_past_the_end: bool = False
    first_dealer: int = 0

    def outline(self) -> GameOutline:
        play = self.play
        names = [each.player.name if each else "" for each in self.players]
        places: Sequence[int | None] = (None if play.abandoned else self.outcome.places) or [None] * len(
            names
        )
        sides = [
            SideOutline([names[seat] for seat in side], play.seats[side[0]].score, places[side[0]])
            for side in sides_of(play.seats)
        ]
        return GameOutline(play.where, play.date, self.matched.game.name, sides, len(play.deals))

    def audit(self) -> Audit | None:
        """What the audit page would find in the deals. The sheet takes over its first dealer."""
        if not self.setup.table.game.has_calculator:
            return None
        rows: Iterable[Sequence[Points]] = self.play.deals
        if self.play.is_running_totals:
            rows = accumulate(
                rows, lambda totals, deal: [exact(a + b) for a, b in zip(totals, deal, strict=True)]
            )
        lines = tuple(PaperRow(number, tuple(row), number) for number, row in enumerate(rows, 1))
        paper = Paper((), lines, len(self.players), guessed_numbers=False)
        checked = audit(self.setup.table, paper, running=self.play.is_running_totals)
        self.first_dealer = checked.first_dealer
        return checked

    def replay(self) -> Table[Any]:
        """The table after the deals. If the rules give other totals or places, it becomes a plain sheet."""
        table = self._replayed()
        totals = tuple(seat.score for seat in self.play.seats)
        if table.totals != totals or self.outcome.places not in (None, fold.places(table)):
            self.setup = self.matched.as_seated(table.sides, table.lowest_wins)
            table = self._replayed()
        self.is_over = table.is_over
        self.played_on_past_the_end = any(fold.PAST_THE_END in deal.warnings for deal in table.earlier)
        return table

    def _replayed(self) -> Table[Any]:
        return fold.replay(self.setup.table, zip(self._entries(), self.play.deals, strict=True))

    def _entries(self) -> list[dict[str, Any]]:
        entries: list[dict[str, Any]] = [{"scores": list(map(to_json, deal))} for deal in self.play.deals]
        if self.first_dealer:
            entries[0]["dealer"] = self.first_dealer
        return entries

    def sheet(self, *, meetup_id: int | None, order: int) -> ScoredSheet:
        session, guests = self._session(), self._guests()
        session.meetup_id, session.order = meetup_id, order
        people = [
            Person(stand_in(each.player)) if each else Person(None, guests[n])
            for n, each in enumerate(self.players)
        ]
        deals = [
            SheetDeal(f"deal-{number}", entry, scores=entry["scores"])
            for number, entry in enumerate(self._entries(), 1)
        ]
        return ScoredSheet(
            session, score(sheet_of(session, seats=seats_at(self.setup.table, people), all_deals=deals))
        )

    def _session(self) -> GameSession:
        play, game = self.play, self.matched.game
        session = GameSession(
            uuid=play.uuid or uuid4(),
            played_on=play.date,
            minutes=play.minutes,
            notes="\n".join(translate(note) for note in play.notes if note),
            game_slug=game.slug,
            definition=game.definition,
            rules=self.setup.rules,
            given_sides=self.setup.given_sides,
            just_scores=bool(play.deals) and self.setup.table.game.has_calculator,
            unranked=self.outcome.unranked,
            ending=Status.ABANDONED if play.abandoned else "",
        )
        session.game = self.setup.table.game
        if play.deals:
            session.plays_on = self.played_on_past_the_end
            if not play.abandoned and (session.plays_on or not self.is_over):
                session.ending = Status.FINISHED
        elif any(seat.score is not None for seat in play.seats):
            session.given_totals = [
                None if each.score is None else to_json(each.score) for each in play.seats
            ]
        if not self.outcome.by_score:
            session.given_places = self.outcome.places
        return session

    def _guests(self) -> dict[int, str]:
        """Each guest's name by seat. No two are alike, so that the seating can be corrected by name."""
        names: dict[int, str] = {}
        for number, match in enumerate(self.players):
            if match is None:
                name = self.play.seats[number].person.name[: LONGEST_NAME - 4] or str(Seat())
                names[number] = f"{name} {number + 1}" if name in names.values() else name
        return names
