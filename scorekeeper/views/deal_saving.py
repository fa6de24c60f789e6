"""A sent deal form: the edit that it asks for, or what it is handed back with if that is refused."""

from dataclasses import replace

from scorekeeper.forms.controls import token
from scorekeeper.forms.deals import DealForm
from scorekeeper.presenters.explanations import explain
from scorekeeper.queries.log import was_just_entered
from scorekeeper.scoring import fold, text
from scorekeeper.scoring.bidding import is_just_bids
from scorekeeper.scoring.errors import Missing, Refusal
from scorekeeper.scoring.points import to_json
from scorekeeper.scoring.text import _, who
from scorekeeper.services.sheets import Submission
from scorekeeper.sheet import deals
from scorekeeper.sheet.errors import Conflict
from scorekeeper.sheet.value import Refused, Sheet, SheetDeal
from scorekeeper.views.access import Request
from scorekeeper.views.deal_entry import AFTER, DealEntry, Dilemma, sent_base, sent_pending
from scorekeeper.views.deal_preview import DealPreview, preview
from scorekeeper.views.refusals import Problem
from scorekeeper.views.submissions import typed


class SameDeal(Refusal):
    def __init__(self, deal: SheetDeal) -> None:
        super().__init__(_("Not saved yet: this is the same as the deal just entered on another phone."))
        self.deal = deal


def apply_entry(request: Request, sheet: Sheet, current: DealEntry, submission: Submission) -> Sheet:
    """Makes the edit that a deal form asks for. `current` is that form, set up for the sheet as it is."""
    entry = _as_sent(request, sheet, current)
    if entry.is_next and entry.base == current.base:
        _check_assumptions(request, entry.form)
    facts, refused = (
        _recorded_anyway(entry.form, entry.anyway) if entry.anyway else (entry.form.entry(), None)
    )
    key, base = submission.id, entry.base
    if entry.corrects:
        return deals.correct_deal(sheet, key=entry.corrects.key, revision=base, facts=facts, refused=refused)
    if entry.precedes:
        return deals.insert_deal(
            sheet, key=key, before=entry.precedes.key, after=base, facts=facts, refused=refused
        )
    bids, seen, play_on = sheet.bids, entry.pending, "play_on" in request.POST
    if is_just_bids(sheet.game, facts):
        key = bids.key if bids else key
        return deals.record_bids(sheet, key=key, after=base, facts=facts, play_on=play_on, seen_bids=seen)
    key = bids.key if bids and seen.startswith(f"{bids.key}.") else key
    after = deals.record_deal(
        sheet, key=key, after=base, facts=facts, refused=refused, play_on=play_on, seen_bids=seen
    )
    if sheet.deals and submission.device and "another" not in request.POST:
        last = sheet.deals[-1]
        if after.deals[-1].scores == last.scores and was_just_entered(
            sheet, last.key, not_on=submission.device
        ):
            raise SameDeal(last)
    return after


def handed_back(request: Request, sheet: Sheet, current: DealEntry, problem: Problem) -> DealEntry:
    """The form to show again: with its preview, or with its refusal and the ways on from there."""
    entry, form, refusal = _as_sent(request, sheet, current), current.form, problem.refusal
    if refusal is None:
        return replace(entry, preview=preview(form))
    entry.preview = DealPreview(problem=form.refuse(refusal))
    entry.typed = [(name, value) for name, value in typed(request) if not name.startswith(("anyway", "base"))]
    if isinstance(refusal, SameDeal):
        again = [*typed(request), ("another", "")]
        entry.dilemma = Dilemma(
            refusal.deal, _shown(refusal.deal, form), preview(entry.anyway or form), None, again
        )
    elif isinstance(refusal, Conflict):
        if not entry.rival:
            entry.base = current.base
        elif entry.seating == current.seating:
            _ask_about(entry.rival, request, entry, current.base)
        entry.seating = current.seating
        # Bids count as seen only once the conflict has named them.
        entry.pending = current.pending if refusal.field else entry.pending
    elif not (entry.anyway or form.just_scores or entry.is_just_bids or type(refusal) is Missing):
        scores = fold.estimate(form.table, form.as_typed())
        suggested = {"scores": [to_json(score) for score in scores]} if scores else None
        entry.anyway = DealForm(
            form.table, form.translate, stored=suggested, just_scores=True, prefix="anyway"
        )
    return entry


