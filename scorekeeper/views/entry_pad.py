"""The form for a deal, set up for its place on the sheet."""

import hashlib
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import Http404
from django.utils.translation import get_language

from scorekeeper.addresses import address
from scorekeeper.forms.bids import BiddingForm
from scorekeeper.forms.controls import Data, token
from scorekeeper.forms.deals import DealForm
from scorekeeper.memory import Memory, Same
from scorekeeper.models import Deal, GameSession
from scorekeeper.models.deals import PendingBids
from scorekeeper.models.prepared import prepared
from scorekeeper.queries.sheets import Sheet, hints_at
from scorekeeper.scoring import fold, text
from scorekeeper.scoring.game import Table
from scorekeeper.speech import voice
from scorekeeper.views.access import Request
from scorekeeper.views.entry_basis import base_of, number_of
from scorekeeper.views.submissions import Typed
from scorekeeper.views.verdicts import Verdict

_blank_forms: Memory[DealForm] = Memory(30)
_session = prepared(lambda pk: GameSession.objects.filter(pk=pk).select_related("meetup"))


@dataclass(frozen=True)
class Dilemma:
    """What to send for a deal whose place another has taken: instead of that one, or after it."""

    rival: Deal
    theirs: Verdict
    mine: Verdict
    # Bids alone cannot replace a deal that has been played.
    instead: Typed | None
    # A correction has no other place to go.
    after: Typed | None


@dataclass
class EntryPad:
    """The entry form with all that surrounds it. `base` is what it was opened on, as the services name it."""

    form: DealForm
    action: str
    base: str
    seating: str
    # The mark of the pending bids that it was opened on.
    pending: str = ""
    # It is for the end of the sheet, so that a phone can keep it while there is no connection.
    is_next: bool = False
    is_correction: bool = False
    verdict: Verdict | None = None
    anyway: DealForm | None = None
    typed: Typed | None = None
    # The deal that has been saved in the place that this form was opened for, or changed since.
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
    def first_of_the_play(self) -> str:
        """The question that makes a deal of bids, once it is answered."""
        return next(iter(self.form.play().declared), "") if isinstance(self.form, BiddingForm) else ""

    @property
    def settled(self) -> Typed:
        return [(name, token(value)) for name, value in self.form.settled.items()]

    @property
    def hints(self) -> list[str]:
        return [self.form.say(hint) for hint in hints_at(self.form.table) if isinstance(hint, text.Text)]


def session_or_404(session_id: int) -> GameSession:
    if not (found := _session(session_id)):
        raise Http404
    return found[0]


def next_entry(sheet: Sheet) -> EntryPad | None:
    session = sheet.session
    if not (sheet.table and session.is_running):
        return None
    pending = PendingBids.of(session)
    form = _blank_forms.recall(
        (Same(sheet.table), *sheet.say.names, repr(pending), session.just_scores, get_language()),
        partial(next_form, sheet.table, sheet.say, None, pending, just_scores=session.just_scores),
    )
    action = address("add-deal", session.pk)
    mark = pending.mark if pending else ""
    return EntryPad(form, action, sheet.last_key, sheet.seating_mark, mark, is_next=True)


def sheet_context(sheet: Sheet) -> dict[str, Any]:
    entry = next_entry(sheet)
    return {"sheet": sheet, "session": sheet.session, "entry": entry, "setup": _setup(sheet, entry)}


def _setup(sheet: Sheet, entry: EntryPad | None) -> str:
    """Differs whenever the forms that a phone has fetched ahead would."""
    session, people = sheet.session, ([column.name for column in sheet.columns], entry and entry.seating)
    setup = (session.uuid, people, session.rules, session.just_scores, session.plays_on, get_language())
    return hashlib.sha256(repr(setup).encode()).hexdigest()[:16]


def new_entry(request: Request, session: GameSession, *, before: Deal | None) -> EntryPad:
    """It is read against the table that its sender saw, where somebody else may have sat out."""
    earlier = session.read_deals(before=before)
    base = base_of(request.POST, session) if request.POST else None
    keys = ["", *(deal.key for deal in earlier)]
    seen = keys.index(base) if base in keys else min(number_of(request.POST) or len(keys), len(keys)) - 1
    rival = earlier[seen] if seen < len(earlier) else None
    line_up = session.line_up()
    table = session.table_after(earlier[:seen], len(line_up.seats))
    just_scores = _wants_just_scores(request, session.just_scores)
    say, data = voice(line_up.names_at(before or rival)), request.POST or None
    pending = None if before or rival else PendingBids.of(session)
    if before:
        form = DealForm(table, say, data, just_scores=just_scores)
    else:
        form = next_form(fold.without(table, session.away), say, data, pending, just_scores=just_scores)
    mark = pending.mark if pending else ""
    return EntryPad(
        form, request.path, keys[-1], line_up.mark(session.away), mark, is_next=not before, rival=rival
    )


def correction(request: Request, deal: Deal) -> EntryPad:
    session, stored, line_up = deal.session, deal.facts, deal.session.line_up()
    just_scores = _wants_just_scores(request, "scores" in stored)
    if deal.refused and not just_scores:
        stored = deal.refused["facts"]
    elif just_scores and "scores" not in stored:
        stored = {"scores": deal.scores, "dealer": stored.get("dealer")}
    table = fold.with_dealer(session.table_before(deal), deal.settled_dealer)
    form = DealForm(
        table, voice(line_up.names_at(deal)), request.POST or None, stored=stored, just_scores=just_scores
    )
    revision = str(deal.revision)
    rival = deal if request.POST.get("base", revision) != revision else None
    return EntryPad(form, request.path, revision, line_up.mark(session.away), is_correction=True, rival=rival)


def next_form(
    table: Table[Any], say: text.Voice, data: Data | None, pending: PendingBids | None, *, just_scores: bool
) -> DealForm:
    stored = pending.facts if pending else None
    if just_scores or not table.game.open_bids:
        return DealForm(table, say, data, stored=stored, just_scores=just_scores)
    return BiddingForm(table, say, data, stored=stored, in_doubt=bool(pending and pending.doubt(table)))


def _wants_just_scores(request: Request, usually: bool) -> bool:
    asked = request.POST.get("entry") or request.GET.get("entry")
    return asked == "scores" if asked else usually
