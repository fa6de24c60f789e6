"""The edits that end a game or reopen it: finishing, abandoning, playing on, and giving its result."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _
from scorekeeper.sheet.details import clocked
from scorekeeper.sheet.paper_results import figures_that_hold, read_figures, read_totals
from scorekeeper.sheet.value import ABANDONED, FINISHED, Sheet, SheetDeal, edit


@edit("finish")
def finish(sheet: Sheet) -> Sheet:
    if not (sheet.has_given_result or sheet.deals):
        raise Refusal(
            _("Nothing has been entered yet. Enter a deal or the final result, or abandon the game.")
        )
    closing = sheet.game.closing_deal
    if closing and sheet.is_running and (facts := closing(sheet.table)):
        last = SheetDeal(f"closing-{sheet.version}", facts)
        sheet = replace(sheet, all_deals=(*sheet.all_deals, last))
    return replace(sheet, ending=FINISHED)


@edit("abandon")
def abandon(sheet: Sheet) -> Sheet:
    return replace(clocked(sheet) if sheet.is_running and not sheet.deals else sheet, ending=ABANDONED)


@edit("play on")
def play_on(sheet: Sheet) -> Sheet:
    """Takes back a finish or an abandonment, or carries on past the end that the rules set."""
    if sheet.status != FINISHED:
        return replace(sheet, ending="")
    is_new_end = sheet.deals and (sheet.table.is_over or not sheet.plays_on)
    after = sheet.last_key if is_new_end else sheet.plays_on_after
    return replace(sheet, ending="", plays_on=True, plays_on_after=after)


@edit("record result")
def record_result(
    sheet: Sheet, *, totals: Sequence[float] | None = None, places: Sequence[int] | None = None
) -> Sheet:
    """Final totals or places per seat, which overrule the deals. With neither, the deals count again."""
    figures = figures_that_hold(sheet, totals)
    sheet = replace(clocked(sheet) if sheet.is_running else sheet, given_totals=totals, given_places=places)
    if not (totals or places):
        return replace(sheet, given_figures=None)
    unranked = "" if len(sheet.sides) > 1 else sheet.unranked
    return replace(sheet, ending="", unranked=unranked, given_figures=figures)


@edit("record result")
def record_paper_result(sheet: Sheet, *, totals: object, figures: Mapping[str, object]) -> Sheet:
    """A total for each seat, and any of the game's figures likewise. It refuses what does not fit."""
    sheet = record_result(sheet, totals=read_totals(sheet, totals))
    return replace(sheet, given_figures=read_figures(sheet, figures) or None)
