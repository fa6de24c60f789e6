"""What the next round of a meetup is planned from: who is free, the games, and the evening so far."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any

from django.db.models import Q, QuerySet

from scorekeeper.competition.seating import Offer, Party, SeatingPlan, SoFar
from scorekeeper.models import GameSession, Handover, Meetup, Player, Seat, SitOut, Status
from scorekeeper.queries.games import last_house_rules
from scorekeeper.queries.players import present_at
from scorekeeper.queries.sheets import load_sheets
from scorekeeper.scoring import fold
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Game, Table
from scorekeeper.scoring.games.plain import usual_players

RECENT_GAMES = 200


@dataclass(frozen=True)
class GameSetup:
    """A game under the house rules that the club last played it by."""

    game: Game[Any, Any]
    # The organiser's answer to "Who wins", where that has to be asked.
    wins: str = ""
    # The table size that they prefer, or 0 for the game's usual one.
    size: int = 0
    _lengths: dict[int, dict[str, Any]] = field(default_factory=dict, compare=False)

    @cached_property
    def rules(self) -> dict[str, Any]:
        return self._last_rules | ({"wins": self.wins} if self.wins and self.asks_who_wins else {})

    @cached_property
    def _last_rules(self) -> dict[str, Any]:
        return last_house_rules(self.game)

    @property
    def asks_who_wins(self) -> bool:
        """True if neither the game nor the club has said: a guess could name the loser as the winner."""
        option = self.game.option_fields.get("wins")
        return bool(option and option.ask and not self._last_rules.get("wins"))

    def rules_for(self, players: int) -> dict[str, Any]:
        """The house rules, with the number of deals that the last sheet's comes to at this table."""
        if "deals" in self.rules and players not in self._lengths:
            self._lengths[players] = {"deals": last_house_rules(self.game, players).get("deals")}
        return self.rules | self._lengths.get(players, {})

    def table(self, players: int) -> Table[Any]:
        try:
            return fold.sit_down(self.game, players, self.rules_for(players))
        except Refusal as refusal:
            raise refusal.about(self.game.name) from None

    @cached_property
    def offer(self) -> Offer:
        sides = {}
        for players in self.game.players:
            with suppress(Refusal):
                sides[players] = self.table(players).sides
        usual = self.size if self.size in sides else usual_players(self.game, self.rules)
        return Offer(self.game.slug, sides, usual)


def running_on_the_day(meetup: Meetup) -> QuerySet[GameSession]:
    """The running games of the meetup's date. One forgotten on another day keeps nobody from a seat."""
    return GameSession.objects.filter(played_on=meetup.date, status=Status.RUNNING).order_by("order")


def still_playing(meetup: Meetup) -> QuerySet[Player]:
    """Those at a running table, by name. Whoever has left, or handed over to a substitute, is free."""
    sheets = load_sheets(running_on_the_day(meetup)).values()
    playing = (
        person for sheet in sheets for seat, person in enumerate(sheet.people_at()) if seat not in sheet.away
    )
    ids = {person.player_id for person in playing if person.player_id}
    return Player.objects.filter(pk__in=ids).order_by("search_key")


def free_table_numbers(meetup: Meetup) -> Iterator[int]:
    """The numbers that no running game has, in the order that new sheets will get them."""
    taken = set(meetup.sessions.filter(status=Status.RUNNING).values_list("table_number", flat=True))
    return (number for number in count(1) if number not in taken)


def in_the_hall(meetup: Meetup) -> QuerySet[Player]:
    return present_at(meetup).exclude(absences__meetup=meetup)


def players_in(plan: SeatingPlan) -> dict[int, Player]:
    return Player.objects.in_bulk([*plan.seated, *plan.sitting_out])


def regulars() -> QuerySet[Player]:
    latest = GameSession.objects.exclude(played_on=None).order_by("-played_on", "-order")[:RECENT_GAMES]
    seated, stood_in = (model.objects.filter(session__in=latest) for model in (Seat, Handover))
    return Player.objects.filter(Q(pk__in=seated.values("player")) | Q(pk__in=stood_in.values("player")))


def so_far(meetup: Meetup) -> SoFar:
    parties, sessions = [], list(meetup.sessions.order_by("pk"))
    for session, sheet in zip(sessions, load_sheets(sessions).values(), strict=True):
        if sides := [seat.side for seat in sheet.seats]:
            first, *later = (
                _party(session.game_slug, [person.player_id for person in people], sides)
                for people in sheet.line_ups
            )
            parties.append(replace(first, later=tuple(later)))
    return SoFar(parties, list(SitOut.objects.filter(meetup=meetup).values_list("player", flat=True)))


def _party(game: str, players: Iterable[int | None], sides: Iterable[int]) -> Party:
    """One table's players and sides, without its guests."""
    people: list[int] = []
    seats = defaultdict(list)
    for player, side in zip(players, sides, strict=True):
        if player:
            seats[side].append(len(people))
            people.append(player)
    return Party(game, tuple(people), tuple(map(tuple, seats.values())))
