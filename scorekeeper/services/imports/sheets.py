"""A play as the rows of a score sheet, entered as someone at the table would have entered it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from uuid import uuid4

from scorekeeper.exchange.places import Outcome
from scorekeeper.exchange.records import Play
from scorekeeper.models import Deal, GameSession, Result, Seat, Status
from scorekeeper.models.games import scale_of
from scorekeeper.names import LONGEST_NAME
from scorekeeper.scoring import fold
from scorekeeper.scoring.game import Table
from scorekeeper.scoring.points import to_json
from scorekeeper.services.bulk import ScoredSheet
from scorekeeper.services.imports.games import Setup, Title
from scorekeeper.services.imports.people import Member
from scorekeeper.services.imports.repeats import Mark
from scorekeeper.services.rescoring import score
from scorekeeper.speech import say


@dataclass(slots=True)
class Addition:
    """A play that the club does not have yet. A seat without a member is a guest's."""

    play: Play
    mark: Mark
    title: Title
    setup: Setup
    members: list[Member | None]
    outcome: Outcome
    # For a list of deals: how the game's rules see its end.
    is_over: bool = False
    played_on_past_the_end: bool = False

    def replay(self) -> Table[Any]:
        """Where the game's rules would make other totals or places of the deals, a plain sheet keeps them."""
        table = self._replayed()
        totals = tuple(seat.score for seat in self.play.seats)
        if table.totals != totals or self.outcome.places not in (None, fold.places(table)):
            self.setup = self.title.as_seated(table.sides, table.lowest_wins)
            table = self._replayed()
        before = (replace(table, earlier=table.earlier[:count]) for count in range(len(table.earlier)))
        self.is_over, self.played_on_past_the_end = table.is_over, any(each.is_over for each in before)
        return table

    def _replayed(self) -> Table[Any]:
        deals = (({"scores": list(map(to_json, deal))}, deal) for deal in self.play.deals)
        return fold.replay(self.setup.table, deals, plays_on=True)

    def sheet(self, players: Mapping[Member, int]) -> ScoredSheet:
        """Without its meetup and order of play. `players` gives each member's stand-in for an id."""
        session, guests = self._session(), self._guests()
        seats = [
            Seat(
                number=number,
                side=self.setup.table.side_of(number),
                player_id=players[member] if member else None,
                guest=guests.get(number, ""),
            )
            for number, member in enumerate(self.members)
        ]
        scores = (list(map(to_json, deal)) for deal in self.play.deals)
        deals = [
            Deal(key=f"deal-{number}", position=number, facts={"scores": row}, scores=row)
            for number, row in enumerate(scores, 1)
        ]
        results = score(session, seats, deals) if deals else self._results(session, seats)
        return ScoredSheet(session, seats, deals, results)

    def _results(self, session: GameSession, seats: list[Seat]) -> list[Result]:
        """What `score` makes of a result given outright, in a third of its time. A test holds them equal."""
        session.status = session.ending or (Status.UNRANKED if session.unranked else Status.FINISHED)
        session.lowest_wins, session.scale = (
            self.setup.table.lowest_wins,
            scale_of(session.game, session.rules),
        )
        places = None if session.ending else self.outcome.places
        return [
            Result(
                player_id=seat.player_id,
                scaled_total=Result.scale(entrant.score),
                place=places[seat.number] if places else None,
            )
            for seat, entrant in zip(seats, self.play.seats, strict=True)
        ]

    def _session(self) -> GameSession:
        play, game = self.play, self.title.game
        session = GameSession(
            uuid=play.uuid or uuid4(),
            played_on=play.date,
            minutes=play.minutes,
            notes="\n".join(say(note) for note in play.notes if note),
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
        """Named apart, so that the seating can be corrected by name."""
        names: dict[int, str] = {}
        for number, member in enumerate(self.members):
            if member is None:
                name = self.play.seats[number].person.name[: LONGEST_NAME - 4] or str(Seat())
                names[number] = f"{name} {number + 1}" if name in names.values() else name
        return names
