from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from typing import Any, ClassVar, Self
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.models.club import Club, Meetup, NotDeleted, defined_game
from scorekeeper.models.players import Player
from scorekeeper.names import LONGEST_NAME
from scorekeeper.scoring import fold, text
from scorekeeper.scoring.game import Game, ScoredDeal, Step, Table
from scorekeeper.scoring.points import DECIMAL_PLACES, Points, exact, to_json


class Status(models.TextChoices):
    RUNNING = "running", _("Playing")
    FINISHED = "finished", _("Finished")
    ABANDONED = "abandoned", _("Abandoned")


class GameSession(models.Model):
    """One game at one table: what a paper score sheet holds."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    meetup = models.ForeignKey(Meetup, models.PROTECT, null=True, blank=True, related_name="sessions")
    # The meetup's date, kept here for sorting. With the date unknown there is no meetup either.
    played_on = models.DateField(null=True, blank=True)
    order = models.PositiveIntegerField(help_text="The order of play among the games of that date.")
    minutes = models.PositiveIntegerField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    # When the play time was last taken from the clock. Empty once it is typed in, or for a past date.
    clocked_at = models.DateTimeField(null=True, blank=True)
    notes = models.TextField(blank=True)

    game_slug = models.CharField(max_length=60)
    definition = models.JSONField(null=True, blank=True, help_text="Of a club's own game.")
    rules = models.JSONField(help_text="Every house rule, defaults included.")
    just_scores = models.BooleanField(default=False)

    # What people said about the outcome. Per seat, totals and places given outright overrule the deals.
    ending = models.CharField(max_length=10, choices=Status, blank=True)
    plays_on = models.BooleanField(default=False)
    given_totals = models.JSONField(null=True, blank=True)
    given_places = models.JSONField(null=True, blank=True)

    # Derived by rescoring. Totals are comparable only between sessions on the same scale.
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    lowest_wins = models.BooleanField(default=False)
    scale = models.CharField(max_length=100, blank=True)
    version = models.PositiveIntegerField(default=1)
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[NotDeleted[Self]] = NotDeleted()
    with_deleted = models.Manager()

    class Meta:
        ordering = [F("played_on").desc(nulls_last=True), "-order"]
        indexes = [
            models.Index(fields=["played_on", "order"], name="order_of_play"),
            models.Index(fields=["game_slug", "played_on", "order"], name="order_of_play_by_game"),
            models.Index(fields=["status"], name="running", condition=Q(status=Status.RUNNING)),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(meetup=None, played_on=None) | Q(meetup__isnull=False, played_on__isnull=False),
                name="dated_by_its_meetup",
            )
        ]

    def __str__(self) -> str:
        return f"{self.game_slug} {self.played_on}"

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    @cached_property
    def game(self) -> Game[Any, Any]:
        return defined_game(self.game_slug, self.definition)

    @property
    def is_running(self) -> bool:
        return self.status == Status.RUNNING

    @property
    def has_given_result(self) -> bool:
        return self.given_totals is not None or self.given_places is not None

    def meetup_for_next_game(self) -> Meetup | None:
        """Its own if it was entered today, which also suits typing in a past evening. Otherwise tonight's."""
        club = Club.get()
        return self.meetup if club.day_of(self.created_at) == club.today() else None

    def names(self) -> list[str]:
        return [str(seat) for seat in self.seats.select_related("player")]

    def seating_mark(self) -> str:
        """Differs whenever a column of the sheet means other people."""
        return "-".join(f"{player}.{side}" for player, side in self.seats.values_list("player", "side"))

    def deals_before(self, deal: "Deal | None") -> "models.QuerySet[Deal]":
        """Those before a deal, or before the next one."""
        return self.deals.filter(position__lt=deal.position) if deal else self.deals.all()

    def table_before(self, deal: "Deal | None") -> Table[Any]:
        return self.table_after(self.deals_before(deal), self.seats.count())

    def table_after(self, deals: Iterable["Deal"], players: int) -> Table[Any]:
        table = fold.sit_down(self.game, players, self.rules)
        return fold.replay(table, (deal.recorded for deal in deals), plays_on=self.plays_on)


class Seat(models.Model):
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="seats")
    guest = models.CharField(max_length=LONGEST_NAME, blank=True, help_text="Names a seat without a player.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["session", "number"], name="one_seat_per_number"),
            models.UniqueConstraint(fields=["session", "player"], name="one_seat_per_player"),
            models.CheckConstraint(condition=Q(player=None) | Q(guest=""), name="player_or_guest"),
        ]

    def __str__(self) -> str:
        return self.player.name if self.player else self.guest or gettext("Guest")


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
            steps=tuple(map(_load_step, self.steps)),
            warnings=tuple(map(text.load_text, self.warnings)),
        )

    @scored.setter
    def scored(self, deal: ScoredDeal) -> None:
        self.dealer = deal.dealer
        self.sitting_out = list(deal.sitting_out)
        self.scores = [to_json(score) for score in deal.scores]
        self.totals = [to_json(total) for total in deal.totals]
        self.steps = [_dump_step(step) for step in deal.steps]
        self.warnings = [text.dump(warning) for warning in deal.warnings]


def _dump_step(step: Step) -> dict[str, Any]:
    stored = {"seats": list(step.seats), "points": to_json(step.points), "text": text.dump(step.text)}
    return stored | ({"mark": text.dump(step.mark)} if step.mark else {})


def _load_step(stored: dict[str, Any]) -> Step:
    mark = text.load_text(stored["mark"]) if "mark" in stored else None
    return Step(tuple(stored["seats"]), exact(stored["points"]), text.load_text(stored["text"]), mark)


class Result(models.Model):
    """Where a seat stands. Only a result with a place counts in a ranking."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="results")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="result")
    # Whom it is credited to, which after a substitution need not be who sat down.
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="results")
    # SQLite would keep a DecimalField as a float.
    scaled_total = models.BigIntegerField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    rating = models.FloatField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.seat}: {self.place}"

    @staticmethod
    def scale(total: Points | None) -> int | None:
        return None if total is None else int(Decimal(total).scaleb(DECIMAL_PLACES))

    @staticmethod
    def unscale(scaled: int | None) -> Points | None:
        return None if scaled is None else exact(Decimal(scaled).scaleb(-DECIMAL_PLACES))


class Change(models.Model):
    """Who changed what on a sheet. `before` and `after` hold the parts that differ: enough to undo it."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="changes")
    submission = models.CharField(max_length=64)
    digest = models.CharField(max_length=64, blank=True, help_text="Tells a retry from a form sent anew.")
    action = models.CharField(max_length=30)
    at = models.DateTimeField(default=timezone.now)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    before = models.JSONField()
    after = models.JSONField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["session", "submission"], name="once_only")]

    def __str__(self) -> str:
        return self.action
