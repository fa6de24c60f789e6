"""The meanings that a spreadsheet's column can be given, in the reader's language."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.exchange.records import Excerpt
from scorekeeper.exchange.spreadsheets.headers import ORDINAL, ordinal, told_meaning

OF_THE_GAME = {
    "date": _("Date"),
    "game": _("Game"),
    "meetup": _("Meetup"),
    "session": _("Number of the game"),
    "deal": _("Number of the deal"),
    "table": _("Table"),
    "location": _("Venue"),
    "duration": _("Play time in minutes"),
    "notes": _("Notes"),
}
OF_PLAYERS = {
    "person": _("This player's scores"),
    "person_place": _("This player's places"),
    "person_mark": _("This player's marks, such as W and L"),
    "player": _("Player"),
    "partner": _("Partner"),
    "team": _("Team"),
    "players": _("All the players"),
    "score": _("Score"),
    "total": _("Running total"),
    "place": _("Place"),
    "winner": _("Winner"),
    "loser": _("Loser"),
    "opponent": _("Opponent"),
    "scores": _("All the scores, as in 21-15"),
    "round_score": _("Scores of one game or deal"),
}
LABELS = {"ignore": _("Leave it out"), **OF_THE_GAME, **OF_PLAYERS}
FEWEST_SIDES, MOST_SIDES = 4, 12


def label_of(told: str) -> str:
    """The label of a meaning as `--column` spells it. Those that only our export has stay as they are."""
    meaning = told_meaning(told, "")
    if told in LABELS or not meaning or not meaning.side:
        return str(LABELS.get(told, told))
    field = LABELS.get(meaning.field, meaning.field)
    if meaning.side.isdecimal():
        return f"{field} {meaning.side}"
    place = ORDINAL.fullmatch(meaning.side)
    side = gettext("Place %(number)s") % {"number": place[1]} if place else LABELS[meaning.side]
    return gettext("%(subject)s: %(cause)s") % {"subject": side, "cause": field}


def choices_for(excerpt: Excerpt) -> list[tuple[str, object]]:
    """The meanings to choose from, in groups, with as many numbered sides as the sheet has room for."""
    numbers = range(1, min(MOST_SIDES, max(FEWEST_SIDES, len(excerpt.columns) // 2)) + 1)
    by_side = [f"{field}{number}" for number in numbers for field in ("player", "partner", "score", "place")]
    by_side += ["winner_score", "loser_score", "opponent_score"]
    by_side += [ordinal(number) + field for number in numbers for field in ("", "_score")]
    groups = {
        gettext("The game"): OF_THE_GAME,
        gettext("Players and results"): OF_PLAYERS,
        gettext("Several sides in a row"): by_side,
    }
    return [
        ("ignore", LABELS["ignore"]),
        *((title, [(each, label_of(each)) for each in group]) for title, group in groups.items()),
    ]
