from collections import Counter
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scorekeeper.competition.draws import Draw
from scorekeeper.models import Event, GameSession, Player
from scorekeeper.queries.event_log import snapshot
from scorekeeper.queries.games import last_house_rules
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.scoring.errors import Refusal
from scorekeeper.services import sessions
from scorekeeper.services.events import entrants, rounds
from scorekeeper.services.events.changes import undo_event_change
from scorekeeper.services.events.setup import change_event, delete_event, save_format
from scorekeeper.services.sheets import Submission
from scorekeeper.sheet import endings
from tests import club
from tests.events.evening import (
    NAMES,
    an_event,
    do,
    hand_in,
    loaded,
    next_round,
    play_round,
    setup_of,
    standing,
    swept_games,
)

pytestmark = pytest.mark.django_db
IN_ORDER = {"first_seating": "numbers"}
LOST_GRAND = {"contract": "grand", "declarer": 1, "matadors": 1, "card_points": 50}


def undo(event, change):
    return undo_event_change(event.pk, Submission(), change.pk)


def sheet_of(table):
    return GameSession.with_deleted.get(pk=table.session_id)


def test_each_table_gets_the_length_for_its_size():
    sheets = list(map(sheet_of, next_round(an_event(players=7))))
    assert [(each.table_number, each.rules["deals"]) for each in sheets] == [(1, 48), (2, 36)]
    assert all(each.rules["tournament"] and each.rules["list"] == "seeger-fabian" for each in sheets)


def test_an_events_rules_do_not_become_the_clubs_usual_ones():
    next_round(an_event("progressive-euchre"))
    assert last_house_rules(GAMES["euchre"]) == {}


def test_every_game_can_be_played_on_points():
    for slug, game in swept_games():
        event = an_event("points", game.usual_players, game=slug)
        [table] = next_round(event)
        assert len(club.seated(sheet_of(table))) == len(standing(event)) == game.usual_players


def test_a_running_sheet_counts_as_it_stands_with_its_figures():
    event = an_event(players=4, **IN_ORDER)
    [table] = next_round(event)
    club.add(sheet_of(table), LOST_GRAND)
    last = loaded(event).standing()[-1]
    assert (last.entrant, last.total, last.figures) == (2, -146, {"won": 0, "lost": 1, "wins": 0})


@pytest.mark.parametrize("seed", range(3))
def test_the_standing_equals_a_recount_after_any_correction(seed):
    chance, event, papers, penalties = Random(seed), an_event(players=7, rounds=3), {}, Counter()

    def write(table):
        size = len(table.entrants)
        paper = [[chance.randint(0, top) for _seat in range(size)] for top in (3, 1, 1)]
        hand_in(table, paper[0], won=paper[1], lost=paper[2])
        papers[table.session_id] = table, paper

    for _round in range(3):
        for table in next_round(event):
            write(table)
        for _correction in range(3):
            write(chance.choice(list(papers.values()))[0])
            do(entrants.adjust, event, number=(who := chance.randint(1, 7)), points=-1, reason="Late")
            penalties[who] += 1
            sums = {each.number: [penalties[each.number], 0, 0, each.lot] for each in event.entrants.all()}
            for table, paper in papers.values():
                for who, total, won, lost in zip(table.entrants, *paper, strict=True):
                    sums[who][:3] = sums[who][0] - total, sums[who][1] - won, sums[who][2] + lost
            expected = [(at, NAMES[n - 1], -sums[n][0]) for at, n in enumerate(sorted(sums, key=sums.get), 1)]
            assert standing(event) == expected


def test_seating_by_the_standing_counts_penalties_and_tells_of_a_late_correction():
    event = an_event(**IN_ORDER)
    first = play_round(event)
    do(entrants.adjust, event, number=8, points=-750, reason="Looked at the skat")
    assert [table.entrants for table in next_round(event)] == [[7, 6, 5, 4], [3, 2, 1, 8]]
    hand_in(first[0], [101, 200, 300, 400])
    assert loaded(event).outdated_rounds() == []
    hand_in(first[0], [999, 200, 300, 400])
    assert (standing(event)[0], loaded(event).outdated_rounds()) == ((1, "Alder", 999), [2])


