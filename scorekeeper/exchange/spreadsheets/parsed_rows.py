"""A spreadsheet's row once its cells are read, and what it tells of its game."""

import datetime as dt
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from scorekeeper.exchange.records import Play, Reading, SeatInFile
from scorekeeper.exchange.spreadsheets.grid import TextRow
from scorekeeper.exchange.spreadsheets.winners import WinnerCell
from scorekeeper.exchange.values import key_of
from scorekeeper.scoring.points import Points
from scorekeeper.scoring.text import _


@dataclass
class ParsedRow:
    row: TextRow
    date: dt.date | None
    meetup: str
    game: str
    label: str
    table_name: str
    location: str
    minutes: int | None
    notes: list[str]
    deal: int | None
    uuid: UUID | None
    status: tuple[bool, str] | None
    lowest_wins: bool | None
    seats: list[SeatInFile] = field(default_factory=list)
    # In a list of deals, each seat's running total.
    totals: list[Points | None] = field(default_factory=list)
    flags: list[WinnerCell] = field(default_factory=list)
    # Whether a blank row, a row of sums or the header stands above it.
    follows_break: bool = False
    # Whether it shows by writing the date or game out again that another game starts.
    is_first: bool = False

    @cached_property
    def table(self) -> tuple[object, ...]:
        """Rows that differ in this belong to different sessions."""
        names = map(key_of, (self.meetup, self.label, self.table_name))
        return self.uuid, self.date, *names, key_of(self.game).rstrip(".。")

    @property
    def is_labelled(self) -> bool:
        return bool(self.label or self.uuid)

    def start_play(self) -> Play:
        return Play(
            where=self.row.where,
            game=self.game,
            date=self.date,
            meetup=self.meetup,
            label=self.label,
            id=f"uuid:{self.uuid}" if self.uuid else "",
            uuid=self.uuid,
            lowest_wins=self.lowest_wins,
            rows=[self.row.number],
        )

    def add_details(self, play: Play, reading: Reading) -> None:
        """Any of a session's rows may give its location, play time and notes."""
        if play.rows[-1] != self.row.number:
            play.rows.append(self.row.number)
        play.location, play.minutes = play.location or self.location, play.minutes or self.minutes
        if self.status and any(self.status):
            play.abandoned, play.unranked = self.status
        play.notes += [note for note in self.notes if note not in play.notes[-20:]]
        if self.minutes not in (None, play.minutes) or key_of(self.location) not in (
            "",
            key_of(play.location),
        ):
            text = _("Its play time or location differs from that in the game's first row.")
            reading.skip(text, self.row.where)
