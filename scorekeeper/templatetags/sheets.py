"""A sheet's rows, and what it shows beside them."""

from typing import Any

from django import template
from django.utils.safestring import SafeString

from scorekeeper.presenters import progress
from scorekeeper.presenters.sheets import ShownSheet
from scorekeeper.scoring.game import Grid
from scorekeeper.services import ratings

register = template.Library()


@register.simple_tag(takes_context=True)
def sheet_rows(context: template.Context) -> SafeString:
    sheet: ShownSheet = context["sheet"]
    is_last_new = bool(context.get("just_saved")) and not sheet.bids
    return sheet.rendered_rows(may_write=bool(context.get("may_write")), is_last_new=is_last_new)


@register.inclusion_tag("sheets/grids.html")
def grids(sheet: ShownSheet) -> dict[str, Any]:
    translate = sheet.translate

    def entries(cell: Any, grid: Grid) -> list[str]:
        return [translate(entry) for entry in (cell if grid.is_pad else [cell])]

    return {
        "grids": [
            {
                "label": translate(grid.label),
                "is_pad": grid.is_pad,
                "heads": [translate(head) for head in grid.heads[1 - len(grid.rows[0]) :]],
                "rows": [
                    (translate(head), [entries(cell, grid) for cell in cells]) for head, *cells in grid.rows
                ],
            }
            for grid in sheet.hints
            if isinstance(grid, Grid) and grid.rows
        ]
    }


@register.inclusion_tag("sheets/progress.html")
def sheet_progress(sheet: ShownSheet) -> dict[str, Any]:
    context = {"sheet": sheet, "chart": progress.running_totals(sheet)}
    if not sheet.winners:
        return context
    if ratings.are_updating(up_to=progress.position_on(sheet)):
        return context | {"is_updating": True}
    changes = progress.rating_changes(sheet)
    return context | {
        "changes": changes,
        "is_provisional": any(rated.is_provisional for _player, both in changes for rated, _change in both),
        "is_uneven": len({len(column.seats) for column in sheet.columns}) > 1,
    }
