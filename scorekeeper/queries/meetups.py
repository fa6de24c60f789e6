"""Reading meetups: the list of them, the tables of one, and what its highlights are made from."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count
from math import ceil

from django.db.models import Count, Exists, Min, Q, QuerySet, Sum, TextField, Value
from django.db.models.functions import Cast, Concat

from scorekeeper.competition.ratings import board_for
from scorekeeper.models import (
    Deal,
    Event,
    GameSession,
    Handover,
    Meetup,
    Placing,
    Player,
    Rating,
    Seat,
    Status,
    Tally,
)
from scorekeeper.models.leaderboards import ALL_GAMES
from scorekeeper.queries.history import GameSummary, played_by, summarise
from scorekeeper.queries.sheets import load_sheets
from scorekeeper.queries.tallies import Placed, Sums
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.sheet.value import Sheet

LATEST = 3
TABLES_PER_PAUSE, MOST_PAUSES = 15, 4


@dataclass(frozen=True)
class Hall:
    """Every game of a meetup, as its page and the projector show them."""

    version: str
    # All of them, in order of play.
    games: list[GameSummary]
    # Running games, by their tables' numbers.
    tables: list[GameSummary]
    # The others, in order of play.
    played: tuple[GameSummary, ...]

    @property
    def pauses(self) -> int:
        """In a large hall every poll finds news and is a large reply, so phones ask less often."""
        return pauses_for(len(self.tables), TABLES_PER_PAUSE)

    @property
    def has_free_play(self) -> bool:
        """Otherwise the events' standings say who won, and a count of sheets won could contradict them."""
        return any(not game.round for game in self.games)

    @property
    def latest(self) -> list[GameSummary]:
        """The last results, by when their games ended. Those whose end is not on record are the oldest."""
        ranked = [game for game in self.played if game.sides and game.sides[0].place]
        ranked.sort(key=lambda game: game.session.ended_at.timestamp() if game.session.ended_at else 0)
        return ranked[::-1][:LATEST]


def meetup_of_day(day: date) -> Meetup | None:
    """Of several on one day, the latest that is open."""
    return _meetups_of_day(day).first()


def meetup_and_events_of_day(day: date) -> tuple[Meetup | None, list[Event]]:
    """In one query on a day without events, since the home page polls for it."""
    events = Event.objects.filter(meetup__date=day)
    meetup = _meetups_of_day(day).annotate(has_events=Exists(events)).first()
    return meetup, list(events) if meetup and meetup.has_events else []


def _meetups_of_day(day: date) -> QuerySet[Meetup]:
    return Meetup.objects.filter(date=day, is_at_home=False).order_by("-is_open", "-pk")


def home_games_of(day: date) -> Meetup:
    """What holds that day's games between meetups. It is unsaved until there is one."""
    stored = Meetup.objects.filter(date=day, is_at_home=True).first()
    return stored or Meetup(date=day, is_at_home=True, is_open=False)


def games_per_meetup(meetups: Iterable[Meetup]) -> dict[int | None, dict[str, int]]:
    """By the meetup's id: how often each game was played, in the order that they first were."""
    played = defaultdict[int | None, dict[str, int]](dict)
    by_game = GameSession.objects.filter(meetup__in=meetups).values_list("meetup", "game_slug")
    for meetup_id, slug, times, _first in by_game.annotate(Count("pk"), first=Min("order")).order_by("first"):
        played[meetup_id][slug] = times
    return played


def players_per_meetup(meetups: Iterable[Meetup]) -> Counter[int]:
    return Counter(meetup_id for meetup_id, _player in attendances(meetups))


def sessions_of(player: Player, meetup: Meetup) -> set[int]:
    return set(meetup.sessions.filter(played_by(player)).values_list("pk", flat=True))


def deals_per_session(meetup: Meetup) -> Counter[int]:
    deals = Deal.objects.filter(session__meetup=meetup).order_by()
    return Counter(dict(deals.values_list("session").annotate(Count("pk"))))


def hall(meetup: Meetup) -> Hall:
    # Read first, so that a page whose games are changed meanwhile asks again.
    version = hall_version(meetup)
    games = summarise(GameSession.objects.filter(meetup=meetup).order_by("order"))
    tables = [game for game in games if game.session.is_running]
    # A game that was imported half played claims its number only with its next deal.
    taken = {game.session.table_number for game in tables}
    free = (number for number in count(1) if number not in taken)
    for game in tables:
        game.session.table_number = game.session.table_number or next(free)
    tables.sort(key=lambda game: game.session.table_number or 0)
    return Hall(version, games, tables, tuple(game for game in games if not game.session.is_running))


