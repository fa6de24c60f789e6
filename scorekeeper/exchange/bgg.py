"""BoardGameGeek's plays XML."""

import datetime as dt
import io
import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from scorekeeper.exchange import limits
from scorekeeper.exchange.dates import read_date
from scorekeeper.exchange.json_files import count, flag
from scorekeeper.exchange.plays import report_unused, score_or_note
from scorekeeper.exchange.records import Options, PersonInFile, Play, Reading, SeatInFile, shown
from scorekeeper.exchange.values import key_of, read_minutes, read_name, storable
from scorekeeper.models import Unranked
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _

USED = {
    "play": {"id", "date", "quantity", "length", "incomplete", "nowinstats", "location"},
    "item": {"name"},
    "player": {"username", "name", "score", "win"},
    "players": set(),
    "comments": set(),
}
NO_DATE = ("", "0000-00-00")
ANONYMOUS = ("", "anonymousplayer")
ERROR_PAGE = re.compile(r"""(?:class=["']messagebox error["'][^<>]{0,200}|<message)>([^<]{1,500})""")


def recognises(text: str) -> bool:
    return re.match(r"\s*<[?!a-zA-Z]", text) is not None


def read(text: str, options: Options, reading: Reading) -> None:
    reading.format = "BoardGameGeek"
    if page := ERROR_PAGE.search(text):
        raise Refusal(_("This is an error page, which says: “%(message)s”", message=shown(page[1])))
    elements, unused = _elements(text), Counter[str]()
    total, found = count(next(elements).attrib, "total"), 0
    for element in elements:
        if element.tag != "play":
            unused[element.tag] += 1
            continue
        found += 1
        where = _("Play %(number)s", number=shown(element.get("id") or found))
        with reading.at(where):
            play = Play(where=where, game="", date=None)
            _fill(play, element, options, reading)
            if play.game:
                reading.add(play)
            else:
                reading.skip(_("It names no game."), where)
        unused.update(_unused(element))
    if total > found:
        part = _(
            "The file holds only %(some)s of %(all)s plays. Import the other pages too.",
            some=found,
            all=total,
        )
        reading.warn(part) if found else reading.error(part)
    reading.plays.sort(key=lambda play: (play.date or dt.date.min, len(play.id), play.id))
    report_unused(unused, reading)


def _elements(text: str) -> Iterator[Element]:
    """The root as it opens, then each of its children, whole and one at a time."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse

    if text.count("<") + text.count("=") // 10 > limits.XML_ELEMENTS:
        raise Refusal(_("The file holds more values than an import takes. Split it."))
    path: list[Element] = []
    try:
        for event, element in iterparse(io.StringIO(text.lstrip()), ("start", "end"), forbid_dtd=True):
            element.tag = element.tag.rpartition("}")[2]
            if event == "end":
                path.pop()
                if len(path) == 1:
                    yield element
                    path[0].clear()
                continue
            path.append(element)
            if len(path) > limits.XML_DEPTH:
                raise Refusal(_("The file is nested too deeply."))
            if len(path) == 1:
                if element.tag != "plays":
                    raise Refusal(_("This XML file is not a list of BoardGameGeek plays."))
                yield element
    except DefusedXmlException:
        raise Refusal(_("XML with a DTD or entities is not accepted.")) from None
    except ParseError as error:
        line, column = error.position
        cause = _(
            "The XML is damaged or cut short at line %(line)s, column %(column)s.", line=line, column=column
        )
        raise Refusal(cause) from None
    except UnicodeError:
        raise Refusal(_("This XML file is not a list of BoardGameGeek plays.")) from None


def _fill(play: Play, element: Element, options: Options, reading: Reading) -> None:
    said, item = element.attrib, element.find("item")
    if key := said.get("id", "").strip():
        play.id = f"bgg:{key}"
    if (day := said.get("date", "").strip()) not in NO_DATE:
        play.date = read_date(day, options.date_order)
    play.game = "" if item is None else read_name(item.get("name", ""))
    play.location = read_name(said.get("location", ""))
    play.minutes = read_minutes(said.get("length", "").strip())
    play.notes.append(storable(element.findtext("comments", "")))
    if (times := count(said, "quantity")) > 1:
        play.notes.append(_("Played %(times)s times.", times=times))
        reading.warn(_("It stands for %(times)s plays, and is kept as one.", times=times), play.where)
    for player in element.iterfind("players/player"):
        person = _person(player)
        score = score_or_note(player.get("score", ""), person, play, reading)
        play.seats.append(SeatInFile(person, score, won=flag(player.attrib, "win")))
    play.abandoned = flag(said, "incomplete")
    if flag(said, "nowinstats"):
        play.unranked = Unranked.IGNORED
    elif len(play.seats) > 1 and all(seat.won for seat in play.seats):
        play.unranked = Unranked.NO_OPPONENT
        play.notes.append(_("Won."))
    elif not any(seat.won for seat in play.seats) and len({seat.score for seat in play.seats}) == 1:
        play.unranked = Unranked.NO_WINNER


def _person(player: Element) -> PersonInFile:
    name, username = read_name(player.get("name", "")), read_name(player.get("username", ""))
    if username:
        return PersonInFile(name or username, f"bgg:{key_of(username)}")
    return PersonInFile(name, is_guest=key_of(name) in ANONYMOUS)


def _unused(play: Element) -> Iterator[str]:
    for element in play.iter():
        if element.tag not in USED:
            yield element.tag
            continue
        for name, value in element.items():
            if value not in ("", "0") and name not in USED[element.tag]:
                yield f"{element.tag}.{name}"
