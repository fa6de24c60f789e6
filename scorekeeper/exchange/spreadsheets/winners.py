"""What a Winner or Loser column says of a game: by a mark, or by names."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.exchange.records import SeatInFile, shown
from scorekeeper.exchange.spreadsheets.contents import DRAWS
from scorekeeper.exchange.spreadsheets.grid import TextRow
from scorekeeper.exchange.spreadsheets.names_in_cells import ANY_SEPARATOR, PARTNERS, names_in, without_cheers
from scorekeeper.exchange.values import key_of
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _


class WinnerCell(NamedTuple):
    """A cell that names who won, or who lost."""

    row: TextRow
    column: int
    is_win: bool


def settle(seats: Sequence[SeatInFile], flag: WinnerCell, club: Mapping[str, int]) -> None:
    """Marks the seats that won, by a cell's names. `club` has the player's id for each name's key."""
    cell = flag.row.cell(flag.column)
    if not (named := _seats_named(cell, seats, club, loosely=False)):
        if key_of(cell) in DRAWS and not (len(cell) == 1 and _seats_named(cell, seats, club)):
            _draw(seats)
            return
        groups = [
            _seats_named(name, seats, club) for name in names_in(without_cheers(cell), ANY_SEPARATOR, ())
        ]
        if not all(groups):
            players = tuple(shown(seat.person.name) for seat in seats)
            raise Refusal(
                _(
                    "“%(typed)s” is none of this game's players: %(players)s.",
                    typed=shown(cell),
                    players=players,
                )
            )
        named = [seat for group in groups for seat in group]
    others = [seat for seat in seats if not any(seat is each for each in named)]
    if flag.is_win:
        _pair_up(named, others, are_joined=PARTNERS.search(cell) is not None)
    if flag.is_win or not any(seat.won for seat in seats):
        teams = {seat.team for seat in named} - {""}
        for seat in named if flag.is_win else (each for each in others if each.team not in teams):
            seat.won = True
    elif all(seat.score is None and seat.place is None for seat in seats):
        for seat in others:
            seat.place = 1 if seat.won else 2


def _seats_named(
    name: str, seats: Sequence[SeatInFile], club: Mapping[str, int], *, loosely: bool = True
) -> list[SeatInFile]:
    """The seats with this name, alias or team. Failing that, the one player whose name starts like this."""
    key = key_of(name)
    keys = [key_of(seat.person.name) for seat in seats]
    tests = (
        [each == key for each in keys],
        [key in club and club.get(each) == club[key] for each in keys],
        [bool(seat.team) and seat.team.removeprefix("team") == key.removeprefix("team") for seat in seats],
    )
    if fits := next(filter(any, tests), None):
        return [seat for seat, is_meant in zip(seats, fits, strict=True) if is_meant]
    short = [
        seat
        for seat in seats
        if key in (key_of(seat.person.name[:1]), key_of("".join(seat.person.name.split()[:1])))
    ]
    return short if loosely and len(short) == 1 else []


def _draw(seats: Sequence[SeatInFile]) -> None:
    """Scores show who drew. Without any, everybody did."""
    if all(seat.score is None for seat in seats):
        for seat in seats:
            seat.place = seat.place or 1


def _pair_up(winners: Sequence[SeatInFile], others: Sequence[SeatInFile], *, are_joined: bool) -> None:
    """Joint winners are partners if the others fall into sides of that size too. Otherwise they tied."""
    sides = defaultdict(list)
    for seat in others:
        sides[seat.score].append(seat)
    scores = {seat.score for seat in winners}
    fits = len(winners) > 1 and len(scores) == 1 and {len(side) for side in sides.values()} == {len(winners)}
    if fits and (are_joined or None not in scores) and not any(seat.team for seat in (*winners, *others)):
        for number, side in enumerate((winners, *sides.values()), 1):
            for seat in side:
                seat.team = str(number)