def hall_version(meetup: Meetup) -> str:
    """A digest of all that a meetup's pages show and, after a dot, of what a mere deal leaves as it is.

    Renaming a player raises the versions of their sheets, so only those ticked as present are read by name.
    """
    games = GameSession.objects.filter(meetup=meetup).order_by().values_list("pk", "version", "status")
    ticked = Player.objects.filter(meetups=meetup).values_list(
        "pk", Value(0), Concat("name", "favourite_card")
    )
    events = Event.with_deleted.filter(meetup=meetup).order_by().values_list("pk", "version", Value("event"))
    rows = sorted(games.union(ticked, events, all=True))
    details = meetup.title, meetup.venue, meetup.notes, meetup.date, meetup.is_open
    settled = [row[0] if row[2] == Status.RUNNING else row for row in rows]
    return f"{digest((details, rows))}.{digest(settled)}"


def settled_part(version: str) -> str:
    """The part of a hall's version that a mere deal leaves as it is."""
    return version.partition(".")[2]


def pauses_for(shown: int, per_pause: int) -> int:
    """How many usual pauses a live page waits between polls: one for each `per_pause` of what it shows."""
    return min(ceil(shown / per_pause), MOST_PAUSES) or 1


def digest(shown: object) -> str:
    return hashlib.sha256(ascii(shown).encode()).hexdigest()[:12]


def rating_gains(placings: Iterable[Placed]) -> dict[int, int]:
    """By player: what these games did to their overall rating."""
    # `iexact` keeps the database off the board's index, by which it would walk the whole history.
    overall = Rating.objects.filter(board__iexact=board_for(ALL_GAMES))
    tonight = overall.filter(position__in={placed.position for placed in placings})
    return dict(tonight.values_list("player").annotate(Sum("change")))


def peaks_per_game(slugs: Collection[str]) -> dict[str, list[Sums]]:
    """Every player's tallies of these games, with only the columns that club records need."""
    tallies, columns = defaultdict(list), ("player", "game", "scale", "lowest_wins", "scored", "peaks")
    for player, slug, scale, lowest_wins, scored, peaks in Tally.objects.filter(game__in=slugs).values_list(
        *columns
    ):
        tallies[slug].append(Sums(player, slug, scale, lowest_wins, scored=scored, peaks=peaks))
    return tallies


def had_rivals(
    meetup: Meetup, records: Sequence[tuple[Placed, Statistic | None]], *, before: int
) -> Sequence[bool]:
    """For each record, of a statistic or else of a total: whether an earlier game could have held it."""
    earlier = Placing.objects.filter(position__lt=before, player__isnull=False)
    rivals = [Exists(earlier.filter(_comparable(*record))) for record in records]
    return Meetup.objects.values_list(*rivals).get(pk=meetup.pk) if rivals else ()


def _comparable(placed: Placed, statistic: Statistic | None) -> Q:
    if statistic is None:
        comparable = Q(scale=placed.scale, lowest_wins=placed.lowest_wins, scaled_total__isnull=False)
    elif statistic.kept_as == "best":
        comparable = Q(statistics__has_key=statistic.name)
    else:
        comparable = Q(**{f"statistics__{statistic.name}__0__gt": 0})
    # By the session's game, which has an index.
    return comparable & Q(session__game_slug=placed.game)


def sheets_with_rare_marks(sessions: Sequence[GameSession]) -> dict[int, Sheet]:
    """Those with a marked deal, such as a moon. Where most deals have one, as in Skat, it is no news."""
    # Searched as text, since parsing the steps of every deal would cost more than the rest of the page.
    deals = Deal.objects.alias(written=Cast("steps", TextField()))
    sheets = deals.filter(session__in=[each.pk for each in sessions]).order_by().values_list("session")
    counts = sheets.annotate(Count("pk"), marked=Count("pk", filter=Q(written__contains='"mark":')))
    rare = {pk for pk, dealt, marked in counts if 0 < 2 * marked <= dealt}
    return load_sheets(each for each in sessions if each.pk in rare)


def attendances(meetups: Iterable[Meetup]) -> set[tuple[int, int]]:
    """A meetup's id and a player's, for everyone who had a seat or was ticked off."""
    there = {"session__meetup__in": meetups, "session__deleted_at": None, "player__isnull": False}
    seated, stood_in = (
        model.objects.filter(**there).order_by().values_list("session__meetup", "player")
        for model in (Seat, Handover)
    )
    ticked = Meetup.attendees.through.objects.filter(meetup__in=meetups).values_list("meetup", "player")
    return set(ticked.union(seated, stood_in))