def _as_sent(request: Request, sheet: Sheet, current: DealEntry) -> DealEntry:
    """The entry based on what its sender saw, with the numbers that they want recorded anyway."""
    form, sent = current.form, request.POST
    is_anyway = "anyway" in sent and "preview" not in sent
    return replace(
        current,
        base=sent_base(request, sheet),
        seating=sent.get("seating", current.seating),
        pending=sent_pending(request, sheet),
        anyway=DealForm(form.table, form.translate, sent, just_scores=True, prefix="anyway")
        if is_anyway
        else None,
    )


def _check_assumptions(request: Request, form: DealForm) -> None:
    """A guessed dealer, or a contract that went without saying, must be the one that is really due."""
    sent, seats = request.POST, {token(seat): seat for seat in form.table.seats}
    dealer = sent.get("dealer", "")
    # Behind a waiting deal, the phone could only guess whose turn it was.
    was_guessed = sent.get("base", "").startswith(AFTER) and dealer in seats and dealer == sent.get("due")
    if was_guessed and seats[dealer] != form.due and form.table.game.shows_dealer(form.table):
        raise Conflict(
            _(
                "By the sheet, %(due)s deals, but this was entered with %(dealer)s dealing. "
                "Check the dealer, then save again.",
                due=who(form.due),
                dealer=who(seats[dealer]),
            )
        )
    for name, due in form.settled.items():
        if sent.get(name, token(due)) != token(due):
            raise Conflict(
                _(
                    "“%(label)s” was different when this was entered. Check the deal, then save again.",
                    label=form.table.game.fact_fields[name].label,
                )
            )


def _recorded_anyway(form: DealForm, anyway: DealForm) -> tuple[fold.Entry, Refused]:
    """The numbers that count, and what is kept of the deal that the rules refuse."""
    facts = anyway.entry() | form.named_dealer()
    with Problem() as problem:
        fold.play(form.table, form.entry(), past_the_end=True)
    return facts, {
        "facts": form.as_typed(),
        "cause": text.dump(problem.refusal.text),
    } if problem.refusal else None


def _ask_about(rival: SheetDeal, request: Request, entry: DealEntry, base: str) -> None:
    """Offers the two versions. `base` is what a form opened now would have."""
    form, shares = entry.form, explain(rival.scored, entry.form.table.sides, entry.form.translate).shares
    sent = [(name, value) for name, value in typed(request) if name != "base"]
    instead = None if entry.is_just_bids else [*sent, ("base", str(rival.revision))]
    if entry.corrects:
        entry.base, after = base, None
        problem = _(
            "Not saved yet: this deal has just been changed, and now scores %(scores)s.",
            scores=tuple(share.score for share in shares),
        )
    else:
        # As the next deal, it has the next dealer.
        redealt = [(name, value) for name, value in sent if name != "dealer" or form.named_dealer()]
        after = [*redealt, ("base", base), ("another", "")]
        problem = _(
            "Not saved yet: the sheet already has a deal %(number)s, with %(scores)s.",
            number=form.table.deal_number,
            scores=tuple(f"{share.name} {share.score}" for share in shares),
        )
    entry.preview = DealPreview(problem=form.translate(problem))
    entry.dilemma = Dilemma(rival, _shown(rival, form), preview(entry.anyway or form), instead, after)


def _shown(deal: SheetDeal, form: DealForm) -> DealPreview:
    return DealPreview(explain(deal.scored, form.table.sides, form.translate))
