from django.urls import include, path

from scorekeeper.views import keepsakes, reports, rounds

at_a_meetup = [
    path("seating/", rounds.roll_call, name="roll-call"),
    path("seating/proposal/", rounds.proposal, name="proposal"),
    path("seating/change/", rounds.change, name="change-proposal"),
    path("seating/again/", rounds.propose_again, name="propose-again"),
    path("seating/start/", rounds.start, name="start-round"),
    path("report/", reports.report, name="report"),
    path("file/", keepsakes.meetup, name="save-meetup"),
]

urlpatterns = [
    path("meetups/tonight/seating/", rounds.seat_tonight, name="seat-tonight"),
    path("meetups/<int:meetup_id>/", include(at_a_meetup)),
    path("leaderboard.html", keepsakes.leaderboard, name="save-leaderboard"),
]
