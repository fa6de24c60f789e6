"""Games in the long layout that the import reads: a row for each player of each game."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import QuerySet

from scorekeeper.exchange.spreadsheets.sums_and_blanks import UNKNOWN_DATE
from scorekeeper.exchange.writers.snapshots import in_order_of_play
from scorekeeper.exchange.writers.tables import RESULTS_SHEET, Cell, ExportTable
from scorekeeper.models import GameSession, Result, Status
from scorekeeper.scoring.catalogue import GAMES

# In English whatever the reader's language, since other programs go by them.
COLUMNS = [
    *[("date", 12), ("meetup", 20), ("session", 9), ("game", 20), ("player", 20), ("team", 7), ("score", 9)],
    *[("place", 7), ("location", 20), ("duration", 10), ("notes", 30), ("status", 12), ("guest", 7)],
    *[("lowest_wins", 13), ("uuid", 38)],
]
OF_SESSION = ("pk", "played_on", "meetup__title", "order", "game_slug", "meetup__venue", "minutes", "notes")
OF_ENDING = ("status", "unranked", "lowest_wins", "uuid")
OF_PAPER = ("given_totals", "given_places", "given_figures")
OF_SEAT = ("player__name", "seat__guest", "seat__side", "scaled_total", "place")
NOBODY: Sequence[Cell] = [None] * 5
# By a figure's name, the count for each seat.
Figures = Mapping[str, Sequence[int]]


def results_table(
    sessions: QuerySet[GameSession], games: Mapping[str, str], replayed: Mapping[int, Figures]
) -> ExportTable:
    """The table of results, with a row for each player of each game.

    `games` gives the name for each slug. `replayed` has the figures of sheets that have none stored.
    """
    played = set(sessions.order_by().values_list("game_slug", flat=True).distinct())
    counted = (figure.name for slug in sorted(played & GAMES.keys()) for figure in GAMES[slug].figures)
    names = list(dict.fromkeys(counted))
    columns = [*COLUMNS, *((name, len(name) + 4) for name in names)]
    return ExportTable(RESULTS_SHEET, columns, _rows(sessions, games, replayed, names))


def _rows(
    sessions: QuerySet[GameSession],
    games: Mapping[str, str],
    replayed: Mapping[int, Figures],
    names: Sequence[str],
) -> Iterator[Sequence[Cell]]:
    for ids in in_order_of_play(sessions):
        seats = defaultdict(list)
        stored: dict[int, dict[str, list[int]]] = defaultdict(dict)
        results = Result.objects.filter(session__in=ids).order_by("seat__number")
        for session, figures, *seat in results.values_list("session", "figures", *OF_SEAT):
            seats[session].append(seat)
            for name, count in (figures or {}).items():
                stored[session].setdefault(name, []).append(count)
        found = GameSession.objects.filter(pk__in=ids).values_list(*OF_SESSION, *OF_ENDING, *OF_PAPER)
        by_id = {row[0]: row[1:] for row in found}
        for pk in ids:
            day, title, order, slug, venue, minutes, notes, status, why, lowest_wins, uuid, *paper = by_id[pk]
            table = (day or UNKNOWN_DATE, title, order, games.get(slug, slug))
            status = why or status if status == Status.UNRANKED else status
            totals, places, given = paper
            # A result that was typed in tells only the figures that were typed with it.
            counted = given or {} if totals or places else stored.get(pk) or replayed.get(pk, {})
            for number, (*seat, guest) in enumerate(list(_seats(seats[pk])) or [NOBODY]):
                details = (venue, minutes, None if number else notes, status)
                counts = (counted[name][number] if name in counted else None for name in names)
                yield (*table, *seat, *details, guest, "yes" if lowest_wins else "no", str(uuid), *counts)


def _seats(seats: Sequence[Sequence[Any]]) -> Iterator[Sequence[Cell]]:
    has_partners = len({side for _name, _guest, side, _total, _place in seats}) < len(seats)
    for name, guest, side, total, place in seats:
        team = side + 1 if has_partners else None
        yield name or guest, team, Result.unscale(total), place, None if name else "yes"
