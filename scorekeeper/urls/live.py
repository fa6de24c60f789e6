from django.urls import path

from scorekeeper.views import live

urlpatterns = [
    path("sessions/<int:session_id>/poll/", live.poll_sheet, name="poll-sheet"),
]
