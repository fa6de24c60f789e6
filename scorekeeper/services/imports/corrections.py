"""Which of a file's new plays look like corrections of games that were imported before."""

import datetime as dt
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from django.db.models import Q

from scorekeeper.exchange.values import key_of
from scorekeeper.models import Deal, Result
from scorekeeper.scoring.points import Points, exact
from scorekeeper.services.imports.duplicates import Duplicates
from scorekeeper.services.imports.play_sheets import NewPlay
from scorekeeper.services.rows import batches

FIRST_DEALS = 3


def checksum(seats: Iterable[object]) -> int:
    """The same in any order. Hashes of numbers would cancel out in a zero-sum game, so it hashes text."""
    return sum(hash(repr(seat)) for seat in seats)


@dataclass
class Outline:
    """A game's players and totals. A player who is new to the club goes by name, and a guest by None."""

    day: dt.date | None
    game: str
    meetup: str
    seats: list[tuple[int | str | None, int | None]] = field(default_factory=list)
    # The scores of the first few deals, seat by seat.
    deals: list[Sequence[Points]] = field(default_factory=list)

    @property
    def players(self) -> list[int | str | None]:
        return [player for player, _total in self.seats]

    def near(self) -> Iterator[Hashable]:
        """Two games share one of these if they differ in one seat or one side's score, or begin alike."""
        where, whole = (self.day, self.game, self.meetup), checksum(self.seats)
        yield where, whole
        for seat in self.seats if len(self.seats) > 1 else ():
            yield where, whole - checksum([seat])
        players = frozenset(self.players)
        for total in {total for _player, total in self.seats}:
            if rest := [seat for seat in self.seats if seat[1] != total]:
                yield where, players, checksum(rest)
        deals = [frozenset(zip(self.players, deal, strict=False)) for deal in self.deals]
        for pair in combinations(enumerate(deals), 2):
            yield where, pair

    def alike(self) -> Iterator[Hashable]:
        """Looser, for a game that the same file had before: other scores, another day or another game."""
        yield self.day, self.game, frozenset(self.players)
        if any(total is not None for _player, total in self.seats):
            yield self.day, frozenset(self.seats)
            yield self.game, frozenset(self.seats)


def find_corrected(plays: Sequence[NewPlay], found: Duplicates) -> dict[int, int]:
    """For the index of each such play, the id of its stored game. A play with an id corrects nothing."""
    corrected = {
        index: found.altered[new.fingerprint]
        for index, new in enumerate(plays)
        if new.fingerprint in found.altered
    }
    open_plays = {index: new for index, new in enumerate(plays) if index not in corrected and not new.play.id}
    if not (days := [new.play.date for new in open_plays.values() if new.play.date]):
        return corrected
    stored, of_this_file = _unaccounted_for(min(days), max(days), found)
    if any(new.play.deals for new in open_plays.values()):
        _add_first_deals(stored)
    for keys_of, sessions in ((Outline.near, set(stored)), (Outline.alike, of_this_file)):
        by_key = defaultdict(list)
        for session in sorted(sessions - set(corrected.values()), reverse=True):
            for key in keys_of(stored[session]):
                by_key[key].append(session)
        taken = set()
        for index, new in open_plays.items() if by_key else ():
            outline = _outline(new)
            for candidates in (by_key.get(key, []) for key in keys_of(outline)):
                while candidates and candidates[-1] in taken:
                    candidates.pop()
                if not candidates or index in corrected:
                    continue
                # The very same result from another file is a look-alike, and those are real.
                if candidates[-1] in of_this_file or set(stored[candidates[-1]].seats) != set(outline.seats):
                    corrected[index] = candidates[-1]
                    taken.add(candidates[-1])
    return corrected


def _outline(new: NewPlay) -> Outline:
    players = ((match.player.pk or match.player.name) if match else None for match in new.players)
    totals = (Result.scale(seat.score) for seat in new.play.seats)
    seats, play = list(zip(players, totals, strict=True)), new.play
    return Outline(play.date, new.matched.game.slug, key_of(play.meetup), seats, [*play.deals[:FIRST_DEALS]])


def _add_first_deals(stored: dict[int, Outline]) -> None:
    for some in batches(list(stored)):
        deals = Deal.objects.filter(session__in=some, position__lte=FIRST_DEALS).order_by("position")
        for session, scores in deals.values_list("session", "scores"):
            stored[session].deals.append(list(map(exact, scores)))


def _unaccounted_for(first: dt.date, last: dt.date, found: Duplicates) -> tuple[dict[int, Outline], set[int]]:
    """The imported games that the file does not have, and those of them that came with games that it has."""
    wanted = Q(session__played_on__range=(first, last)) | Q(session__origin__source__in=found.sources)
    results = Result.objects.filter(wanted, session__origin__isnull=False, session__deleted_at=None)
    # Replacing an event's sheet would take its result out of the standing.
    results = results.filter(session__event_table=None).order_by("seat__number")
    columns = ("played_on", "game_slug", "meetup__title", "origin__source")
    stored: dict[int, Outline] = {}
    of_this_file = set()
    for session, player, total, day, game, title, source in results.values_list(
        "session", "player", "scaled_total", *(f"session__{name}" for name in columns)
    ).iterator():
        if session not in found.sessions:
            stored.setdefault(session, Outline(day, game, key_of(title or ""))).seats.append((player, total))
            if source in found.sources:
                of_this_file.add(session)
    return stored, of_this_file
