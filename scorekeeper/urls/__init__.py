"""Every address, in a module for each part of the app."""

from scorekeeper.urls import (
    accounts,
    builder,
    downloads,
    evenings,
    games,
    history,
    identities,
    imports,
    languages,
    live,
    meetups,
    sheets,
)

PARTS = (
    accounts,
    builder,
    downloads,
    evenings,
    games,
    history,
    identities,
    imports,
    languages,
    live,
    meetups,
    sheets,
)
urlpatterns = [route for part in PARTS for route in part.urlpatterns]
