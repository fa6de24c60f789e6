"""From bytes to text, without guessing."""

import codecs
import re
from collections.abc import Callable

from scorekeeper.exchange.records import Unsettled, shown
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _

# UTF-32's marks come first, since one of them begins like UTF-16's.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Windows writes more under these names than their standards hold, such as ② and the en dash.
AS_WINDOWS_WRITES = {"shift_jis": "cp932", "iso8859-1": "cp1252"}
DECLARED = re.compile(rb"\s*<\?xml[^>]{0,100}?encoding=[\"']((?!utf)[\w.-]{1,30})[\"']", re.IGNORECASE)
NOT_TEXT = re.compile(rb"[\x00-\x08]")
START = 20_000
STRAY_BYTES = 3


def decode(data: bytes, encoding: str, language_of: Callable[[str], str]) -> str:
    """`language_of` says in which language the start of a text has its headers: "ja", "de" or ""."""
    marked = next((name for mark, name in MARKS.items() if data.startswith(mark)), "")
    if not (encoding := marked or encoding or _unmarked_utf_16(data)):
        if len(NOT_TEXT.findall(data, 0, START)) > STRAY_BYTES:
            raise Refusal(_("This is neither text nor an xlsx workbook. Save it as CSV or xlsx."))
        if declared := DECLARED.match(data):
            encoding = declared[1].decode()
    text = _as_told(data, encoding) if encoding else _recognised(data, language_of)
    return text.lstrip("\ufeff").rstrip("\x1a\x00")


def _unmarked_utf_16(data: bytes) -> str:
    even, odd = data[0:START:2].count(0), data[1:START:2].count(0)
    if max(even, odd) * 50 < len(data[:START]) or min(even, odd) * 4 >= max(even, odd):
        return ""
    return "utf-16-be" if even > odd else "utf-16-le"


def _as_told(data: bytes, encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
        if name in ("punycode", "idna"):  # Not for files, and slow beyond measure on one.
            raise LookupError(name)
        return data.decode(AS_WINDOWS_WRITES.get(name, name))
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        text = _("Line %(line)s is not %(encoding)s text.", line=line, encoding=shown(encoding))
    except (LookupError, ValueError):
        text = _("“%(encoding)s” is not a known encoding.", encoding=shown(encoding))
    raise Unsettled(text, field="encoding")


def _recognised(data: bytes, language_of: Callable[[str], str]) -> str:
    if (text := _tried(data, "utf-8")) is not None:
        return text
    japanese = _tried(data, "cp932")
    if japanese and language_of(japanese[:START]) == "ja":
        return japanese
    western = _tried(data, "cp1252")
    if western and not _has_utf_8(data) and (japanese is None or language_of(western[:START]) == "de"):
        return western
    cause = _("The file is not UTF-8, and its headers do not show whether it is Shift_JIS or Windows-1252.")
    raise Unsettled(cause, field="encoding")


def _has_utf_8(data: bytes) -> bool:
    """A UTF-8 file with one damaged byte also decodes as Windows-1252, to nonsense."""
    return re.search(rb"\xc3[\x80-\xbf]|[\xe2-\xe9][\x80-\xbf]{2}", data) is not None


def _tried(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None
