"""An event as its pages show it: how far it is, its tables, a draft, and where a phone's holder sits."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple, TypeVar

from django.core.cache import caches
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language, gettext

from scorekeeper.competition.draws import Draw
from scorekeeper.competition.formats import SEATINGS, Format, Setup, choice_fields, tie_break_labels
from scorekeeper.language import translate
from scorekeeper.models import Entrant, Event, Player, Round, Status
from scorekeeper.names import search_key
from scorekeeper.presenters.event_standings import ShownStanding
from scorekeeper.presenters.games import rules_in_words
from scorekeeper.presenters.numbers import points
from scorekeeper.queries.event_seats import seats_in
from scorekeeper.queries.events import DrawnTable, LoadedEvent, WatchedEvent, event_version, remembered
from scorekeeper.queries.games import departures, game_with_slug
from scorekeeper.queries.meetups import pauses_for
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import Text, Value, _, ngettext, pgettext

T = TypeVar("T")
LEADERS = 8
# The lengths that a projector's column can have. Its stylesheet has a size of type for each.
LINES = (8, 12, 16, 20, 24, 29, 34)
ONE_COLUMN = 24
# With more entrants, it has no room for the standing and the tables side by side.
CROWD = 48
ENTRANTS_PER_PAUSE, LAG_SECONDS = 50, 2


class Progress(NamedTuple):
    words: str
    started: int
    is_over: bool
    # When the round's time is up, if it has a limit.
    ends_at: datetime | None
    # What a projector shows unless it is told: "standing", "tables", or "" for both.
    projected: str


class Direction(NamedTuple):
    """Where a player sits in the round that is being played, and their sheet."""

    words: str
    session_id: int | None = None


class ShownEvent:
    """What the templates call `shown`. What every reader sees alike is kept until the next change."""

    def __init__(self, event: Event, *, may_lag: bool = False) -> None:
        """A large event has several deals a second. Those who `may_lag` see them together, a moment later."""
        self.event = event
        self._lags = may_lag and self.pauses > 1
        # Read first, so that a page whose results are changed meanwhile asks again.
        self.version = _recent_version(event) if self._lags else event_version(event)

    @cached_property
    def pauses(self) -> int:
        """A long standing is a large reply, and has many readers on one Wi-Fi, so they ask less often."""
        return pauses_for(self.event.entrants.count(), ENTRANTS_PER_PAUSE)

    @cached_property
    def loaded(self) -> LoadedEvent:
        return WatchedEvent(self.event)

    @cached_property
    def standing(self) -> ShownStanding:
        return ShownStanding(self.loaded)

    @cached_property
    def progress(self) -> Progress:
        return self._kept("progress", lambda: _progress(self.loaded))

    @property
    def seconds_left(self) -> int | None:
        ends_at = self.progress.ends_at
        return max(round((ends_at - timezone.now()).total_seconds()), 0) if ends_at else None

    def direction_for(self, name: str) -> Direction | None:
        player = Player.known_as(name) if name else None
        return self._kept("directions", lambda: _directions(self.loaded)).get(player.pk) if player else None

    def standing_html(self) -> str:
        return self._rendered("standing", lambda: standing_context(self.standing))

    def leaders_html(self) -> str:
        return self._rendered("standing", lambda: standing_context(self.standing, LEADERS), "leaders")

    def tables_html(self) -> str:
        return self._rendered("tables", lambda: round_context(self.loaded, self.loaded.started[-1]))

    def board_html(self) -> str:
        return self._rendered("board", self._board)

    def find_html(self) -> str:
        return self._rendered("find", lambda: _in_columns(seats_by_name(self.loaded)))

    def _board(self) -> dict[str, Any]:
        lines = self.standing.lines
        podium = [line for line in lines if line.rank in ("1", "2", "3")] if self.progress.is_over else []
        return _in_columns(lines) | {"standing": self.standing, "podium": podium[:6]}

    def _rendered(self, template: str, context: Callable[[], dict[str, Any]], name: str = "") -> str:
        return self._kept(name or template, lambda: render_to_string(f"events/{template}.html", context()))

    def _kept(self, name: str, work_out: Callable[[], T]) -> T:
        key = f"event-{self.event.pk}-{name}-{get_language()}-{self._lags}"
        return remembered(key, self.version, work_out)


def _recent_version(event: Event) -> str:
    """Only changes to its sheets are late. A new round or a penalty shows at once."""
    key = f"event-{event.uuid}-{event.version}"
    return str(caches["polls"].get_or_set(key, lambda: event_version(event), LAG_SECONDS))


def _progress(loaded: LoadedEvent) -> Progress:
    started, planned, current = len(loaded.started), loaded.event.planned_rounds, loaded.current
    if loaded.is_over:
        words = _("Final standing")
    elif not started:
        words = _("Not started yet")
    elif loaded.still_playing:
        words = _("Round %(number)s of %(rounds)s", number=started, rounds=planned)
    else:
        words = _("After round %(number)s of %(rounds)s", number=started, rounds=planned)
    minutes, began = loaded.setup.choices.minutes, current and current.started_at
    ends_at = began + timedelta(minutes=minutes) if began and minutes and loaded.still_playing else None
    return Progress(translate(words), started, loaded.is_over, ends_at, _projected(loaded))


def _projected(loaded: LoadedEvent) -> str:
    """In a crowd, the tables until half of them have entered something."""
    if not loaded.still_playing:
        return "standing"
    if len(loaded.entrants) <= CROWD:
        return ""
    scores = loaded.played[-1].scores
    return "tables" if 2 * sum(bool(score.place) for score in scores) < len(scores) else "standing"


def _in_columns(lines: Sequence[T]) -> dict[str, Any]:
    across = 1 if len(lines) <= ONE_COLUMN else max(ceil(len(lines) / LINES[-1]), 2)
    down = ceil(len(lines) / across)
    columns = [lines[first : first + down] for first in range(0, len(lines), down or 1)]
    return {"columns": columns, "lines": next(most for most in LINES if down <= most)}


def standing_context(standing: ShownStanding, most: int | None = None) -> dict[str, Any]:
    return {"standing": standing, "rows": standing.rendered_rows(most)}


# Rounds


class ShownTable(NamedTuple):
    table: DrawnTable
    # For each side: its names, its total, and whether it has won.
    sides: list[tuple[str, str, bool]]

    @property
    def state(self) -> str:
        if self.table.status == Status.FINISHED:
            if not any(total for _names, total, _has_won in self.sides):
                return gettext("Places only")
            return translate(_("Confirmed")) if self.table.confirmed_at else ""
        return (
            str(Status(self.table.status).label)
            if self.table.status
            else translate(pgettext("of a sheet", "Deleted"))
        )


def round_context(loaded: LoadedEvent, shown: Round) -> dict[str, Any]:
    credited = loaded.credited(shown)
    tables = [
        ShownTable(each, _sides(loaded, each, credited.get(each.number)))
        for each in loaded.tables[shown.number]
    ]
    return {"round": shown, "tables": tables, "byes": [loaded.entrants[number] for number in shown.byes]}


def _sides(
    loaded: LoadedEvent, table: DrawnTable, credited: Sequence[int | None] | None
) -> list[tuple[str, str, bool]]:
    if credited is None:
        return [(str(loaded.entrants[number]), "", False) for number in table.entrants]
    seats, names = loaded.seats[table.session_id], defaultdict[int, dict[str, None]](dict)
    for seat, entrant in zip(seats, credited, strict=True):
        names[seat.side][str(loaded.entrants[entrant]) if entrant else gettext("Guest")] = None
    sides = {seat.side: seat for seat in seats}.values()
    return [(" & ".join(names[seat.side]), points(seat.total), seat.place == 1) for seat in sides]


class NamedSeat(NamedTuple):
    name: str
    # Both are 0 for a bye.
    table: int
    seat: int


def seats_by_name(loaded: LoadedEvent) -> list[NamedSeat]:
    """Of the last round that has started, for people to find their table."""
    return seats_drawn(loaded, loaded.draw_of(loaded.started[-1])) if loaded.started else []


def seats_drawn(loaded: LoadedEvent, draw: Draw) -> list[NamedSeat]:
    seats = [
        NamedSeat(player.name, number, seat)
        for number, entrants in enumerate(draw.tables, 1)
        for seat, player in enumerate(loaded.players_at(entrants), 1)
    ]
    seats += [NamedSeat(player.name, 0, 0) for player in loaded.players_at(draw.byes)]
    return sorted(seats, key=lambda each: search_key(each.name))


@dataclass(frozen=True)
class DraftTable:
    number: int
    entrants: list[Entrant]
    sides: list[str]
    length: str
    problem: str
    warnings: list[str]


def draft_context(loaded: LoadedEvent, draft: Round) -> dict[str, Any]:
    draw, drawing, tables = loaded.draw_of(draft), loaded.drawing(), []

    def named(numbers: Any) -> str:
        return " & ".join(str(loaded.entrants[number]) for number in numbers)

    for number, seated in enumerate(draw.tables, 1):
        party, entrants, length, problem = drawing.party(seated), [loaded.entrants[n] for n in seated], "", ""
        try:
            if deals := loaded.setup.table(len(seated)).written_rules.get("deals"):
                length = translate(ngettext("%(count)s deal", "%(count)s deals", deals))
        except Refusal as refusal:
            problem = translate(refusal.text)
        warnings = [
            _("%(name)s is pinned to table %(number)s.", name=str(each), number=each.pinned)
            for each in entrants
            if each.pinned not in (0, number)
        ]
        if again := tuple(named(sorted(pair)) for pair in party.partners if pair in drawing.so_far.partners):
            warnings.append(_("Partners again: %(pairs)s", pairs=again))
        if len(seated) == 2 and party.tablemates[0] in drawing.so_far.tablemates:
            warnings.append(_("These two have already played each other."))
        sides = [named(seated[seat] for seat in side) for side in party.sides] if party.partners else []
        tables.append(DraftTable(number, entrants, sides, length, problem, list(map(translate, warnings))))
    drawn = {*draw.seated, *draw.byes}
    return {
        "round": draft,
        "tables": tables,
        "byes": [loaded.entrants[number] for number in draw.byes],
        "missing": [each for n, each in loaded.entrants.items() if n not in drawn and not each.withdrawn],
    }


class EntrantsRound(NamedTuple):
    number: int
    points: str
    table: DrawnTable | None
    has_bye: bool


def rounds_of(standing: ShownStanding, entrant: int) -> Iterator[EntrantsRound]:
    loaded = standing.loaded
    line = next(line for line in standing.lines if line.entrant == entrant)
    for each, played, scored in zip(loaded.started, loaded.played, line.rounds, strict=True):
        at, tables = [s.table for s in played.scores if s.entrant == entrant], loaded.tables[each.number]
        table = next((t for t in tables if (t.number in at if at else entrant in t.entrants)), None)
        yield EntrantsRound(each.number, scored, table, entrant in each.byes)


def _directions(loaded: LoadedEvent) -> dict[int | None, Direction]:
    if not (current := loaded.current):
        return {}
    bye = Direction(translate(_("Round %(round)s: you have a bye.", round=current.number)))
    out = Direction(translate(_("Round %(round)s: you have no seat.", round=current.number)))
    directions = {pk: bye if number in current.byes else out for pk, number in loaded.entrant_of.items()}
    for own in seats_in(current):
        against = _("%(partners)s, against %(others)s", partners=own.partners, others=own.others)
        text = _(
            "Round %(round)s: table %(table)s, seat %(seat)s, with %(names)s",
            round=current.number,
            table=own.table,
            seat=own.seat,
            names=against if own.partners else own.others,
        )
        directions[own.player_id] = Direction(translate(text), own.session_id)
    return directions


# Formats


def setup_in_words(setup: Setup) -> list[str]:
    """The choices that a player would ask about, then the house rules."""
    choices, words = setup.choices, _tables_in_words(setup)
    if choices.measure != "total":
        words.append(_labelled(setup, "place_points", choices.place_points))
    if choices.tie_breaks:
        labels = tie_break_labels(setup.game)
        words.append(
            _labelled(setup, "tie_breaks", "; ".join(translate(labels[each]) for each in choices.tie_breaks))
        )
    rules = departures(setup.game, setup.rules, choices.table_size)
    return [*map(translate, words), *rules_in_words(setup.game, rules)]


def _tables_in_words(setup: Setup) -> list[Text]:
    choices, words = setup.choices, [_("Tables of %(size)s", size=setup.choices.table_size)]
    if choices.length == "deals":
        words.append(ngettext("%(count)s deal", "%(count)s deals", choices.deals))
    elif choices.length == "each":
        words.append(ngettext("%(count)s deal per player", "%(count)s deals per player", choices.deals))
    return [*words, _labelled(setup, "seating", SEATINGS[choices.seating])]


def _labelled(setup: Setup, name: str, value: Value) -> Text:
    return _("%(subject)s: %(cause)s", subject=choice_fields(setup.game)[name].label, cause=value)


def format_in_words(format: Format) -> list[str]:
    """Nothing for one that takes any game, or whose game has since been edited so that it does not fit."""
    try:
        game = game_with_slug(format.game) if format.game else None
        return [translate(game.name), *map(translate, _tables_in_words(format.setup(game)))] if game else []
    except Refusal:
        return []
