"""What to say about a deal that is being entered: its score, what is missing, or why it cannot be."""

from dataclasses import dataclass

from scorekeeper.forms.deals import DealForm
from scorekeeper.queries.explanations import Explanation, explain
from scorekeeper.scoring import fold
from scorekeeper.scoring.errors import Missing, Refusal


@dataclass(frozen=True)
class Verdict:
    explanation: Explanation | None = None
    ends_game: bool = False
    so_far: tuple[str, ...] = ()
    prompt: str = ""
    problem: str = ""


def preview(form: DealForm) -> Verdict:
    try:
        after = fold.play(form.table, form.entry(), past_the_end=True)
    except Missing as missing:
        lines = form.table.game.so_far(form.so_far(), form.table) if not form.just_scores else ()
        return Verdict(prompt=form.say(missing.text), so_far=tuple(map(form.say, lines)))
    except Refusal as refusal:
        return Verdict(problem=form.refuse(refusal))
    return Verdict(
        explain(after.earlier[-1], after.sides, form.say), after.is_over and not form.table.is_over
    )
