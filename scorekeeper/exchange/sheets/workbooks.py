"""One sheet of an xlsx workbook, as the text that a CSV file of it would hold."""

import io
import re
import warnings
from typing import Any
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet

from scorekeeper.exchange import limits
from scorekeeper.exchange.records import Options, Reading, Unreadable, Unsettled, shown
from scorekeeper.exchange.sheets.cells import Bloated, Worksheet
from scorekeeper.exchange.sheets.grid import Grid, Row
from scorekeeper.exchange.values import key_of
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _

SHEET = re.compile(r"worksheets/[^/]+$")


def read(data: bytes, options: Options, reading: Reading) -> Grid:
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return Grid(_rows(data, options, reading))
    except (Refusal, Unreadable):
        raise
    except Bloated:
        cause = _("The workbook unpacks to more than an import takes. Save the sheet as CSV.")
        raise Refusal(cause) from None
    except Exception as error:
        # openpyxl has no error of its own for a damaged file: it raises whatever it trips over.
        raise Refusal(_("This is not an xlsx workbook, or it is damaged. Save it as CSV or xlsx.")) from error


def _rows(data: bytes, options: Options, reading: Reading) -> list[Row]:
    """The steps of `load_workbook`, but for the one that goes through every sheet to learn its size."""
    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
    with reader.archive as archive:
        _check_size(archive)
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        apply_stylesheet(archive, reader.wb)
        found = reader.parser.find_sheets()
        parts = {sheet.name: link.target for sheet, link in found if link.Type.endswith("/worksheet")}
        with archive.open(part := parts[_choose(list(parts), options, reading)]) as xml:
            if archive.getinfo(part).file_size > limits.UNPACKED_BYTES:
                raise Bloated
            return Worksheet(reader.wb, reader.shared_strings).rows(xml)


def _check_size(archive: ZipFile) -> None:
    sizes = {part.filename: part.file_size for part in archive.infolist() if "/media/" not in part.filename}
    outside_sheets = sum(size for name, size in sizes.items() if not SHEET.search(name))
    if sum(sizes.values()) > limits.UNPACKED_BYTES or outside_sheets > limits.WORKBOOK_PART_BYTES:
        raise Bloated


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
