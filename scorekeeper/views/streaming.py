"""A page that is sent piece by piece, so that progress needs no script and nothing kept on the server."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from django.http import HttpRequest, StreamingHttpResponse
from django.template.loader import render_to_string

PROGRESS_GOES_HERE = "<!-- progress -->"


def streamed_page(
    request: HttpRequest, template: str, context: dict[str, Any], pieces: Iterable[str]
) -> StreamingHttpResponse:
    head, tail = render_to_string(template, context, request).split(PROGRESS_GOES_HERE)

    def content() -> Iterator[str]:
        yield head
        yield from pieces
        yield tail

    # Compression and proxies would hold the pieces back.
    return StreamingHttpResponse(
        content(), headers={"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    )


def progress_bars(template: str, shares: Iterable[float]) -> Iterator[str]:
    """A progress bar for each `percent` that is reached."""
    for percent, _same in groupby(shares, lambda share: int(100 * share)):
        yield render_to_string(template, {"percent": percent})
