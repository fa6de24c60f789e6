from django.urls import path

from scorekeeper.views import imports

urlpatterns = [
    path("imports/", imports.uploads_page, name="imports"),
    path("imports/<int:import_id>/", imports.preview, name="import"),
    path("imports/<int:import_id>/run/", imports.run, name="run-import"),
    path("imports/<int:import_id>/discard/", imports.discard, name="discard-import"),
    path("imports/<int:import_id>/undo/", imports.undo, name="undo-import"),
]
