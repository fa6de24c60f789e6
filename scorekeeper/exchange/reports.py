"""A meetup report in Japanese or English: prose, with a few lines of a fixed shape."""

import datetime as dt
import re
from dataclasses import dataclass, field
from itertools import zip_longest

from scorekeeper.exchange import limits
from scorekeeper.exchange.dates import read_date
from scorekeeper.exchange.records import Options, PersonInFile, Play, Reading, SeatInFile, shown
from scorekeeper.exchange.thousands import read_game_score
from scorekeeper.exchange.values import (
    HOURS,
    MINUTES,
    key_of,
    narrow,
    read_minutes,
    read_name,
    storable,
)
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import Text, _, ngettext

# No line of a fixed shape is longer, and the patterns need not be quick on one that is.
LONGEST_LINE = 1_000
PLAY_TIME = r"プレイ時間|play(?:ing)? ?time"
TIME_LINE = re.compile(rf"[(\[]\s*(.*(?:{PLAY_TIME}).*?)\s*[)\]]", re.IGNORECASE)
# How Scorekeeper's own reports start. There each game is a paragraph, with a play time only if one is known.
OWN_START = re.compile(
    r"(?:(?:^|\r)Report: [^\r\n]{1,200}|\sレポート) {0,9}[\r\n]{1,2}(?:Date|日付)[:：]", re.M
)
NOTES_LINE = re.compile(r"(?:notes|メモ)\s*:\s*(.*)", re.IGNORECASE)
LABELLED = re.compile(
    r"(?:(?P<date>日付|date)|(?P<location>場所|location)|(?P<result>結果|results?)|(?P<players>プレイヤー|players))"
    r"\s*(?::\s*(?P<rest>.*))?",
    re.IGNORECASE,
)
NUMBERED = re.compile(r"(?:第?\d+\s*(?:戦目?|回戦|ゲーム目)|game\s*\d+)", re.IGNORECASE)
ONE_OF_SEVERAL = re.compile(rf"{NUMBERED.pattern}\s*(?:\((.*?)\))?\s*:\s*(.*)", re.IGNORECASE)
# Prose may begin with the number of a game too, but does not end on a score.
UNFINISHED = re.compile(rf"{NUMBERED.pattern}.*\d$", re.IGNORECASE)
# A range gives its first number.
RANGE = re.compile(r"(?<=\d)\s*(?:[-−‐–—ー~〜]|to)\s*\d+")
DURATION = re.compile(
    rf"(?<![\d.])(?:\d+(?:[.,]\d+)?\s*{HOURS}半?(?:[,\s]*(?:and\s+)?\d+\s*{MINUTES}|\d\d\b)?"
    rf"|\d+\s*{MINUTES})(?![a-z])",
    re.IGNORECASE,
)
EACH = re.compile(r"各|\beach\b", re.IGNORECASE)
ABANDONED = re.compile(r"途中終了|abandoned", re.IGNORECASE)
# A comma between digits groups thousands, unless a name follows it.
BETWEEN_SIDES = re.compile(r"、|,(?!\d{3}(?:$|[,、.]))")
SIDE = re.compile(r"(.+?)[\s:]+((?:[-–]|[+−▲△]\s?)?\d[\d.,+−–-]*\s*(?:点|points|pts)?)")
PARTNERS = re.compile(r"&|\band\b")
PLACE_FIRST = re.compile(r"(\d{1,3})(?:\s*位|(?:\.|st|nd|rd|th)\s)\s*(.+)")
# No name holds another side's score, or ends in a dash that may be a minus.
NO_NAME = re.compile(r"[\s:][-+−–▲△]?\d[\d.,]*(?:点|points|pts)?[\s;/|・。]|\s[-–]$")
SPLITS = re.compile(r"[,、]|(?:^|\s)[-−–]?\d+(?:\s|$)|[.。]$")
SCORES = re.compile(r"\s[-+−–▲△]?\d+点?\s*[、,].*\S\s+[-+−–▲△]?\d+点?$")
HEAD_COUNT = re.compile(r"\s*の\s*(\d{1,4})\s*[人名]$")
PLACES_LINE = re.compile(r"(?:順位|places)\s*:\s*(\d.*)", re.IGNORECASE)
PLACE = re.compile(r"(\d{1,3})\s*[.位]\s*(.+)")
# A name in quotation marks is taken whole. Until it is read, its signs are moved to a private plane.
QUOTED = re.compile(r"(?<![^\s、,&])[“「]([^\s”」][^”」]{0,80})[”」](?=\s*(?:$|[、,&の\d−-]|and\b))")
PRIVATE = 0xF0000
ME = ("自分", "私", "me", "myself", "i")
WITH_ME = re.compile(r"自分|[+/・]\s*me$|^me\s*[+/・]", re.IGNORECASE)
LATIN = re.compile(r"[\u0000-\u024f\u2010-\u2027]+")


