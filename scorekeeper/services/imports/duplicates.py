"""Which of a file's plays the club has already."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from scorekeeper.exchange.places import sides_of
from scorekeeper.exchange.records import Play, Reading, SeatInFile
from scorekeeper.exchange.values import digest, key_of
from scorekeeper.models import GameSession, ImportedSession
from scorekeeper.queries.games import former_slugs
from scorekeeper.scoring.points import show
from scorekeeper.scoring.text import _
from scorekeeper.services.imports.games import GameMatcher
from scorekeeper.services.imports.plan import Fingerprint
from scorekeeper.services.rows import batches


class _Imported(NamedTuple):
    repeat: int
    digest: str
    session: int
    is_deleted: bool
    source: int


@dataclass
class Duplicates:
    """The plays that are `new`, how many are `present`, and the ids of the sessions that those are."""

    new: list[tuple[Play, Fingerprint]] = field(default_factory=list)
    present: int = 0
    sessions: set[int] = field(default_factory=set)
    # The imports that brought those sessions.
    sources: set[int] = field(default_factory=set)
    # For a new play with the players and scores of a stored game, but other places, deals or notes.
    altered: dict[Fingerprint, int] = field(default_factory=dict)

    def note(self, twin: _Imported) -> None:
        self.sessions.add(twin.session)
        self.sources.add(twin.source)


def find_duplicates(
    reading: Reading, games: GameMatcher, read_otherwise: Iterable[Sequence[Play]]
) -> Duplicates:
    """Sorts a file's plays into those that are new and those that the club has.

    `read_otherwise` has the file's plays in each other way that an earlier import may have read them.
    """
    plays, found = reading.plays, Duplicates()
    fingerprints = _fingerprints(plays, games)
    stored = _stored(list({key for key, _content in fingerprints}))
    repeats = {key: max(each.repeat for each in group) for key, group in stored.items()}
    # Look-alike games are first paired with their exact copies, wherever a longer file has put them.
    copies = [_take(stored.get(key), content) for key, content in fingerprints]
    twins = [
        copy or _take(stored.get(key)) for copy, (key, _content) in zip(copies, fingerprints, strict=True)
    ]
    for each in filter(None, twins):
        found.note(each)
    own = _own_sessions([play.uuid for play in plays if play.uuid])
    found.sessions.update(own.values())
    earlier_rows = set[int]() if all(twins) else _rows_imported(read_otherwise, games, found)
    for play, (key, content), copy, twin in zip(plays, fingerprints, copies, twins, strict=True):
        is_altered = twin and not (copy or twin.is_deleted or play.id)
        is_known = twin or play.uuid in own or (play.id and key in repeats)
        if is_altered or not (is_known or earlier_rows.intersection(play.rows)):
            repeats[key] = repeats.get(key, 0) + 1
            found.new.append((play, fingerprint := Fingerprint(key, repeats[key], content)))
            if twin:
                found.altered[fingerprint] = twin.session
            continue
        found.present += 1
        if not is_known:
            text = _("It was imported before and read differently then. To bring it anew, undo that import.")
            reading.warn(text, play.where)
        elif not twin and play.uuid not in own:
            reading.skip(_("Another play in the file has the same id."), play.where)
        elif twin and twin.is_deleted:
            reading.warn(_("It was imported before and then deleted, and stays deleted."), play.where)
        elif twin and not copy:
            reading.warn(_("It was imported before with other content, and stays as stored."), play.where)
    return found


def is_all_imported(plays: Sequence[Play], games: GameMatcher) -> bool:
    keys = [key for key, _content in _fingerprints(plays, games)]
    stored = _stored(list(set(keys)))
    return all(_take(stored.get(key)) for key in keys)


def _rows_imported(readings: Iterable[Sequence[Play]], games: GameMatcher, found: Duplicates) -> set[int]:
    """The rows of those plays that the club has, and that are not accounted for yet."""
    rows: set[int] = set()
    for plays in readings:
        keys = [key for key, _content in _fingerprints(plays, games)]
        stored = _stored(list(set(keys)))
        for play, key in zip(plays, keys, strict=True):
            if (twin := _take(stored.get(key))) and twin.session not in found.sessions:
                found.note(twin)
                rows.update(play.rows)
    return rows


def _fingerprints(plays: Sequence[Play], games: GameMatcher) -> list[tuple[str, str]]:
    return list(map(_fingerprint, plays, _slugs_as_imported(plays, games)))


def _slugs_as_imported(plays: Sequence[Play], games: GameMatcher) -> list[str]:
    """Each play's slug: an own game's, if it was imported before a built-in game took that name."""
    former = {name: sorted(former_slugs(name)) for name in {play.game for play in plays}}
    keys = [{_fingerprint(play, slug)[0]: slug for slug in former[play.game]} for play in plays]
    stored = _stored([key for some in keys for key in some])
    return [
        next(
            (slug for key, slug in some.items() if key in stored and not play.id),
            games.slug_of(play),
        )
        for play, some in zip(plays, keys, strict=True)
    ]


def _own_sessions(uuids: list[UUID]) -> dict[UUID, int]:
    """The ids of the club's sessions among these, which come from its own export."""
    sessions = GameSession.with_deleted.values_list("uuid", "pk")
    return {uuid: pk for some in batches(uuids) for uuid, pk in sessions.filter(uuid__in=some)}


def _take(group: list[_Imported] | None, content: str = "") -> _Imported | None:
    for index, each in enumerate(group or ()):
        if group and content in ("", each.digest):
            return group.pop(index)
    return None


def _stored(keys: list[str]) -> dict[str, list[_Imported]]:
    stored = defaultdict(list)
    for some in batches(keys):
        found = ImportedSession.objects.filter(key__in=some).order_by("repeat")
        for key, repeat, content, session, deleted_at, source in found.values_list(
            "key", "repeat", "digest", "session", "session__deleted_at", "source"
        ):
            stored[key].append(_Imported(repeat, content, session, deleted_at is not None, source))
    return stored


def _fingerprint(play: Play, game: str) -> tuple[str, str]:
    """A play's key, and a digest of the rest. Both use the file's names, which no merge can change."""
    when = str(play.date), key_of(play.meetup) or f"/{key_of(play.location)}"
    scores = sorted((_who(seat), "" if seat.score is None else show(seat.score)) for seat in play.seats)
    key = digest(play.id) if play.id else digest(when, key_of(play.label), game, scores)
    written = [note for note in play.notes if note and isinstance(note, str)]
    details = play.minutes, play.abandoned, str(play.unranked), written
    return key, digest(when, game, scores, details, sorted(_sides(play)))


def _sides(play: Play) -> Iterator[list[tuple[str, int, bool, list[str]]]]:
    for side in sides_of(play.seats):
        seats = ((play.seats[number], [show(deal[number]) for deal in play.deals]) for number in side)
        yield sorted((_who(seat), seat.place or 0, seat.won, deals) for seat, deals in seats)


def _who(seat: SeatInFile) -> str:
    return seat.person.id if seat.person.has_lasting_id else key_of(seat.person.name)