def test_the_next_round_waits_for_running_tables_unless_they_are_finished_as_they_stand():
    event = an_event(**IN_ORDER)
    tables = next_round(event)
    club.add(sheet_of(tables[0]), LOST_GRAND)
    with pytest.raises(Refusal, match="Tables 1, 2 are still playing"):
        do(rounds.draw_round, event, number=2, finishing=[1])
    do(rounds.draw_round, event, number=2, finishing=[1, 2])
    assert [sheet_of(table).status for table in tables] == ["finished", "abandoned"]


def test_two_organisers_draw_and_start_one_round():
    event, sent = an_event(), Submission()
    assert rounds.draw_round(event.pk, sent, number=1) == rounds.draw_round(event.pk, sent, number=1)
    with pytest.raises(Refusal, match="Someone else has just drawn"):
        do(rounds.draw_round, event, number=1)
    seen = rounds.draft_version(loaded(event))
    do(rounds.start_round, event, seen=seen)
    with pytest.raises(Refusal, match="Someone else has just changed or started"):
        do(rounds.start_round, event, seen=seen)
    assert GameSession.objects.count() == 2


@pytest.mark.parametrize(
    ("players", "cause"),
    [(["Alder", "Briony"], "Too few"), (["Alder", "Briony", "ALDER"], "Alder is entered twice")],
)
def test_a_refused_event_leaves_nothing_behind(players, cause):
    with pytest.raises(Refusal, match=cause):
        an_event(players=players)
    assert not Event.with_deleted.exists()
    assert not Player.objects.exists()


def test_a_latecomer_plays_the_one_with_the_bye():
    event = an_event("cribbage-night", 5)
    next_round(event)
    [bye] = loaded(event).current.byes
    do(entrants.add_entrants, event, names=["Zora"])
    do(entrants.seat_latecomer, event, number=6)
    assert (loaded(event).tables[1][-1].entrants, loaded(event).current.byes) == ([bye, 6], [])


def test_a_latecomer_makes_a_table_of_three_one_of_four():
    event = an_event(players=3, **IN_ORDER)
    next_round(event)
    do(entrants.add_entrants, event, names=["Zora"])
    do(entrants.seat_latecomer, event, number=4)
    sheet = GameSession.objects.get()
    assert (club.seated(sheet), sheet.rules["deals"]) == ([*NAMES[:3], "Zora"], 48)


@pytest.mark.parametrize("deals", [0, 1])
def test_a_substitutes_result_is_the_entrants(deals):
    event = an_event(players=4, **IN_ORDER)
    [table] = next_round(event)
    if deals:
        club.add(sheet_of(table), LOST_GRAND)
    do(entrants.substitute, event, player_id=Player.known_as("Cedric").pk, name="Zora")
    assert club.sheet(sheet_of(table)).names_at()[2] == "Zora"
    hand_in(table, [1, 2, 30, 4])
    assert standing(event)[0] == (1, "Cedric", 30)


def test_results_follow_people_who_sat_at_the_wrong_table_or_seat():
    event = an_event(players=6, **IN_ORDER)
    seated = [["Briony", "Alder", "Fenna"], ["Dunya", "Emeka", "Cedric"]]
    for table, names, totals in zip(next_round(event), seated, ([2, 1, 6], [4, 5, 3]), strict=True):
        club.apply(sessions.change_setup, sheet_of(table), names=names, rules={})
        hand_in(table, totals)
    assert [(name, total) for _rank, name, total in standing(event)] == [(NAMES[n], n + 1) for n in range(6)][
        ::-1
    ]


def test_typed_figures_move_with_their_players_and_go_with_the_result():
    event = an_event(players=3, **IN_ORDER)
    [table] = next_round(event)
    hand_in(table, [30, 20, 10], won=[3, 2, 1])
    club.apply(sessions.change_setup, sheet_of(table), names=NAMES[2::-1], rules={})
    assert [(row.entrant, row.figures["won"]) for row in loaded(event).standing()] == [(1, 3), (2, 2), (3, 1)]
    club.apply(endings.record_result, sheet_of(table))
    assert sheet_of(table).given_figures is None


