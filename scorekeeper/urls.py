from django.contrib.auth.views import LogoutView
from django.urls import include, path

from scorekeeper.views import accounts, calculator, deals, headings, history, meetups, new_game, sheets

on_a_sheet = [
    path("", sheets.sheet, name="sheet"),
    path("deals/", deals.add_deal, name="add-deal"),
    path("deals/<slug:key>/", deals.correct_deal, name="correct-deal"),
    path("deals/<slug:key>/insert/", deals.insert_deal, name="insert-deal"),
    path("deals/<slug:key>/delete/", deals.delete_deal, name="delete-deal"),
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

at_a_meetup = [
    path("", meetups.meetup, name="meetup"),
    path("edit/", meetups.edit, name="edit-meetup"),
    path("close/", meetups.close, name="close-meetup"),
    path("reopen/", meetups.reopen, name="reopen-meetup"),
    path("delete/", meetups.delete, name="delete-meetup"),
    path("people/", meetups.add_attendee, name="add-attendee"),
    path("people/<int:player_id>/remove/", meetups.remove_attendee, name="remove-attendee"),
]

urlpatterns = [
    path("", history.home, name="home"),
    path("healthz", history.healthz, name="healthz"),
    path("meetups/", history.meetups, name="meetups"),
    path("meetups/new/", meetups.open_meetup, name="open-meetup"),
    path("meetups/<int:meetup_id>/", include(at_a_meetup)),
    path("sessions/", history.sessions, name="sessions"),
    path("sessions/new/", new_game.choose_game, name="new-game"),
    path("sessions/new/seats/", new_game.seat_players, name="seat-players"),
    path("sessions/new/line-up/", new_game.line_up, name="line-up"),
    path("sessions/<int:session_id>/", include(on_a_sheet)),
    path("players/", history.players, name="players"),
    path("players/suggest/", new_game.suggest, name="suggest"),
    path("players/<int:player_id>/", history.player, name="player"),
    path("leaderboard/", history.leaderboard, name="leaderboard"),
    path("games/", calculator.games, name="games"),
    path("calculator/<slug:slug>/", calculator.calculator, name="calculator"),
    path("welcome/<slug:token>/", accounts.welcome, name="welcome"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("settings/", accounts.club_settings, name="settings"),
    path("settings/password/", accounts.password, name="password"),
]
