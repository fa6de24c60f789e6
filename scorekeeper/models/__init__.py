"""The tables and their constraints. Workflow lives in `services`."""

from scorekeeper.models.club import Club, ClubGame, Meetup, Organiser
from scorekeeper.models.players import Alias, Player
from scorekeeper.models.sessions import Change, Deal, GameSession, Result, Seat, Status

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
