"""A meetup at a glance, in a fixed number of queries."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, Max, Sum, TextField
from django.db.models.functions import Cast
from django.utils.translation import get_language, gettext

from scorekeeper.figures import show
from scorekeeper.memory import Memory
from scorekeeper.models import Deal, Handover, Meetup, Rating, Seat, Status, Tally
from scorekeeper.models.games import defined_game
from scorekeeper.models.line_ups import LineUp
from scorekeeper.models.prepared import prepared
from scorekeeper.models.ratings import board_for
from scorekeeper.models.standings import ALL_GAMES, Peak, Placed, tally_up
from scorekeeper.queries.history import Summary, marks_at, recall_summaries
from scorekeeper.queries.periods import Period
from scorekeeper.queries.players import Present, people_at
from scorekeeper.queries.sheets import by_session
from scorekeeper.queries.statistics import club_records, figure, player_names
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.statistics import Statistic
from scorekeeper.scoring.text import load_text
from scorekeeper.speech import say, voice

Games = Mapping[str, Game[Any, Any]]
Names = Mapping[int, str]
# What more people than this share is no highlight.
MOST_HOLDERS = 3


@dataclass(frozen=True)
class Highlight:
    label: str
    game: str
    holders: list[str]
    value: str
    session_id: int | None = None
    is_record: bool = False


class Played(NamedTuple):
    game: str
    times: int
    # Of the games whose time is known.
    minutes: int


class Winner(NamedTuple):
    name: str
    wins: int
    played: int


@dataclass(frozen=True)
class Glance:
    people: Sequence[Present]
    games: list[Summary]
    played: list[Played]
    winners: list[Winner]
    highlights: list[Highlight]

    @property
    def minutes(self) -> int:
        return sum(each.minutes for each in self.played)


_honours: Memory[tuple[list[Winner], list[Highlight]]] = Memory(50)
# Whatever changes a result replaces some tallies, and their ids are never used again.
_tallies_mark = prepared(
    lambda: Tally.objects.filter(game=ALL_GAMES).values_list("game").annotate(Count("pk"), Max("pk"))
)


def at_a_glance(meetup: Meetup, *, with_ratings: bool) -> Glance:
    """Only a change to a result changes the honours, which are most of the work."""
    mark = _tallies_mark()
    summaries, names = recall_summaries(marks_at(meetup)), player_names()
    over = [each for each in summaries if not each.session.is_running]
    key = *over, *mark, tuple(names.items()), with_ratings, get_language()
    winners, highlights = _honours.recall(key, lambda: _work_out(meetup, over, names, with_ratings))
    return Glance(people_at(meetup), summaries, _played(summaries), winners, highlights)


def _work_out(
    meetup: Meetup, summaries: Sequence[Summary], names: Names, with_ratings: bool
) -> tuple[list[Winner], list[Highlight]]:
    placings = list(Placed.read(Period(meetup=meetup).placings()))
    ranked = {placed.game for placed in placings}
    games = {
        each.session.game_slug: defined_game(each.session.game_slug, each.session.definition)
        for each in summaries
    }
    games = {slug: game for slug, game in games.items() if slug in ranked}
    records, tallies = list(_records(placings, games, names)), tally_up(placings)
    told = {(record.game, record.label) for record in records}
    highlights = [
        *(_biggest_gain(placings, names) if with_ratings else ()),
        *records,
        *_marked_deals(summaries),
        *(best for best in _bests(tallies, games, names) if (best.game, best.label) not in told),
    ]
    return _winners(placings, names), highlights


def _played(summaries: Iterable[Summary]) -> list[Played]:
    minutes = defaultdict(list)
    for summary in summaries:
        minutes[say(summary.session.game.name)].append(summary.session.minutes or 0)
    return [Played(game, len(each), sum(each)) for game, each in minutes.items()]


def _winners(placings: Sequence[Placed], names: Names) -> list[Winner]:
    played = Counter(placed.player_id for placed in placings)
    wins = Counter(placed.player_id for placed in placings if placed.place == 1)
    winners = [Winner(name, wins[player], played[player]) for player, name in names.items() if wins[player]]
    return sorted(winners, key=lambda winner: (-winner.wins, winner.played))


def _biggest_gain(placings: Iterable[Placed], names: Names) -> Iterator[Highlight]:
    ratings = Rating.objects.filter(position__in={placed.position for placed in placings})
    # Filtered here, since by the board's index the database would walk the whole history.
    sums = ratings.values_list("board", "player").annotate(Sum("change"))
    gains = {player: gain for board, player, gain in sums if board == board_for(ALL_GAMES)}
    if (most := max(gains.values(), default=0)) > 0:
        holders = [name for player, name in names.items() if gains.get(player) == most]
        yield Highlight(gettext("Biggest rating gain"), "", holders, show(most, signed=True))


def _records(placings: Sequence[Placed], games: Games, names: Names) -> Iterator[Highlight]:
    """Those that still stand. While a game has been played at this meetup only, there is none to beat."""
    sessions = {placed.session_id for placed in placings}
    tonight = Counter(placed.game for placed in placings if placed.player_id)
    tallies = defaultdict(list)
    for tally in Tally.objects.filter(game__in=games):
        tallies[tally.game].append(tally)
    for slug, game in games.items():
        if sum(tally.played for tally in tallies[slug]) > tonight[slug]:
            for record in club_records(game, tallies[slug], names):
                if record.session_id in sessions:
                    yield Highlight(
                        record.label, say(game.name), record.holders, record.value, record.session_id, True
                    )


def _marked_deals(summaries: Iterable[Summary]) -> Iterator[Highlight]:
    """Where most deals of a sheet have a mark, as with Skat's contracts, a mark is no news."""
    finished = {each.session.pk: each.session for each in summaries if each.session.status == Status.FINISHED}
    sheets = defaultdict(list)
    # As text, since parsing the steps of every deal would cost more than the rest of the page.
    deals = Deal.objects.filter(session__in=finished).annotate(written=Cast("steps", TextField()))
    for pk, position, written in deals.values_list("session", "position", "written"):
        sheets[pk].append((position, written if '"mark":' in written else ""))
    notable = [pk for pk in finished if 0 < 2 * sum(bool(w) for _, w in sheets[pk]) <= len(sheets[pk])]
    seats = by_session(Seat.objects.filter(session__in=notable).select_related("player"))
    handovers = by_session(Handover.objects.filter(session__in=notable).select_related("player", "after"))
    for pk in notable:
        for number, (position, written) in enumerate(sheets[pk], 1):
            for step in json.loads(written or "[]"):
                if "mark" in step and step["seats"]:
                    names = LineUp(seats[pk], handovers[pk]).names_at(Deal(position=position))
                    mark, holders = voice(names)(load_text(step["mark"])), [names[n] for n in step["seats"]]
                    where = gettext("Deal %(number)s") % {"number": number}
                    yield Highlight(mark, say(finished[pk].game.name), holders, where, pk)


