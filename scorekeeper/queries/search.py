"""Searching the history by what people remember: who played, what, where, and what was noted."""

import re
from collections.abc import Mapping
from typing import TypeVar

from django.db.models import Q

from scorekeeper.models import Alias, Meetup, Player, Seat
from scorekeeper.models.sessions import Handover
from scorekeeper.names import search_key
from scorekeeper.queries.games import all_games, names_of

K = TypeVar("K")


def matching(typed: str) -> Q:
    """The game sessions in which every word is found somewhere."""
    games = {slug: _keys(*names_of(game)) for slug, game in all_games().items()}
    described = Meetup.objects.exclude(title="", venue="", notes="")
    meetups = {pk: _keys(*texts) for pk, *texts in described.values_list("pk", "title", "venue", "notes")}
    wanted = Q()
    for word in typed.split():
        if key := search_key(word):
            # SQLite's LIKE ignores the case of ASCII letters only.
            pattern = re.escape(word)
            named = (
                Q(player__in=Player.objects.filter(search_key__contains=key))
                | Q(player__in=Alias.objects.filter(search_key__contains=key).values("player"))
                | Q(player=None, guest__iregex=pattern)
            )
            wanted &= (
                Q(pk__in=Seat.objects.filter(named).values("session"))
                | Q(pk__in=Handover.objects.filter(named).values("session"))
                | Q(game_slug__in=_with(key, games))
                | Q(meetup__in=_with(key, meetups))
                | ~Q(notes="") & Q(notes__iregex=pattern)
            )
    return wanted


def _keys(*texts: str) -> str:
    return " ".join(map(search_key, texts))


def _with(key: str, texts: Mapping[K, str]) -> list[K]:
    return [name for name, text in texts.items() if key in text]
