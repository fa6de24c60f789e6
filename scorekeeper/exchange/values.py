"""Names, scores, places and play times as files spell them."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from hashlib import blake2b

from scorekeeper.exchange import limits
from scorekeeper.exchange.records import shown
from scorekeeper.names import name_key, tidy
from scorekeeper.scoring import kinds
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.points import MOST_POINTS, Points
from scorekeeper.scoring.seats import Seating
from scorekeeper.scoring.shapes.length import MOST_DEALS
from scorekeeper.scoring.text import _
from scorekeeper.scoring.typed_numbers import LONGEST, read_number

DASHES = frozenset("-−‐‒–—―ー－ｰ")
# PostgreSQL takes no NUL, and UTF-8 has no way to write half of a surrogate pair.
UNFIT = re.compile("[\0\ud800-\udfff]")
UNPRINTABLE = re.compile(f"{UNFIT.pattern}|[\x01-\x08\x0b\x0c\x0e-\x1f]")
WHOLE = re.compile(r"-?[0-9]{1,7}")
GROUPED = re.compile(r"(?<![\d.,])\d{1,3}(?:[\s'’]\d{3})+(?!\d)")
DOTTED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?![\d.])")
COMMA_DECIMAL = re.compile(r"(?<![\d.,])(\d+),(\d+)(?![\d.,])")
UNIT = re.compile(r"[$€£¥](?=[-−]?\d)|\s*(?:[点円€]|pts?\.?|points?|pkt\.?|punkte?)$", re.IGNORECASE)
BOOKKEEPERS_MINUS = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-|[▲△]\s*([\d.,]+)")
ONE_NUMBER = re.compile(r"([^\d.,]{0,3})([0-9]{1,9}(?:[.,][0-9]{1,99})?(?:[eE][-+]?[0-9]{1,2})?)(\D{0,8})")
THOUSANDS_COMMA = re.compile(r",\d{3}(?!\d)")
EXPONENT = re.compile(r"[+-]?\d+(?:[.,]\d+)?e[+-]?\d\d?", re.IGNORECASE)
# A spreadsheet turns 12-5 or 1.5 into a date by itself, and a date would pass for a sum.
LIKE_A_DATE = re.compile(r"\d{4}-\d\d-\d\d")
PLACE = re.compile(r"(?:[#=t第]|platz)?\s*(\d{1,4})(?:[.,]0*)?\s*(?:st|nd|rd|th|位|着|platz|=)?")
CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)(?::[0-5]\d)?")
HOURS = r"(?:hours?|hrs?|h|stunden?|std\.?|時間)"
MINUTES = r"(?:minutes?|minuten|mins?\.?|m|分間?)"
TIME_TAKEN = re.compile(
    rf"(?:(\d{{1,3}}(?:[.,]\d+)?)\s*{HOURS}\s*(半)?)?\s*(?:(\d{{1,6}})(?:[.,]0+)?\s*{MINUTES}?)?"
)

cached = lru_cache(maxsize=8192)
key_of = cached(name_key)


def digest(*parts: object) -> str:
    """A short hash. Stored ones must stay valid, so the parts are plain texts, numbers and lists of them."""
    return blake2b(ascii(parts).encode(), digest_size=16).hexdigest()


def narrow(text: str) -> str:
    """With full-width letters and digits made ordinary ones."""
    return unicodedata.normalize("NFKC", text).strip()


def storable(text: str) -> str:
    return UNPRINTABLE.sub(" ", text).replace("\r\n", "\n").strip()


def read_name(cell: str) -> str:
    return _read_name(cell[: limits.NOTES])


@cached
def _read_name(cell: str) -> str:
    """Tidies a name. A spreadsheet stores player 10 as 10.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", tidy(storable(cell)))


def is_blank(cell: str) -> bool:
    return not cell or cell in DASHES


@cached
def read_score(cell: str, *, decimal_comma: bool = False, is_sum: bool = False) -> Points | None:
    """The score in a cell, or None if it is blank.

    With a `decimal_comma`, 5.120 is 5120 and 5,120 is a little over 5. A sum may be of a full sheet.
    """
    if is_blank(cell := cell.strip()):
        return None
    if WHOLE.fullmatch(cell):
        return int(cell)
    unreadable = Refusal(_("“%(typed)s” is not a number.", typed=shown(cell)))
    if (
        len(cell) > LONGEST
        or LIKE_A_DATE.fullmatch(cell)
        or any(unicodedata.category(each) == "No" for each in cell)
    ):
        raise unreadable
    text = GROUPED.sub(lambda found: re.sub(r"\D", "", found[0]), UNIT.sub("", narrow(cell)))
    if negative := BOOKKEEPERS_MINUS.fullmatch(text):
        text = f"-{negative[negative.lastindex or 0]}"
    if EXPONENT.fullmatch(text):
        text = f"{Decimal(text.replace(',', '.')):f}"
    elif decimal_comma or re.search(r"\.\d{3}[.,]", text):
        text = COMMA_DECIMAL.sub(r"\1.\2", DOTTED.sub(lambda found: found[0].replace(".", ""), text))
    try:
        number = read_number(text.removeprefix("=").removeprefix("±"))
    except Refusal:
        raise unreadable from None
    try:
        check_score(number % 1 if is_sum and max(number, -number) <= MOST_POINTS * MOST_DEALS else number)
    except Refusal as refusal:
        raise refusal.about(shown(cell)) from None
    return number


def rounded(cell: str) -> str:
    """A formula's 33.333333 or 8.200000000000003, to the four places that a score can have."""
    if len(cell) < 5 or not (found := ONE_NUMBER.fullmatch(narrow(cell[:200]))):
        return cell
    before, digits, after = found.groups()
    number = Decimal(digits.replace(",", "."))
    if int(number.as_tuple().exponent) >= -4:
        return cell
    return before + f"{number:.4f}".replace(".", "," if "," in digits else ".") + after


def number_in(cell: str) -> Points | None:
    """The cell as a score, if it is one."""
    try:
        return read_score(rounded(cell), decimal_comma=not THOUSANDS_COMMA.search(cell) and "," in cell)
    except Refusal:
        return None


def check_score(number: Points) -> Points:
    return kinds.Score().read(number, Seating(sides=()))


@cached
def read_place(cell: str) -> int | None:
    if is_blank(cell):
        return None
    if not (found := PLACE.fullmatch(narrow(cell).lower())) or not int(found[1]):
        raise Refusal(_("“%(typed)s” is not a place, such as 1 or 2nd.", typed=shown(cell)))
    return int(found[1])


def read_minutes(cell: str) -> int | None:
    """90, 1:30 or 1 h 30 min. Nothing and 0 mean that nobody knows."""
    if is_blank(cell):
        return None
    text, minutes = narrow(cell[:LONGEST]).lower(), None
    if clock := CLOCK.fullmatch(text):
        minutes = 60 * int(clock[1]) + int(clock[2])
    elif found := TIME_TAKEN.fullmatch(text):
        hours = float((found[1] or "0").replace(",", ".")) + (0.5 if found[2] else 0)
        minutes = round(60 * hours) + int(found[3] or 0)
    if minutes is None or minutes > limits.MINUTES:
        raise Refusal(_("“%(typed)s” is not a play time in minutes.", typed=shown(cell)))
    return minutes or None
