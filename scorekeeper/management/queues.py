"""Saves, pages, polls and long jobs each have a queue and workers of their own, so none holds up another.

The HTTP server has a thread for each connection, which only waits here. The few workers run Django, and they
alone have a connection to the database.
"""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Semaphore
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.urls import Resolver404, resolve

from scorekeeper.database.choice import PATIENCE
from scorekeeper.system.faults import TURNED_AWAY

WORKERS = 3
# Polls never stop coming. More workers would only take the processor from those who wait for a save.
POLL_WORKERS = 1
# These join no queue, so that a busy server is not taken for dead. They must not touch the database.
HEALTH_CHECKS = {("GET", "/healthz"), ("HEAD", "/healthz")}
LONG_JOB = re.compile(r"^/imports/|^/api/v\d+/score$|/file/$|\.(csv|xlsx|zip|html)$|^/export/.")
# Opening one of these signs a browser in, or makes a meetup's code.
PAGE_THAT_WRITES = re.compile(r"^/(join|welcome|me/sign-in)/|/code/")


class Queue:
    def __init__(self, application: WSGIApplication, places: Semaphore, workers: int = WORKERS) -> None:
        self.application, self.places, self.workers = application, places, ThreadPoolExecutor(workers)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """A request that finds no place, or whose turn does not come, is not carried out."""
        if self.places.acquire(blocking=False):
            try:
                answer = self.workers.submit(self.application, environ, start_response)
                with suppress(TimeoutError):
                    answer.exception(timeout=PATIENCE)
                # Only a request that no worker has begun can be cancelled.
                if not answer.cancel():
                    return answer.result()
            finally:
                self.places.release()
        return self.application(environ | {TURNED_AWAY: True}, start_response)


def queued(application: WSGIApplication, *, connections: int) -> WSGIApplication:
    """Puts the queues before the application. Even when all are full, a tenth of the connections is free."""
    saving, reading, jobs = (Semaphore(connections * share // 100) for share in (20, 60, 10))
    queues = {
        "saves": Queue(application, saving),
        "pages": Queue(application, reading),
        "polls": Queue(application, reading, POLL_WORKERS),
        "jobs": Queue(application, jobs),
    }

    def route(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_health_check = (environ["REQUEST_METHOD"], environ["PATH_INFO"]) in HEALTH_CHECKS
        return (application if is_health_check else queues[kind_of(environ)])(environ, start_response)

    return route


def kind_of(environ: WSGIEnvironment) -> str:
    """The name of the request's queue."""
    path = environ["PATH_INFO"]
    if LONG_JOB.search(path):
        return "jobs"
    if PAGE_THAT_WRITES.search(path):
        return "saves"
    is_deal_preview = environ.get("HTTP_HX_TARGET") == "preview"
    if environ["REQUEST_METHOD"] in ("GET", "HEAD") or is_deal_preview:
        return "polls" if environ.get("QUERY_STRING", "").startswith("version=") else "pages"
    return "saves" if path.startswith("/api/") or _is_closed_to_strangers(path) else "jobs"


def _is_closed_to_strangers(path: str) -> bool:
    """Forms that anyone may send, such as a password to try, can be slow and must not hold up saves."""
    try:
        return vars(resolve(path).func)["access"] not in ("all", "readers")
    except Resolver404:
        return False
