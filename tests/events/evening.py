"""Short ways to run an event and read it back."""

from scorekeeper.competition.formats import FORMATS, Setup, read_choices
from scorekeeper.models import Event
from scorekeeper.queries.events import LoadedEvent
from scorekeeper.queries.games import game_named
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.services.events.rounds import play_next_round
from scorekeeper.services.events.setup import open_event
from scorekeeper.services.sheets import Submission, amend
from scorekeeper.sheet.endings import record_paper_result
from tests.ci import in_ci

NAMES = """Alder Briony Cedric Dunya Emeka Fenna Goran Hazel Ilka Jorun Kasimir Liv Matteo Nuala Osric Petra
    Quill Runa Soren Tamsin Ulric Vesna Wendel Xenia""".split()  # noqa: SIM905


def swept_games():
    """Every game that has a sheet. Outside CI, every eighth."""
    games = [(slug, game) for slug, game in GAMES.items() if game.has_sheet]
    return in_ci(games, games[::8])


def names(count):
    return NAMES[:count] if count <= len(NAMES) else [f"Player {number}" for number in range(1, count + 1)]


def setup_of(format="preisskat", game="", rules=None, **choices):
    usual = FORMATS[format].setup(game_named(game or FORMATS[format].game), rules)
    return Setup(usual.game, usual.rules, read_choices(usual.game, usual.choices.as_json() | choices))


def an_event(format="preisskat", players=8, *, rounds=2, game="", rules=None, day=None, **choices):
    players = names(players) if isinstance(players, int) else players
    return open_event(format, setup_of(format, game, rules, **choices), players, rounds=rounds, day=day)


def loaded(event):
    return LoadedEvent(Event.with_deleted.get(pk=event.pk))


def do(service, event, **what):
    """Returns the entry in the log."""
    return service(event.pk, Submission(), **what)


def next_round(event, **what):
    """Returns its tables."""
    do(play_next_round, event, **what)
    now = loaded(event)
    return now.tables[len(now.started)]


def hand_in(table, totals, **figures):
    sent = Submission(accepts_any_winner=True)
    amend(table.session_id, sent, record_paper_result, totals=totals, figures=figures)


def play_round(event, total_of=lambda entrant: 100 * entrant):
    """On paper, for a game without partners."""
    for table in (tables := next_round(event)):
        hand_in(table, list(map(total_of, table.entrants)))
    return tables


def standing(event, after=None):
    now = loaded(event)
    return [(row.rank, str(now.entrants[row.entrant]), row.total) for row in now.standing(after)]
