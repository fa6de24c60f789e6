"""BG Stats: its JSON export, and the .bgsplay files that it and other apps share."""

import datetime as dt
import re
from collections import Counter
from decimal import Decimal
from typing import Any

from scorekeeper.exchange.dates import read_date
from scorekeeper.exchange.json_files import count, flag, objects, string
from scorekeeper.exchange.places import share_with_partners, sides_of
from scorekeeper.exchange.plays import report_unused, score_or_note
from scorekeeper.exchange.records import Options, PersonInFile, Play, Reading, SeatInFile, shown
from scorekeeper.exchange.values import key_of, read_minutes, read_name, storable
from scorekeeper.models import Unranked
from scorekeeper.models.club import DAY_STARTS
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import Text, _

JsonDict = dict[str, Any]

LISTS = {"players": "playerRefId", "locations": "locationRefId", "games": "gameRefId"}
USED = {
    *("plays", *LISTS, *LISTS.values(), "id", "uuid", "name", "isAnonymous"),
    *("cooperative", "highestWins", "noPoints", "playDate", "durationMin", "comments", "scoringSetting"),
    *("usesTeams", "ignored", "playerScores", "score", "winner", "rank", "team"),
}
NPC = re.compile(r"""isNpc["']\s*:\s*"?(?:1|true)""", re.IGNORECASE)
TIME_OF_DAY = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?\s*([ap]m)?", re.IGNORECASE)
HIGHEST_WINS, LOWEST_WINS = "1", "2"


def recognises(document: Any) -> bool:
    return isinstance(document, dict) and isinstance(document.get("plays"), list)


def read(document: JsonDict, options: Options, reading: Reading) -> None:
    reading.format = "BG Stats"
    export, timed = _PlayReader(document, options, reading), []
    records = objects(document, "plays")
    for number, record in enumerate(records, 1):
        where = _("Play %(number)s", number=number)
        with reading.at(where):
            timed.append((_time_of_day(string(record, "playDate")), export.play(record, where)))
    for play in _in_order(timed):
        reading.add(play)
    export.report_unused()


def _time_of_day(moment: str) -> dt.timedelta | None:
    if not (found := TIME_OF_DAY.search(moment[:80])):
        return None
    hours, half = int(found[1]), (found[4] or "").lower()
    hours = hours % 12 + 12 * (half == "pm") if half else hours
    return dt.timedelta(hours=hours, minutes=int(found[2]), seconds=int(found[3] or 0))


def _in_order(timed: list[tuple[dt.timedelta | None, Play]]) -> list[Play]:
    """Sorts by time. A play in the small hours joins the day before's meetup there, if there is one."""
    timed.sort(key=lambda each: (each[1].date or dt.date.min, DAY_STARTS if each[0] is None else each[0]))
    meetups = set()
    for time, play in timed:
        if play.date and time is not None and time < DAY_STARTS:
            eve = play.date - dt.timedelta(days=1)
            play.date = eve if (eve, key_of(play.location)) in meetups else play.date
        meetups.add((play.date, key_of(play.location)))
    return [play for _time, play in timed]


