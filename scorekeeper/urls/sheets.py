from django.urls import include, path

from scorekeeper.views import deals, headings, sheets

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
    path("delete/", sheets.delete, name="delete-game"),
    *(
        path(f"{name}/", sheets.act, {"service": service}, name=name)
        for name, service in sheets.ACTIONS.items()
    ),
]

urlpatterns = [path("sessions/<int:session_id>/", include(on_a_sheet))]
