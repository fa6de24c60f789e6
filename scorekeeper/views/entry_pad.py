"""The form for a deal, set up for its place on the sheet."""

from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from scorekeeper.forms.bids import BiddingForm
from scorekeeper.forms.controls import Data
from scorekeeper.forms.deals import DealForm
from scorekeeper.models import Deal, GameSession
from scorekeeper.models.deals import PendingBids
from scorekeeper.queries.sheets import Sheet
from scorekeeper.scoring import fold, text
from scorekeeper.scoring.game import Table
from scorekeeper.speech import voice
from scorekeeper.views.access import Request
from scorekeeper.views.submissions import Typed
from scorekeeper.views.verdicts import Verdict


@dataclass(frozen=True)
class Dilemma:
    """What to send for a deal whose place another has taken: instead of that one, or after it."""

    rival: Deal
    # Bids alone cannot replace a deal that has been played.
    instead: Typed | None
    after: Typed


@dataclass
class EntryPad:
    """The entry form with all that surrounds it. `base` is what it was opened on, as the services name it."""

    form: DealForm
    action: str
    base: str
    seating: str
    # The mark of the pending bids that it was opened on.
    pending: str = ""
    verdict: Verdict | None = None
    anyway: DealForm | None = None
    typed: Typed | None = None
    # The deal that has been saved in the place that this form was opened for.
    rival: Deal | None = None
    dilemma: Dilemma | None = None

    @property
    def dealer(self) -> str:
        return self.form.say(text.who(self.form.table.dealer))

    @property
    def shows_dealer(self) -> bool:
        return self.form.table.game.shows_dealer(self.form.table)

    @property
    def takes_bids(self) -> bool:
        return isinstance(self.form, BiddingForm)

    @property
    def is_just_bids(self) -> bool:
        return isinstance(self.form, BiddingForm) and self.form.is_just_bids()

    @property
    def hints(self) -> list[str]:
        table = self.form.table
        return [self.form.say(hint) for hint in table.game.hints(table) if isinstance(hint, text.Text)]


def next_entry(sheet: Sheet) -> EntryPad | None:
    session = sheet.session
    if not (sheet.table and session.is_running):
        return None
    pending = PendingBids.of(session)
    form = _next_form(sheet.table, sheet.say, None, pending, just_scores=session.just_scores)
    action = reverse("add-deal", args=[session.pk])
    return EntryPad(form, action, sheet.last_key, session.seating_mark(), pending.mark if pending else "")


def sheet_context(sheet: Sheet) -> dict[str, Any]:
    return {"sheet": sheet, "session": sheet.session, "entry": next_entry(sheet)}


def new_entry(request: Request, session: GameSession, *, before: Deal | None) -> EntryPad:
    """It is read against the table that its sender saw, where somebody else may have sat out."""
    earlier, base = list(session.deals_before(before)), request.POST.get("base")
    keys = ["", *(deal.key for deal in earlier)]
    seen = keys.index(base) if base in keys else len(earlier)
    rival = earlier[seen] if seen < len(earlier) else None
    table = session.table_after(earlier[:seen], session.seats.count())
    just_scores = _wants_just_scores(request, session.just_scores)
    say, data = voice(session.names()), request.POST or None
    pending = None if before or rival else PendingBids.of(session)
    if before:
        form = DealForm(table, say, data, just_scores=just_scores)
    else:
        form = _next_form(table, say, data, pending, just_scores=just_scores)
    mark = pending.mark if pending else ""
    return EntryPad(form, request.path, keys[-1], session.seating_mark(), mark, rival=rival)


def correction(request: Request, deal: Deal) -> EntryPad:
    session, stored = deal.session, deal.facts
    just_scores = _wants_just_scores(request, "scores" in stored)
    if deal.refused and not just_scores:
        stored = deal.refused["facts"]
    elif just_scores and "scores" not in stored:
        stored = {"scores": deal.scores, "dealer": stored.get("dealer")}
    table = fold.with_dealer(session.table_before(deal), deal.settled_dealer)
    form = DealForm(
        table, voice(session.names()), request.POST or None, stored=stored, just_scores=just_scores
    )
    return EntryPad(form, request.path, str(deal.revision), session.seating_mark())


def _next_form(
    table: Table[Any], say: text.Voice, data: Data | None, pending: PendingBids | None, *, just_scores: bool
) -> DealForm:
    stored = pending.facts if pending else None
    if just_scores or not table.game.open_bids:
        return DealForm(table, say, data, stored=stored, just_scores=just_scores)
    return BiddingForm(table, say, data, stored=stored, in_doubt=bool(pending and pending.doubt(table)))


def _wants_just_scores(request: Request, usually: bool) -> bool:
    asked = request.POST.get("entry") or request.GET.get("entry")
    return asked == "scores" if asked else usually
