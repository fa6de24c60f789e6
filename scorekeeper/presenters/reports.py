"""A meetup as lines to paste into a blog or chat, in the shapes that the report reader takes back."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext, npgettext, pgettext

from scorekeeper.competition.standings import BY_HAND, LOT, Row
from scorekeeper.exchange.reports import LONGEST_LINE, needs_quotes
from scorekeeper.language import translate
from scorekeeper.models import GameSession, Meetup, Player, Status
from scorekeeper.names import tidy
from scorekeeper.presenters.events import ShownEvent
from scorekeeper.presenters.meetups import Glance, Highlight
from scorekeeper.queries.history import GameSummary, SideResult
from scorekeeper.queries.meetups import deals_per_session, sessions_of
from scorekeeper.scoring.points import Points, show

FIGURES = "0123456789−."
# Also a full stop, colon or @ inside a word, which would make a link of it.
MARKUP = re.compile(r"[\\`*_\[\]#~|$]|(?<=\S)[:@](?=\S)|(?<=\w)\.(?=[A-Za-z])")


class ReportSection(NamedTuple):
    heading: str
    lines: list[str]


def as_text(report: Sequence[ReportSection]) -> str:
    return "\n\n".join("\n".join([heading, *lines]) for heading, lines in report) + "\n"


def as_markdown(report: Sequence[ReportSection]) -> str:
    """The report as Markdown. Lines start with our words, so only markup inside one needs escaping."""
    blocks = []
    for number, (heading, lines) in enumerate(report):
        blocks += [f"{'##' if number else '#'} {_escaped(heading)}", "  \n".join(map(_escaped, lines))]
    return "\n\n".join(blocks) + "\n"


def _escaped(line: str) -> str:
    return MARKUP.sub(r"\\\g<0>", re.sub(r"&(?=\S)", "&amp;", line).replace("<", "&lt;"))


def meetup_report(
    meetup: Meetup, glance: Glance, *, player: Player | None = None, as_me: bool = False
) -> list[ReportSection]:
    games, highlights = glance.games, glance.highlights
    if player:
        theirs = sessions_of(player, meetup)
        games = [game for game in games if game.session.pk in theirs]
        highlights = [highlight for highlight in highlights if player.name in highlight.holders]
    writer = _Writer(deals_per_session(meetup), author=player.name if player and as_me else "")
    events = (each for each in map(ShownEvent, meetup.events.all()) if each.standing.has_begun)
    standings = [
        writer.standing(each, player) for each in events if not player or player.pk in each.loaded.entrant_of
    ]
    report = [_head(meetup), *standings, *map(writer.section, _under_headings(games))]
    if highlights:
        report.append(
            ReportSection(pgettext("report", "Highlights"), list(map(writer.highlight, highlights)))
        )
    return report


def _head(meetup: Meetup) -> ReportSection:
    day = date_format(meetup.date, pgettext("report", "Y-m-d"))
    lines = [pgettext("report", "Date: %(date)s") % {"date": day}]
    if venue := tidy(meetup.venue):
        lines.append(pgettext("report", "Location: %(venue)s") % {"venue": venue})
    return ReportSection(pgettext("report", "Report: %(meetup)s") % {"meetup": tidy(str(meetup))}, lines)


def _under_headings(games: Sequence[GameSummary]) -> list[list[GameSummary]]:
    """The results of one game share a heading. Whatever needs more than a result line has its own."""
    headings = defaultdict(list)
    for game in games:
        is_plain = _has_result(game) and _totals_tell_places(game)
        headings[game.session.game_slug if is_plain else game.session.pk].append(game)
    return list(headings.values())


def _has_result(game: GameSummary) -> bool:
    return game.session.status == Status.FINISHED and all(side.total is not None for side in game.sides)


def _totals_tell_places(game: GameSummary) -> bool:
    """Whether a reader can work out the places, taking the highest total as best unless the rules differ."""
    lowest_wins = game.session.lowest_wins and game.session.game.has_calculator
    merits = [(-1 if lowest_wins else 1) * (side.total or 0) for side in game.sides]
    return [side.place for side in game.sides] == [1 + sum(m > merit for m in merits) for merit in merits]


def _figures(number: Points) -> str:
    # Translators: the ten digits, the minus sign and the decimal point, as a report writes them.
    local = dict(zip(FIGURES, pgettext("report", "0123456789-."), strict=False))
    return "".join(local.get(figure, figure) for figure in show(number))


def _listed(parts: Sequence[str]) -> str:
    # Translators: between the sides of a result, and between players.
    return pgettext("report", ", ").join(parts)


def _title(session: GameSession) -> str:
    """The game's name. One in another script is followed by the Latin one."""
    name = translate(session.game.name)
    with translation.override("en"):
        latin = translate(session.game.name)
    return name if name == latin or re.search("[A-Za-z]", name) else f"{name} {latin}"


