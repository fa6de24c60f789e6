"""What an import adds and what it noticed, as the preview and the command tell it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from rich.cells import cell_len, set_cell_size

from scorekeeper.exchange.additions import Additions, GameOutline, stand_in
from scorekeeper.exchange.records import Excerpt, Options, Reading, Remark
from scorekeeper.exchange.values import key_of
from scorekeeper.language import translate
from scorekeeper.models import Status, Unranked
from scorekeeper.names import search_key
from scorekeeper.queries.games import all_games, names_of
from scorekeeper.queries.imports import player_spellings
from scorekeeper.scoring.points import show
from scorekeeper.scoring.text import Value, _

# Comparing each name with every other is slow, and nobody checks more than these by eye.
MOST_COMPARED = 500
MOST_SUGGESTIONS = 3


@dataclass(frozen=True)
class NewPlayer:
    name: str
    games: int
    looks_like: list[str]


@dataclass(frozen=True)
class NamedGame:
    name: str
    is_new: bool
    games: int
    spellings: list[str]
    looks_like: list[str]
    lowest_wins: bool


@dataclass(frozen=True)
class Summary:
    format: Value
    encoding: str
    adds_anything: bool
    added: int
    corrected: int
    present: int
    new_meetups: int
    new_events: int
    new_players: list[NewPlayer]
    aliases: list[tuple[str, str]]
    games: list[NamedGame]
    unranked: list[Remark]
    warnings: list[Remark]
    unused: list[Remark]
    excerpt: Excerpt | None
    # The options as they were used, with the answers that the club remembered.
    options: Options
    sample: list[GameOutline]
    corrections: list[tuple[GameOutline, GameOutline]]


def summarise(reading: Reading, additions: Additions) -> Summary:
    """What an import adds. Call it before the additions are stored, since new rows are those with no id."""
    reasons = {str(reason): str(reason.label) for reason in (*Unranked, Status.ABANDONED)}
    return Summary(
        format=reading.format,
        encoding=reading.encoding,
        adds_anything=bool(additions),
        added=additions.sessions - additions.corrected,
        corrected=additions.corrected,
        present=additions.already_present,
        new_meetups=sum(not meetup.pk for meetup in additions.meetups.values()),
        new_events=len(additions.events),
        new_players=_new_players(additions),
        aliases=[(alias.name, alias.player.name) for alias in additions.aliases],
        games=_games(additions),
        unranked=[
            Remark(_("%(game)s (%(why)s)", game=game, why=reasons[why]), where)
            for where, game, why in additions.unranked
        ],
        warnings=reading.warnings,
        unused=reading.unused,
        excerpt=reading.excerpt,
        options=reading.options,
        sample=additions.sample,
        corrections=additions.corrections,
    )


def _new_players(additions: Additions) -> list[NewPlayer]:
    new = [player for player in additions.players.values() if not player.pk]
    games = Counter({player.name: additions.sessions_by_player[stand_in(player)] for player in new})
    similar = _similar_names(games, player_spellings(), among_themselves=not additions.is_own_export)
    return [NewPlayer(name, played, similar.get(name, [])) for name, played in games.items()]


def _games(additions: Additions) -> list[NamedGame]:
    known, by_direction = all_games(), additions.sessions_by_game
    new = {game.slug: game.name for game in additions.games.values() if not game.pk}
    names = {slug: translate(game.name) for slug, game in known.items()} | new
    played = Counter(
        {slug: by_direction[slug, True] + by_direction[slug, False] for slug, _lowest in by_direction}
    )
    played.update(dict.fromkeys(new, 0))
    # An export names its games by slug, so there is nothing to match.
    to_match = Counter({name: played[slug] for slug, name in new.items() if not additions.is_own_export})
    spellings = ((name, names[slug]) for slug, game in known.items() for name in names_of(game))
    similar = _similar_names(to_match, spellings, among_themselves=True)
    return [
        NamedGame(
            names[slug],
            is_new=slug in new,
            games=games,
            spellings=additions.game_spellings.get(slug, []),
            looks_like=similar.get(names[slug], []) if slug in new else [],
            lowest_wins=2 * by_direction[slug, True] > games,
        )
        for slug, games in played.items()
    ]


def _similar_names(
    new: Counter[str], known: Iterable[tuple[str, str]], *, among_themselves: bool
) -> dict[str, list[str]]:
    """What each new name may be a spelling of: Briony for Bri and Bryony, but not P10 for P1.

    `known` pairs spellings with names. Among the new ones, a rare name is offered the commoner one.
    """
    groups: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)

    def group_of(key: str) -> dict[str, str]:
        return groups[key[:1], "".join(filter(str.isdecimal, key))]

    for spelling, name in known:
        group_of(key := search_key(spelling)).setdefault(key, name)
    found = {}
    for name, _games in new.most_common(MOST_COMPARED):
        group = group_of(key := search_key(name))
        short = [other for other in group if _shortens(key, other) or _shortens(other, key)]
        close = get_close_matches(key, group, MOST_SUGGESTIONS, cutoff=0.75)
        found[name] = list(dict.fromkeys(group[other] for other in close + short))[:MOST_SUGGESTIONS]
        if among_themselves:
            group.setdefault(key, name)
    return found


def _shortens(short: str, long: str) -> bool:
    return len(short) > 1 and long.startswith(short)


def players_to_match(summary: Summary | None, options: Options, unmatched: list[str]) -> list[dict[str, Any]]:
    """The preview's rows of players. Matches made so far stay, so that they can be taken back."""
    matches = dict.fromkeys(unmatched, "") | dict(options.match_player)
    rows: list[dict[str, Any]] = [{"name": name, "match": match} for name, match in matches.items()]
    new = sorted(summary.new_players if summary else (), key=lambda player: not player.looks_like)
    return [*rows, *(vars(player) for player in new if player.name not in matches)]


