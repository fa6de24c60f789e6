"""Refusals of an edit that its sender can do something about."""

from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _


class Conflict(Refusal):
    """The sheet is no longer as the form's sender saw it."""


class GameDeleted(Refusal):
    def __init__(self) -> None:
        super().__init__(_("This game has been deleted."))


class WinnerWouldChange(Refusal):
    """An edit that changes who won. To go ahead, send it again with `winners` as `accepted_winners`."""

    def __init__(self, old: str, new: str, *, reopens: bool) -> None:
        if new:
            super().__init__(_("This changes the winner from %(old)s to %(new)s.", old=old, new=new))
        elif reopens:
            super().__init__(_("This reopens the game and withdraws the win from %(old)s.", old=old))
        else:
            super().__init__(_("This withdraws the win from %(old)s.", old=old))
        self.winners = new


def two_seats(name: str) -> Refusal:
    return Refusal(_("%(name)s has two seats. If they are two people, add an initial.", name=name))
