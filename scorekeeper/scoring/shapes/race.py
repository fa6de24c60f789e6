"""Games that end when a side reaches its rules' `target`."""

from collections.abc import Iterator, Sequence
from typing import Any

from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.fields import option
from scorekeeper.scoring.game import Standing, Table, TotalsLine
from scorekeeper.scoring.kinds import Number
from scorekeeper.scoring.points import Points
from scorekeeper.scoring.text import Text, _

ZERO_TARGET = _("Every game starts at 0, so choose a target above or below it.")


def target_option(default: object, *, help: Text | None = None) -> Any:
    """Named `target` among a game's rules."""
    return option(_("Game ends at"), Number(low=1), default=default, help=help)


def target_reached(table: Table[Any]) -> bool:
    return bool(max(table.totals) >= table.rules.target)


def just_reached(table: Table[Any]) -> bool:
    """Whether it was the latest deal that ended the game."""
    before = table.earlier[-2].totals if len(table.earlier) > 1 else (0,)
    return target_reached(table) and max(before) < table.rules.target


def still_to_go(table: Table[Any]) -> list[Points]:
    """What each side lacks of the target. One below 0 is reached from above."""
    target = table.rules.target
    return [max((target - total) * (1 if target > 0 else -1), 0) for total in table.side_totals]


def to_go(table: Table[Any]) -> TotalsLine:
    return TotalsLine(_("To %(target)s", target=table.rules.target), still_to_go(table))


def check_target(rules: Any, players: int) -> None:
    if rules.target == 0:
        raise Refusal(ZERO_TARGET, field="target")


def first_over_the_line(table: Table[Any], first: int | None) -> Sequence[Standing]:
    """Where several sides reached the target in the latest deal, the `first` wins even with a lower total."""
    return [
        (side == first and total >= table.rules.target and just_reached(table), total)
        for side, total in enumerate(table.side_totals)
    ]


def sole_leader_at_target(table: Table[Any]) -> bool:
    """The end of a game that goes on while sides are level at the top."""
    return target_reached(table) and table.side_totals.count(max(table.side_totals)) == 1


def sole_leader_hints(table: Table[Any]) -> Iterator[Text | TotalsLine]:
    yield to_go(table)
    if target_reached(table) and not sole_leader_at_target(table):
        yield _("Level at the top: play another deal")
