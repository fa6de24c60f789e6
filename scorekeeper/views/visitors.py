"""Who is asking: an organiser, a member, a phone that has joined a meetup, or a stranger."""

from enum import Enum
from functools import cached_property
from typing import Any, TypedDict

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from scorekeeper.models import Club, EventTable, GameSession, Meetup, Player
from scorekeeper.queries.members import is_open_to_its_players, member_with, own_sheet
from scorekeeper.system import desktop
from scorekeeper.system.machine import LOOPBACK


class Ticket(TypedDict):
    """What a phone's browser session keeps of the link that it joined by."""

    meetup: int
    token: str
    holder: str


class Obstacle(Enum):
    """Why someone is turned away, and what they can do about it."""

    PRIVATE = (
        _("This club is private"),
        _("Only members and joined phones can see this. Scan your card or the meetup's code."),
    )
    NOT_JOINED = (
        _("Join to keep score"),
        _("To keep score, scan the meetup's code. Ask the organiser, or anyone who has joined."),
    )
    CLOSED = (
        _("That meetup is closed"),
        _("The code you scanned is for a meetup that is closed. Ask the organiser for a new one."),
    )
    REPLACED = (
        _("That code no longer works"),
        _("The code you scanned has been replaced. Scan the new one to carry on."),
    )
    ELSEWHERE = (
        _("That is another meetup"),
        _("This phone keeps score only in the meetup that it joined. Ask the organiser to make the change."),
    )
    DAY_OVER = (
        _("That meetup's day is over"),
        _("This phone joined the meetup of an earlier day. To start a game, scan the code of today's."),
    )
    LOCKED = (
        _("That sheet is locked"),
        _("This sheet is confirmed, or its round is closed. Ask the organiser to make the change."),
    )
    NOT_SEATED = (
        _("That is not your game"),
        _("You keep the score of your own games. For other tables, scan the meetup's code."),
    )
    SETTLED = (
        _("That sheet is locked"),
        _("The time to correct this game is over. Ask an organiser to make the change."),
    )
    REVOKED = (
        _("That personal link no longer works"),
        _("This phone's personal link has been revoked. Ask an organiser for a new one."),
    )
    MEMBERS = (_("For members only"), _("Scan your card, or type its code under “Member sign-in”."))
    ORGANISERS = (_("For organisers only"), _("Only an organiser can do that. Ask one, or sign in."))

    def __init__(self, heading: str, advice: str) -> None:
        self.heading, self.advice = heading, advice

    @classmethod
    def to_joining(cls, meetup: Meetup | None, token: str) -> "Obstacle | None":
        if meetup is None or not meetup.is_open:
            return cls.CLOSED
        return None if meetup.admits(token) else cls.REPLACED


