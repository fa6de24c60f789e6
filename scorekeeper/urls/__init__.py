"""Every address. Each module here holds those of one part of the app."""

from importlib import import_module
from pkgutil import iter_modules

urlpatterns = [
    route for part in iter_modules(__path__) for route in import_module(f"{__name__}.{part.name}").urlpatterns
]
handler400 = "scorekeeper.api.gate.bad_request"
handler500 = "scorekeeper.views.errors.server_error"
