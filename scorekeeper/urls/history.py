from django.urls import path

from scorekeeper.views import history

urlpatterns = [
    path("", history.home, name="home"),
    path("healthz", history.healthz, name="healthz"),
    path("meetups/", history.meetups, name="meetups"),
    path("sessions/", history.sessions, name="sessions"),
    path("players/", history.players, name="players"),
    path("players/<int:player_id>/", history.player, name="player"),
    path("leaderboard/", history.leaderboard, name="leaderboard"),
]
