"""A small club in which every exported field is put to use, and short ways to export and import."""

import io
import json
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from uuid import uuid4

from django.db import transaction

from scorekeeper.competition.championships import read_formula
from scorekeeper.competition.fees import Fees, FeeStep
from scorekeeper.exchange.club.writing import write_club
from scorekeeper.models import Absence, Championship, GameSession, Handover, Player, SitOut
from scorekeeper.scoring import text
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.services import deleting, ratings, sessions
from scorekeeper.services.club import describe_club, set_up_club
from scorekeeper.services.events import entrants, rounds
from scorekeeper.services.events.setup import open_event, save_format
from scorekeeper.services.house_rules import save_house_rules
from scorekeeper.services.meetups import add_attendee, meetup_on, open_meetup
from scorekeeper.services.members import count_home_games
from scorekeeper.services.own_games import build_game
from scorekeeper.services.players import edit_player, player_named
from scorekeeper.services.seasons import save_season
from scorekeeper.services.sheets import Submission, amend
from scorekeeper.sheet import deals, endings
from tests.club import FOUR, HEARTS_DEAL, add, fresh, played, rescore, start
from tests.events.evening import do, hand_in, loaded, next_round, setup_of
from tests.exchange.files import bring

DAY = date(2026, 4, 5)
THREE = ["青葉", 'L\'As, "Zwölf"', "=1+1"]
TALLY = {
    "name": "Lantern Tally",
    "shape": "tally",
    "players": [3],
    "takings": [{"what": "Hearts", "count": [13], "points": 1}],
}
OLD_FILE = """date,game,player,team,score,place,guest
2025-01-05,Hearts,Alder,a,10,,
2025-01-05,Hearts,Bri,a,10,,
2025-01-05,Hearts,Visitor,,,,yes
2025-01-06,Coeurs,Alder,,1.5,2,
2025-01-06,Coeurs,Bri,,-2,1,
"""
OLD_OPTIONS = {"match_player": {"Bri": "Briony"}, "match_game": {"Coeurs": "Hearts"}}
OLD_PLAYS = """<plays total="2"><play id="7" date="2025-02-01"><item name="Patience"/></play>
<play id="8" date="2025-02-01"><item name="Hearts"/><players><player username="alder7" name="Alder" win="1"/>
<player name="Dunya"/></players></play></plays>"""


def exported():
    write_club(file := io.BytesIO())
    return file.getvalue()


def bring_in(data, **options):
    if not isinstance(data, bytes):
        data = (data if isinstance(data, str) else json.dumps(data)).encode()
    summary = bring(data, **options)
    ratings.catch_up()
    return summary


