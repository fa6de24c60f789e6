"""The sample club's events: three Preisskat evenings that make a championship, and tonight's Euchre."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from decimal import Decimal
from random import Random

from scorekeeper.competition.championships import read_formula
from scorekeeper.competition.fees import Fees, FeeStep
from scorekeeper.competition.formats import FORMATS
from scorekeeper.demo import deals as invent
from scorekeeper.models import Entrant, Event, Meetup, Player, Season
from scorekeeper.queries.events import DrawnTable, LoadedEvent
from scorekeeper.queries.money import EventMoney
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.scoring.points import to_json
from scorekeeper.services.championships import set_championship
from scorekeeper.services.events import money, rounds
from scorekeeper.services.events.entrants import adjust
from scorekeeper.services.events.setup import open_event
from scorekeeper.services.sheets import Submission, amend
from scorekeeper.sheet.deals import record_deal
from scorekeeper.sheet.endings import record_paper_result

SKAT_DAYS_AGO, SKAT_ENTRANTS, EUCHRE_ENTRANTS = (45, 24, 3), 11, 12
# How far each table has got in tonight's second round.
EUCHRE_DEALS = (5, 3, 6)
FEES = Fees(
    currency="EUR",
    entry=5,
    entry_per="round",
    figure="lost",
    steps=(FeeStep(1, Decimal("0.5")), FeeStep(4, 1)),
    prizes=(50, 30, 20),
)


class DemoEvents:
    """They are run through the services, as an organiser would."""

    def __init__(self, dice: Random, skills: Mapping[Player, float]) -> None:
        self.dice, self.skills = dice, skills

    def play(self, season: Season, tonight: Meetup) -> None:
        regulars = list(self.skills)[: EUCHRE_ENTRANTS + 2]
        for days in SKAT_DAYS_AGO:
            day = tonight.date - timedelta(days)
            meetup = Meetup.objects.create(date=day, title="Skat evening", venue=tonight.venue, is_open=False)
            self._preisskat(
                meetup, self.dice.sample(regulars, SKAT_ENTRANTS), is_latest=days == SKAT_DAYS_AGO[-1]
            )
        formula = read_formula({"combine": "best", "best": 4})
        set_championship(season.pk, Submission(), game=GAMES["skat"], formula=formula)
        self._euchre(tonight, self.dice.sample(regulars, EUCHRE_ENTRANTS))

    def _preisskat(self, meetup: Meetup, players: Sequence[Player], *, is_latest: bool) -> None:
        """On paper, but for the latest one's top table. That one also has a penalty, and two sums unpaid."""
        event = self._open("preisskat", meetup, players)
        money.set_fees(event.pk, Submission(), fees=FEES)
        for number in (1, 2):
            loaded = _next_round(event)
            for table in loaded.tables[number]:
                on_a_phone = is_latest and (number, table.number) == (2, 1)
                self._play(loaded, table, invent.skat, on_paper=not on_a_phone)
        if is_latest:
            adjust(event.pk, Submission(), number=3, points=-50, reason="Late for the second series")
        rounds.close_round(event.pk, Submission(), number=2)
        accounts = list(EventMoney(_loaded(event), FEES).accounts.items())[2 if is_latest else 0 :]
        money.mark_paid(event.pk, Submission(), sums={number: each.total for number, each in accounts})

    def _euchre(self, meetup: Meetup, players: Sequence[Player]) -> None:
        event = self._open("progressive-euchre", meetup, players)
        loaded = _next_round(event)
        for table in loaded.tables[1]:
            self._play(loaded, table, invent.euchre)
        loaded = _next_round(event)
        for table, deals in zip(loaded.tables[2], EUCHRE_DEALS, strict=True):
            self._play(loaded, table, invent.euchre, most=deals)

    def _open(self, slug: str, meetup: Meetup, players: Sequence[Player]) -> Event:
        """With a seed and lots that are the same every time."""
        format, names = FORMATS[slug], [player.name for player in players]
        event = open_event(slug, format.setup(GAMES[format.game]), names, rounds=format.rounds, meetup=meetup)
        Event.objects.filter(pk=event.pk).update(seed=self.dice.getrandbits(30))
        for entrant in event.entrants.all():
            Entrant.objects.filter(pk=entrant.pk).update(lot=self.dice.getrandbits(30))
        return event

    def _play(
        self,
        loaded: LoadedEvent,
        drawn: DrawnTable,
        inventor: invent.Inventor,
        *,
        on_paper: bool = False,
        most: int | None = None,
    ) -> None:
        skills = [self.skills[player] for player in loaded.players_at(drawn.entrants)]
        entries, table = invent.play(self.dice, inventor, loaded.setup.table(len(skills)), skills, most)
        sheet, last = drawn.session_id or 0, ""
        if on_paper:
            figures = {figure.name: list(figure.count(table)) for figure in table.game.figures}
            totals = list(map(to_json, table.totals))
            amend(sheet, Submission(), record_paper_result, totals=totals, figures=figures)
            return
        for number, facts in enumerate(entries, 1):
            amend(sheet, Submission(), record_deal, key=(key := f"deal-{number}"), after=last, facts=facts)
            last = key


def _next_round(event: Event) -> LoadedEvent:
    rounds.play_next_round(event.pk, Submission())
    return _loaded(event)


def _loaded(event: Event) -> LoadedEvent:
    return LoadedEvent(Event.objects.get(pk=event.pk))
