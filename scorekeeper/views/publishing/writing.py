"""Writing the website as a zip. Each page gets the website's frame, and links to its files."""

import time
from collections.abc import Generator
from functools import cache, partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.template.loader import render_to_string

from scorekeeper.exchange.writers.snapshots import consistent_reads
from scorekeeper.models import Club
from scorekeeper.services import ratings
from scorekeeper.services.publishing import MANIFEST, manifest_of
from scorekeeper.views.offline_pages import static_text, stylesheet, without_the_server
from scorekeeper.views.publishing.contents import WebsiteContents
from scorekeeper.views.publishing.site_map import FOLDER, INDEX, SiteMap

GAP = "<!-- gap -->"


def write_website(file: IO[bytes], *, notes: bool) -> Generator[float, None, None]:
    """Writes the website as a zip in the active language, and yields the share that is done."""
    ratings.catch_up()
    with consistent_reads(), ZipFile(file, "w") as archive:
        club, pages, share = Club.get(), SiteMap(), 0.0
        contents, frame = WebsiteContents(club, notes=notes), cache(partial(_frame, club))
        for page in pages:
            title, section, main = contents.of(page)
            head, middle, tail = frame(section, page.root)
            main = without_the_server(main, partial(pages.link, page))
            _add(archive, page.file, f"{head}{title}{middle}{main}{tail}")
            yield (share := max(share, pages.share_done))
        _add(archive, f"{FOLDER}style.css", stylesheet())
        _add(archive, f"{FOLDER}icon.svg", static_text("icon.svg"))
        _add(archive, MANIFEST, manifest_of(archive.namelist()))


def _add(archive: ZipFile, name: str, text: str) -> None:
    entry = ZipInfo(name, time.localtime()[:6])
    # Otherwise only its owner could read the unpacked file, and a web server could not.
    entry.external_attr = 0o100644 << 16
    archive.writestr(entry, text, ZIP_DEFLATED)


def _frame(club: Club, section: str, root: str) -> list[str]:
    """What comes before a page's title, between that and its content, and after it."""
    context = {"club": club, "section": section, "index": root + INDEX, "folder": "" if root else FOLDER}
    return render_to_string("publishing/page.html", context).split(GAP)
