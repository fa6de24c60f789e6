"""Skat for three or four, by the international rules, with the pub's Kontra, Bock, Ramsch and Bierlachs."""

from collections.abc import Iterator, Sequence

from scorekeeper.scoring.families import Family
from scorekeeper.scoring.game import Doubt, Game, Step, Table, TotalsLine
from scorekeeper.scoring.games.skat import about, contracts, ramsch, won_and_lost
from scorekeeper.scoring.games.skat.declaration import Facts, Rules
from scorekeeper.scoring.shapes.length import all_dealt, progress
from scorekeeper.scoring.shapes.rows import scored_sitting_out
from scorekeeper.scoring.text import Text, _, pgettext, who

SMALLEST_LOSS = 36


def check(facts: Facts, table: Table[Rules]) -> None:
    if facts.contract == "ramsch":
        ramsch.check(facts, table)
    elif facts.contract != "passed":
        contracts.check(facts, table)


def score_deal(facts: Facts, table: Table[Rules]) -> Iterator[Step]:
    return rescore_deal(facts, table, table.rules)


def rescore_deal(facts: Facts, table: Table[Rules], played: Rules) -> Iterator[Step]:
    if facts.contract == "passed":
        yield Step((), 0, _("Everyone passed, so nobody scores"), mark=_("Passed"))
    elif facts.contract == "ramsch":
        yield from ramsch.score(facts, table)
    else:
        yield from contracts.score(facts, table, played)


def review_numbers(scores: Sequence[int], table: Table[Rules]) -> Iterator[Doubt]:
    if table.rules.list == "plain":
        yield from _review_plain_list(scores, table)
    elif table.rules.list == "bierlachs" and max(scores) > 0:
        yield Doubt(_("Bierlachs has only minus scores."))


def _review_plain_list(scores: Sequence[int], table: Table[Rules]) -> Iterator[Doubt]:
    yield from scored_sitting_out(scores, table)
    written = [score for score in scores if score]
    is_tied_ramsch = not table.rules.tournament and len(set(written)) == 1 and written[0] < 0
    if len(written) > 1 and not is_tied_ramsch:
        yield Doubt(_("Only one player scores in a deal, unless a Ramsch is tied."))
    factors = (1,) if table.rules.tournament else (1, 2, 4, 8)
    wins = {value * factor for value in contracts.game_values(table.rules) for factor in factors}
    for score in dict.fromkeys(written):
        if -SMALLEST_LOSS < score < 0:
            yield Doubt(_("The smallest loss is −36, not %(score)s.", score=score))
        elif score > 0 and score not in wins:
            yield Doubt(_("No game is worth %(score)s.", score=score))


def is_over(table: Table[Rules]) -> bool:
    rules = table.rules
    return all_dealt(table) or (rules.list == "bierlachs" and min(table.totals) <= -rules.limit)


def hints(table: Table[Rules]) -> Iterator[Text | TotalsLine]:
    rules = table.rules
    yield won_and_lost.under_the_totals(table)
    if rules.list == "bierlachs":
        yield TotalsLine(
            _("To %(target)s", target=-rules.limit), [max(rules.limit + total, 0) for total in table.totals]
        )
    yield _("%(who)s is forehand", who=who(table.left_of(table.dealer)))
    yield from progress(table, rules.deals)


GAME = Game(
    slug="skat",
    name=pgettext("game", "Skat"),
    family=Family.DECLARER,
    also_called=("スカート",),
    summary=_("One declarer against two, for a value counted from the jacks."),
    guide=about.GUIDE,
    players=(3, 4),
    usual_players=3,
    rules=Rules,
    presets=((_("Tournament"), {"list": "seeger-fabian", "tournament": True}),),
    scale_options=("list",),
    facts=Facts,
    check=check,
    score_deal=score_deal,
    review_numbers=review_numbers,
    review_result=won_and_lost.review_result,
    mostly_zeros=True,
    sits_out=lambda table: (table.dealer,) if table.players == 4 else (),
    is_over=is_over,
    hints=hints,
    recap=lambda table: [won_and_lost.under_the_totals(table)] if table.earlier else [],
    rescore_deal=rescore_deal,
    sheet_is="series",
    ranks_per_deal=True,
    statistics=about.STATISTICS,
    figures=won_and_lost.FIGURES,
)
