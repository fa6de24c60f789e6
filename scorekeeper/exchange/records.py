"""What every reader is given, and what it gives back."""

import datetime as dt
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn
from uuid import UUID

from scorekeeper.exchange import limits
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.points import Points
from scorekeeper.scoring.text import Text, Value, _


@dataclass(frozen=True, kw_only=True)
class Options:
    """The answers to what a file leaves open. Each is an option of the command and a field of the page."""

    date: dt.date | None = None
    date_order: str = ""
    game: str = ""
    meetup: str = ""
    location: str = ""
    me: str = ""
    encoding: str = ""
    sheet: str = ""
    header_row: int | None = None
    rows: str = ""
    deal_scores: str = ""
    blank_rows: str = ""
    corrections: str = ""
    point: str = ""
    column: Mapping[str, str] = field(default_factory=dict)
    lowest_wins: Sequence[str] = ()
    match_player: Mapping[str, str] = field(default_factory=dict)
    match_game: Mapping[str, str] = field(default_factory=dict)
    # The house rules of a sheet that comes from the audit. Neither the command nor the page has this one.
    rules: Mapping[str, Any] = field(default_factory=dict)


class PersonInFile(NamedTuple):
    """Someone whom a file names. Two different ids in one file are two people, whatever their names."""

    name: str
    id: str = ""
    is_guest: bool = False

    @property
    def has_lasting_id(self) -> bool:
        """Whether the id holds in later files too. One that starts with # does not."""
        return bool(self.id) and not self.id.startswith("#")


@dataclass(slots=True)
class SeatInFile:
    """A person in one play, with their result."""

    person: PersonInFile
    score: Points | None = None
    place: int | None = None
    won: bool = False
    team: str = ""


@dataclass(slots=True, kw_only=True)
class Play:
    """One game session as a file tells it."""

    where: Text
    game: str
    # The same game in another language, to match it by.
    other_name: str = ""
    date: dt.date | None
    id: str = ""
    # The session's own, in a file that a Scorekeeper wrote.
    uuid: UUID | None = None
    label: str = ""
    meetup: str = ""
    location: str = ""
    minutes: int | None = None
    notes: list[str | Text] = field(default_factory=list)
    seats: list[SeatInFile] = field(default_factory=list)
    # A score for each seat in each deal. The seats' own scores are the sums.
    deals: list[list[Points]] = field(default_factory=list)
    is_running_totals: bool = False
    # Tells it from the file's other plays however the file is read: its rows, or else its position.
    rows: list[int] = field(default_factory=list)
    lowest_wins: bool | None = None
    abandoned: bool = False
    # A value of `models.Unranked`, where the file itself says that the game does not count.
    unranked: str = ""

    @property
    def game_names(self) -> tuple[str, ...]:
        return self.game, self.other_name


class Remark(NamedTuple):
    """An error or a warning. `option` is the one that settles it, given the header or name `subject`."""

    text: Text
    where: Value = ""
    option: str = ""
    subject: str = ""

    @property
    def located(self) -> Text:
        return _("%(subject)s: %(cause)s", subject=self.where, cause=self.text) if self.where else self.text


class NeedsOption(Refusal):
    """A refusal that one of the `Options` settles, named by `field`."""


@dataclass(frozen=True)
class ClubFacts:
    """What a reader may know of the club."""

    # For the key of each name and alias, the player's id.
    players: Mapping[str, int] = field(default_factory=dict)
    # Takes a game's names in the file.
    has_whole_scores: Callable[[tuple[str, ...]], bool] = lambda names: False
    # Takes "headers" or "sheets" and a digest of them, and gives the `answers` of the last such import.
    answers_for: Callable[[str, str], Mapping[str, Any]] = lambda kind, digest: {}


class EarlierWay(NamedTuple):
    """How an earlier import may have read a file: by release 0.1's columns, or 1.250 the other way."""

    columns: bool = False
    points: bool = False


class ExcerptColumn(NamedTuple):
    """A column of the preview, spelled as for `--column`. An empty meaning is an open question."""

    label: str
    header: str
    meaning: str


class Excerpt(NamedTuple):
    """A spreadsheet's first rows, each with its number, and what they were taken for."""

    columns: list[ExcerptColumn]
    rows: list[tuple[int, list[str]]]
    rows_are: str


@dataclass
class Notation:
    """What in a file can be read in more than one way. Games go by their name in the file."""

    reads_either_way: bool = False
    was_described_otherwise: bool = False
    has_decimal_points: bool = False
    # Each game's first score like 1.250 that was taken as a decimal, and the games with one like 950.
    taken_as_decimal: dict[str, str] = field(default_factory=dict)
    games_with_other_scores: set[str] = field(default_factory=set)


@dataclass
class Reading:
    """A file's plays in order of play, and all that was noticed on the way."""

    options: Options = field(default_factory=Options)
    club: ClubFacts = field(default_factory=ClubFacts)
    earlier_way: EarlierWay = field(default_factory=EarlierWay)
    format: Value = ""
    encoding: str = ""
    plays: list[Play] = field(default_factory=list)
    errors: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    unused: list[Remark] = field(default_factory=list)
    # Of a spreadsheet: its first rows, a workbook's sheets, and the answers to keep for the next one.
    excerpt: Excerpt | None = None
    sheets: list[str] = field(default_factory=list)
    answers: dict[str, Any] = field(default_factory=dict)
    notation: Notation = field(default_factory=Notation)

    def add(self, play: Play) -> None:
        if len(self.plays) >= limits.SESSIONS:
            self.refuse(_("A file holds at most %(most)s games. Split it.", most=limits.SESSIONS))
        play.rows = play.rows or [len(self.plays)]
        self.plays.append(play)

    def warn(self, text: Text, where: Value = "") -> None:
        self.warnings.append(Remark(text, where))

    def skip(self, text: Text, where: Value = "") -> None:
        self.unused.append(Remark(text, where))

    def error(self, text: Text, where: Value = "", *, option: str = "", subject: str = "") -> None:
        self.errors.append(Remark(text, where, option, subject))
        if len(self.errors) == limits.ERRORS:
            self.refuse(_("Reading stopped after %(most)s errors.", most=limits.ERRORS))

    def refuse(self, text: Text, where: Value = "", *, option: str = "", subject: str = "") -> NoReturn:
        self.errors.append(Remark(text, where, option, subject))
        raise Unreadable(self)

    def stop_at_errors(self) -> None:
        if self.errors:
            raise Unreadable(self)

    @contextmanager
    def at(self, where: Value) -> Iterator[None]:
        """Notes a refusal as an error of that row, line or play, and carries on with the next."""
        try:
            yield
        except Refusal as refusal:
            option = refusal.field if isinstance(refusal, NeedsOption) else ""
            self.error(refusal.text, where, option=option or "")


class Unreadable(Exception):
    """Nothing can be imported. The reading lists every error."""

    def __init__(self, reading: Reading) -> None:
        super().__init__(Refusal(reading.errors[0].located))
        self.reading = reading


def shown(value: object) -> str:
    """A value from a file, short and safe enough to quote in a message."""
    text = " ".join("".join(c if c.isprintable() else " " for c in str(value)[:300]).split())
    return text if len(text) <= 120 else f"{text[:120]}…"
