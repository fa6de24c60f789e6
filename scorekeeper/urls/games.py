from django.urls import path

from scorekeeper.views import audit, calculator, games, house_rules, new_game, what_if

urlpatterns = [
    path("sessions/new/", new_game.choose_game, name="new-game"),
    path("sessions/new/seats/", new_game.seat_players, name="seat-players"),
    path("sessions/new/line-up/", new_game.line_up, name="line-up"),
    path("players/suggest/", new_game.suggest, name="suggest"),
    path("games/", games.games, name="games"),
    path("games/<str:slug>/", games.game, name="game"),
    path("games/<str:slug>/house-rules/", house_rules.edit, name="new-house-rules"),
    path("games/<str:slug>/house-rules/<int:rules_id>/", house_rules.edit, name="edit-house-rules"),
    path(
        "games/<str:slug>/house-rules/<int:rules_id>/delete/", house_rules.delete, name="delete-house-rules"
    ),
    path("calculator/<str:slug>/", calculator.calculator, name="calculator"),
    path("audit/", audit.choose_game, name="audit-game"),
    path("audit/<str:slug>/", audit.audit, name="audit"),
    path("sessions/<int:session_id>/what-if/", what_if.what_if, name="what-if"),
]
