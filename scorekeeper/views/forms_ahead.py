"""The forms for the deals to come, which a phone keeps so that its table can play on without a connection."""

from functools import partial
from itertools import islice

from django.core.cache import caches
from django.http import Http404, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.views.decorators.http import require_safe

from scorekeeper.forms.facts import blank_form_shape, facts_to_ask
from scorekeeper.models import GameSession
from scorekeeper.presenters.sheets import ShownSheet
from scorekeeper.queries.sheets import load_sheet
from scorekeeper.scoring.foresight import prospects
from scorekeeper.templatetags.scorekeeper import with_suits
from scorekeeper.views.access import Request, writers_only
from scorekeeper.views.deal_entry import DealEntry, next_form
from scorekeeper.views.sheets import session_or_404

# Most deals share a form. Where each has its own, as when the hand grows, fewer are sent.
MOST_DEALS, MOST_FORMS = 24, 8


@writers_only
@require_safe
def forms_ahead(request: Request, session_id: int) -> HttpResponse:
    """The forms for the coming deals, as JSON.

    `deals` has, by number and then by dealer, the hints, the next dealer and a place in `forms`.

    A form is a list of places in `lines`: forms are much alike, but too long for gzip to notice.
    """
    session = session_or_404(session_id)
    # All the phones at a table ask within moments.
    key = f"ahead-{session.uuid}-{session.version}-{get_language()}"
    return JsonResponse(caches["polls"].get_or_set(key, partial(_forms_ahead, session)))


def _forms_ahead(session: GameSession) -> dict[str, object]:
    shown = ShownSheet(session, sheet := load_sheet(session))
    if not (shown.table and sheet.is_running):
        raise Http404
    table, action = shown.table, reverse("add-deal", args=[session.pk])
    shapes: list[object] = []
    lines: dict[str, int] = {}
    forms, deals = [], {}
    for by_dealer in islice(prospects(table, plays_on=sheet.plays_on, away=sheet.away), MOST_DEALS):
        number, choices = by_dealer[0].table.deal_number, []
        for prospect in by_dealer:
            later = prospect.table
            facts = facts_to_ask(later, just_scores=sheet.just_scores)
            if (shape := (blank_form_shape(later, facts), later.game.shows_dealer(later))) not in shapes:
                shapes.append(shape)
                form = next_form(later, shown.translate, None, None, just_scores=sheet.just_scores)
                entry = DealEntry(form, action, "", sheet.seating_fingerprint)
                html = render_to_string("deals/entry.html", {"entry": entry, "is_shared": True})
                forms.append([lines.setdefault(line.strip(), len(lines)) for line in html.splitlines()])
            hints = [with_suits(shown.translate(hint)) for hint in prospect.hints]
            choices.append({"form": shapes.index(shape), "hints": hints, "next": prospect.next_dealer})
        deals[number] = {"title": gettext("Deal %(number)s") % {"number": number}, "dealers": choices}
        if len(forms) >= MOST_FORMS:
            break
    return {"lines": list(lines), "forms": forms, "deals": deals}