def _length(deals: int, minutes: int | None) -> str:
    parts = {
        "deals": npgettext("report", "%(count)s deal", "%(count)s deals", deals) % {"count": _figures(deals)},
        "minutes": _minutes(minutes or 0),
    }
    if deals and minutes:
        return pgettext("report", "%(deals)s, %(minutes)s") % parts
    return parts["deals"] if deals else parts["minutes"] if minutes else ""


def _minutes(count: int) -> str:
    return npgettext("report", "%(count)s minute", "%(count)s minutes", count) % {"count": _figures(count)}


def _time_line(length: str) -> str:
    return pgettext("report", "(Play time: %(length)s)") % {"length": length}


def _notes(game: GameSummary) -> Iterator[str]:
    """A game's notes. Each line is labelled, so that none can be read as a result."""
    for written in game.session.notes.splitlines():
        for line in textwrap.wrap(tidy(written), LONGEST_LINE // 2):
            yield pgettext("report", "Notes: %(notes)s") % {"notes": line}


@dataclass(frozen=True)
class _Writer:
    deals: Counter[int]
    author: str

    def section(self, games: Sequence[GameSummary]) -> ReportSection:
        lines = self._several(games) if len(games) > 1 else [*self._one(games[0]), *_notes(games[0])]
        return ReportSection(_title(games[0].session), list(lines))

    def standing(self, shown: ShownEvent, player: Player | None) -> ReportSection:
        """An event's standing: all its rows, or only the player's."""
        own = player and shown.loaded.entrant_of[player.pk]
        lines = [self._row(shown, row) for row in shown.standing.rows if own in (None, row.entrant)]
        return ReportSection(
            pgettext("report", "Event: %(event)s") % {"event": tidy(str(shown.event))},
            [shown.progress.words, *lines],
        )

    def _row(self, shown: ShownEvent, row: Row) -> str:
        form, standing = pgettext("report", "%(names)s %(total)s"), shown.standing
        names = [each.name for each in shown.loaded.entrants[row.entrant].players]
        score = form % {"names": self._team(names), "total": _figures(row.total)}
        details = [
            form % {"names": standing.labels[name], "total": _figures(row.figures[name])}
            for name in standing.figure_names
        ]
        if row.ahead_by in (LOT, BY_HAND):
            details.append(
                gettext("ahead by lot")
                if row.ahead_by == LOT
                else gettext("ahead by the organiser's decision")
            )
        if details:
            score = pgettext("report", "%(score)s (%(details)s)") % {
                "score": score,
                "details": _listed(details),
            }
        if not row.rank:
            return pgettext("report", "Withdrawn: %(score)s") % {"score": score}
        return pgettext("report", "Place %(place)s: %(score)s") % {
            "place": _figures(row.rank),
            "score": score,
        }

    def highlight(self, highlight: Highlight) -> str:
        values = vars(highlight) | {"names": _listed(list(map(self._name, highlight.holders)))}
        if highlight.is_record:
            return pgettext("report", "• Club record in %(game)s, %(label)s: %(names)s, %(value)s") % values
        if highlight.game:
            return pgettext("report", "• %(game)s, %(label)s: %(names)s, %(value)s") % values
        return pgettext("report", "• %(label)s: %(names)s, %(value)s") % values

    def _one(self, game: GameSummary) -> Iterator[str]:
        session = game.session
        if not game.sides:
            yield pgettext("report", "Not ranked: %(reason)s") % {"reason": session.get_unranked_display()}
            return
        if length := _length(self.deals[session.pk], session.minutes):
            yield _time_line(length)
        if _has_result(game):
            yield pgettext("report", "Result: %(scores)s") % {"scores": self._scores(game)}
        else:
            yield self._players(game)
        if session.status == Status.ABANDONED:
            yield pgettext("report", "Result: abandoned")
        elif session.status == Status.RUNNING:
            yield pgettext("report", "Still being played.")
        elif session.status == Status.UNRANKED:
            yield pgettext("report", "Not ranked: %(reason)s") % {"reason": session.get_unranked_display()}
        elif not (_has_result(game) and _totals_tell_places(game)):
            yield pgettext("report", "Places: %(places)s") % {"places": self._places(game)}
        if not _has_result(game) and (scores := self._scores(game)):
            yield pgettext("report", "Totals: %(scores)s") % {"scores": scores}

    def _several(self, games: Sequence[GameSummary]) -> Iterator[str]:
        times = {game.session.minutes or 0 for game in games}
        if all(times) and len(times) == 1:
            yield _time_line(pgettext("report", "%(minutes)s each") % {"minutes": _minutes(*times)})
        elif all(times):
            span = {"least": _figures(min(times)), "most": _figures(max(times))}
            yield _time_line(pgettext("report", "%(least)s–%(most)s minutes each") % span)
        yield pgettext("report", "Results")
        for number, game in enumerate(games, 1):
            length = _length(self.deals[game.session.pk], game.session.minutes if len(times) > 1 else None)
            values = {"number": _figures(number), "length": length, "scores": self._scores(game)}
            if length:
                yield pgettext("report", "Game %(number)s (%(length)s): %(scores)s") % values
            else:
                yield pgettext("report", "Game %(number)s: %(scores)s") % values
            yield from _notes(game)

    def _scores(self, game: GameSummary) -> str:
        form = pgettext("report", "%(names)s %(total)s")
        return _listed(
            [
                form % {"names": self._team(names), "total": _figures(side.total)}
                for side, names in _named(game)
                if side.total is not None
            ]
        )

    def _places(self, game: GameSummary) -> str:
        form = pgettext("report", "%(place)s. %(names)s")
        return _listed(
            [
                form % {"names": self._team(names), "place": _figures(side.place or 0)}
                for side, names in _named(game)
            ]
        )

    def _players(self, game: GameSummary) -> str:
        *others, last = everyone = [self._name(name) for _side, names in _named(game) for name in names]
        if not others:
            return pgettext("report", "Players: %(name)s") % {"name": last}
        # Translators: a # in the translation becomes the number of players.
        form = pgettext("report", "Players: %(others)s and %(last)s").replace("#", _figures(len(everyone)))
        return form % {"others": _listed(others), "last": last}

    def _team(self, names: Sequence[str]) -> str:
        # Translators: between partners.
        return pgettext("report", " & ").join(map(self._name, names))

    def _name(self, name: str) -> str:
        if name == self.author:
            return pgettext("report", "me")
        if needs_quotes(name):
            return pgettext("report", "“%(name)s”") % {"name": name}
        return name


def _named(game: GameSummary) -> Iterator[tuple[SideResult, list[str]]]:
    """Each side with its names. Guests may share a name, so the later ones are numbered."""
    seen: Counter[str] = Counter()
    for side in game.sides:
        names = []
        for name in side.names:
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
        yield side, names
