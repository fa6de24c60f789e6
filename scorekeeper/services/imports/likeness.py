"""When two things are the same, and when two names only look it."""

from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from hashlib import blake2b

from scorekeeper.names import search_key

MOST_SUGGESTIONS = 3


def digest(*parts: object) -> str:
    """Stored digests must stay valid, so the parts are plain texts, numbers and lists of them."""
    return blake2b(ascii(parts).encode(), digest_size=16).hexdigest()


class LookAlikes:
    """Finds Briony for Bri and Bryony, but not P10 for P1."""

    def __init__(self, spellings: Iterable[tuple[str, str]]) -> None:
        self.groups: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        for spelling, name in spellings:
            self.add(spelling, name)

    def add(self, spelling: str, name: str) -> None:
        key = search_key(spelling)
        self._group(key).setdefault(key, name)

    def to(self, spelling: str) -> list[str]:
        key = search_key(spelling)
        group = self._group(key)
        short = [other for other in group if _shortens(key, other) or _shortens(other, key)]
        close = get_close_matches(key, group, MOST_SUGGESTIONS, cutoff=0.75)
        return list(dict.fromkeys(group[other] for other in close + short))[:MOST_SUGGESTIONS]

    def _group(self, key: str) -> dict[str, str]:
        return self.groups[key[:1], "".join(filter(str.isdecimal, key))]


def _shortens(short: str, long: str) -> bool:
    return len(short) > 1 and long.startswith(short)