def _bests(tallies: Sequence[Tally], games: Games, names: Names) -> Iterator[Highlight]:
    """The evening's leader in each game's first statistic, and in those that keep a best."""
    for slug, game in games.items():
        theirs = defaultdict(list)
        for tally in tallies:
            if tally.game == slug:
                theirs[tally.player_id].append(tally)
        for number, statistic in enumerate(game.statistics):
            if number and statistic.kept_as != "best":
                continue
            merits = {player: _merit(statistic, own) for player, own in theirs.items()}
            most = max(merits.values(), default=(0, 0))
            leaders = [player for player in names if merits.get(player) == most]
            if most[0] > 0 and len(leaders) <= MOST_HOLDERS:
                value = figure(statistic, theirs[leaders[0]])
                yield Highlight(say(statistic.label), say(game.name), [names[p] for p in leaders], value)


def _merit(statistic: Statistic, tallies: Iterable[Tally]) -> tuple[int, int]:
    """Of two equal counts, the share out of fewer deals is the better."""
    name = statistic.name
    measured = [tally for tally in tallies if name in tally.statistics]
    if statistic.kept_as == "best":
        return max((Peak(*tally.peaks[name]).value for tally in measured), default=0), 0
    count, deals = (sum(tally.statistics[name][part] for tally in measured) for part in (0, 1))
    return count, -deals if statistic.kept_as == "share" else 0
