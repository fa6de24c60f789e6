"""Entering a deal: at the end of the sheet, before another one, or in place of one."""

from collections.abc import Callable
from functools import partial, wraps

from django.http import Http404, HttpResponse, HttpResponseBase, HttpResponseNotFound
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from scorekeeper.models import GameSession
from scorekeeper.presenters.explanations import explain
from scorekeeper.presenters.sheets import ShownSheet
from scorekeeper.queries.sheets import load_sheet
from scorekeeper.services.sheets import Amended, amend, is_saved
from scorekeeper.sheet import deals
from scorekeeper.sheet.value import Sheet, SheetDeal
from scorekeeper.views.access import Request, View, writers_only
from scorekeeper.views.deal_entry import DealEntry, correction, new_entry
from scorekeeper.views.deal_preview import DealPreview, preview
from scorekeeper.views.deal_saving import apply_entry, handed_back
from scorekeeper.views.refusals import Problem
from scorekeeper.views.sheets import session_or_404, sheet_context
from scorekeeper.views.submissions import go_to, submission_of
from scorekeeper.views.undo import offer_deal_back

EntryFor = Callable[[Sheet], DealEntry]


def _with_late_receipts(view: View) -> View:
    """A deal whose reply was lost is acknowledged after its link has died, lest it be entered twice."""

    @wraps(view)
    def answer(request: Request, session_id: int) -> HttpResponseBase:
        response = view(request, session_id=session_id)
        if response.status_code == 403 and is_saved(session_id, sent := submission_of(request)):
            response["Scorekeeper-Saved"] = sent.id
        return response

    return answer


@_with_late_receipts
@writers_only
@require_http_methods(["GET", "POST"])
def add_deal(request: Request, session_id: int) -> HttpResponse:
    if request.method == "GET":
        return redirect(session_or_404(session_id))
    entry_for, problem = partial(new_entry, request), Problem()
    template = "sheets/sheet.html#sheet" if request.htmx else "sheets/sheet.html"
    if saved := _save(request, session_id, entry_for, problem):
        if saved.after.deleted_at:
            # A late retry. Its deal was stored before the game was deleted.
            return _receipt(request, HttpResponseNotFound(), "Saved")
        if not request.htmx:
            return redirect(f"{saved.session.get_absolute_url()}#totals")
        return _receipt(request, render(request, template, _what_is_new(saved)), "Saved")
    sheet = load_sheet(session := session_or_404(session_id))
    if _is_live_preview(request):
        return _live_preview(request, entry_for(sheet))
    context = sheet_context(ShownSheet(session, sheet))
    context["entry"] = handed_back(request, sheet, entry_for(sheet), problem)
    response = render(request, template, context)
    return _receipt(request, response, "Refused") if problem else response


@writers_only
@require_http_methods(["GET", "POST"])
def insert_deal(request: Request, session_id: int, key: str) -> HttpResponse:
    return _own_page(request, session_id, lambda sheet: new_entry(request, sheet, precedes=_deal(sheet, key)))


@writers_only
@require_http_methods(["GET", "POST"])
def correct_deal(request: Request, session_id: int, key: str) -> HttpResponse:
    return _own_page(request, session_id, lambda sheet: correction(request, sheet, _deal(sheet, key)))


@writers_only
@require_POST
def delete_deal(request: Request, session_id: int, key: str) -> HttpResponse:
    session, revision = session_or_404(session_id), request.POST.get("base", "")
    amend(
        session_id,
        submission_of(request),
        lambda sheet: deals.delete_deal(sheet, key=_deal(sheet, key).key, revision=revision),
    )
    offer_deal_back(request, session)
    return go_to(request, session.get_absolute_url())


@writers_only
@require_POST
def clear_bids(request: Request, session_id: int) -> HttpResponse:
    session = session_or_404(session_id)
    amend(session_id, submission_of(request), deals.clear_bids, seen_bids=request.POST.get("pending", ""))
    return go_to(request, session.get_absolute_url())


def _own_page(request: Request, session_id: int, entry_for: EntryFor) -> HttpResponse:
    if saved := _save(request, session_id, entry_for, problem := Problem()):
        return _receipt(request, go_to(request, saved.session.get_absolute_url()), "Saved")
    sheet = load_sheet(session := session_or_404(session_id))
    entry = entry_for(sheet)
    if _is_live_preview(request):
        return _live_preview(request, entry)
    if request.method == "POST":
        entry = handed_back(request, sheet, entry, problem)
    elif entry.corrects:
        entry.preview = DealPreview(
            explain(entry.corrects.scored, entry.form.table.sides, entry.form.translate)
        )
    template = "deals/deal.html#sheet" if request.htmx.target == "sheet" else "deals/deal.html"
    return render(request, template, {"session": session, "entry": entry, "deal": entry.corrects})


def _save(request: Request, session_id: int, entry_for: EntryFor, problem: Problem) -> Amended | None:
    """Saves the sent deal, or gives None. The form is read under the lock, so the sheet is loaded once."""
    if request.method != "POST" or "preview" in request.POST or _is_live_preview(request):
        return None
    sent = submission_of(request)
    try:
        with problem:
            return amend(session_id, sent, lambda sheet: apply_entry(request, sheet, entry_for(sheet), sent))
    except GameSession.DoesNotExist:
        raise Http404 from None
    return None


def _what_is_new(saved: Amended) -> dict[str, object]:
    """The page keeps its earlier rows and its chart, unless the save has changed those or ended the game."""
    session, before, after = saved
    is_addition = (
        after is not before and after.is_running and after.deals[: len(before.deals)] == before.deals
    )
    shown = ShownSheet(session, after, rows_known=len(before.deals) if is_addition else 0)
    return sheet_context(shown) | {"just_saved": True, "earlier_version": before.version}


def _receipt(request: Request, response: HttpResponse, answer: str) -> HttpResponse:
    """Names the submission that is answered, which a hotel's login page in place of the server cannot do."""
    response[f"Scorekeeper-{answer}"] = submission_of(request).id
    return response


def _is_live_preview(request: Request) -> bool:
    return request.htmx.target == "preview"


def _live_preview(request: Request, entry: DealEntry) -> HttpResponse:
    return render(request, "deals/preview.html", {"preview": preview(entry.form)})


def _deal(sheet: Sheet, key: str) -> SheetDeal:
    """The deal with this key, even a deleted one, so that someone correcting it is told what happened."""
    if not (deal := sheet.deal(key)):
        raise Http404
    return deal
