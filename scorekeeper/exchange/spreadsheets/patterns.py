"""Patterns in columns of numbers that show them to be something other than each game's scores."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, permutations

from scorekeeper.exchange.spreadsheets.contents import ColumnContents
from scorekeeper.scoring.points import Points

# Fewer rows than this show a pattern by chance.
FEW_ROWS, SOME_ROWS = 3, 5
# Comparing a column with each pair of others is for one table's columns, not for a whole club's.
MOST_COMPARED = 8


def is_counter(column: ColumnContents, others: Sequence[ColumnContents]) -> bool:
    return len(column.values) > FEW_ROWS and column.counts_up and not any(each.counts_up for each in others)


def is_worked_out(column: ColumnContents, others: Sequence[ColumnContents]) -> bool:
    """Whether it is always the others' sum, their best or worst, or the gap between two of them."""
    if not 2 <= len(others) <= MOST_COMPARED:
        return False
    both = zip(column.numbers, *(each.numbers for each in others), strict=True)
    rows = [(own, [each or 0 for each in rest]) for own, *rest in both if own]
    # Partners have equal columns.
    if len({own for own, _rest in rows}) < FEW_ROWS or any(each.numbers == column.numbers for each in others):
        return False
    if any(all(own == of(rest) for own, rest in rows) for of in (sum, max, min)):
        return len(others) == 2 or len(rows) >= SOME_ROWS or all(own == sum(rest) for own, rest in rows)
    return column.index > max(each.index for each in others) and any(
        all(own in (rest[a] - rest[b], max(rest[a] - rest[b], rest[b] - rest[a])) for own, rest in rows)
        for a, b in permutations(range(len(others)), 2)
    )


def stands_apart(column: ColumnContents, others: Sequence[ColumnContents]) -> bool:
    """Whether all its numbers are above or below everybody else's: in many rows, or by far."""
    own = _filled(column)
    if not 2 <= len(others) <= MOST_COMPARED or len(own) < FEW_ROWS:
        return False
    rest = [number for each in others for number in _filled(each)]
    low, high = sorted((own, rest or own), key=min)
    return max(low) < min(high) and (len(own) >= SOME_ROWS or 0 < 3 * max(low) < min(high))


def is_in_round_amounts(column: ColumnContents, others: Sequence[ColumnContents]) -> bool:
    """Whether it goes in fives, as money does, and the others do not."""
    own = list(filter(None, _filled(column)))
    if len(own) <= FEW_ROWS or len(others) > MOST_COMPARED or any(number % 5 for number in own):
        return False
    rest = [number for each in others for number in _filled(each) if number]
    return 2 * sum(number % 5 == 0 for number in rest) < len(rest)


def beside_a_balance(columns: Sequence[ColumnContents]) -> list[ColumnContents]:
    """The first or last columns, if the rows add up to a fixed sum, such as 0, only without them."""
    for order in (list(columns), list(reversed(columns))):
        if balanced := _count_balanced(order):
            return order[balanced:]
    return []


def _count_balanced(columns: Sequence[ColumnContents]) -> int:
    """The most columns, from the first on, that have the same sum in nearly every row."""
    rows = [row for row in zip(*(column.numbers for column in columns), strict=True) if any(row)]
    sums: list[Points] = [0] * len(rows)
    scorers, most = [0] * len(rows), 0
    for position in range(len(columns)):
        sums = [total + (row[position] or 0) for total, row in zip(sums, rows, strict=True)]
        scorers = [count + bool(row[position]) for count, row in zip(scorers, rows, strict=True)]
        times = Counter(total for total, count in zip(sums, scorers, strict=True) if count > 1)
        if (alike := max(times.values(), default=0)) >= FEW_ROWS and 4 * alike >= 3 * len(rows):
            most = position + 1
    return most


def may_be_places(columns: Sequence[ColumnContents]) -> bool:
    """Whether every row runs 1, 2, 3 in some order, which may as well be places as points."""
    numbers = zip(*(column.numbers for column in columns), strict=True)
    rows = [sorted(each for each in row if each is not None) for row in numbers]
    return sum(len(row) > 2 for row in rows) > 1 and all(
        number in (position, row.index(number) + 1) for row in rows for position, number in enumerate(row, 1)
    )


def only_rise(columns: Sequence[ColumnContents], evenings: Sequence[ColumnContents]) -> bool:
    """Whether they climb like running totals, wherever the `evenings` columns stay the same."""
    cells = list(zip(*(column.first_cells for column in evenings), strict=True))
    same = [all(new in ("", old) for old, new in zip(*pair, strict=True)) for pair in pairwise(cells)]
    steps = [
        after - before
        for column in columns
        for (before, after), is_same in zip(pairwise(column.numbers), same, strict=False)
        if is_same and before is not None and after is not None
    ]
    return sum(same) >= FEW_ROWS and sum(step > 0 for step in steps) > SOME_ROWS and min(steps) >= 0


def _filled(column: ColumnContents) -> list[Points]:
    return [number for number in column.numbers if number is not None]
