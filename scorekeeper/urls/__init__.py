"""Every address, in a module for each part of the app."""

from scorekeeper.urls import (
    accounts,
    api,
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
    api,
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
handler400 = api.bad_request
handler500 = "scorekeeper.views.errors.server_error"
