"""The club's players, and one player's results, partners, opponents and attendance."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from scorekeeper.models import Alias, Club, GameSession, Meetup, Placing, Player, Seat, Tally
from scorekeeper.models.leaderboards import ALL_GAMES
from scorekeeper.models.sessions import Handover
from scorekeeper.names import name_key, search_key
from scorekeeper.queries.history import played_by
from scorekeeper.queries.tallies import Placed

RECENT_FORM = 10
# A player's id, name and favourite card.
NameAndCard = tuple[int, str, str]


def everyone() -> list[NameAndCard]:
    return list(Player.objects.order_by("search_key", "pk").values_list("pk", "name", "favourite_card"))


def player_names() -> dict[int, str]:
    return {pk: name for pk, name, _card in everyone()}


def _seats() -> QuerySet[Seat]:
    return Seat.objects.filter(player=OuterRef("pk"), session__deleted_at=None)


def _sat(**where: object) -> Q:
    """The players of these games, substitutes included. It starts from the games, which is quicker."""
    seated, stood_in = (
        model.objects.filter(session__deleted_at=None, player__isnull=False, **where).values("player")
        for model in (Seat, Handover)
    )
    return Q(pk__in=seated) | Q(pk__in=stood_in)


def _meetups() -> QuerySet[Meetup]:
    return Meetup.objects.filter(attendees=OuterRef("pk"))


def active_players() -> QuerySet[Player]:
    """Everyone who has played or come. That leaves out a mistyped name that has been replaced."""
    stood_in = Handover.objects.filter(player=OuterRef("pk"), session__deleted_at=None)
    # A tally implies a seat, and is found sooner.
    is_ranked = Exists(Tally.objects.filter(player=OuterRef("pk")))
    found = Player.objects.filter(is_ranked | Exists(_seats()) | Exists(stood_in) | Exists(_meetups()))
    return found.order_by("search_key")


def roster() -> QuerySet[Player]:
    overall = Tally.objects.filter(player=OuterRef("pk"), game=ALL_GAMES)
    return active_players().annotate(played=Coalesce(Subquery(overall.values("played")), 0))


def present_at(meetup: Meetup | int) -> QuerySet[Player]:
    ticked = Meetup.attendees.through.objects.filter(meetup=meetup).values("player")
    people = Player.objects.annotate(has_played=_sat(session__meetup=meetup))
    return people.filter(Q(has_played=True) | Q(pk__in=ticked)).order_by("search_key")


class Present(NamedTuple):
    pk: int
    name: str
    favourite_card: str
    has_played: bool


def active_names() -> list[tuple[int, str]]:
    return list(active_players().values_list("pk", "name"))


def people_present(meetup: Meetup) -> tuple[Present, ...]:
    return tuple(map(Present._make, present_at(meetup).values_list(*Present._fields)))


def suggestions(day: date, typed: str = "", *, most: int) -> list[Player]:
    """Players to offer for a seat: those who are here that day first, then whoever played last."""
    wanted = search_key(typed)
    by_alias = Alias.objects.filter(player=OuterRef("pk"), search_key__contains=wanted)
    found = active_players().filter(Q(search_key__contains=wanted) | Exists(by_alias))
    ranked = found.annotate(
        is_here=_sat(session__played_on=day) | Exists(_meetups().filter(date=day)),
        starts=Q(search_key__startswith=wanted),
        latest=Subquery(_seats().order_by("-pk").values("session_id")[:1]),
    )
    return list(
        ranked.order_by("-is_here", "-starts", F("latest").desc(nulls_last=True), "search_key")[:most]
    )


def new_names(names: Sequence[str]) -> list[str]:
    """The names that would become new players."""
    known = players_known_as(names)
    return [name for name in names if name_key(name) not in known]


@dataclass
class Partnership:
    played: int = 0
    wins: int = 0
    chance_wins: float = 0


@dataclass
class Rivalry:
    """How often the player finished ahead of an opponent, level with them and behind them."""

    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def played(self) -> int:
        return self.ahead + self.level + self.behind

    def add(self, place: int, theirs: int) -> None:
        self.ahead += place < theirs
        self.level += place == theirs
        self.behind += place > theirs


@dataclass(frozen=True)
class Encounters:
    """A player's partners and opponents by id, the best partners and most frequent opponents first."""

    partners: dict[int, Partnership]
    opponents: dict[int, Rivalry]
    # Against the chosen opponent, by game.
    head_to_head: dict[str, Rivalry]


def recent_form(player: Player) -> list[Placed]:
    """The player's latest placings, oldest first."""
    return list(Placed.read(Placing.objects.filter(player=player).order_by("-position")[:RECENT_FORM]))[::-1]


def encounters(player: Player, against: int | None = None) -> Encounters:
    theirs = Placing.objects.filter(player=player)
    own = {row[0]: row[1:] for row in theirs.values_list("session_id", "side", "place", "sides", "game")}
    others = Placing.objects.filter(session__in=theirs.values("session"))
    partners: dict[int, Partnership] = defaultdict(Partnership)
    opponents: dict[int, Rivalry] = defaultdict(Rivalry)
    by_game: dict[str, Rivalry] = defaultdict(Rivalry)
    for session, other, their_side, their_place in others.values_list("session", "player", "side", "place"):
        if other in (None, player.pk) or session not in own:
            continue
        side, place, sides, game = own[session]
        if their_side == side:
            partners[other].played += 1
            partners[other].wins += place == 1
            partners[other].chance_wins += 1 / sides
        else:
            opponents[other].add(place, their_place)
            if other == against:
                by_game[game].add(place, their_place)
    return Encounters(
        dict(sorted(partners.items(), key=lambda item: (item[1].chance_wins - item[1].wins, item[0]))),
        dict(sorted(opponents.items(), key=lambda item: (-item[1].played, item[0]))),
        dict(sorted(by_game.items(), key=lambda item: (-item[1].played, item[0]))),
    )


def sessions_of(player: Player) -> dict[int, int | None]:
    """The ids of the player's games, latest first, each with its meetup's."""
    return dict(GameSession.objects.filter(played_by(player)).values_list("pk", "meetup"))


def attendance(player: Player, played_at: Iterable[int | None]) -> list[tuple[int, int, int]]:
    """For each year since their first meetup, latest first: the meetups they came to, and all of them."""
    came = {*played_at, *player.meetups.values_list("pk", flat=True)}
    so_far = Meetup.objects.filter(date__lte=Club.get().today(), is_at_home=False)
    meetups = dict(so_far.values_list("pk", "date"))
    held = Counter(day.year for day in meetups.values())
    attended = Counter(day.year for pk, day in meetups.items() if pk in came)
    years = [year for year in sorted(held, reverse=True) if attended and year >= min(attended)]
    return [(year, attended[year], held[year]) for year in years]


def players_known_as(names: Iterable[str]) -> dict[str, Player]:
    """The players whom these names or aliases mean, by each name's key."""
    keys = set(map(name_key, names))
    aliases = {each.key: each.player for each in Alias.objects.filter(key__in=keys).select_related("player")}
    return aliases | {player.key: player for player in Player.objects.filter(key__in=keys)}