@dataclass
class _Heading:
    where: Text
    line: str
    game: str
    minutes: int | None = None
    each: bool = False
    abandoned: bool = False
    notes: list[str | Text] = field(default_factory=list)
    players: list[PersonInFile] = field(default_factory=list)
    places: list[SeatInFile] = field(default_factory=list)
    plays: list[Play] = field(default_factory=list)
    lists_results: bool = False
    last_result: str = ""


def recognises(text: str) -> bool:
    timed = re.search(rf"(?:^|\r)[^\S\n]{{0,20}}[(\[（［].{{0,200}}(?:{PLAY_TIME})", text, re.I | re.M)
    return bool(timed or OWN_START.search(text))


def read(text: str, options: Options, reading: Reading) -> None:
    reading.format = _("Meetup report")
    if max(text.count("\n"), text.count("\r")) > limits.ROWS:
        raise Refusal(_("A file holds at most %(most)s rows. Split it.", most=limits.ROWS))
    report, above = _ReportReader(options, reading, is_own=bool(OWN_START.search(text))), ""
    for number, written in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line := narrow(storable(written[: LONGEST_LINE + 1])):
            where = _("Line %(number)s", number=number)
            with reading.at(where):
                report.take(line, above, where)
            above = line
            report.lines_in_paragraph += 1
        else:
            report.lines_in_paragraph, report.in_game = 0, False
    report.finish()


