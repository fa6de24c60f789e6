from collections.abc import Collection, Sequence

from scorekeeper.models import Player
from scorekeeper.names import LONGEST_NAME, name_key, tidy
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _


def checked_name(name: str) -> str:
    if not 0 < len(name := tidy(name)) <= LONGEST_NAME:
        raise Refusal(_("A name has 1 to %(most)s characters.", most=LONGEST_NAME))
    return name


def player_named(name: str) -> Player:
    """The player who goes by this name, new if need be. The first spelling is the one shown."""
    name = checked_name(name)
    if known := Player.known_as(name):
        return known
    return Player.objects.get_or_create(key=name_key(name), defaults=Player.spelled(name))[0]


def players_named(names: Sequence[str], guests: Collection[str] = ()) -> list[Player | str]:
    """Those among the `guests` stay mere names."""
    players = [name if name in guests else player_named(name) for name in names]
    for player in players:
        if players.count(player) > 1:
            raise two_seats(str(player))
    return players


def two_seats(name: str) -> Refusal:
    return Refusal(_("%(name)s has two seats. If they are two people, add an initial.", name=name))
