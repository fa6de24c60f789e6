"""One sheet of an xlsx workbook, as the text that a CSV file of it would hold."""

import datetime as dt
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from decimal import Decimal
from itertools import repeat
from typing import Any

from scorekeeper.exchange import limits
from scorekeeper.exchange.records import Options, Reading, Unreadable, Unsettled, shown
from scorekeeper.exchange.sheets.grid import Grid, collect
from scorekeeper.exchange.values import key_of
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _

# Stands for a formula without a stored value, which matters only in a cell that is used.
UNCALCULATED = "\ue000formula"
FORMULA = re.compile(rb"<(?:\w{1,20}:)?f[ >/]")
# Far more tags than one row can have, with no end of a row among them, are nesting or padding.
TAGS_PER_ROW = 100_000
DAY_ZERO = dt.date(1901, 1, 2)


def read(data: bytes, options: Options, reading: Reading) -> Grid:
    try:
        has_formulas = _inspect(data)
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return Grid(collect(_rows(data, options, reading, has_formulas=has_formulas)))
    except (Refusal, Unreadable):
        raise
    except Exception as error:
        # openpyxl has no error of its own for a damaged file: it raises whatever it trips over.
        raise Refusal(_("This is not an xlsx workbook, or it is damaged. Save it as CSV or xlsx.")) from error


def _inspect(data: bytes) -> bool:
    """Refuses a workbook that unpacks to too much, and says whether it has any formula."""
    too_large = Refusal(_("The workbook unpacks to more than an import takes. Save the sheet as CSV."))
    has_formulas = False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        sheets = [part for part in parts if re.search(r"worksheets/[^/]+$", part.filename)]
        size, in_sheets = (sum(part.file_size for part in each) for each in (parts, sheets))
        if size > limits.UNPACKED_BYTES or size - in_sheets > limits.WORKBOOK_PART_BYTES:
            raise too_large
        for part in sheets:
            with archive.open(part) as sheet:
                tags, tail = 0, b""
                while chunk := sheet.read(limits.MEGABYTE // 8):
                    has_formulas = has_formulas or FORMULA.search(tail + chunk) is not None
                    tags, tail = 0 if b"row>" in chunk else tags + chunk.count(b"<"), chunk[-30:]
                    if tags > TAGS_PER_ROW:
                        raise too_large
    return has_formulas


def _rows(
    data: bytes, options: Options, reading: Reading, *, has_formulas: bool
) -> Iterator[tuple[int, list[str]]]:
    from openpyxl import load_workbook

    def opened(*, values: bool) -> Any:
        return load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)

    with closing(opened(values=True)) as book:
        name = _choose([sheet.title for sheet in book.worksheets], options, reading)
        formulas = _cells(opened(values=False)[name]) if has_formulas else repeat(())
        for number, (cells, written) in enumerate(zip(_cells(book[name]), formulas, strict=False), 1):
            row = [_text(cell.value) for cell in cells]
            for index, cell in enumerate(written):
                # A formula that gave an empty text has a type; one that was never worked out has none.
                if cell.data_type == "f" and cells[index].value is None and cells[index].data_type == "n":
                    row[index] = UNCALCULATED
            yield number, row


def _cells(sheet: Any) -> Any:
    # Some programs state a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    return sheet.iter_rows()


def _choose(names: list[str], options: Options, reading: Reading) -> str:
    reading.sheets = names
    chosen = [name for name in names if key_of(name) == key_of(options.sheet)] if options.sheet else names
    if not chosen:
        cause = _(
            "There is no sheet “%(sheet)s”, only %(sheets)s.",
            sheet=shown(options.sheet),
            sheets=_shown(names),
        )
        raise Unsettled(cause, field="sheet")
    if others := [name for name in names if name != chosen[0]]:
        reading.pass_over(
            _(
                "Only the sheet “%(sheet)s” is read, not %(sheets)s.",
                sheet=shown(chosen[0]),
                sheets=_shown(others),
            )
        )
    return chosen[0]


def _shown(names: list[str]) -> tuple[str, ...]:
    return tuple(map(shown, names))


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case float():
            # Excel shows 15 digits, and the rest is the noise of binary fractions.
            return f"{Decimal(f'{value:.15g}'):f}"
        case dt.datetime() if value.date() < DAY_ZERO:
            # A small number, such as a day of the year, in a cell formatted as a date.
            return str((value - dt.datetime(1899, 12, 31, tzinfo=value.tzinfo)).days)
        case dt.datetime():
            return value.date().isoformat()
        case dt.timedelta():
            return str(round(value.total_seconds() / 60))
        case _:
            return str(value).strip()
