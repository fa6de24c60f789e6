"""Weekly meetups up to today, the same ones every time, with tonight's last game half played."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from itertools import product
from math import ceil
from random import Random
from typing import Any

from django.db import transaction
from django.utils import timezone

from scorekeeper.demo import deals as invent
from scorekeeper.models import Club, Deal, GameSession, Meetup, Player, Result, Seat, Status
from scorekeeper.scoring import fold
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Game, Table
from scorekeeper.scoring.games.plain import plain_sheet
from scorekeeper.services.club import set_up_club
from scorekeeper.services.rescoring import score
from scorekeeper.services.sessions import club_game, seats_for

USUAL_SESSIONS = 80
MOST_PLAYERS, MOST_MEETUPS, GAMES_PER_MEETUP = 200, 520, 6
NAMES = (
    "Alder Briony Cedric Dunya Emeka Fenna こはく Ivo Juniper Kasimir "
    "青葉 Linnea Milo Noor スズナ Odile Pavo Quilla Rasmus Zoë"
)
VENUES = ("Lantern Hall", "Lantern Hall", "The Quince Tree")


@dataclass(frozen=True)
class Regular:
    """A game as this club plays it. With `deals` set, the table stops after that many."""

    game: Game[Any, Any]
    inventor: invent.Inventor
    players: Sequence[int]
    minutes_per_deal: int
    deals: int | None = None


HEARTS = Regular(GAMES["hearts"], invent.hearts, (4, 4, 4, 5), 7)
SKAT = Regular(GAMES["skat"], invent.skat, (3, 3, 4), 6, deals=12)
CANASTA = Regular(GAMES["canasta"], invent.canasta, (4,), 18)
STICHELN = Regular(plain_sheet("sticheln", "Sticheln"), invent.plain, (4, 5), 8, deals=5)
PROGRAMME = (HEARTS, SKAT, CANASTA, HEARTS, SKAT, STICHELN, CANASTA)


@transaction.atomic
def fill_club(sessions: int = USUAL_SESSIONS, progress: Callable[[int], None] = lambda done: None) -> None:
    dice, club = Random(sessions), Club.get()
    set_up_club(name=club.name or "Lantern Card Club", time_zone=club.time_zone)
    count = min(16 + max(sessions - USUAL_SESSIONS, 0) // 2, MOST_PLAYERS)
    players = Player.objects.bulk_create(Player(**Player.spelled(name)) for name in _names(count))
    skills = {player: dice.uniform(0.6, 1.5) for player in players}
    per_meetup, done = max(GAMES_PER_MEETUP, ceil(sessions / MOST_MEETUPS)), 0
    for weeks_ago in reversed(range(ceil(sessions / per_meetup))):
        day, games = club.today() - timedelta(weeks=weeks_ago), sessions - done - weeks_ago * per_meetup
        meetup = Meetup.objects.create(
            date=day, title="Club night", venue=dice.choice(VENUES), is_open=not weeks_ago
        )
        present = dice.sample(players, min(count, per_meetup + 4))
        _play_evening(dice, meetup, games, {player: skills[player] for player in present})
        if (done + games) // 1000 > done // 1000:
            progress(done + games)
        done += games


def _names(count: int) -> list[str]:
    initials = ["", *(f" {letter}." for letter in "BDFHKLMRSTW")]
    return [name + initial for initial, name in product(initials, NAMES.split())][:count]


def _play_evening(dice: Random, meetup: Meetup, games: int, skills: Mapping[Player, float]) -> None:
    sessions, seats, deals, results = [], [], [], []
    for order in range(1, games + 1):
        is_running = meetup.is_open and order == games
        is_abandoned = not is_running and dice.random() < 0.03
        regular = HEARTS if is_running else dice.choice(PROGRAMME)
        players = dice.sample(list(skills), 4 if is_running else dice.choice(regular.players))
        table = fold.sit_down(regular.game, len(players), {})
        most = 3 if is_running else 2 if is_abandoned else regular.deals
        entries = list(_entries(dice, regular, table, [skills[player] for player in players], most))
        session = _session(regular, table, meetup, order, minutes=regular.minutes_per_deal * len(entries))
        if is_running:
            session.clocked_at = timezone.now()
            session.created_at = session.clocked_at - timedelta(minutes=session.minutes or 0)
        elif most:
            session.ending = Status.ABANDONED if is_abandoned else Status.FINISHED
        its_seats = seats_for(session, players, table)
        its_deals = [
            Deal(session=session, key=f"deal-{n}", position=n, facts=e) for n, e in enumerate(entries, 1)
        ]
        results += score(session, its_seats, its_deals)
        sessions.append(session)
        seats += its_seats
        deals += its_deals
    GameSession.objects.bulk_create(sessions)
    Seat.objects.bulk_create(seats)
    Deal.objects.bulk_create(deals)
    Result.objects.bulk_create(results)


def _session(regular: Regular, table: Table[Any], meetup: Meetup, order: int, *, minutes: int) -> GameSession:
    return GameSession(
        meetup=meetup,
        played_on=meetup.date,
        order=order,
        minutes=minutes,
        created_at=datetime.combine(meetup.date, time(12), timezone.get_default_timezone()),
        game_slug=regular.game.slug,
        definition=None if regular.game.has_calculator else club_game(regular.game).definition,
        rules=table.written_rules,
    )


def _entries(
    dice: Random, regular: Regular, table: Table[Any], skill: Sequence[float], most: int | None
) -> Iterator[invent.Facts]:
    while not table.is_over and len(table.earlier) != most:
        entry = regular.inventor(dice, table, skill)
        try:
            table = fold.play(table, entry)
        except Refusal:
            continue
        yield entry
