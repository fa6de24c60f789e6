"""What an import would add to the club. The writer stores it, and the summary tells of it."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Model

from scorekeeper.exchange.club.events import ExportedEvent
from scorekeeper.models import (
    Absence,
    Alias,
    Championship,
    ClubFormat,
    ClubGame,
    ForeignId,
    HouseRules,
    Meetup,
    Player,
    Season,
    SitOut,
)
from scorekeeper.scoring.points import Points
from scorekeeper.scoring.text import Value


def stand_in(row: Model) -> int:
    """A number that takes the place of the row's id, which a new row does not have yet."""
    return id(row)


class SideOutline(NamedTuple):
    """A side as the preview shows it. A guest's name is empty."""

    names: list[str]
    total: Points | None
    place: int | None


class GameOutline(NamedTuple):
    """A game as the preview shows it."""

    where: Value
    date: dt.date | None
    game: Value
    sides: list[SideOutline]
    deals: int = 0


@dataclass
class Additions:
    # All that the file refers to, by stand-in or slug. A row without an id is new.
    players: dict[int, Player] = field(default_factory=dict)
    meetups: dict[int, Meetup] = field(default_factory=dict)
    games: dict[str, ClubGame] = field(default_factory=dict)
    # Only what is new.
    aliases: list[Alias] = field(default_factory=list)
    foreign_ids: list[ForeignId] = field(default_factory=list)
    house_rules: list[HouseRules] = field(default_factory=list)
    seasons: list[Season] = field(default_factory=list)
    championships: list[Championship] = field(default_factory=list)
    formats: list[ClubFormat] = field(default_factory=list)
    events: list[ExportedEvent] = field(default_factory=list)
    attendance: list[tuple[Meetup, Player]] = field(default_factory=list)
    sit_outs: list[SitOut] = field(default_factory=list)
    absences: list[Absence] = field(default_factory=list)
    club_settings: dict[str, object] = field(default_factory=dict)
    # The new sessions by a player's stand-in, and by slug and whether the lowest total wins.
    sessions_by_player: Counter[int] = field(default_factory=Counter)
    sessions_by_game: Counter[tuple[str, bool]] = field(default_factory=Counter)
    already_present: int = 0
    # The file's first new games.
    sample: list[GameOutline] = field(default_factory=list)
    # Each stored game that the file seems to correct, with the file's version, and how many it replaces.
    corrections: list[tuple[GameOutline, GameOutline]] = field(default_factory=list)
    corrected: int = 0
    # Each unranked session's place in the file, game and reason.
    unranked: list[tuple[Value, Value, str]] = field(default_factory=list)
    # The file's names for each slug. Our own export has none, and no two names for one player.
    game_spellings: dict[str, list[str]] = field(default_factory=dict)
    is_own_export: bool = False

    @property
    def sessions(self) -> int:
        return self.sessions_by_game.total()

    def __bool__(self) -> bool:
        """Our own export may bring players, seasons or house rules and not a single game."""
        named = (*self.players.values(), *self.games.values(), *self.meetups.values())
        others = (self.aliases, self.foreign_ids, self.house_rules, self.seasons, self.attendance)
        is_new = self.sessions or self.club_settings or self.formats or self.events
        return bool(is_new) or any(others) or any(not row.pk for row in named)
