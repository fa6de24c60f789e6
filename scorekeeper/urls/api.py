from django.urls import path, register_converter
from django.urls.converters import PathConverter

from scorekeeper.api.gate import enter
from scorekeeper.views import tokens


class Anything(PathConverter):
    """Also nothing, or a line break, so that no address under /api/ gets a page for an answer."""

    regex = r"[\s\S]*"


register_converter(Anything, "anything")

urlpatterns = [
    path("api/<anything:address>", enter, name="api"),
    path("settings/tokens/", tokens.tokens, name="api-tokens"),
    path("settings/tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke-api-token"),
]