class _PlayReader:
    def __init__(self, document: JsonDict, options: Options, reading: Reading) -> None:
        self.document, self.options, self.reading = document, options, reading
        self.records = {name: self._by_id(name) for name in LISTS}
        self.played: dict[str, set[str]] = {name: set() for name in LISTS}
        self.people: dict[str, PersonInFile] = {}

    def _by_id(self, name: str) -> dict[str, JsonDict]:
        records: dict[str, JsonDict] = {}
        for record in objects(self.document, name):
            if records.setdefault(key := string(record, "id"), record) != record:
                self.reading.error(_("Two different %(key)s have the id %(id)s.", key=name, id=shown(key)))
        return records

    def _follow(self, owner: JsonDict, name: str) -> JsonDict:
        key = string(owner, LISTS[name])
        if not key or key not in self.records[name]:
            raise Refusal(
                _("%(key)s “%(id)s” points to nothing in the file.", key=LISTS[name], id=shown(key))
            )
        self.played[name].add(key)
        return self.records[name][key]

    def play(self, record: JsonDict, where: Text) -> Play:
        game, moment, uuid = self._follow(record, "games"), string(record, "playDate"), string(record, "uuid")
        place = string(record, "locationRefId")
        has_location = place in self.records["locations"] or place not in ("", "0")
        play = Play(
            where=where,
            id=uuid and f"bgstats:{storable(uuid).lower()}",
            game=read_name(string(game, "name")),
            date=read_date(moment, self.options.date_order) if moment else None,
            location=read_name(string(self._follow(record, "locations"), "name")) if has_location else "",
            minutes=read_minutes(string(record, "durationMin")),
            notes=[storable(string(record, "comments"))],
            lowest_wins=_lowest_wins(record, game),
        )
        for row in objects(record, "playerScores"):
            person = self._person(row)
            is_number = isinstance(row.get("score"), Decimal)
            score = score_or_note(string(row, "score"), person, play, self.reading, is_number=is_number)
            team = string(row, "team") if flag(record, "usesTeams") else ""
            play.seats.append(
                SeatInFile(person, score, count(row, "rank") or None, flag(row, "winner"), team)
            )
        self._settle_teams(play)
        _mark_unranked(play, ignored=flag(record, "ignored"), cooperative=flag(game, "cooperative"))
        return play

    def _person(self, row: JsonDict) -> PersonInFile:
        record, key = self._follow(row, "players"), string(row, "playerRefId")
        if key not in self.people:
            name, uuid = read_name(string(record, "name")), storable(string(record, "uuid")).lower()
            is_guest = flag(record, "isAnonymous") or NPC.search(str(record.get("metaData"))) or not name
            self.people[key] = PersonInFile(name, f"bgstats:{uuid}" if uuid else f"#{key}", bool(is_guest))
        return self.people[key]

    def _settle_teams(self, play: Play) -> None:
        if any(len({play.seats[seat].won for seat in side}) > 1 for side in sides_of(play.seats)):
            self.reading.warn(_("Only part of a team won, so the teams are left out."), play.where)
            for seat in play.seats:
                seat.team = ""
        for side in share_with_partners(play.seats):
            names = tuple(seat.person.name for seat in side)
            self.reading.warn(_("%(who)s are partners, but their scores differ.", who=names), play.where)

    def report_unused(self) -> None:
        plays = objects(self.document, "plays")
        parts = {"": [self.document], "plays.": plays}
        parts["playerScores."] = [row for play in plays for row in _rows(play)]
        for name, records in self.records.items():
            parts[f"{name}."] = [records[key] for key in self.played[name]]
            if idle := [
                shown(each.get("name")) for key, each in records.items() if key not in self.played[name]
            ]:
                self.reading.skip(_("In no play: %(names)s.", names=tuple(idle)), name)
        fields = Counter(
            prefix + key
            for prefix, records in parts.items()
            for record in records
            for key, value in record.items()
            if value and key not in USED
        )
        report_unused(fields, self.reading)


def _rows(play: JsonDict) -> list[JsonDict]:
    rows = play.get("playerScores")
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _lowest_wins(record: JsonDict, game: JsonDict) -> bool | None:
    if (setting := string(record, "scoringSetting")) in (HIGHEST_WINS, LOWEST_WINS):
        return setting == LOWEST_WINS
    if flag(game, "noPoints") or game.get("highestWins") is None:
        return None
    return not flag(game, "highestWins")


def _mark_unranked(play: Play, *, ignored: bool, cooperative: bool) -> None:
    """Marks a play as unranked. BG Stats flags its winners, so without any the scores do not decide."""
    flags = {seat.won for seat in play.seats}
    if len(flags) == 1 and (cooperative or len(sides_of(play.seats)) == 1):
        play.unranked = Unranked.NO_OPPONENT
        play.notes.append(_("Won.") if True in flags else _("Lost."))
    elif not any(seat.won or seat.place for seat in play.seats):
        play.unranked = Unranked.NO_WINNER
    if ignored:
        play.unranked = Unranked.IGNORED
