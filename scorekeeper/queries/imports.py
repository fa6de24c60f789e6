"""Earlier imports, and what a new one relies on."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, QuerySet

from scorekeeper.exchange.additions import GameOutline, SideOutline
from scorekeeper.models import (
    Alias,
    Change,
    ClubGame,
    EventChange,
    GameSession,
    Import,
    ImportedSession,
    Player,
    Result,
)
from scorekeeper.queries.games import all_games
from scorekeeper.scoring.text import Text


class Loss(NamedTuple):
    """What undoing an import removes. `last_edit` is 0 without `edits`, and rises with each."""

    games: int
    edits: int
    last_edit: int


class ImportBasis(NamedTuple):
    """What an import's plan relies on and no foreign key guards: the undone imports and the own games."""

    undone: set[int]
    games: set[int]


def past_imports() -> QuerySet[Import]:
    """All imports, and the uploads that still wait for their preview to be accepted."""
    is_half_undone = Exists(half_undone().filter(pk=OuterRef("pk")))
    found = Import.objects.defer("content", "created").select_related("by")
    return found.annotate(is_half_undone=is_half_undone)


def half_undone() -> QuerySet[Import]:
    """The imports whose undoing is under way, or was interrupted."""
    return Import.objects.filter(
        Exists(ImportedSession.objects.filter(source=OuterRef("pk"))), undone_at__isnull=False
    )


def loss_of(record: Import) -> Loss:
    logs: list[QuerySet[Any]] = [
        Change.objects.filter(session__origin__source=record),
        EventChange.objects.filter(event__in=record.created.get("events", [])),
    ]
    edits = [log.aggregate(count=Count("pk"), last=Max("pk", default=0)) for log in logs]
    return Loss(
        record.sessions.count(), sum(each["count"] for each in edits), sum(each["last"] for each in edits)
    )


def player_spellings() -> list[tuple[str, str]]:
    """Each name and alias in the club, with its player's name."""
    return [*Player.objects.values_list("key", "name"), *Alias.objects.values_list("key", "player__name")]


def player_ids() -> dict[str, int]:
    """The player's id for the key of each name and alias."""
    return dict([*Alias.objects.values_list("key", "player"), *Player.objects.values_list("key", "pk")])


def last_answers(kind: str, digest: str) -> dict[str, Any]:
    """The answers of the latest import with these headers or sheets, unless it was undone."""
    found = Import.objects.filter(imported_at__isnull=False, undone_at=None, **{f"options__{kind}": digest})
    answers: dict[str, Any] = found.order_by("-imported_at").values_list("options", flat=True).first() or {}
    if game := all_games().get(answers.pop("game", "")):
        answers["game"] = game.slug if isinstance(game.name, Text) else str(game.name)
    return answers


def outlines_of(sessions: Sequence[int]) -> dict[int, GameOutline]:
    sides: dict[int, dict[int, SideOutline]] = defaultdict(dict)
    results = Result.objects.filter(session__in=sessions).order_by("seat__number")
    for session, side, name, total, place in results.values_list(
        "session", "seat__side", "player__name", "scaled_total", "place"
    ):
        sides[session].setdefault(side, SideOutline([], Result.unscale(total), place)).names.append(
            name or ""
        )
    return {
        each.pk: GameOutline("", each.played_on, each.game.name, list(sides[each.pk].values()))
        for each in GameSession.objects.filter(pk__in=sessions)
    }


def import_basis() -> ImportBasis:
    undone = Import.objects.exclude(undone_at=None).exclude(pk__in=half_undone())
    return ImportBasis(*(set(rows.values_list("pk", flat=True)) for rows in (undone, ClubGame.objects.all())))
