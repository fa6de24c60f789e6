"""Spreadsheets: `grid` and `workbooks` get the cells, and `games` reads them as a `description` says.

`proposal` makes that description from the organiser's answers and from what `recognition` finds.
`rows` picks the usable rows, `seats` reads who played in each, and `games` or `deals` joins them.
"""
