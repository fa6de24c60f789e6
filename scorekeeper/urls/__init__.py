"""Every address, in a module for each part of the app."""

from scorekeeper.urls import accounts, games, history, meetups, sheets

PARTS = (accounts, games, history, meetups, sheets)
urlpatterns = [route for part in PARTS for route in part.urlpatterns]
