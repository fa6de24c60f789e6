from django.urls import path

from scorekeeper.views import careers, history, leaderboards, seasons

urlpatterns = [
    path("", history.home, name="home"),
    path("healthz", history.healthz, name="healthz"),
    path("meetups/", history.meetups, name="meetups"),
    path("sessions/", history.sessions, name="sessions"),
    path("players/", history.players, name="players"),
    path("players/<int:player_id>/", careers.player, name="player"),
    path("leaderboard/", leaderboards.leaderboard, name="leaderboard"),
    path("leaderboard/<str:slug>/", leaderboards.game, name="game-results"),
    path("years/<int:year>/", leaderboards.year, name="year"),
    path("seasons/", seasons.seasons, name="seasons"),
    path("seasons/new/", seasons.edit, name="new-season"),
    path("seasons/<int:season_id>/", leaderboards.season, name="season"),
    path("seasons/<int:season_id>/edit/", seasons.edit, name="edit-season"),
    path("seasons/<int:season_id>/delete/", seasons.delete, name="delete-season"),
]
