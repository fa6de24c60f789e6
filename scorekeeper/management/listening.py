"""The HTTP server: its port, its limits and the proxy that it believes."""

import ctypes
import errno
import gc
import json
import platform
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.utilities import RequestEntityTooLarge

from scorekeeper.faults import LARGEST_UPLOAD, too_large

M_ARENA_MAX = -8
LIMITS: dict[str, Any] = {
    "threads": 4,
    # A hall of phones exceeds waitress's default of 100.
    "connection_limit": 500,
    # Each open connection holds on to this much of what it has sent, by default 16 MB.
    "outbuf_high_watermark": 8 * 1024,
    # It reads a whole request before Django sees any of it, by default up to 1 GB.
    "max_request_body_size": LARGEST_UPLOAD + 1,
    "max_request_header_size": 64 * 1024,
}


def listen(host: str, port: int) -> Any:
    proxy: dict[str, Any] = {}
    if settings.TRUSTED_PROXY:
        headers = {"x-forwarded-for", "x-forwarded-proto"}
        proxy = {"trusted_proxy": settings.TRUSTED_PROXY, "trusted_proxy_headers": headers}
    application = get_wsgi_application()
    _spare_memory()
    try:
        server: Any = create_server(application, host=host, port=port, **LIMITS, **proxy)
    except OSError as error:
        cause = (
            "is in use, perhaps by Scorekeeper itself"
            if error.errno == errno.EADDRINUSE
            else f"cannot be opened ({error.strerror})"
        )
        raise CommandError(
            f"Port {port} {cause}. Choose another with --port (make run ARGS=--port=8001)."
        ) from error
    server.channel_class = _Channel
    return server


def _spare_memory() -> None:
    # What has been loaded by now stays, so the garbage collector need not look at it again.
    gc.freeze()
    # glibc gives each thread a heap of its own, and each stays as large as it has ever been.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


class _TooLarge(RequestEntityTooLarge):
    """In place of waitress's "exceeds max_body". Its `body` is the path that was asked for."""

    def to_response(self, ident: str | None = None) -> tuple[str, list[tuple[str, str]], Any]:
        kind, text = "text/plain; charset=utf-8", str(too_large().advice)
        if self.body.startswith("/api/"):
            kind, text = "application/json", json.dumps({"error": "The body is too large."})
        return f"{self.code} {self.reason}", [("Content-Type", kind)], text.encode()


class _Parser(HTTPRequestParser):
    path: str

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if isinstance(self.error, RequestEntityTooLarge):
            # Left alone, waitress would invite the very body that it has refused.
            self.error, self.expect_continue = _TooLarge(self.path), False
        return consumed


class _Channel(HTTPChannel):
    parser_class = _Parser