def test_fixed_pairs_sit_across_and_count_once_even_with_a_substitute():
    event = an_event("progressive-euchre", 4, pairs=True, **IN_ORDER)
    [table] = next_round(event)
    assert club.seated(sheet_of(table)) == ["Alder", "Cedric", "Briony", "Dunya"]
    do(entrants.substitute, event, player_id=Player.known_as("Alder").pk, name="Zora")
    hand_in(table, [7, 9, 7, 9], loners=[1, 0, 2, 0])
    assert standing(event) == [(1, "Cedric & Dunya", 9), (2, "Alder & Briony", 7)]
    assert loaded(event).standing()[1].figures["loners"] == 3


def test_a_round_drawn_by_mistake_is_taken_back_and_can_return():
    event = an_event()
    play_round(event)
    before = standing(event)
    hand_in(next_round(event)[0], [1, 2, 3, 4000])
    after = standing(event)
    change = do(rounds.take_back_round, event, number=2)
    assert (standing(event), GameSession.objects.count(), loaded(event).current.number) == (before, 2, 1)
    undo(event, change)
    assert (standing(event), GameSession.objects.count()) == (after, 4)


def test_every_change_is_undone_in_reverse_order():
    event = an_event(**IN_ORDER)

    def seen():
        return {"seen": rounds.draft_version(loaded(event))}

    steps = [
        lambda: do(rounds.draw_round, event, number=1),
        lambda: do(entrants.add_entrants, event, names=["Zora"]),
        lambda: do(entrants.withdraw, event, number=1),
        lambda: do(entrants.pin, event, number=2, table=2),
        lambda: do(rounds.change_draw, event, **seen(), edit=lambda draw: draw.swapped(3, 9)),
        lambda: do(rounds.draw_again, event, **seen()),
        lambda: do(rounds.start_round, event, **seen()),
        lambda: do(entrants.settle_tie, event, order=list(range(2, 10))),
        lambda: do(entrants.adjust, event, number=3, points=-5, reason="Late"),
        lambda: do(entrants.withdraw, event, number=3),
        lambda: do(change_event, event, setup=setup_of(seating="lot"), rounds=3, title="Cup"),
        lambda: do(rounds.take_back_round, event, number=1),
        lambda: do(delete_event, event),
    ]
    done = [(snapshot(event), GameSession.objects.count(), step()) for step in steps]
    for before, sheets, change in reversed(done):
        undo(event, change)
        assert (snapshot(event), GameSession.objects.count()) == (before, sheets)


def test_a_change_that_others_rest_on_is_not_undone():
    event = an_event()
    first = do(rounds.play_next_round, event)
    late, fined = (do(entrants.add_entrants, event, names=[name]) for name in ("Zora", "Yuki"))
    do(entrants.adjust, event, number=10, points=-5, reason="Late")
    do(rounds.draw_round, event, number=2, finishing=[1, 2])
    before = snapshot(event)
    for change in (first, late, fined):
        with pytest.raises(Refusal, match="A later change"):
            undo(event, change)
    assert snapshot(event) == before


def test_a_reopened_sheet_keeps_its_tables_number():
    event = an_event(players=4)
    [table] = play_round(event)
    next_round(event)
    club.apply(endings.record_result, sheet_of(table))
    assert sheet_of(table).table_number == 1


def test_a_table_of_a_size_that_the_game_does_not_take_starts_nothing():
    with pytest.raises(Refusal, match="Table 2: Skat takes 3 or 4 players, not 2"):
        next_round(an_event(), by_hand=Draw.of([(1, 2, 3, 4), (5, 6)]))
    assert not GameSession.objects.exists()


def test_the_clubs_own_format_keeps_its_choices():
    saved = save_format("Thursday", setup := setup_of(deals=9, tie_breaks=["-lost"]), rounds=3)
    assert saved.as_format().setup(GAMES["skat"]) == setup
    with pytest.raises(Refusal, match="already called"):
        save_format("thursday", setup_of("doppelkopf"), rounds=3)


def test_the_standing_needs_no_more_queries_as_the_event_grows():
    counts = []
    for players, played in ((4, 1), (16, 2)):
        event = an_event(players=players)
        for _round in range(played):
            play_round(event)
        with CaptureQueriesContext(connection) as queries:
            standing(event)
        counts.append(len(queries))
    assert counts[0] == counts[1]