@contextmanager
def another_club():
    """All that is stored inside is gone afterwards."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def fill():
    describe_club(name="", games=["skat", "hearts"])
    set_up_club(name="Lantern Card Club", time_zone="Asia/Tokyo", is_private=True)
    meetup = open_meetup(uuid=uuid4(), day=DAY, title="春の例会", venue="Lantern Hall")
    _enter_deals(meetup)
    _enter_results(meetup)
    _run_events(meetup)
    meetup.notes, meetup.is_open = "Bring a pack.", False
    meetup.save()
    count_home_games(counts=True)
    meetup_on(DAY, at_home=True)
    add_attendee(meetup, "Onlooker")
    SitOut.objects.create(meetup=meetup, player=player_named("Onlooker"))
    Absence.objects.create(meetup=meetup, player=player_named("Dunya"))
    edit_player(Player.known_as("Alder"), name="Alder", aliases=["アルダー"], card="QS")
    save_house_rules(GAMES["hearts"], "Short", {"target": 50})
    spring = save_season(uuid4(), name="Spring", first_day=date(2026, 3, 1), last_day=date(2026, 5, 31))
    Championship.objects.create(
        season=spring, game_slug="skat", choices=read_formula({"combine": "best", "best": 7}).as_json()
    )
    bring_in(OLD_FILE, **OLD_OPTIONS)
    bring_in(OLD_PLAYS)
    start("hearts", FOUR, HEARTS_DEAL)


def _enter_deals(meetup):
    hearts = start("hearts", FOUR, HEARTS_DEAL, HEARTS_DEAL, rules={"target": 30}, meetup=meetup, minutes=25)
    cause = text._("%(who)s cannot have taken %(count)s.", who=text.who(1), count=14)
    refused = {"facts": {"hearts": [0, 14, 0, 0], "queen": 1}, "cause": text.dump(cause)}
    add(hearts, [0, 27, 0, 0], refused=refused, play_on=True)
    amend(hearts.pk, Submission(), endings.finish)
    Handover.objects.create(session=hearts, seat=3, after=hearts.deals.first(), player=player_named("Emeka"))
    Handover.objects.create(session=hearts, seat=0, after=hearts.deals.all()[1], guest="A neighbour")
    rescore(fresh(hearts))

    # The first deal goes, and the second keeps the dealer who sat it out.
    skat = start("skat", FOUR, [0, 24, 0, 0], [48, 0, 0, 0], meetup=meetup, just_scores=True)
    amend(skat.pk, Submission(), deals.delete_deal, key=skat.deals.first().key, revision="1")

    # Without its first deal the hands are larger, so the second no longer fits.
    wizard = start("wizard", THREE, {"bids": [1, 0, 0], "tricks": [1, 0, 0]}, meetup=meetup)
    add(wizard, {"bids": [1, 0, 0], "tricks": [1, 1, 0]})
    amend(wizard.pk, Submission(), deals.delete_deal, key=wizard.deals.first().key, revision="1")
    amend(
        wizard.pk,
        Submission(),
        deals.record_bids,
        key="next",
        after=wizard.deals.last().key,
        facts={"bids": [0, 2, 1]},
    )

    build_game(TALLY)
    own = start("Lantern Tally", THREE, {"taken_1": [4, 4, 5]}, meetup=meetup)
    amend(own.pk, Submission(), endings.abandon)

    plain = start("Pub Rummy", FOUR, [1.25, -2, 0, 3], guests=["Dunya"], meetup=meetup)
    GameSession.objects.filter(pk=plain.pk).update(
        notes='Two lines,\nand "quotes"', away=[2], table_number=3, started_by="Wren"
    )
    amend(plain.pk, Submission(), sessions.join, name="Emeka")


def _run_events(meetup):
    """A Preisskat with money and a draft, pairs with a bye, and an own game before its first round."""
    skat = open_event("preisskat", setup_of(), FOUR, rounds=2, title="Lantern Cup", meetup=meetup)
    [table] = next_round(skat)
    hand_in(table, [900, 900, 310, -40], won=[9, 9, 4, 1], lost=[1, 1, 2, 5])
    rounds.confirm_sheet(table.session_id, Submission())
    do(entrants.settle_tie, skat, order=table.entrants[:2])
    do(entrants.adjust, skat, number=table.entrants[2], points=Decimal("-12.5"), reason="Late")
    do(entrants.pin, skat, number=table.entrants[0], table=1)
    do(entrants.withdraw, skat, number=table.entrants[3])
    skat.entrants.filter(number=table.entrants[3]).update(stood_in=[1])
    do(rounds.draw_round, skat, number=2)
    fees = Fees(currency="EUR", entry=5, figure="lost", steps=(FeeStep(1, Decimal("0.5")),), prizes=(75, 25))
    skat.tariffs.create(terms=fees.as_json())
    skat.fines.create(entrant=loaded(skat).entrants[1], scaled_amount=25_000, reason="Spilt tea")
    skat.payments.create(entrant=loaded(skat).entrants[2], scaled_amount=-37_500)

    pairs = setup_of("progressive-euchre", pairs=True)
    save_format("Pairs night", pairs, rounds=3)
    next_round(open_event("Pairs night", pairs, [*FOUR, *THREE[:2]], rounds=3, meetup=meetup))
    open_event("points", setup_of("points", "Lantern Tally"), THREE, rounds=1, meetup=meetup)


def _enter_results(meetup):
    played("canasta", FOUR, [5120, -340, 5120, -340], meetup=meetup)
    undated = start("hearts", FOUR, meetup=meetup)
    amend(undated.pk, Submission(), endings.record_result, places=[2, 1, 2, 4])
    amend(undated.pk, Submission(), sessions.change_date, day=None, minutes=None)
    deleting.delete_session(played("hearts", FOUR, [1, 2, 3, 104], meetup=meetup).pk, Submission())
