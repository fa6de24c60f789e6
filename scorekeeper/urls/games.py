from django.urls import path

from scorekeeper.views import calculator, new_game

urlpatterns = [
    path("sessions/new/", new_game.choose_game, name="new-game"),
    path("sessions/new/seats/", new_game.seat_players, name="seat-players"),
    path("sessions/new/line-up/", new_game.line_up, name="line-up"),
    path("players/suggest/", new_game.suggest, name="suggest"),
    path("games/", calculator.games, name="games"),
    path("calculator/<slug:slug>/", calculator.calculator, name="calculator"),
]
