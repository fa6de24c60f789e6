"""Every route that the app has."""

import re

from django.urls import URLResolver, get_resolver


def routes(patterns=None, prefix="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield each.name, prefix + str(each.pattern), each.callback


def addresses_around(session, **others):
    """Each route's name and address. A part that has no value gets 1."""
    values = {
        "session_id": session.pk,
        "meetup_id": session.meetup_id,
        "player_id": session.seats.first().player_id,
        "key": session.deals.first().key,
        "slug": session.game_slug,
        **others,
    }
    return [
        (name, re.sub(r"<(?:\w+:)?(\w+)>", lambda part: str(values.get(part[1], 1)), route))
        for name, route, _ in routes()
    ]