class _ReportReader:
    def __init__(self, options: Options, reading: Reading, *, is_own: bool) -> None:
        self.options, self.reading, self.is_own = options, reading, is_own
        # Those read so far, and whether one of them was a game's heading.
        self.lines_in_paragraph, self.in_game = 0, False
        self.headings: list[_Heading] = []
        self.date: dt.date | None = None
        self.location = ""
        self.has_date_line = self.needs_me = False
        self.prose = 0

    def take(self, line: str, above: str, where: Text) -> None:
        labelled = LABELLED.fullmatch(line)
        if labelled and (labelled["result"] or labelled["players"]) and self._follows_title(above):
            self._open(above, "", where)
        heading = self.headings[-1] if self.headings else None
        follows_results = bool(LABELLED.fullmatch(above) or NUMBERED.match(above))
        if timed := TIME_LINE.fullmatch(line):
            self._open(above, timed[1], where)
        elif heading and self.is_own and (noted := NOTES_LINE.fullmatch(line)):
            self._note(heading, noted[1])
        elif labelled and labelled["result"]:
            self._check_heading(heading, line)
            if heading and labelled["rest"]:
                self._result(heading, labelled["rest"], line, where)
            elif heading:
                heading.lists_results = True
        elif heading and heading.lists_results and (one := ONE_OF_SEVERAL.fullmatch(line)):
            self._result(heading, one[2], line, where, note=one[1] or "")
        elif heading and heading.lists_results and follows_results and UNFINISHED.match(line):
            raise _unreadable(line)
        elif labelled and labelled["rest"] and labelled["players"] and heading:
            heading.players = self._players(labelled["rest"], line)
        elif heading and len(heading.plays) < 2 and (placed := PLACES_LINE.fullmatch(line)):
            heading.places = self._places(placed[1])
            self.prose += not heading.places
        elif labelled and labelled["rest"] and labelled["date"]:
            self.has_date_line = True
            if self.date not in (None, day := read_date(labelled["rest"], self.options.date_order)):
                raise Refusal(
                    _("A report is of one meetup, but this is a second date: “%(line)s”", line=shown(line))
                )
            self.date = day
        elif labelled and labelled["rest"] and labelled["location"] and not self.location:
            self.location = read_name(labelled["rest"])
        elif heading and above == heading.last_result and SCORES.search(line):
            raise _unreadable(line)
        else:
            self.prose += 1

    def _follows_title(self, above: str) -> bool:
        """Whether the line above names a game. It is prose while the last game waits for its result."""
        last = self.headings[-1] if self.headings else None
        is_waiting = last is not None and not (last.last_result or last.players)
        is_label = bool(LABELLED.fullmatch(above))
        return self.is_own and self.lines_in_paragraph == 1 and not (self.in_game or is_waiting or is_label)

    def _note(self, heading: _Heading, note: str) -> None:
        if self.in_game:
            (heading.plays[-1] if heading.plays else heading).notes.append(note)
        else:
            self.prose += 1

    def _check_heading(self, heading: _Heading | None, line: str) -> None:
        """Refuses a second result under one heading: more likely a game's time line is missing."""
        if heading is None or heading.last_result:
            cause = _("This result has no game and play time above it: “%(line)s”", line=shown(line))
            raise Refusal(cause)

    def _open(self, title: str, times: str, where: Text) -> None:
        heading = _Heading(where, title, title, each=bool(EACH.search(times)))
        self.headings.append(heading)
        if (
            not title
            or LABELLED.fullmatch(title)
            or TIME_LINE.fullmatch(title)
            or ONE_OF_SEVERAL.match(title)
        ):
            raise Refusal(_("The name of a game must stand just above “%(line)s”.", line=shown(times)))
        self.prose -= 1
        self.in_game = True
        if not times:
            return
        heading.abandoned = bool(ABANDONED.search(times))
        before, after = re.split(PLAY_TIME, times, maxsplit=1, flags=re.IGNORECASE)
        # Teaching time may follow the play time as well as lead it.
        own = re.split(r"説明|インスト|teach", RANGE.sub("", after), maxsplit=1, flags=re.IGNORECASE)[0]
        heading.minutes = _minutes_in(own)
        if before or not DURATION.fullmatch(after.strip(" :")):
            heading.notes.append(times)

    def _result(self, heading: _Heading, said: str, line: str, where: Text, note: str = "") -> None:
        heading.last_result = line
        play = Play(where=where, game=heading.game, date=None, minutes=_minutes_in(note))
        play.notes = [*heading.notes, note]
        if ABANDONED.fullmatch(said.strip(" .。")):
            play.abandoned = True
        else:
            play.seats = self._seats(said, line, heading.game)
        heading.plays.append(play)

    def _seats(self, said: str, line: str, game: str) -> list[SeatInFile]:
        sides = []
        for team, part in enumerate(BETWEEN_SIDES.split(_hide_quoted(said).rstrip(" .。"))):
            found = SIDE.fullmatch(part.strip()) if len(line) <= LONGEST_LINE else None
            if not found or NO_NAME.search(found[1]):
                raise _unreadable(line)
            placed = PLACE_FIRST.fullmatch(found[1])
            names = [name.strip() for name in PARTNERS.split(placed[2] if placed else found[1])]
            if not all(map(read_name, names)):
                raise _unreadable(line)
            score = read_game_score(found[2], _names(game), self.reading)
            place = int(placed[1]) if placed else None
            sides.append([SeatInFile(self._person(name), score, place, team=str(team)) for name in names])
        # A report gives no seats, and partners sit across from each other.
        return [seat for turn in zip_longest(*sides) for seat in turn if seat]

    def _players(self, said: str, line: str) -> list[PersonInFile]:
        counted = HEAD_COUNT.search(said := _hide_quoted(said).rstrip(" .。"))
        names = re.split(r"[、,&]|\band\b", HEAD_COUNT.sub("", said))
        people = [self._person(name) for name in names if read_name(name)]
        if counted and int(counted[1]) != len(people):
            cause = _("This line names %(found)s players: “%(line)s”", found=len(people), line=shown(line))
            raise Refusal(cause)
        return people

    def _places(self, said: str) -> list[SeatInFile]:
        """The players and places in a line, or none if it is only prose."""
        found = [PLACE.fullmatch(part.strip()) for part in re.split("[、,]", _hide_quoted(said))]
        sides = [
            [
                SeatInFile(self._person(name), place=int(side[1]), team=str(team))
                for name in PARTNERS.split(side[2])
            ]
            for team, side in enumerate(found)
            if side
        ]
        return [seat for turn in zip_longest(*sides) for seat in turn if seat] if all(found) else []

    def _person(self, name: str) -> PersonInFile:
        if key_of(name) not in ME:
            if WITH_ME.search(name.strip()):
                raise _unreadable(name)
            return PersonInFile(read_name("".join(chr(ord(c) % PRIVATE) for c in name)))
        self.needs_me = True
        return PersonInFile(read_name(self.options.me))

    def finish(self) -> None:
        reading, options = self.reading, self.options
        if not self.has_date_line and not options.date:
            reading.error(_("The report gives no date."), option="date")
        if self.needs_me and key_of(options.me) in ("", *ME):
            reading.error(_("The report's author is called only “me” or “自分”."), option="me")
        for heading in self.headings:
            if not heading.last_result and (heading.players or heading.places):
                heading.plays.append(
                    Play(where=heading.where, game=heading.game, date=None, notes=heading.notes)
                )
            elif not heading.last_result:
                reading.error(_("“%(line)s” has no result.", line=shown(heading.line)), heading.where)
            self._add(heading)
        if self.prose > 0:
            reading.skip(ngettext("%(count)s line of prose.", "%(count)s lines of prose.", self.prose))

    def _add(self, heading: _Heading) -> None:
        is_shared = len(heading.plays) > 1 and not heading.each
        if is_shared and heading.minutes and not all(play.minutes for play in heading.plays):
            cause = _("One play time stands for several games, so it goes to the notes.")
            self.reading.warn(cause, heading.where)
        for play in heading.plays:
            play.date, play.location = self.date, self.location
            play.game, play.other_name = _names(heading.game)
            play.minutes = play.minutes or (None if is_shared else heading.minutes)
            places = {key_of(seat.person.name): seat.place for seat in heading.places}
            for seat in play.seats:
                seat.place = places.get(key_of(seat.person.name), seat.place)
            play.seats = play.seats or heading.places
            if is_shared and heading.minutes and not heading.notes:
                play.notes.append(_("%(minutes)s min", minutes=heading.minutes))
            scored = {key_of(seat.person.name) for seat in play.seats}
            if not scored or len(heading.plays) == 1:
                play.seats += [
                    SeatInFile(each) for each in heading.players if key_of(each.name) not in scored
                ]
            self.reading.add(play)
        if heading.abandoned and heading.plays and not any(play.abandoned for play in heading.plays):
            heading.plays[-1].abandoned = True


