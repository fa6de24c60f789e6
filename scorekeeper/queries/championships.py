"""A season's championship: the rounds, events and sheets that count, and the standing that they give."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from scorekeeper.competition.championships import Finish, Formula, SeasonRow, championship, worth_of
from scorekeeper.competition.standings import is_lowest_first
from scorekeeper.models import Championship, Event, Player, Result, Season, Status
from scorekeeper.queries.events import LoadedEvent, event_version, remembered
from scorekeeper.queries.games import slug_of_sheets
from scorekeeper.queries.members import counted_results
from scorekeeper.scoring.points import Points, exact


class Contest(NamedTuple):
    """A round, a whole event or a sheet."""

    day: date
    field: list[Finish]
    lowest_first: bool
    event: Event | None = None
    # 0 unless it is a round.
    round: int = 0


class SeasonColumn(NamedTuple):
    """A round or an event. Without an event: each player's first, second, … free sheet of that day."""

    day: date
    event: Event | None
    round: int
    results: dict[int, Points]


class EventFields(NamedTuple):
    """An event's results, as far as they have been played to their end."""

    lowest_first: bool
    # By the round's number, and at 0 for the whole event. None while it is being played.
    fields: dict[int, list[Finish] | None]


class SeasonStanding:
    def __init__(self, stored: Championship) -> None:
        self.season, self.game_slug, self.formula = stored.season, stored.game_slug, stored.formula
        self.days = (self.season.first_day, self.season.last_day)
        # The events with a result that is still being played.
        self.unfinished: list[Event] = []
        contests = [*self._of_events(), *(self._free_sheets() if self.formula.free_play else ())]
        # Totals cannot be added up if house rules have them run both ways, so the commoner way counts.
        by_totals, ways = self.formula.worth == "total", Counter(each.lowest_first for each in contests)
        self.lowest_first = by_totals and ways[True] > ways[False]
        counted = [each for each in contests if not by_totals or each.lowest_first == self.lowest_first]
        self.left_out = len(contests) - len(counted)
        self.columns = _columns(counted, self.formula)
        results = [column.results for column in self.columns]
        rows = championship(self.formula, results, lowest_first=self.lowest_first)
        self.players = Player.objects.in_bulk([row.player for row in rows])
        self.rows = self._level_by_name(rows)

    def _level_by_name(self, rows: list[SeasonRow]) -> list[SeasonRow]:
        level = (its for _key, its in groupby(rows, lambda row: (row.rank, row.total)))
        return [row for its in level for row in sorted(its, key=lambda r: self.players[r.player].search_key)]

    def _of_events(self) -> Iterator[Contest]:
        for event in Event.objects.filter(meetup__date__range=self.days).select_related("meetup"):
            if slug_of_sheets(event.game) != self.game_slug:
                continue
            played = remembered(f"event-fields-{event.pk}", event_version(event), partial(_fields, event))
            asked = {
                n: its for n, its in played.fields.items() if bool(n) == (self.formula.result == "round")
            }
            if None in asked.values():
                self.unfinished.append(event)
            for number, field in asked.items():
                if field:
                    yield Contest(event.meetup.date, field, played.lowest_first, event, number)

    def _free_sheets(self) -> Iterator[Contest]:
        results = (
            counted_results()
            .filter(
                session__game_slug=self.game_slug,
                session__played_on__range=self.days,
                session__status=Status.FINISHED,
                session__event_table=None,
            )
            .order_by("session__played_on", "session__order", "session", "seat__side")
        )
        sheet = ("session", "session__played_on", "session__lowest_wins")
        rows = results.values_list(*sheet, "seat__side", "player", "scaled_total", "place")
        for (_session, day, lowest_wins), seats in groupby(rows, itemgetter(0, 1, 2)):
            field = []
            for _side, its in groupby(seats, itemgetter(3)):
                players, totals, places = zip(*(seat[4:] for seat in its), strict=True)
                field.append(Finish(tuple(filter(None, players)), Result.unscale(totals[0]), places[0]))
            yield Contest(day, field, lowest_wins)


def standing_of(season: Season) -> SeasonStanding | None:
    """None for a season that goes by its rating."""
    stored = Championship.objects.filter(season=season).select_related("season").first()
    return SeasonStanding(stored) if stored else None


def _fields(event: Event) -> EventFields:
    """From the event's one standing. A penalty or bonus counts in the round in which it was given."""
    loaded = LoadedEvent(event)
    rows, lowest_first = loaded.standing(), is_lowest_first(loaded.setup)
    players = {n: tuple(player.pk for player in each.players) for n, each in loaded.entrants.items()}
    adjusted: dict[tuple[int, int], Points] = defaultdict(int)
    for each in loaded.adjustments:
        adjusted[each.entrant.number, each.round_number] += each.points

    def of_round(number: int) -> Iterator[Finish]:
        for row in rows:
            if number not in (*row.missed, *row.unscored):
                total = exact((row.rounds[number - 1] or 0) + adjusted[row.entrant, number])
                yield Finish(players[row.entrant], total, total if lowest_first else -total)

    def of_event() -> Iterator[Finish]:
        for row in rows:
            if len(row.missed) < len(row.rounds):
                # Where the lowest total wins, a part of an event would beat the whole.
                is_partial = lowest_first and row.unscored
                yield Finish(players[row.entrant], None if is_partial else row.total, row.rank)

    fields = {
        each.number: None
        if any(t.is_running for t in loaded.tables[each.number])
        else list(of_round(each.number))
        for each in loaded.started
    }
    return EventFields(lowest_first, fields | {0: list(of_event()) if loaded.is_over else None})


def _columns(contests: list[Contest], formula: Formula) -> list[SeasonColumn]:
    """By date. A day's sheets outside events share columns, so that the grid stays narrow."""
    columns: list[SeasonColumn] = []
    free: dict[tuple[date, int], dict[int, Points]] = defaultdict(dict)
    sheets: Counter[tuple[date, int]] = Counter()
    for day, field, _lowest_first, event, number in contests:
        results = worth_of(field, formula)
        if event:
            columns.append(SeasonColumn(day, event, number, results))
            continue
        for player, points in results.items():
            sheets[day, player] += 1
            free[day, sheets[day, player]][player] = points
    columns += [SeasonColumn(day, None, 0, results) for (day, _nth), results in free.items()]
    return sorted(columns, key=lambda column: column.day)
