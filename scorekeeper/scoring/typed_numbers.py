"""Reads numbers the way people type them: −７９, +5, 1,250, 12,5 and 120+35."""

import re
import unicodedata
from decimal import Decimal

from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.points import Points, exact
from scorekeeper.scoring.text import _

LONGEST = 200
# NFKC leaves these alone. The last is what the minus key gives on a Japanese keyboard.
MINUS_SIGNS = str.maketrans(dict.fromkeys("−‐‒–—ー", "-"))
SUM = re.compile(r"[+-]?[\d.,]+(?:[+-][\d.,]+)*", re.ASCII)
TERM = re.compile(r"([+-]?)([\d.,]+)")
COMMA_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
DOT_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+")
PLAIN = re.compile(r"\d+|\d*[.,]\d+")


def read_number(typed: str, *, whole: bool = False) -> Points:
    """Where a `whole` number is expected, 1.250 can only mean 1250."""
    # NFKC would turn other numerals into digits, and so read 2² as 22.
    if len(typed) > LONGEST or any(unicodedata.category(each) == "No" for each in typed):
        raise _unreadable(typed)
    tidy = unicodedata.normalize("NFKC", typed).translate(MINUS_SIGNS).strip()
    tidy = re.sub(r"\s*([+-])\s*", r"\1", tidy).replace("+-", "-")
    if not SUM.fullmatch(tidy):
        raise _unreadable(typed)
    total = Decimal(0)
    for sign, digits in TERM.findall(tidy):
        if COMMA_THOUSANDS.fullmatch(digits):
            total += Decimal(sign + digits.replace(",", ""))
        elif whole and DOT_THOUSANDS.fullmatch(digits):
            total += Decimal(sign + digits.replace(".", ""))
        elif PLAIN.fullmatch(digits):
            total += Decimal(sign + digits.replace(",", "."))
        else:
            raise _unreadable(typed)
    return exact(total)


def _unreadable(typed: str) -> Refusal:
    return Refusal(_("“%(typed)s” is not a number.", typed=typed.strip()[:20]))
