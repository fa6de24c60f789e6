"""The description of a spreadsheet: what a row is, and what each column means."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from scorekeeper.exchange.spreadsheets.headers import HEADERS, ORDINAL, PER_SEAT, Meaning

NAMES = ("player", "partner", "players")
DETAILS = [name for name in HEADERS if name not in (*PER_SEAT, "notes")]


@dataclass
class SideColumns:
    """The columns that tell of one player or partnership in a row. A header may give the `name`."""

    key: str
    name: str = ""
    at: dict[str, int] = field(default_factory=dict)
    names: list[int] = field(default_factory=list)

    @cached_property
    def place(self) -> int | None:
        """The place that its header gives."""
        return int(found[1]) if (found := ORDINAL.fullmatch(self.key)) else None

    @property
    def is_an_outcome(self) -> bool:
        return bool(self.place) or self.key in ("winner", "loser")

    @property
    def columns(self) -> list[int]:
        return [*self.names, *self.at.values()]


@dataclass(frozen=True)
class Description:
    headers: Sequence[str]
    meanings: Sequence[Meaning]
    # Whether a row, or each column of `round_score`, belongs to a deal and not to a whole game.
    has_deals: bool = False
    # As the options of these names. Where one is empty and would matter, the reader asks.
    deal_scores: str = ""
    blank_rows: str = ""
    # The columns in which an empty cell repeats the one above.
    carried_down: Sequence[int] = ()

    def columns(self, *fields: str) -> list[int]:
        """Those with one of these fields and no side."""
        return [index for index, (name, side) in enumerate(self.meanings) if name in fields and not side]

    @cached_property
    def at(self) -> dict[str, int]:
        """The columns that tell of the game as a whole."""
        return {self.meanings[index].field: index for index in self.columns(*DETAILS)}

    @cached_property
    def notes(self) -> list[int]:
        return self.columns("notes")

    @cached_property
    def rounds(self) -> list[int]:
        """The columns that are each a game or a deal, beside a row per player."""
        return self.columns("round_score") if self.is_long else []

    @cached_property
    def flags(self) -> list[int]:
        """The columns that say who won or lost among players whom other columns name."""
        named = {index for side in self.sides for index in side.names}
        return (
            [] if self.has_deals else [each for each in self.columns("winner", "loser") if each not in named]
        )

    @cached_property
    def joint_scores(self) -> int | None:
        """The column that holds every side's score, as in 21-15."""
        return next(iter(self.columns("scores")), None)

    @cached_property
    def losing_score(self) -> int | None:
        """The column of the loser's score. It is read even if none names the loser."""
        is_read = any(side.key == "winner" for side in self.sides) and ("score", "loser") in self.meanings
        return self.meanings.index(Meaning("score", "loser")) if is_read else None

    @cached_property
    def is_long(self) -> bool:
        """Whether a row is one side's, and not a whole table's."""
        return [side.key for side in self.sides] == [""] and not self.columns("players")

    @cached_property
    def is_wide(self) -> bool:
        """Whether the headers name the players."""
        return any(side.name for side in self.sides)

    @cached_property
    def sides(self) -> list[SideColumns]:
        sides = [side for side in self._all_sides() if side.name or side.names]
        if sum(bool(side.name or side.key.isdecimal()) for side in sides) > 1:
            sides = [side for side in sides if side.key]
        if any(not side.is_an_outcome and side.key != "opponent" for side in sides):
            sides = [side for side in sides if not side.is_an_outcome]
        for side in sides:
            if not self.has_deals and "total" in side.at:
                side.at.setdefault("score", side.at.pop("total"))
            for name in ("place", "winner") if self.has_deals else ():
                side.at.pop(name, None)
            for name in ("score", "total", "place") if self._has_no_one_result(side) else ():
                side.at.pop(name, None)
        return sorted(sides, key=lambda side: int(side.key) if side.key.isdecimal() else side.place or 0)

    def _has_no_one_result(self, side: SideColumns) -> bool:
        """Whether a single score or place would stand for several games, or for several opponents."""
        is_list = any(self.meanings[index].field == "players" for index in side.names)
        return is_list or bool(self.columns("round_score"))

    def _all_sides(self) -> list[SideColumns]:
        sides: dict[str, SideColumns] = {}
        for index, meaning in enumerate(self.meanings):
            name, key = meaning
            if name in ("winner", "loser") and not key:
                name, key = "player", name
            if name in (*NAMES, *PER_SEAT, "winner"):
                side = sides.setdefault(key, SideColumns(key, meaning.name))
                if name in NAMES:
                    side.names.insert(len(side.names) if name == "partner" or key else 0, index)
                else:
                    side.at[name] = index
        for side in sides.values():
            if "team" in side.at and not (side.name or side.names):
                side.names.append(side.at.pop("team"))
        return list(sides.values())

    @cached_property
    def of_players(self) -> list[int]:
        """The columns with names and results."""
        others = [each for each in (self.joint_scores, self.losing_score) if each is not None]
        return [*(index for side in self.sides for index in side.columns), *self.rounds, *others]

    @cached_property
    def used(self) -> set[int]:
        return {*self.at.values(), *self.notes, *self.of_players, *self.flags}
