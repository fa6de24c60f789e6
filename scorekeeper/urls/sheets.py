from django.urls import include, path

from scorekeeper.views import comings_and_goings, deals, deleting, headings, notes, sheets, undoing

on_a_sheet = [
    path("", sheets.sheet, name="sheet"),
    path("deals/", deals.add_deal, name="add-deal"),
    path("deals/<slug:key>/", deals.correct_deal, name="correct-deal"),
    path("deals/<slug:key>/insert/", deals.insert_deal, name="insert-deal"),
    path("deals/<slug:key>/delete/", deals.delete_deal, name="delete-deal"),
    path("bids/clear/", deals.clear_bids, name="clear-bids"),
    path("seating/", headings.seating, name="seating"),
    path("date/", headings.date, name="date"),
    path("totals/", headings.result, {"kept_as": "totals"}, name="totals"),
    path("places/", headings.result, {"kept_as": "places"}, name="places"),
    path("rematch/", sheets.rematch, name="rematch"),
    path("substitute/", comings_and_goings.substitute, name="substitute"),
    path("newcomer/", comings_and_goings.join, name="join-table"),
    path("leave/", comings_and_goings.leave, name="leave-table"),
    path("carry-on/", comings_and_goings.carry_on, name="carry-on"),
    path("notes/", notes.game_notes, name="game-notes"),
    path("changes/", undoing.log, name="log"),
    path("changes/<int:change_id>/undo/", undoing.undo, name="undo"),
    path("deals/<slug:key>/restore/", undoing.restore_deal, name="restore-deal"),
    path("delete/", deleting.delete_game, name="delete-game"),
    path("restore/", deleting.restore_game, name="restore-game"),
    *(
        path(f"{name}/", sheets.act, {"service": service}, name=name)
        for name, service in sheets.ACTIONS.items()
    ),
]

urlpatterns = [
    path("sessions/<int:session_id>/", include(on_a_sheet)),
    *(
        path(f"deleted/{kind}/", deleting.deleted, {"kind": kind}, name=f"deleted-{kind}")
        for kind in deleting.LISTS
    ),
]
