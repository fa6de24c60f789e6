"""Scorekeeper as a program on someone's own computer: how pages and a second start reach the running one."""

import json
import os
import secrets
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple, Protocol

from django.conf import settings
from django.utils.crypto import constant_time_compare

from scorekeeper.system.files import writing


class ServerControls(Protocol):
    port: int

    def let_phones_in(self, wanted: bool) -> None: ...
    def stop(self) -> None: ...


class LastStart(NamedTuple):
    """What the server notes in the data folder, for the next start."""

    port: int = 0
    lan: bool = False
    # Signs in a browser on this computer, once. Empty while no server is ready.
    token: str = ""

    @classmethod
    def read(cls) -> "LastStart":
        with suppress(OSError, ValueError):
            match json.loads(_file().read_bytes()):
                case {"port": int(port), "lan": bool(lan), "token": str(token)} if 0 < port <= 65535:
                    return cls(port, lan, token)
        return cls()

    def write(self) -> None:
        # A full disk must not keep the club from being opened and read.
        with suppress(OSError), writing(_file(), mode=0o600) as file:
            file.write(json.dumps(self._asdict()).encode())


class App:
    """The running server. Of several on one data folder, only the first leaves notes there."""

    def __init__(self, server: ServerControls, *, is_first: bool) -> None:
        self.server, self.is_first = server, is_first
        self._lock = Lock()
        self._renew_token()

    def let_phones_in(self, wanted: bool) -> None:
        with self._lock:
            if wanted != settings.LAN:
                self.server.let_phones_in(wanted)
                settings.LAN = wanted
                self._note()

    def spend_token(self, token: str) -> bool:
        """Whether the token is right, which uses it up. Whoever can read it can read the whole club."""
        with self._lock:
            if is_right := bool(self.token) and constant_time_compare(token, self.token):
                self._renew_token()
        return is_right

    def stop(self) -> None:
        self.withdraw_token()
        self.server.stop()

    def withdraw_token(self) -> None:
        self.token = ""
        self._note()

    def _renew_token(self) -> None:
        self.token = secrets.token_hex(16)
        self._note()

    def _note(self) -> None:
        if self.is_first:
            LastStart(self.server.port, settings.LAN, self.token).write()


# None behind a proxy, where every request seems to come from this computer.
app: App | None = None


def has_screen() -> bool:
    """Whether there is a screen. Without one, `webbrowser` would start a text browser in the terminal."""
    if os.environ.get("BROWSER") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return True
    return sys.platform in ("win32", "darwin") and "SSH_CONNECTION" not in os.environ


def open_browser(link: str) -> None:
    if has_screen():
        with suppress(webbrowser.Error):
            webbrowser.open(link)


def _file() -> Path:
    return Path(settings.DATA_FOLDER, "last-start.json")
