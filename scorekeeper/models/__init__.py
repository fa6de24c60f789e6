"""The tables and their constraints. Workflow lives in `services`."""

from scorekeeper.models.changes import Change
from scorekeeper.models.club import Club, Meetup, Organiser
from scorekeeper.models.deals import Deal
from scorekeeper.models.games import ClubGame
from scorekeeper.models.players import Alias, Player
from scorekeeper.models.results import Result
from scorekeeper.models.sessions import GameSession, Seat, Status

__all__ = [
    "Alias",
    "Change",
    "Club",
    "ClubGame",
    "Deal",
    "GameSession",
    "Meetup",
    "Organiser",
    "Player",
    "Result",
    "Seat",
    "Status",
]
