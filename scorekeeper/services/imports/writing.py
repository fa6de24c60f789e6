"""Carries out a plan: all of it, or nothing."""

import datetime as dt
from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate

from django.db import IntegrityError, transaction
from django.db.models import Max
from django.utils import timezone

from scorekeeper.models import Alias, ForeignId, GameSession, Import, ImportedSession, Meetup, Player
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _
from scorekeeper.services import rows
from scorekeeper.services.bulk import ScoredSheet, add_sheets
from scorekeeper.services.imports.planning import MeetupKey, Plan, meetup_key
from scorekeeper.services.imports.repeats import Mark
from scorekeeper.services.imports.sheets import Addition
from scorekeeper.services.sessions import club_game

# Sheets are scored before the write lock is taken, as far as this many rows of them fit in memory.
ROWS_AHEAD = 300_000
# Each batch rewrites the leaderboard's tallies, and is a step of the progress.
BATCH = 2_000


def carry_out(plan: Plan, record: Import) -> Generator[float, None, None]:
    """Yields the share that is done. Closing it early stores nothing. The ratings are left stale."""
    batches = list(rows.batches(plan.additions, max(BATCH, len(plan.additions) // 15)))
    sizes = accumulate(sum(addition.rows for addition in batch) for batch in batches)
    early = batches[: sum(size <= ROWS_AHEAD for size in sizes)]
    steps, scored = len(early) + len(batches), deque[list[ScoredSheet]]()
    for done, batch in enumerate(early, 1):
        scored.append(_score(batch))
        yield done / steps
    with recorded(record, added=len(plan.additions)):
        writer = _Writer(plan, record)
        for done, batch in enumerate(batches, len(early) + 1):
            writer.add(batch, scored.popleft() if scored else _score(batch))
            yield done / steps


@contextmanager
def recorded(record: Import, *, added: int) -> Iterator[None]:
    """The one transaction of an import."""
    try:
        with transaction.atomic():
            if record.pk and not Import.objects.select_for_update().filter(pk=record.pk, imported_at=None):
                raise Refusal(_("This file has been imported or discarded in the meantime."))
            record.content, record.options = b"", {}
            record.imported_at, record.added = timezone.now(), added
            record.save()
            yield
    except IntegrityError as error:
        cause = _("The club's records changed during the import, so nothing was added. Try again.")
        raise Refusal(cause) from error


def _score(additions: Sequence[Addition]) -> list[ScoredSheet]:
    return [addition.sheet() for addition in additions]


class _Writer:
    def __init__(self, plan: Plan, record: Import) -> None:
        self.record, self.meetups = record, plan.meetups()
        record.created = self._add_players(plan) | self._add_games(plan) | _add_meetups(self.meetups)
        record.save()
        last = GameSession.with_deleted.values_list("played_on").annotate(Max("order")).order_by()
        self.last_in_order = Counter[dt.date | None](dict(last))

    def _add_players(self, plan: Plan) -> dict[str, list[int]]:
        members = plan.members()
        new = [member for member in members if not member.player_id]
        players = Player.objects.bulk_create(Player(**Player.spelled(member.name)) for member in new)
        for member, player in zip(new, players, strict=True):
            member.player_id = player.pk
        aliases = Alias.objects.bulk_create(
            Alias(player_id=member.player_id, **Alias.spelled(name))
            for member in members
            if member.player_id
            for name in member.aliases
        )
        ForeignId.objects.bulk_create(
            ForeignId(key=key, player_id=member.player_id, source=self.record)
            for member in members
            for key in member.foreign_ids
        )
        return {"players": [each.pk for each in players], "aliases": [each.pk for each in aliases]}

    def _add_games(self, plan: Plan) -> dict[str, list[int]]:
        titles = dict.fromkeys(addition.title for addition in plan.additions)
        games = {title: club_game(title.game) for title in titles if title.is_new}
        if any(game.slug != title.game.slug for title, game in games.items()):
            raise IntegrityError("Someone has just added a game of the same name.")
        ForeignId.objects.bulk_create(
            ForeignId(key=key, game_slug=title.game.slug, source=self.record)
            for title in titles
            for key in title.foreign_ids
        )
        return {"games": [game.pk for game in games.values()]}

    def add(self, additions: Sequence[Addition], sheets: Sequence[ScoredSheet]) -> None:
        for addition, sheet in zip(additions, sheets, strict=True):
            play, session = addition.play, sheet.session
            self.last_in_order[play.date] += 1
            session.order = self.last_in_order[play.date]
            if play.date:
                session.meetup_id = self.meetups[meetup_key(play.date, play.meetup, play.location)].pk
            for member, seat, result in zip(addition.members, sheet.seats, sheet.results, strict=True):
                seat.player_id = result.player_id = member.player_id if member else None
        add_sheets(sheets)
        marks = (
            (sheet.session.pk, self.record.pk, *addition.mark)
            for addition, sheet in zip(additions, sheets, strict=True)
        )
        rows.insert(ImportedSession, ["session_id", "source_id", *Mark._fields], marks)


def _add_meetups(meetups: dict[MeetupKey, Meetup]) -> dict[str, list[int]]:
    new = Meetup.objects.bulk_create([meetup for meetup in meetups.values() if not meetup.pk])
    return {"meetups": [meetup.pk for meetup in new]}
