from django.urls import path

from scorekeeper.views import downloads

SPREADSHEETS = [
    ("export/results", downloads.results, "results"),
    ("meetups/<int:meetup_id>/results", downloads.meetup, "meetup"),
    ("sessions/<int:session_id>/results", downloads.sheet, "sheet"),
    ("leaderboard/results", downloads.leaderboard, "leaderboard"),
]

urlpatterns = [
    path("export/", downloads.overview, name="export"),
    path("export/backup.zip", downloads.backup, name="backup"),
    path("export/club.json", downloads.everything, name="club-json"),
    path(
        "leaderboard/table.csv",
        downloads.leaderboard,
        {"format": "csv", "table_only": True},
        name="standings-csv",
    ),
    *(
        path(f"{route}.{format}", view, {"format": format}, name=f"{name}-{format}")
        for route, view, name in SPREADSHEETS
        for format in ("csv", "xlsx")
    ),
]
