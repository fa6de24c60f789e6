"""What follows from all that was entered: the deals' scores, the game's status and each seat's result."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorekeeper.scoring import fold
from scorekeeper.scoring.figures import WINS
from scorekeeper.scoring.game import ScoredDeal, Table
from scorekeeper.scoring.points import Points, exact
from scorekeeper.scoring.stored_games import scale_of
from scorekeeper.scoring.text import _, dump, load_text
from scorekeeper.sheet.log import DEAL, changed_parts
from scorekeeper.sheet.value import ABANDONED, FINISHED, RUNNING, UNRANKED, Sheet, SheetDeal, SheetResult

# Only the deals and these parts of a sheet rescore it, so that history stays as it was played.
SCORING = {"seats", "rules", "starting_totals"}
# These decide what becomes of the scores.
OUTCOME = {
    "ending",
    "plays_on",
    "plays_on_after",
    "given_totals",
    "given_places",
    "given_figures",
    "unranked",
    "deleted",
    "handovers",
}
PAST_THE_END = dump(fold.PAST_THE_END)


def settle(before: Sheet, edited: Sheet) -> Sheet:
    """The edited sheet with all that follows from the edit, or `before` if it changed nothing."""
    if not (changed := changed_parts(before, edited)):
        return before
    sheet = replace(edited, version=before.version + 1, kept_outcome=_outcome_to_keep(before))
    if changed & SCORING:
        sheet = score(sheet)
    elif any(name.startswith(DEAL) for name in changed):
        sheet = score(sheet, carrying_on=before)
    elif changed & OUTCOME:
        sheet = concluded(sheet, before.table_as_played)
    if sheet.is_running != before.is_running:
        return replace(sheet, ended_at=None if sheet.is_running else sheet.now)
    return sheet


def score(sheet: Sheet, *, carrying_on: Sheet | None = None) -> Sheet:
    """Scores the deals afresh. If they only add to those of `carrying_on`, its table saves replaying them."""
    table, done = sheet.empty_table, 0
    if carrying_on and _only_adds_deals(carrying_on, sheet):
        table, done = carrying_on.table, len(carrying_on.deals)
    table = fold.replay(table, (deal.replay_input for deal in sheet.deals[done:]))
    deals = map(_with_scores, sheet.deals[done:], table.earlier[done:])
    scale = scale_of(sheet.game, sheet.rules)
    sheet = replace(sheet.with_deals(*deals), kept_outcome=None, lowest_wins=table.lowest_wins, scale=scale)
    sheet = concluded(sheet, table)
    # Fills in the cached property, so that showing the sheet does not replay it once more.
    vars(sheet)["table"] = table
    return sheet


def _only_adds_deals(before: Sheet, sheet: Sheet) -> bool:
    return sheet.deals[: len(before.deals)] == before.deals and before.table_as_played is before.table


def _with_scores(deal: SheetDeal, scored: ScoredDeal) -> SheetDeal:
    if deal.refused:
        warning = _("Recorded anyway. %(cause)s", cause=load_text(deal.refused["cause"]))
        scored = replace(scored, warnings=(warning, *scored.warnings))
    return deal.with_scores(scored)


def _outcome_to_keep(sheet: Sheet) -> Mapping[str, Any] | None:
    """How the deals ended the game, so that it comes back the same after an edit has set it aside."""
    if sheet.kept_outcome or sheet.status != FINISHED or sheet.has_given_result:
        return sheet.kept_outcome
    places = None if sheet.deleted_at else [result.place for result in sheet.results]
    return {"by_rules": not sheet.ending, "places": places}


def concluded(sheet: Sheet, table: Table[Any]) -> Sheet:
    """The sheet with its status and results, from a table that has its deals on it."""
    ends = _ends_since_playing_on(sheet, table) if sheet.plays_on else []
    plays_on = any(ends[:1])
    flagged = (
        _flagged(deal, is_past_the_end=not plays_on and fold.PAST_THE_END in scored.warnings)
        for deal, scored in zip(sheet.deals, table.earlier, strict=True)
    )
    sheet = replace(
        sheet.with_deals(*flagged),
        plays_on=plays_on,
        plays_on_after=sheet.plays_on_after if plays_on else "",
        ending="" if sheet.ending == FINISHED and not sheet.deals else sheet.ending,
    )
    sheet = replace(sheet, status=_status(sheet, table, is_end_overruled=plays_on and all(ends)))
    return replace(sheet, results=tuple(_results(sheet, table)))


def _flagged(deal: SheetDeal, *, is_past_the_end: bool) -> SheetDeal:
    """The deal with or without the warning that the game was over before it."""
    if is_past_the_end == (PAST_THE_END in deal.warnings):
        return deal
    others = [warning for warning in deal.warnings if warning != PAST_THE_END]
    return replace(deal, warnings=[*others, PAST_THE_END] if is_past_the_end else others)


def _is_over(sheet: Sheet, table: Table[Any]) -> bool:
    return table.is_over or bool(sheet.kept_outcome and sheet.kept_outcome["by_rules"])


def _ends_since_playing_on(sheet: Sheet, table: Table[Any]) -> list[bool]:
    """Whether the game was over after the deal at which the table played on, and after each later one."""
    keys = [deal.key for deal in sheet.deals]
    ends = [replace(table, earlier=table.earlier[:count]).is_over for count in range(1, len(keys))]
    ends.append(_is_over(sheet, table))
    if not sheet.plays_on_after:
        return [any(ends)]
    return ends[keys.index(sheet.plays_on_after) :] if sheet.plays_on_after in keys else []


def _status(sheet: Sheet, table: Table[Any], *, is_end_overruled: bool) -> str:
    if sheet.unranked and sheet.ending != ABANDONED:
        return UNRANKED
    if sheet.ending:
        return sheet.ending
    has_ended = sheet.has_given_result or (_is_over(sheet, table) and not is_end_overruled)
    return FINISHED if has_ended else RUNNING


def _results(sheet: Sheet, table: Table[Any]) -> Iterator[SheetResult]:
    onlookers = set() if sheet.has_given_result else fold.onlookers(table)
    tables_before = _tables_before(table) if sheet.status == FINISHED else []
    figures = _figures(sheet, table)
    for seat, total, place in zip(table.seats, _totals(sheet, table), _places(sheet, table), strict=True):
        # Whoever has just joined shows their starting total, though they need a deal to get a place.
        has_just_joined = sheet.is_running and sheet.starting_total(seat) is not None
        yield SheetResult(
            player_id=sheet.credited[seat].player_id,
            total=None if seat in onlookers and not has_just_joined else total,
            place=None if seat in onlookers else place,
            deals=_deals_played(sheet, table, seat),
            statistics=_statistics(sheet, table, tables_before, seat),
            figures={name: counts[seat] for name, counts in figures.items()} or None,
        )


def _figures(sheet: Sheet, table: Table[Any]) -> dict[str, Sequence[int]]:
    """As typed in, or else from the deals. Who won is for a result that overrules them to say."""
    counted = (each for each in table.game.figures if not (sheet.has_given_result and each.name == WINS))
    return {figure.name: figure.count(table) for figure in counted} | dict(sheet.given_figures or {})


def _totals(sheet: Sheet, table: Table[Any]) -> Sequence[Points | None]:
    if sheet.given_totals is not None:
        return [None if total is None else exact(total) for total in sheet.given_totals]
    return table.totals if table.earlier and not sheet.has_given_result else [None] * table.players


def _places(sheet: Sheet, table: Table[Any]) -> Sequence[int | None]:
    if sheet.status != FINISHED or sheet.deleted_at:
        return [None] * table.players
    if not sheet.has_given_result:
        return (sheet.kept_outcome or {}).get("places") or places_by_deals(sheet, table)
    given: Sequence[Any] = sheet.given_places or sheet.given_totals or []
    by_side = [exact(given[seats[0]]) for seats in table.sides]
    return fold.rank(by_side, table, lowest_wins=bool(sheet.given_places) or sheet.lowest_wins)


def places_by_deals(sheet: Sheet, table: Table[Any]) -> list[int]:
    """Nobody wins by going home: those who `left_early` come after those who played on."""
    places, behind = fold.places(table), sheet.left_early | fold.onlookers(table)
    return fold.rank([(side[0] in behind, places[side[0]]) for side in table.sides], table, lowest_wins=True)


def _deals_played(sheet: Sheet, table: Table[Any], seat: int) -> int:
    """The deals that a seat played, or 0 unless its total is made of them, so no points per deal count."""
    missed = [deal.scores[seat] for deal in table.earlier if seat in deal.sitting_out]
    has_other_points = sheet.starting_total(seat) or (not table.game.has_calculator and any(missed))
    return 0 if sheet.has_given_result or has_other_points else len(table.earlier) - len(missed)


def _tables_before(table: Table[Any]) -> list[Table[Any]]:
    return [
        replace(table, earlier=table.earlier[:count], dealer=deal.dealer, sitting_out=deal.sitting_out)
        for count, deal in enumerate(table.earlier)
    ]


def _statistics(
    sheet: Sheet, table: Table[Any], tables_before: Sequence[Table[Any]], seat: int
) -> dict[str, list[int]] | None:
    """The game's statistics, over the deals with facts that the seat's credited player played."""
    played = [
        (scored.facts, before)
        for deal, scored, before in zip(sheet.deals, table.earlier, tables_before, strict=False)
        if scored.facts is not None
        and seat not in scored.sitting_out
        and sheet.people_at(deal)[seat] == sheet.credited[seat]
    ]
    found = {}
    for statistic in table.game.statistics:
        measured = (statistic.measure(facts, before, seat) for facts, before in played)
        if values := [int(value) for value in measured if value is not None]:
            found[statistic.name] = [max(values) if statistic.kept_as == "best" else sum(values), len(values)]
    return found or None
