"""When two spellings are one name, and when one finds the other."""

import re
import unicodedata

LONGEST_NAME = 40
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Letters and signs that show nothing: Hangul fillers, the Braille blank and variation selectors.
BLANKS = re.compile("[\u115f\u1160\u2800\ufe00-\ufe0f]")
KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
LATIN_ACCENTS = re.compile("[\u0300-\u036f]")


def tidy(name: str) -> str:
    """The name as it is shown, or "" if there is nothing to see."""
    return " ".join(CONTROLS.sub(" ", name).split()) if name_key(name) else ""


def name_key(name: str) -> str:
    """The same for names that differ only in case, width or spacing."""
    folded = BLANKS.sub("", unicodedata.normalize("NFKC", name).casefold())
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) not in ("Cc", "Cf"))


def search_key(name: str) -> str:
    """Looser than `name_key`: ごう finds ゴウ and zoe finds Zoë, though they may be different people."""
    return LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", name_key(name).translate(KATAKANA_TO_HIRAGANA)))
