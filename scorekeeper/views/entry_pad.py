"""The form for a deal on its way from the phone to the sheet: previewed, saved, or handed back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from scorekeeper.forms.deals import DealForm
from scorekeeper.models import Deal, GameSession
from scorekeeper.queries.explanations import explain
from scorekeeper.queries.sheets import Sheet, deals_before, table_before
from scorekeeper.scoring import fold, text
from scorekeeper.scoring.errors import Missing, Refusal
from scorekeeper.scoring.game import Figures
from scorekeeper.scoring.points import to_json
from scorekeeper.services import deals
from scorekeeper.services.amendments import Conflict, Submission, WinnerWouldChange
from scorekeeper.speech import voice
from scorekeeper.views.access import Request
from scorekeeper.views.submissions import submission_of, typed
from scorekeeper.views.verdicts import Verdict, preview

Save = Callable[[Submission, str, fold.Entry, deals.Refused], None]


@dataclass(frozen=True)
class Rival:
    """The deal that took the place a form was opened for, and that form redrawn to come after it."""

    deal: Deal
    redrawn: DealForm


@dataclass
class EntryPad:
    """The entry form with all that surrounds it. `base` is what it was opened on, as the services name it."""

    form: DealForm
    action: str
    base: str
    seating: str
    verdict: Verdict | None = None
    anyway: DealForm | None = None
    rival: Rival | None = None
    replaces: dict[str, Any] | None = None
    typed: list[tuple[str, str]] | None = None

    @property
    def dealer(self) -> str:
        return self.form.say(text.who(self.form.table.dealer))

    @property
    def hints(self) -> list[str]:
        table = self.form.table
        return [self.form.say(hint) for hint in table.game.hints(table) if not isinstance(hint, Figures)]


def next_entry(sheet: Sheet) -> EntryPad | None:
    session = sheet.session
    if not (sheet.table and session.is_running):
        return None
    form = DealForm(sheet.table, sheet.say, just_scores=session.just_scores)
    return EntryPad(form, reverse("add-deal", args=[session.pk]), sheet.last_key, session.seating_mark())


def sheet_context(sheet: Sheet) -> dict[str, Any]:
    return {"sheet": sheet, "session": sheet.session, "entry": next_entry(sheet)}


def new_entry(request: Request, session: GameSession, *, before: Deal | None) -> EntryPad:
    """It is read against the table that its sender saw, where somebody else may have sat out."""
    say, just_scores = voice(session.names()), _wants_just_scores(request, session.just_scores)

    def form_before(deal: Deal | None) -> DealForm:
        return DealForm(table_before(session, deal), say, request.POST or None, just_scores=just_scores)

    keys = ["", *deals_before(session, before).values_list("key", flat=True)]
    entry = EntryPad(form_before(before), request.path, keys[-1], session.seating_mark())
    if (base := request.POST.get("base")) in keys[:-1]:
        entry.rival = Rival(
            Deal.with_deleted.get(session=session, key=keys[keys.index(base) + 1]), entry.form
        )
        entry.form = form_before(entry.rival.deal)
    return entry


def correction(request: Request, deal: Deal) -> EntryPad:
    session, stored = deal.session, deal.facts
    just_scores = _wants_just_scores(request, "scores" in stored)
    if deal.refused and not just_scores:
        stored = deal.refused["facts"]
    elif just_scores and "scores" not in stored:
        stored = {"scores": deal.scores, "dealer": stored.get("dealer")}
    table = fold.with_dealer(table_before(session, deal), deal.settled_dealer)
    form = DealForm(
        table, voice(session.names()), request.POST or None, stored=stored, just_scores=just_scores
    )
    return EntryPad(form, request.path, str(deal.revision), session.seating_mark())


def _wants_just_scores(request: Request, usually: bool) -> bool:
    asked = request.POST.get("entry") or request.GET.get("entry")
    return asked == "scores" if asked else usually


def is_live_preview(request: Request) -> bool:
    return request.htmx.target == "verdict"


def live_preview(request: Request, entry: EntryPad) -> HttpResponse:
    return render(request, "sessions/verdict.html", {"verdict": preview(entry.form)})


def take(request: Request, entry: EntryPad, save: Save) -> bool:
    """Saves the deal, or else leaves on the entry what to say about it."""
    form, current = entry.form, (entry.base, entry.seating)
    entry.base, entry.seating = request.POST.get("base", ""), request.POST.get("seating", entry.seating)
    if "preview" in request.POST:
        entry.verdict = preview(form)
        return False
    try:
        facts, refused = (
            _recorded_anyway(request, entry) if "anyway" in request.POST else (form.entry(), None)
        )
        save(submission_of(request), entry.base, facts, refused)
    except WinnerWouldChange:
        raise
    except Refusal as refusal:
        entry.verdict = Verdict(problem=form.refuse(refusal))
        if isinstance(refusal, Conflict):
            entry.base, entry.seating = current
            if entry.rival:
                entry.form, entry.replaces = entry.rival.redrawn, _replacement(form, entry.rival.deal)
        elif not entry.anyway and not form.just_scores and not isinstance(refusal, Missing):
            entry.anyway = _anyway_form(form)
        entry.typed = [
            (name, value) for name, value in typed(request) if not name.startswith(("anyway", "base"))
        ]
        return False
    return True


def _replacement(form: DealForm, deal: Deal) -> dict[str, Any]:
    shares = explain(deal.scored, form.table.sides, form.say).shares
    scores = form.say(tuple(f"{share.name} {share.score}" for share in shares))
    return {"deal": deal, "number": form.table.deal_number, "scores": scores}


def _anyway_form(form: DealForm) -> DealForm:
    scores = fold.estimate(form.table, form.as_typed())
    suggested = scores and {"scores": [to_json(score) for score in scores]}
    return DealForm(form.table, form.say, stored=suggested or None, just_scores=True, prefix="anyway")


def _recorded_anyway(request: Request, entry: EntryPad) -> tuple[fold.Entry, deals.Refused]:
    form = entry.form
    entry.anyway = DealForm(form.table, form.say, request.POST, just_scores=True, prefix="anyway")
    facts = entry.anyway.entry() | form.named_dealer()
    try:
        fold.play(form.table, form.entry(), past_the_end=True)
    except Refusal as refusal:
        return facts, {"facts": form.as_typed(), "cause": text.dump(refusal.text)}
    return facts, None