def games_to_match(summary: Summary | None, options: Options) -> list[dict[str, Any]]:
    rows: dict[str, dict[str, Any]] = {
        key_of(name): {"name": name, "match": options.match_game.get(name), "may_match": True}
        for name in (*options.lowest_wins, *options.match_game)
    }
    for game in sorted(
        summary.games if summary else (), key=lambda game: (not game.looks_like, not game.is_new)
    ):
        for name in game.spellings:
            row = rows.setdefault(key_of(name), {"name": name, "may_match": game.is_new})
            row |= {"game": game, "looks_like": game.looks_like}
    for name in options.lowest_wins:
        rows[key_of(name)]["told_lowest"] = True
    return list(rows.values())


def summary_lines(summary: Summary, *, dry_run: bool) -> Iterator[str]:
    """The summary as the command prints it."""
    yield f"Format: {translate(summary.format)}"
    if summary.encoding:
        yield f"Encoding: {summary.encoding}"
    yield f"Sessions {'to add' if dry_run else 'added'}: {summary.added} ({len(summary.unranked)} unranked)"
    if summary.corrected:
        yield f"Sessions {'to correct' if dry_run else 'corrected'}: {summary.corrected}"
    yield f"Already present: {summary.present}"
    yield f"New meetups: {summary.new_meetups}"
    if summary.new_events:
        yield f"New events: {summary.new_events}"
    yield from _section("New players", (each.name + _like(each.looks_like) for each in summary.new_players))
    yield from _section("New aliases", (f"{alias} is {name}" for alias, name in summary.aliases))
    for title, is_new in (("New games", True), ("Known games", False)):
        yield from _section(
            title,
            (
                f"{game.name}, {'lowest' if game.lowest_wins else 'highest'} wins{_like(game.looks_like)}"
                for game in summary.games
                if game.is_new == is_new
            ),
        )
    for title, remarks in (
        ("Unranked", summary.unranked),
        ("Warnings", summary.warnings),
        ("Not used", summary.unused),
    ):
        yield from _section(title, (translate(remark.located) for remark in remarks))
    yield from _section(
        "Corrections", (f"{_line(new)}; stored as {_line(old)}" for old, new in summary.corrections)
    )
    if summary.corrections and not summary.options.corrections:
        yield "They stay as stored. To correct them, use --corrections apply."
        yield "If they are other games, use --corrections add."
    if summary.excerpt:
        yield from excerpt_lines(summary.excerpt, summary.options)
    yield from _section("First games", map(_line, summary.sample))


def excerpt_lines(excerpt: Excerpt, options: Options) -> Iterator[str]:
    """A spreadsheet's first rows, under what each column was taken for."""
    rows_are = {"games": "games", "deals": "deals", "": "games or deals"}[excerpt.rows_are]
    is_running = (rows_are, options.deal_scores) == ("deals", "running")
    yield f"Read as {rows_are}{', in running totals' if is_running else ''}:"
    table = [
        ("", [f"[{column.meaning or '?'}]" for column in excerpt.columns]),
        ("", [column.label for column in excerpt.columns]),
        *excerpt.rows,
    ]
    widths = [max(map(cell_len, cells)) for cells in zip(*(cells for _number, cells in table), strict=True)]
    for number, cells in table:
        yield f"  {number:>3}  {'  '.join(map(set_cell_size, cells, widths))}".rstrip()


def _line(game: GameOutline) -> str:
    sides = (
        " & ".join(name or "a guest" for name in side.names)
        + ("" if side.total is None else f" {show(side.total)}")
        + (" (won)" if side.place == 1 else "")
        for side in game.sides
    )
    deals = f" in {game.deals} deals" if game.deals > 1 else ""
    text = f"{game.date or 'no date'} {translate(game.game)}{deals}: {', '.join(sides) or 'no players'}"
    return f"{translate(game.where)}: {text}" if game.where else text


def _section(title: str, lines: Iterable[str]) -> list[str]:
    indented = [f"  {line}" for line in lines]
    return [f"{title}: {len(indented)}", *indented] if indented else []


def _like(names: list[str]) -> str:
    return f" (looks like {' or '.join(names)})" if names else ""
