"""What each page of the website says: what its view shows to a stranger, without the frame around it."""

import re
from collections.abc import Callable
from html import escape
from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.urls import resolve
from django.utils.safestring import SafeString
from django_htmx.middleware import HtmxDetails

from scorekeeper.language import translate
from scorekeeper.models import Club, EventTable, GameSession, Meetup
from scorekeeper.presenters.meetups import RecordsByGame, at_a_glance
from scorekeeper.presenters.progress import running_totals
from scorekeeper.presenters.sheets import ShownSheet
from scorekeeper.queries.meetups import hall
from scorekeeper.queries.sheets import load_sheets
from scorekeeper.services import ratings
from scorekeeper.views.publishing.front_page import front_page
from scorekeeper.views.publishing.site_map import WebsitePage
from scorekeeper.views.visitors import Visitor

# All that is taken from a page. The rest is for a server: scripts, sign-in and the choice of language.
PARTS = re.compile(r'<title>([^<]*)</title>.*?<body class="([^"]*)".*?<main[^>]*>(.*)</main>', re.DOTALL)
SHEETS_AT_ONCE = 100


class PageContent(NamedTuple):
    """What is taken from one page. All of it is HTML."""

    title: str
    section: str
    main: str


class WebsiteReader(Visitor):
    """A stranger who may read even a private club, and is no organiser even in the demo."""

    is_publishing = True
    is_organiser = is_at_the_computer = False
    obstacle_to_reading = None

    def __init__(self, request: HttpRequest, club: Club, *, sees_notes: bool) -> None:
        super().__init__(request)
        self.club, self.sees_notes = club, sees_notes


class PublishedSheet(ShownSheet):
    def rendered_rows(self, *, may_write: bool, is_last_new: bool) -> SafeString:
        """The rows, past the cache: they are needed once, and would push out those of tonight's tables."""
        rows = [self.row(index) for index in range(len(self.deals))]
        context = {"rows": rows, "width": str(len(self.columns) + 1), "deals_address": ""}
        return render_to_string("publishing/sheet.html#rows", context)


class WebsiteContents:
    def __init__(self, club: Club, *, notes: bool) -> None:
        self.club, self.notes = club, notes
        self._own_views: dict[str | None, Callable[..., HttpResponse]] = {
            "home": front_page,
            "meetup": self._meetup,
        }
        self._records: RecordsByGame = {}
        self._loaded: dict[int, tuple[ShownSheet, EventTable | None]] = {}

    def of(self, page: WebsitePage) -> PageContent:
        request, route = HttpRequest(), resolve(page.path)
        request.method, request.resolver_match = "GET", route
        request.path = request.path_info = page.path
        vars(request).update(
            GET=QueryDict(urlencode(page.query)), user=AnonymousUser(), session={}, htmx=HtmxDetails(request)
        )
        (reader := WebsiteReader(request, self.club, sees_notes=self.notes)).take_over()
        try:
            if route.url_name == "sheet":
                return self._sheet(route.kwargs["session_id"], reader)
            view: Callable[..., HttpResponse] = self._own_views.get(route.url_name, route.func)
            response = view(request, **route.kwargs)
        except Http404:
            # A link to it has been written already.
            response = render(request, "404.html")
        return PageContent(*PARTS.findall(response.content.decode())[0])

    def _meetup(self, request: HttpRequest, meetup_id: int) -> HttpResponse:
        """A meetup's page. Its own view would work out the club's records again for each one."""
        seen = hall(meetup := get_object_or_404(Meetup, pk=meetup_id))
        has_ratings = not ratings.are_updating()
        glance = at_a_glance(meetup, seen.games, with_ratings=has_ratings, known=self._records)
        context = {"meetup": meetup, "hall": seen, "glance": glance, "people": glance.people}
        return render(request, "meetups/meetup.html", context)

    def _sheet(self, session_id: int, reader: WebsiteReader) -> PageContent:
        """Most pages are sheets. They skip their view, whose queries would double the time."""
        if session_id not in self._loaded:
            self._load_from(session_id)
        if session_id not in self._loaded:
            raise Http404
        sheet, at = self._loaded.pop(session_id)
        context = {"session": sheet.session, "sheet": sheet, "at": at, "chart": running_totals(sheet)}
        shared = {"club": self.club, "visitor": reader, "may_write": False}
        main = render_to_string("publishing/sheet.html", context | shared)
        return PageContent(escape(f"{translate(sheet.session.game.name)} · {self.club}"), "in-history", main)

    def _load_from(self, session_id: int) -> None:
        """Loads this sheet and the following ones, since they are asked for in the order of their ids."""
        following = GameSession.objects.filter(pk__gte=session_id).select_related("meetup").order_by("pk")
        sessions = list(following[:SHEETS_AT_ONCE])
        tables = EventTable.objects.filter(session__in=sessions, event__deleted_at=None)
        at = {each.session_id: each for each in tables.select_related("round", "event")}
        sheets = load_sheets(sessions)
        self._loaded = {
            each.pk: (PublishedSheet(each, sheets[each.pk]), at.get(each.pk)) for each in sessions
        }
