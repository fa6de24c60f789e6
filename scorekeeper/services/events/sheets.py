"""What an event fixes for its sheets, so that every table plays the same competition."""

from scorekeeper.queries.event_seats import table_of_sheet
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import Text, _
from scorekeeper.sheet.scores import PAST_THE_END
from scorekeeper.sheet.value import Sheet


def check_table_may_change(session_id: int, before: Sheet, after: Sheet) -> None:
    """It goes by what an edit comes to, so an undo or an inserted deal is held to it too."""
    if (cause := _needs_an_organiser(before, after)) and table_of_sheet(session_id):
        raise Refusal(cause)


def check_is_free_play(session_id: int) -> None:
    """For starting the next sheet at the same table."""
    if table_of_sheet(session_id):
        raise Refusal(_("This sheet belongs to an event. The organiser seats latecomers and the next round."))


def _needs_an_organiser(before: Sheet, after: Sheet) -> Text | None:
    if len(after.seats) != len(before.seats):
        return _("In an event, only an organiser can change how many play at a table.")
    if after.rules != before.rules:
        return _("In an event, only an organiser can change the house rules.")
    plays_on = after.plays_on and (not before.plays_on or after.plays_on_after != before.plays_on_after)
    if plays_on or (len(after.deals) > len(before.deals) and PAST_THE_END in after.deals[-1].warnings):
        return _("In an event, only an organiser can let a table play on past the end.")
    return None
