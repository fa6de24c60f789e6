from django.urls import include, path

from scorekeeper.views import meetups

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
    path("meetups/new/", meetups.open_meetup, name="open-meetup"),
    path("meetups/<int:meetup_id>/", include(at_a_meetup)),
]
