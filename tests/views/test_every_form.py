from random import Random

import pytest
from django.urls import reverse
from django.utils.datastructures import MultiValueDict

from scorekeeper.forms.deals import DealForm
from scorekeeper.forms.rules import RulesForm
from scorekeeper.scoring import fold
from scorekeeper.scoring.catalogue import GAMES
from scorekeeper.scoring.text import Translator
from tests.ci import in_ci
from tests.club import Markup, scores, start, visit
from tests.scoring.inventors import CALCULATORS, SWEPT, random_deals, setups

pytestmark = pytest.mark.parametrize("slug", CALCULATORS)


def as_a_browser_sends(form):
    values = Markup(f"<form>{form}</form>").forms[0][1]
    return MultiValueDict({name: each if isinstance(each, list) else [each] for name, each in values.items()})


def filled_in(table, facts):
    return as_a_browser_sends(DealForm(table, Translator(), stored=facts))


def test_a_deal_is_saved_through_its_web_form(organiser, slug):
    table, facts, after = next(random_deals(slug))
    session = start(slug, [f"Player {letter}" for letter in "ABCDEFGHIJKL"[: table.players]])
    page = visit(organiser, session)
    typed = dict(filled_in(table, facts).lists())
    assert typed.keys() - page.values("entry").keys() <= set(page.tickable)
    page.send("entry", typed)
    assert scores(session) == [list(after.earlier[0].scores)]

    if slug in SWEPT:
        deal = session.deals.get()
        visit(organiser, reverse("correct-deal", args=[session.pk, deal.key])).send("entry")
        assert session.deals.values_list("facts", "revision").get() == (deal.facts, deal.revision)


def test_the_form_can_say_whatever_happened(slug):
    for table, facts, after in Random(slug).choices(
        list(random_deals(slug, games=1, longest=in_ci(30, 4))), k=in_ci(12, 3)
    ):
        entry = DealForm(table, Translator(), filled_in(table, facts)).entry()
        assert fold.play(table, entry).totals == after.totals, facts


def test_the_form_can_say_every_house_rule(db, slug):
    for players, rules in setups(slug)[-in_ci(4, 1) :]:
        table = fold.sit_down(GAMES[slug], players, rules)
        sent = as_a_browser_sends(RulesForm(table.game, chosen=table.written_rules))
        assert fold.sit_down(table.game, players, RulesForm(table.game, sent).rules(players)) == table
