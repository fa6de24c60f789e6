"""A sheet's log in plain words: who changed what and when, from what to what."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property
from itertools import zip_longest
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext

from scorekeeper.competition.formats import figure_labels
from scorekeeper.language import show, translate, translator
from scorekeeper.models import Club, GameSession, Status
from scorekeeper.queries.games import any_seating
from scorekeeper.scoring import fold
from scorekeeper.scoring.descriptions import in_words
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.fields import Field
from scorekeeper.scoring.game import Table
from scorekeeper.scoring.points import exact
from scorekeeper.scoring.text import Text, Translator, _, who
from scorekeeper.sheet.log import DEAL, RESCORED, Snapshot, deals_in
from scorekeeper.sheet.undo import LoggedChange, UndoHistory
from scorekeeper.sheet.value import Person

HEADLINES = {
    "record deal": _("Deal %(number)s entered"),
    "insert deal": _("Deal %(number)s inserted"),
    "correct deal": _("Deal %(number)s corrected"),
    "delete deal": _("Deal %(number)s deleted"),
    "record bids": _("Bids saved"),
    "clear bids": _("Bids cleared"),
    "record result": _("Final result changed"),
    "finish": _("Game finished"),
    "abandon": _("Game abandoned"),
    "play on": _("Game reopened"),
    "delete game": _("Game deleted"),
    "restore game": _("Game restored"),
    "switch entry": _("Way of entering deals changed"),
    "change setup": _("Seating or house rules changed"),
    "change date": _("Date or play time changed"),
    "write notes": _("Notes changed"),
    "substitute": _("Seat handed over"),
    "join": _("A player joined"),
    "correct starting total": _("Starting total corrected"),
    "leave": _("A player left"),
}
BLANK = "–"


@dataclass(frozen=True)
class LogLine:
    label: str
    # None for something that merely came or went.
    old: str | None
    new: str


@dataclass(frozen=True)
class LogEntry:
    at: datetime
    by: str
    headline: str
    lines: list[LogLine]
    change_id: int | None = None
    is_undone: bool = False
    obstacle: str = ""


class Log:
    def __init__(self, session: GameSession, history: UndoHistory, *, is_organiser: bool) -> None:
        self.session, self.history, self.is_organiser, self.club = session, history, is_organiser, Club.get()

    def entries(self, changes: Iterable[LoggedChange | None]) -> list[LogEntry]:
        """An entry for each change. None stands for the start of the game."""
        return [self._entry(change) if change else self._start() for change in changes]

    def _start(self) -> LogEntry:
        first = self.history.changes[-1].was if self.history.changes else self.history.now
        players = LogLine(gettext("Players"), None, ", ".join(self._seated(first)))
        is_imported = hasattr(self.session, "origin")
        headline = gettext("Game imported") if is_imported else gettext("Game started")
        return LogEntry(
            self.club.wall_clock(self.session.created_at),
            signature(self.session.started_by),
            headline,
            [players],
        )

    def _entry(self, change: LoggedChange) -> LogEntry:
        return LogEntry(
            at=self.club.wall_clock(change.at),
            by=signature(change.by_name) or gettext("Somebody at the table"),
            headline=translate(self._headline(change)),
            lines=[line for line in self._lines(change) if line.old != line.new],
            change_id=change.id,
            is_undone=self.history.is_undone(change),
            obstacle=translate(self.history.obstacle(change, is_organiser=self.is_organiser) or ""),
        )

    def _headline(self, change: LoggedChange) -> Text:
        undoings = 0
        while change.action == "undo" and change.undoes_id:
            change, undoings = self.history.by_id[change.undoes_id], undoings + 1
        text = HEADLINES.get(change.action, _("Sheet changed"))
        for key in deals_in(change.after):
            text = replace(text, values={"number": self._number_of(key)})
        if not undoings:
            return text
        return _("Undone: %(change)s", change=text) if undoings % 2 else _("Redone: %(change)s", change=text)

    def _lines(self, change: LoggedChange) -> Iterator[LogLine]:
        before, after = change.before, change.after
        if "seats" in change.parts:
            # All else that it touched has only moved along.
            seats = zip_longest(self._seated(before), self._seated(after), fillvalue=BLANK)
            for number, (old, new) in enumerate(seats, 1):
                yield LogLine(gettext("Seat %(number)s") % {"number": number}, old, new)
        else:
            for key, deal in deals_in(after).items():
                yield from self._deal(change, key, before[DEAL + key], deal)
            yield from self._per_seat(change)
        if "rules" in change.parts:
            anyone = any_seating(self.session.game)
            for name, field in self.session.game.option_fields.items():
                # A sheet from before a rule existed was played by its default.
                if (name in before["rules"] and name in after["rules"]) or not callable(field.default):
                    old, new = (
                        translate(
                            in_words(field.kind_at(anyone), each["rules"].get(name, field.default), anyone)
                        )
                        for each in (before, after)
                    )
                    yield LogLine(translate(field.label), old, new)
        if "starting_totals" in change.parts and (
            "seats" not in change.parts or len(before["seats"]) != len(after["seats"])
        ):
            yield from self._starting_totals(change)
        for name in change.parts:
            if name != "order" or "played_on" not in change.parts:
                yield from self._detail(name, before[name], after[name], change.became["played_on"])
        for key in sorted(after.get(RESCORED, ()), key=self.history.sheet.positions.__getitem__):
            names = self._names(change.became, key)
            yield LogLine(
                gettext("Deal %(number)s rescored") % {"number": self._number_of(key)},
                *(_listed(names, list(map(_number, each[RESCORED][key]))) for each in (before, after)),
            )

    def _number_of(self, key: str) -> int:
        """As the sheet numbers the deal today."""
        return int(self.history.now[DEAL + key]["shown"]["number"])

    def _deal(self, change: LoggedChange, key: str, old: Any, new: Any) -> Iterator[LogLine]:
        names, shown = self._names(change.became, key), new["shown"]
        if change.moves_a_deal:
            yield LogLine(gettext("Scores"), None, _listed(names, _cells(shown)))
            return
        yield from self._facts(
            shown, translator(names), *((each["refused"] or each)["facts"] for each in (old, new))
        )
        yield LogLine(gettext("Dealer"), names[old["shown"]["dealer"]], names[shown["dealer"]])
        yield from map(LogLine, names, _cells(old["shown"]), _cells(shown))

    def _facts(
        self, shown: Snapshot, translate_here: Translator, old: fold.Entry, new: fold.Entry
    ) -> Iterator[LogLine]:
        if (table := self._table) and table.players == len(translate_here.names):
            table = replace(table, earlier=table.earlier[: shown["number"] - 1])
            table = fold.with_dealer(table, {"dealer": shown.get("dealer")})
            for name, field in table.game.fact_fields.items():
                # A fact that no longer fits the table has no words. The scores still show what it did.
                with suppress(Refusal):
                    yield LogLine(
                        translate_here(field.label),
                        *(_fact(field, each.get(name), table, translate_here) for each in (old, new)),
                    )

    def _per_seat(self, change: LoggedChange) -> Iterator[LogLine]:
        before, after, names = change.before, change.after, self._names(change.became)
        if "pending" in change.parts and not change.side_effects:
            old, new = (each["pending"] or {"facts": {}} for each in (before, after))
            bids = {"number": (old | new)["number"], "dealer": (old["facts"] | new["facts"]).get("dealer")}
            yield from self._facts(bids, translator(names), old["facts"], new["facts"])
        for part, label in {"given_totals": _("Final totals"), "given_places": _("Places")}.items():
            if part in change.parts:
                yield LogLine(
                    translate(label),
                    *(_listed(names, list(map(_number, each[part] or ()))) for each in (before, after)),
                )
        if "given_figures" in change.parts:
            for name, label in figure_labels(self.session.game).items():
                counts = ((each["given_figures"] or {}).get(name, ()) for each in (before, after))
                yield LogLine(translate(label), *(_listed(names, list(map(_number, its))) for its in counts))
        if "away" in change.parts:
            gone = (tuple(map(who, each["away"])) or BLANK for each in (before, after))
            yield LogLine(gettext("Left the table"), *map(translator(names), gone))
        if "handovers" in change.parts:
            yield from self._handovers(change)

    def _starting_totals(self, change: LoggedChange) -> Iterator[LogLine]:
        totals = (each["starting_totals"] or () for each in (change.before, change.after))
        for name, (old, new) in zip(self._names(change.became), zip_longest(*totals), strict=False):
            yield LogLine(gettext("Starting total of %(name)s") % {"name": name}, _number(old), _number(new))

    def _handovers(self, change: LoggedChange) -> Iterator[LogLine]:
        was, became = change.was["handovers"], change.became["handovers"]
        for seat, key in {
            (each["seat"], each["after__key"]): None
            for each in was + became
            if not (each in was and each in became)
        }:
            last = self.history.now[DEAL + key]
            label = gettext("From deal %(number)s") % {
                "number": last["shown"]["number"] + (not last["deleted"])
            }
            yield LogLine(
                label, *(self._names(each, key, following=True)[seat] for each in (change.was, change.became))
            )

    def _detail(self, name: str, old: Any, new: Any, day: str | None) -> Iterator[LogLine]:
        match name:
            case "notes":
                yield LogLine(gettext("Notes"), old or BLANK, new or BLANK)
            case "played_on":
                yield LogLine(gettext("Date"), _day(old), _day(new))
            case "minutes":
                yield LogLine(gettext("Play time in minutes"), _number(old), _number(new))
            case "order":
                games = GameSession.objects.filter(played_on=day)
                yield LogLine(
                    gettext("Order of play"),
                    *(str(games.filter(order__lt=each).count() + 1) for each in (old, new)),
                )
            case "just_scores":
                ways = {False: gettext("What happened"), True: gettext("Just the scores")}
                yield LogLine(gettext("How to enter it"), ways[old], ways[new])
            case "ending":
                yield LogLine(
                    gettext("Declared"), *(str(Status(each).label) if each else BLANK for each in (old, new))
                )

    def _names(self, heading: Snapshot, key: str | None = None, *, following: bool = False) -> list[str]:
        """The names by seat under this heading: in deal `key`, in the one `following` it, or else last."""
        sheet = self.history.seated_as(heading)
        deals = sheet.all_deals[sheet.positions[key] + following :] if key else ()
        return [_name(person) for person in sheet.people_at(deals[0] if deals else None)]

    def _seated(self, parts: Snapshot) -> list[str]:
        return [_name(person) for person in self.history.seated_as(parts).seated]

    @cached_property
    def _table(self) -> Table[Any] | None:
        with suppress(Refusal):
            return self.history.sheet.table
        return None


def _name(person: Person) -> str:
    return person.name or (gettext("A player since merged") if person.player_id else gettext("Guest"))


def signature(name: str) -> str:
    """The first organiser's username is an English word until they choose another."""
    return gettext("organiser") if name == "organiser" else name


def _fact(field: Field, value: Any, table: Table[Any], translate_here: Translator) -> str:
    if value is None:
        return BLANK
    kind = field.kind_at(table)
    kind.read(value, table)
    return translate_here(in_words(kind, value, table))


def _cells(shown: Snapshot) -> list[str]:
    return [
        gettext("sits out") if seat in shown["sitting_out"] and not score else _number(score)
        for seat, score in enumerate(shown["scores"])
    ]


def _listed(names: Sequence[str], values: Sequence[str]) -> str:
    return ", ".join(f"{name} {value}" for name, value in zip(names, values, strict=False)) or BLANK


def _number(value: float | None) -> str:
    return BLANK if value is None else show(exact(value))


def _day(day: str | None) -> str:
    return date_format(date.fromisoformat(day), gettext("j M Y")) if day else gettext("Date unknown")
