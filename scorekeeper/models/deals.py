import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Self

from django.db import DEFAULT_DB_ALIAS, models
from django.db.models.functions import Cast

from scorekeeper.models.club import NotDeleted
from scorekeeper.models.prepared import prepared
from scorekeeper.models.sessions import GameSession
from scorekeeper.scoring import fold, text
from scorekeeper.scoring.bidding import check_bids
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import ScoredDeal, Step, Table
from scorekeeper.scoring.points import Points, exact, to_json
from scorekeeper.scoring.text import _


class Deal(models.Model):
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="deals")
    # Chosen by the sender. A deleted deal keeps its key and its position.
    key = models.CharField(max_length=64)
    position = models.PositiveIntegerField()
    revision = models.PositiveIntegerField(default=1)
    facts = models.JSONField(help_text="As the score command takes them.")
    refused = models.JSONField(null=True, blank=True, help_text="Facts and cause, if recorded anyway.")
    deleted_at = models.DateTimeField(null=True, blank=True)

    # Derived by rescoring, and stored so that a sheet shows what the table saw.
    dealer = models.PositiveSmallIntegerField(default=0)
    sitting_out = models.JSONField(default=list)
    scores = models.JSONField(default=list)
    totals = models.JSONField(default=list)
    steps = models.JSONField(default=list)
    warnings = models.JSONField(default=list)
    DERIVED = ("dealer", "sitting_out", "scores", "totals", "steps", "warnings")

    objects: ClassVar[NotDeleted[Self]] = NotDeleted()
    with_deleted = models.Manager()

    class Meta:
        ordering = ["position"]
        indexes = [
            models.Index(
                fields=["deleted_at"], name="deleted_deals", condition=models.Q(deleted_at__isnull=False)
            )
        ]
        constraints = [models.UniqueConstraint(fields=["session", "key"], name="one_deal_per_key")]

    def __str__(self) -> str:
        return self.key

    @property
    def recorded(self) -> tuple[fold.Entry, list[Points]]:
        return self.settled_dealer | self.facts, [exact(score) for score in self.scores]

    @property
    def settled_dealer(self) -> dict[str, int]:
        """The table saw who sat out, so a change to an earlier deal must not hand this one on."""
        return {"dealer": self.dealer} if self.sitting_out else {}

    @property
    def scored(self) -> ScoredDeal:
        return ScoredDeal(
            facts=None,
            dealer=self.dealer,
            sitting_out=tuple(self.sitting_out),
            scores=tuple(map(exact, self.scores)),
            totals=tuple(map(exact, self.totals)),
            steps=tuple(map(Step.from_json, self.steps)),
            warnings=tuple(map(text.load_text, self.warnings)),
        )

    @scored.setter
    def scored(self, deal: ScoredDeal) -> None:
        self.dealer = deal.dealer
        self.sitting_out = list(deal.sitting_out)
        self.scores = [to_json(score) for score in deal.scores]
        self.totals = [to_json(total) for total in deal.totals]
        self.steps = [step.as_json for step in deal.steps]
        self.warnings = [text.dump(warning) for warning in deal.warnings]


@dataclass(frozen=True, eq=False)
class Stored:
    """A deal as its row has it. The same row gives the same object, so it is fit to be a key."""

    deal: Deal

    @staticmethod
    def on(session: GameSession, *, with_deleted: bool = False) -> "list[Stored]":
        return [each for each in map(_parsed, _rows(session.pk)) if with_deleted or not each.deal.deleted_at]


_COLUMNS = [(field.attname, isinstance(field, models.JSONField)) for field in Deal._meta.fields]


@prepared
def _rows(session_id: int) -> "models.QuerySet[Deal, tuple[Any, ...]]":
    """With the JSON left as text."""
    columns = (Cast(name, models.TextField()) if is_json else name for name, is_json in _COLUMNS)
    return Deal.with_deleted.filter(session=session_id).values_list(*columns)


@lru_cache(maxsize=500)
def _parsed(row: tuple[Any, ...]) -> Stored:
    values = {
        name: json.loads(value) if is_json and value else value
        for (name, is_json), value in zip(_COLUMNS, row, strict=True)
    }
    return Stored(Deal.from_db(DEFAULT_DB_ALIAS, list(values), list(values.values())))


@dataclass(frozen=True, kw_only=True)
class PendingBids:
    """What `GameSession.pending` holds. It lies beside the deals, so that nothing counts it as one."""

    key: str
    revision: int
    # Of the deal that they were saved for.
    number: int
    facts: fold.Entry

    @classmethod
    def of(cls, session: GameSession) -> Self | None:
        return cls(**session.pending) if session.pending else None

    @property
    def mark(self) -> str:
        """By this a form says which bids it was opened on."""
        return f"{self.key}.{self.revision}"

    def doubt(self, table: Table[Any]) -> text.Text | None:
        """Why they need a second look, now that the deals before them or the house rules have changed."""
        try:
            check_bids(table, self.facts)
        except Refusal as refusal:
            return _("These bids no longer fit. %(cause)s", cause=refusal.text)
        if self.number != table.deal_number:
            return _("These bids were saved for deal %(number)s. Check them.", number=self.number)
        return None
