"""Who came where, from whatever a file says: places, winners or scores."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.exchange.records import Play, SeatInFile
from scorekeeper.models import Unranked
from scorekeeper.scoring import fold
from scorekeeper.scoring.game import Standing
from scorekeeper.scoring.points import Points
from scorekeeper.scoring.seats import Seating, Sides

LAST = 1_000_000


class PlayResult(NamedTuple):
    """Places per seat, or else why there are none. `by_score` says that the scores alone give them."""

    places: list[int] | None = None
    unranked: str = ""
    by_score: bool = False


def sides_of(seats: Sequence[SeatInFile]) -> Sides:
    sides: dict[str | int, list[int]] = {}
    for number, seat in enumerate(seats):
        sides.setdefault(seat.team or number, []).append(number)
    return tuple(map(tuple, sides.values()))


def outcome_of(play: Play, *, lowest_wins: bool) -> PlayResult:
    """The play's places. An abandoned game gets those that it would have if it counted."""
    seating = Seating(sides=sides_of(play.seats))
    sides = [[play.seats[seat] for seat in side] for side in seating.sides]
    if len(sides) < 2:
        return PlayResult(unranked=Unranked.NO_OPPONENT if sides else Unranked.NO_PLAYERS)
    if play.unranked:
        return PlayResult(unranked=play.unranked)
    costs = [_cost(side, lowest_wins) for side in sides]
    known = [cost for cost in costs if cost is not None]
    by_score = fold.rank(known, seating, lowest_wins=True) if len(known) == len(sides) else None
    stated = _stated(sides, costs)
    places = fold.rank(stated, seating, lowest_wins=True) if stated else by_score
    return PlayResult(places, "" if places else Unranked.NO_RESULT, by_score=places == by_score)


def _cost(side: Sequence[SeatInFile], lowest_wins: bool) -> Points | None:
    """The side's one score, turned so that less is better."""
    score, *others = {seat.score for seat in side}
    return None if others or score is None else score if lowest_wins else -score


def flags_contradict_places(play: Play) -> bool:
    sides = [[play.seats[seat] for seat in side] for side in sides_of(play.seats)]
    places, won = _places_given(sides), [any(seat.won for seat in side) for side in sides]
    return (
        any(won) and not all(won) and min(places) < LAST and won != [each == min(places) for each in places]
    )


def lowest_score_won(play: Play) -> bool | None:
    """What the flagged winners show of the game's direction, if anything."""
    won = [seat.score for seat in play.seats if seat.won and seat.score is not None]
    scores = [seat.score for seat in play.seats if seat.score is not None]
    if not won or min(scores) == max(scores):
        return None
    return True if max(won) == min(scores) else False if min(won) == max(scores) else None


def _places_given(sides: Sequence[Sequence[SeatInFile]]) -> list[int]:
    return [min(seat.place or LAST for seat in side) for side in sides]


def _stated(sides: Sequence[Sequence[SeatInFile]], costs: Sequence[Points | None]) -> Sequence[Standing]:
    places, won = _places_given(sides), [any(seat.won for seat in side) for side in sides]
    if min(places) < LAST:
        return [0 if wins and not all(won) else place for place, wins in zip(places, won, strict=True)]
    if not any(won):
        return ()
    others_scored = all(cost is not None for cost, wins in zip(costs, won, strict=True) if not wins)
    return [
        (0, 0) if wins else (1, (cost or 0) if others_scored else 0)
        for cost, wins in zip(costs, won, strict=True)
    ]


def share_with_partners(seats: Sequence[SeatInFile]) -> list[list[SeatInFile]]:
    """Copies one partner's score and place to the others. Returns the sides that disagree."""
    disagreeing = []
    for side in ([seats[seat] for seat in side] for side in sides_of(seats) if len(side) > 1):
        scores = {seat.score for seat in side} - {None}
        places = {seat.place for seat in side} - {None}
        if len(scores) > 1 or len(places) > 1:
            disagreeing.append(side)
            continue
        for seat in side:
            seat.score, seat.place = next(iter(scores), None), next(iter(places), None)
    return disagreeing
