from django.urls import path

from scorekeeper.views import builder

urlpatterns = [
    path("club-games/new/", builder.builder, name="build-game"),
    path("club-games/<str:slug>/edit/", builder.builder, name="edit-game"),
    path("club-games/<str:slug>/remove/", builder.remove_game, name="remove-game"),
]