def needs_quotes(name: str) -> bool:
    """Whether a report that gave the name bare would be read as something else."""
    name = narrow(name)
    patterns = (PARTNERS, WITH_ME, NO_NAME, SPLITS)
    return key_of(name) in ME or any(each.search(name) for each in patterns) or bool(PLACE_FIRST.match(name))


def _minutes_in(text: str) -> int | None:
    taken = DURATION.search(text)
    return read_minutes(re.sub(r"and|(?<!\d),", "", taken[0], flags=re.IGNORECASE)) if taken else None


def _unreadable(line: str) -> Refusal:
    return Refusal(_("This result cannot be read: “%(line)s”", line=shown(line)))


def _hide_quoted(said: str) -> str:
    return QUOTED.sub(
        lambda name: "".join(chr(PRIVATE + ord(c)) if c <= "\uffff" else c for c in name[1]), said
    )


def _names(title: str) -> tuple[str, str]:
    """A heading in two scripts: its Latin name, then the other."""
    words = (
        [word.strip("()/") for word in title.replace("(", " (").split()] if not LATIN.fullmatch(title) else []
    )
    words = list(filter(None, words))
    is_latin = [bool(LATIN.fullmatch(word)) for word in words]
    letters = [n for n, word in enumerate(words) if is_latin[n] and re.search("[a-zA-Z]", word)]
    others = [n for n in range(len(words)) if not is_latin[n]]
    if letters and others and letters[0] > others[-1]:
        return read_name(" ".join(words[letters[0] :])), " ".join(words[: letters[0]])
    if letters and others and letters[-1] < others[0]:
        return read_name(" ".join(words[: others[0]])), " ".join(words[others[0] :])
    return read_name(title), ""