class Visitor:
    """Asks the database only what it must, and once per request: every poll comes through here."""

    # They differ only for the reader of a published website.
    is_publishing, sees_notes = False, True

    def __init__(self, request: HttpRequest) -> None:
        self._request = request

    @classmethod
    def of(cls, request: HttpRequest) -> "Visitor":
        visitor: Visitor = vars(request).setdefault("_visitor", cls(request))
        return visitor

    def take_over(self) -> None:
        """From now on, this is the visitor `of` its request."""
        vars(self._request)["_visitor"] = self

    @cached_property
    def club(self) -> Club:
        return Club.get()

    @property
    def is_organiser(self) -> bool:
        return settings.DEMO or self._request.user.is_authenticated

    @property
    def is_at_the_computer(self) -> bool:
        """Whether the browser is on the computer that runs Scorekeeper."""
        host, _port = split_domain_port(self._request.get_host())
        return bool(desktop.app) and host in LOOPBACK and self._request.META.get("REMOTE_ADDR") in LOOPBACK

    @property
    def app(self) -> desktop.App | None:
        """The running server, for an organiser who is at its computer."""
        return desktop.app if self.is_at_the_computer and self.is_organiser else None

    @property
    def started_the_app(self) -> bool:
        """Whether starting Scorekeeper is what signed this browser in."""
        return self.is_at_the_computer and bool(self._request.session.get("started_the_app"))

    @property
    def ticket(self) -> Ticket | None:
        ticket: Ticket | None = self._request.session.get("ticket")
        return ticket

    def keep(self, ticket: Ticket) -> None:
        self._request.session["ticket"] = ticket

    @cached_property
    def member(self) -> Player | None:
        """The player whose personal link this phone has used, until that is revoked."""
        return member_with(self.link) if self.link else None

    @property
    def link(self) -> str:
        """The digest of that link."""
        digest: str = self._request.session.get("personal_link", "")
        return digest

    def keep_link(self, digest: str) -> None:
        self._request.session["personal_link"] = digest

    def forget_link(self) -> None:
        self._request.session.pop("personal_link", None)

    @property
    def revoked_link(self) -> Obstacle | None:
        return Obstacle.REVOKED if self.link and not self.member else None

    @property
    def tonight(self) -> str:
        """The address of tonight's tables. For a member, the bare one leads to their own page."""
        return reverse("tonight" if self.link else "home")

    @cached_property
    def own_sheet(self) -> GameSession | None:
        """The sheet that the address names, if this member plays on it."""
        session_id = self._named.get("session_id")
        return own_sheet(self.member, session_id) if session_id and self.member else None

    @property
    def holder(self) -> str:
        if self.member:
            return self.member.name
        return self.ticket["holder"] if self.ticket else ""

    @property
    def meetup(self) -> Meetup | None:
        """The one that this phone is confined to, while its link works. An organiser has none."""
        return None if self.is_organiser or self.dead_link else self._ticketed

    @property
    def dead_link(self) -> Obstacle | None:
        return Obstacle.to_joining(self._ticketed, self.ticket["token"]) if self.ticket else None

    @property
    def obstacle_to_reading(self) -> Obstacle | None:
        # What is likelier comes first, and spares the other's queries: in the hall, anyone may read.
        if settings.PUBLIC_URL:
            may_read = self._is_known or self.club.strangers_may_read
        else:
            may_read = self.club.strangers_may_read or self._is_known
        return None if may_read else self.revoked_link or self.dead_link or Obstacle.PRIVATE

    @cached_property
    def obstacle_to_writing(self) -> Obstacle | None:
        """In the meetup or on the sheet that the address names. If it names neither, in any meetup."""
        as_joined = self.obstacle_as_joined
        if as_joined in (None, Obstacle.LOCKED) or not self.member or "meetup_id" in self._named:
            return as_joined
        return self._obstacle_to_own_game if "session_id" in self._named else None

    @property
    def obstacle_to_own_page(self) -> Obstacle | None:
        return None if self.member else self.revoked_link or Obstacle.MEMBERS

    @cached_property
    def obstacle_as_joined(self) -> Obstacle | None:
        """To writing, if a personal link is left out of account."""
        if self.is_organiser:
            return None
        if self.meetup is None:
            return self.dead_link or self.revoked_link or Obstacle.NOT_JOINED
        return self._obstacle_within(self.meetup)

    @property
    def obstacle_to_organising(self) -> Obstacle | None:
        return None if self.is_organiser else Obstacle.ORGANISERS

    @property
    def _is_known(self) -> bool:
        return bool(self.is_organiser or self.member or self.meetup)

    @cached_property
    def _ticketed(self) -> Meetup | None:
        found = Meetup.objects.filter(pk=self.ticket["meetup"]).order_by() if self.ticket else ()
        return next(iter(found), None)

    @property
    def _named(self) -> dict[str, Any]:
        return self._request.resolver_match.kwargs if self._request.resolver_match else {}

    @property
    def _obstacle_to_own_game(self) -> Obstacle | None:
        if not self.own_sheet:
            return Obstacle.NOT_SEATED
        if not is_open_to_its_players(self.own_sheet):
            return Obstacle.SETTLED
        locks = EventTable.objects.filter(session=self.own_sheet).values_list(
            "confirmed_at", "round__closed_at"
        )
        return Obstacle.LOCKED if any(map(any, locks)) else None

    def _obstacle_within(self, meetup: Meetup) -> Obstacle | None:
        named = self._named
        if named.get("meetup_id", meetup.pk) != meetup.pk:
            return Obstacle.ELSEWHERE
        if "session_id" not in named:
            return None
        sheet = GameSession.with_deleted.filter(pk=named["session_id"], meetup=meetup).order_by()
        locks = list(sheet.values_list("event_table__confirmed_at", "event_table__round__closed_at"))
        return Obstacle.ELSEWHERE if not locks else Obstacle.LOCKED if any(locks[0]) else None
