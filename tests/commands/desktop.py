"""A computer with a screen and a Wi-Fi, on which `scorekeeper` is started with no arguments."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.commands.running import environment, scorekeeper_after

# It stands for the laptop's address on the Wi-Fi.
WIFI = "127.0.0.2"
# "Every address" is tied to the loopback device, so that nothing outside this machine can connect.
# The browser is a line of output, and port 8000 is left to the developer.
PRETENDING = f"""
import socket, webbrowser
from scorekeeper.management import listening
from scorekeeper.system import machine
listening.LIKELY_PORTS = ()
machine.network_addresses = lambda: ["{WIFI}"]
bind = socket.socket.bind
def on_loopback(self, address):
    self.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"lo")
    bind(self, address)
socket.socket.bind = on_loopback
webbrowser.open = lambda link: print(f"Browser: {{link}}\\n", end="", flush=True)
"""
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has all of 127.0.0.0/8.")


@contextmanager
def started(data, *args, stdin=subprocess.DEVNULL):
    """Gives the process, with the `link` that it has opened in the browser."""
    with subprocess.Popen(
        [*scorekeeper_after(PRETENDING), *args],
        env=environment(data) | {"BROWSER": "a stand-in", "WAKEPY_FAKE_SUCCESS": "yes"},
        stdin=stdin,
        stdout=subprocess.PIPE,
        text=True,
    ) as app:
        try:
            app.link = next(found[1] for line in app.stdout if (found := re.search(r"Browser: (\S+)", line)))
            yield app
        finally:
            app.terminate()
