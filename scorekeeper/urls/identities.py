from django.urls import path

from scorekeeper.views import identities

urlpatterns = [
    path("players/badges/", identities.badges, name="badges"),
    path("players/<int:player_id>/edit/", identities.edit, name="edit-player"),
    path("players/<int:player_id>/merge/", identities.merge, name="merge-player"),
    path("players/<int:player_id>/anonymise/", identities.anonymise, name="anonymise-player"),
    path("meetups/<int:meetup_id>/badges/", identities.badges, name="meetup-badges"),
    path("meetups/<int:meetup_id>/badges/<int:player_id>/", identities.edit, name="edit-badge"),
]
