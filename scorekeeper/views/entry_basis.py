"""What a deal's form took for granted, which may have been hours ago on a phone with no connection."""

import re
from collections.abc import Mapping
from typing import Any

from django.http import QueryDict

from scorekeeper.forms.controls import token
from scorekeeper.forms.deals import DealForm
from scorekeeper.models import GameSession
from scorekeeper.models.deals import PendingBids
from scorekeeper.scoring.text import _, who
from scorekeeper.services.amendments import Conflict

# A phone cannot know the key of a deal that is still waiting, or the mark of its bids. It names their
# submission instead, as "after:" and its id.
AFTER = "after:"


def base_of(sent: QueryDict, session: GameSession) -> str:
    """The key of the deal that the form follows."""
    base = sent.get("base", "")
    saved = (name.removeprefix("deal ") for name in _saved_by(base, session) if name.startswith("deal "))
    return next(saved, base)


def pending_of(sent: QueryDict, session: GameSession) -> str:
    """The mark of the bids that the form was opened on."""
    mark = sent.get("pending", "")
    bids = _saved_by(mark, session).get("pending")
    return PendingBids(**bids).mark if bids else mark


def number_of(sent: QueryDict) -> int | None:
    return int(number) if re.fullmatch("[1-9][0-9]{0,5}", number := sent.get("number", "")) else None


def check_premises(sent: QueryDict, form: DealForm) -> None:
    """A guessed dealer, or a contract that went without saying, must be the one that is really due."""
    seats, dealer = {token(seat): seat for seat in form.table.seats}, sent.get("dealer", "")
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


def _saved_by(reference: str, session: GameSession) -> Mapping[str, Any]:
    if not reference.startswith(AFTER):
        return {}
    change = session.changes.filter(submission=reference.removeprefix(AFTER)).first()
    return change.after if change else {}
