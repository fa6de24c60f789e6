"""The one way in for any file: our own export by its own plan, and every other format by `imports`."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable
from functools import partial
from typing import IO, NamedTuple

from scorekeeper.exchange import limits
from scorekeeper.exchange.club.reading import recognises
from scorekeeper.exchange.records import Options, Reading
from scorekeeper.models import Import, Player
from scorekeeper.queries.games import all_games
from scorekeeper.services.club_imports import writing
from scorekeeper.services.club_imports.planning import ClubPlan
from scorekeeper.services.imports.likeness import LookAlikes
from scorekeeper.services.imports.planning import plan_import
from scorekeeper.services.imports.summary import MOST_COMPARED, NamedGame, NamedPlayer, Summary, summarise
from scorekeeper.services.imports.writing import carry_out
from scorekeeper.speech import say


class Prepared(NamedTuple):
    reading: Reading
    summary: Summary
    carry_out: Callable[[Import], Generator[float, None, None]]


def prepare(file: IO[bytes], options: Options, watch: Callable[[Iterable[float]], object] = list) -> Prepared:
    """Changes nothing, and raises `Unreadable`. `watch` runs through the shares of an export checked."""
    if not recognises(file):
        plan = plan_import(file.read(limits.FILE_BYTES + 1), options)
        return Prepared(plan.reading, summarise(plan), partial(carry_out, plan))
    own = ClubPlan(file, options)
    watch(own.check_sessions())
    return Prepared(own.reading, _summary(own), partial(writing.carry_out, own))


def _summary(plan: ClubPlan) -> Summary:
    return Summary(
        format=plan.reading.format,
        added=plan.added,
        present=plan.present,
        new_meetups=sum(not meetup.pk for meetup in plan.register.meetups.values()),
        players=_players(plan),
        games=_games(plan),
        unranked=plan.unranked,
        doubts=plan.reading.doubts,
        unused=plan.reading.unused,
        has_other_news=plan.register.has_news,
    )


def _players(plan: ClubPlan) -> list[NamedPlayer]:
    """Those of one export are different people, however alike their names."""
    alike = LookAlikes((name, name) for name in Player.objects.values_list("name", flat=True))
    aliases: dict[str, list[str]] = {}
    for alias in plan.register.aliases:
        aliases.setdefault(alias.player.name, []).append(alias.name)
    return [
        NamedPlayer(
            player.name,
            is_new=not player.pk,
            games=plan.games_by_player[plan.register.number_of(str(uuid))],
            aliases=aliases.pop(player.name, []),
            looks_like=[] if player.pk or number > MOST_COMPARED else alike.to(player.name),
        )
        for number, (uuid, player) in enumerate(plan.register.players.items())
    ]


def _games(plan: ClubPlan) -> list[NamedGame]:
    """They have no spellings to match, since an export names its games by slug."""
    new = {game.slug: game.name for game in plan.register.games.values() if not game.pk}
    names = {slug: say(game.name) for slug, game in all_games().items()} | new
    played = Counter(dict.fromkeys(new, 0))
    for (slug, _lowest_wins), games in plan.games_by_slug.items():
        played[slug] += games
    return [
        NamedGame(
            names[slug], slug in new, games, [], [], lowest_wins=2 * plan.games_by_slug[slug, True] > games
        )
        for slug, games in played.items()
    ]
