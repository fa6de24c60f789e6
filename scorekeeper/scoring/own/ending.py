"""When a club's game of like deals is over."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from scorekeeper.scoring.fields import option
from scorekeeper.scoring.game import Hint, Table
from scorekeeper.scoring.own.definition import FIELDS, Definition
from scorekeeper.scoring.seats import NOBODY
from scorekeeper.scoring.shapes.length import all_dealt, deals_option, progress
from scorekeeper.scoring.shapes.race import check_target, still_to_go, to_go
from scorekeeper.scoring.text import Text, _, ngettext


@dataclass(frozen=True)
class Ending:
    """How an own game ends. Its length is one of the `options`, so that a table can agree on another."""

    text: Text
    options: Mapping[str, Any] = field(default_factory=dict)
    is_over: Callable[[Table[Any]], bool] = lambda table: False
    hints: Callable[[Table[Any]], Iterable[Hint]] = lambda table: ()
    check_rules: Callable[[Any, int], None] = lambda rules, players: None


def ending_of(definition: Definition) -> Ending:
    match definition:
        case {"rounds": rounds}:
            text = ngettext(
                "The game ends when everyone has dealt once.",
                "The game ends when everyone has dealt %(count)s times.",
                rounds,
            )
            return _after(text, lambda so_far: rounds * so_far.players)
        case {"deals": deals}:
            return _after(after_deal(deals), deals)
        case {"target": target}:
            return Ending(
                _("The game ends when a total reaches %(target)s.", target=target),
                {"target": option(FIELDS["target"].label, FIELDS["target"].kind_at(NOBODY), default=target)},
                lambda table: 0 in still_to_go(table),
                lambda table: [to_go(table)],
                check_target,
            )
    return Ending(_("The game ends when someone at the table finishes it."))


def after_deal(number: int) -> Text:
    return _("The game ends after deal %(number)s.", number=number)


def _after(text: Text, deals: object) -> Ending:
    return Ending(
        text, {"deals": deals_option(deals)}, all_dealt, lambda table: progress(table, table.rules.deals)
    )
