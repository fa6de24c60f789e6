"""The grid that takes a whole round's paper results."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_safe

from scorekeeper.competition.formats import LOWEST
from scorekeeper.forms.paper_results import TOTALS, TableResultForm
from scorekeeper.models import GameSession
from scorekeeper.queries.events import DrawnTable, LoadedEvent
from scorekeeper.queries.money import fees_of
from scorekeeper.queries.sheets import load_sheets
from scorekeeper.services.sheets import Submission, amend
from scorekeeper.sheet import endings
from scorekeeper.views.access import Request, organisers_only
from scorekeeper.views.events.pages import event_or_404
from scorekeeper.views.refusals import Problem
from scorekeeper.views.submissions import go_to, submission_of


@organisers_only
@require_http_methods(["GET", "HEAD", "POST"])
def grid(request: Request, event_id: int, number: int) -> HttpResponse:
    """Each table is saved by itself, so that a slip at one does not hold up the others."""
    loaded = _with_round(event_id, number)
    page = Paginator(loaded.tables[number], _tables_on_a_page(loaded)).get_page(request.GET.get("page"))
    forms = _forms(loaded, list(page), request.POST.dict())
    if request.method == "POST":
        # The round was taken back and drawn again. The page stays, with what was typed.
        if {name for name in request.POST if name.endswith("-seen")} - {f"{f.prefix}-seen" for f in forms}:
            raise Http404
        sent = submission_of(request)
        if saved := sum(_save(form, sent) for form in forms if form.is_ready):
            words = ngettext("Saved %(count)s table.", "Saved %(count)s tables.", saved)
            messages.success(request, words % {"count": saved})
        held_back = {form.number: form for form in forms if form.is_held_back}
        if not held_back:
            following = f"{request.path}?page={page.number + 1}"
            return go_to(request, following if page.has_next() else loaded.event.get_absolute_url())
        forms = [held_back.get(form.number, form) for form in _forms(loaded, list(page), {})]
    context = {
        "event": loaded.event,
        "number": number,
        "rounds": range(1, len(loaded.started) + 1),
        "page": page,
        "forms": forms,
        "held_back": [form.number for form in forms if form.is_held_back],
        "byes": [loaded.entrants[each] for each in loaded.started[number - 1].byes],
    }
    return render(request, "events/paper_results.html", context)


@organisers_only
@require_safe
def check(request: Request, event_id: int, number: int, table: int) -> HttpResponse:
    """What there is to say about one table, while its list is still in the organiser's hand."""
    loaded = _with_round(event_id, number)
    forms = _forms(
        loaded, [each for each in loaded.tables[number] if each.number == table], request.GET.dict()
    )
    if not forms:
        raise Http404
    return render(request, "events/paper_results.html#remarks", {"form": forms[0], "is_typing": True})


def _with_round(event_id: int, number: int) -> LoadedEvent:
    loaded = LoadedEvent(event_or_404(event_id))
    if not 1 <= number <= len(loaded.started):
        raise Http404
    return loaded


def _tables_on_a_page(loaded: LoadedEvent) -> int:
    """As many as Django takes fields for in one request. The form and each table add two."""
    seats = max(map(len, loaded.seats.values()), default=1)
    fields = 2 + seats * (1 + len(loaded.setup.game.figures))
    return int(settings.DATA_UPLOAD_MAX_NUMBER_FIELDS - 2) // fields


def _forms(
    loaded: LoadedEvent, tables: Sequence[DrawnTable], data: Mapping[str, str]
) -> list[TableResultForm]:
    needed = {name.removeprefix(LOWEST) for name in loaded.setup.choices.tie_breaks}
    if (fees := fees_of(loaded.event)) and fees.steps:
        needed.add(fees.figure)
    sheets = load_sheets(GameSession.with_deleted.filter(pk__in=[table.session_id for table in tables]))
    return [
        TableResultForm(table.number, sheets[table.session_id], needed, data)
        for table in tables
        if table.session_id
    ]


def _save(form: TableResultForm, sent: Submission) -> bool:
    """Only onto the sheet as the form has checked it."""
    sent = replace(sent, version=form.sheet.version, accepts_any_winner=True)
    with Problem() as problem:
        if form.entered:
            totals = list(form.entered[TOTALS])
            amend(form.sheet.id, sent, endings.record_paper_result, totals=totals, figures=form.figures)
        else:
            amend(form.sheet.id, sent, endings.record_result)
    form.problem = problem.refusal
    return not problem
