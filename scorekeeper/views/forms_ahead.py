"""The forms for the deals to come, which a phone keeps so that its table can play on without a connection."""

from itertools import islice

from django.http import Http404, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from scorekeeper.scoring.foresight import prospects
from scorekeeper.templatetags.scorekeeper import with_suits
from scorekeeper.views.access import Request, writers_only
from scorekeeper.views.deal_entry import DealEntry, blank_entry, next_form
from scorekeeper.views.sheets import shown_or_404

# Most deals share a form. Where each has its own, as when the hand grows, fewer are sent.
MOST_DEALS, MOST_FORMS = 24, 8


@writers_only
@require_safe
def forms_ahead(request: Request, session_id: int) -> HttpResponse:
    """The forms for the coming deals, as JSON.

    `deals` has, by number and then by dealer, the hints, the next dealer and a place in `forms`.

    A form is a list of places in `lines`: forms are much alike, but too long for gzip to notice.
    """
    sheet = shown_or_404(session_id)
    session = sheet.session
    if not (sheet.table and (now := blank_entry(sheet))):
        raise Http404
    shapes: list[object] = []
    lines: dict[str, int] = {}
    forms, deals = [], {}
    for by_dealer in islice(prospects(sheet.table, plays_on=session.plays_on, away=session.away), MOST_DEALS):
        number, choices = by_dealer[0].table.deal_number, []
        for prospect in by_dealer:
            form = next_form(prospect.table, sheet.translate, None, None, just_scores=session.just_scores)
            if (shape := (form.shape, form.table.game.shows_dealer(form.table))) not in shapes:
                shapes.append(shape)
                entry = DealEntry(form, now.action, "", now.seating)
                html = render_to_string("deals/entry.html", {"entry": entry, "is_shared": True})
                forms.append([lines.setdefault(line.strip(), len(lines)) for line in html.splitlines()])
            hints = [with_suits(sheet.translate(hint)) for hint in prospect.hints]
            choices.append({"form": shapes.index(shape), "hints": hints, "next": prospect.next_dealer})
        deals[number] = {"title": gettext("Deal %(number)s") % {"number": number}, "dealers": choices}
        if len(forms) >= MOST_FORMS:
            break
    return JsonResponse({"lines": list(lines), "forms": forms, "deals": deals})
