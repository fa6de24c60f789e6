"""Scores the deals of a game again, as if it had been played by other house rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.scoring import fold
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Table
from scorekeeper.scoring.points import Points
from scorekeeper.scoring.text import Text, _

AS_NUMBERS = _("Kept as plain numbers, so its scores stay as they are.")


@dataclass(frozen=True)
class Replay:
    table: Table[Any]
    # For each deal, why it keeps its scores, if it does.
    kept: list[Text | None]
    # The table when the other rules first end the game, if they do.
    at_the_end: Table[Any] | None


def replay_under(
    other: Table[Any], played: Table[Any], deals: Iterable[tuple[fold.Entry, Sequence[Points]]]
) -> Replay:
    """Plays the `deals`, which led to the table `played`, again at the empty table `other`."""
    if other.sides != played.sides:
        raise Refusal(_("Those rules make other partnerships, so the same deals could not have been played."))
    other = _rescoring(other, played.rules)
    kept, at_the_end = [], None
    for (entry, scores), deal in zip(deals, played.earlier, strict=True):
        dealer, cause = {"dealer": deal.dealer}, None
        if deal.facts is None:
            cause = (
                AS_NUMBERS
                if "scores" in entry
                else _("It no longer fits the sheet, so its scores stay as they are.")
            )
        else:
            try:
                other = fold.play(
                    other, _in_use({**entry, **dealer}, other), past_the_end=True, bids_stand=True
                )
            except Refusal as refusal:
                cause = _(
                    "It does not fit these rules, so its scores stay as they are. %(cause)s",
                    cause=refusal.text,
                )
        if cause:
            other = fold.keep(other, dealer, scores, cause)
        kept.append(cause)
        if at_the_end is None and other.is_over:
            at_the_end = other
    return Replay(other, kept, at_the_end)


def _rescoring(table: Table[Any], played_rules: object) -> Table[Any]:
    if not (rescore := table.game.rescore_deal):
        return table
    game = replace(
        table.game,
        check=lambda facts, table: None,
        score_deal=lambda facts, table: rescore(facts, table, played_rules),
    )
    return replace(table, game=game)


def _in_use(entry: fold.Entry, table: Table[Any]) -> fold.Entry:
    """Without the facts that these rules ignore, such as who had a card that now scores nothing."""
    table, fields = fold.with_dealer(table, entry), table.game.fact_fields
    return {name: value for name, value in entry.items() if name not in fields or fields[name].in_use(table)}
