"""Which of the app's pages the website has, and the name of each one's file."""

import hashlib
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import Resolver404, resolve, reverse
from django.utils.encoding import uri_to_iri

from scorekeeper.models import Event, GameSession, Meetup, Player

INDEX, FOLDER = "index.html", "pages/"
# By the names of their routes, with the filters that each may have. Nothing else is ever published.
PUBLISHED = {
    "home": (),
    "leaderboard": ("game", "scale", "year", "season"),
    "game-results": (),
    "seasons": (),
    "season": ("page",),
    "year": ("page",),
    "meetups": ("page",),
    "meetup": (),
    "event": (),
    "event-round": (),
    "sessions": ("page",),
    "sheet": (),
    "players": (),
    "player": (),
}
# Fit for a file's name on any system and any host.
PLAIN = re.compile(r"[a-z0-9-]{1,40}")


class WebsitePage(NamedTuple):
    path: str
    query: tuple[tuple[str, str], ...] = ()

    @property
    def file(self) -> str:
        parts = [*filter(None, self.path.split("/")), *(word for pair in self.query for word in pair)]
        return f"{FOLDER}{'_'.join(map(_plain, parts))}.html" if parts else INDEX

    @property
    def root(self) -> str:
        """The way from its file to the top of the website."""
        return "" if self.path == "/" else "../"


class SiteMap:
    """The pages that are to be written. A link adds its page, so that none leads nowhere."""

    def __init__(self) -> None:
        self._waiting: list[WebsitePage] = []
        self._files: dict[WebsitePage, str | None] = {}
        self._found = 0
        # They are known from the start, so that the progress is even and the sheets come in order.
        for address in reversed(list(_addresses())):
            self._file_of(WebsitePage(address))

    def __iter__(self) -> Iterator[WebsitePage]:
        while self._waiting:
            yield self._waiting.pop()

    @property
    def share_done(self) -> float:
        return 1 - len(self._waiting) / self._found

    def link(self, origin: WebsitePage, address: str) -> str | None:
        """The relative link that replaces an address on a page, if the website has what it names."""
        parts = urlsplit(address)
        query = tuple(sorted(pair for pair in parse_qsl(parts.query) if pair != ("page", "1")))
        page = WebsitePage(uri_to_iri(urljoin(origin.path, parts.path)), query)
        if parts.netloc or not (file := self._file_of(page)):
            return None
        way = file.removeprefix(FOLDER) if origin.root and file != INDEX else origin.root + file
        return f"{way}#{parts.fragment}" if parts.fragment else way

    def _file_of(self, page: WebsitePage) -> str | None:
        if page not in self._files:
            self._files[page] = page.file if _is_published(page) else None
            if self._files[page]:
                self._waiting.append(page)
                self._found += 1
        return self._files[page]


def _addresses() -> Iterator[str]:
    yield from map(reverse, ("home", "leaderboard", "seasons", "players", "meetups", "sessions"))
    for route, model in (("player", Player), ("event", Event), ("meetup", Meetup), ("sheet", GameSession)):
        for pk in model.objects.order_by("pk").values_list("pk", flat=True):
            yield reverse(route, args=[pk])


def _is_published(page: WebsitePage) -> bool:
    try:
        filters = PUBLISHED.get(resolve(page.path).url_name or "")
    except Resolver404:
        return False
    return filters is not None and all(name in filters for name, _value in page.query)


def _plain(part: str) -> str:
    return part if PLAIN.fullmatch(part) else hashlib.sha256(part.encode()).hexdigest()[:12]
