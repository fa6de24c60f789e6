from django.urls import include, path

from scorekeeper.views import deleting, joining, meetups, notes

at_a_meetup = [
    path("", meetups.meetup, name="meetup"),
    path("edit/", meetups.edit, name="edit-meetup"),
    path("close/", meetups.close, name="close-meetup"),
    path("reopen/", meetups.reopen, name="reopen-meetup"),
    path("delete/", deleting.delete_meetup, name="delete-meetup"),
    path("restore/", deleting.restore_meetup, name="restore-meetup"),
    path("notes/", notes.meetup_notes, name="meetup-notes"),
    path("people/", meetups.add_attendee, name="add-attendee"),
    path("people/<int:player_id>/remove/", meetups.remove_attendee, name="remove-attendee"),
    path("code/", joining.invite, name="invite"),
    path("code/poster/", joining.poster, name="poster"),
    path("code/arrivals/", joining.arrivals, name="arrivals"),
    path("code/replace/", joining.replace_link, name="replace-link"),
    path("holder/", joining.name_holder, name="name-holder"),
]

urlpatterns = [
    path("meetups/new/", meetups.open_meetup, name="open-meetup"),
    path("meetups/<int:meetup_id>/", include(at_a_meetup)),
    path("meetups/tonight/code/", joining.invite_tonight, name="invite-tonight"),
    path("sessions/<int:session_id>/code/", joining.sheet_code, name="sheet-code"),
    path("join/<int:meetup_id>/<slug:token>/", joining.join, name="join"),
]
