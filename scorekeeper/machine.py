"""What the settings need to know about the computer they run on."""

import os
import secrets
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from zoneinfo import ZoneInfo

import ifaddr
import platformdirs
import tzlocal


def data_folder() -> Path:
    if chosen := os.environ.get("SCOREKEEPER_DATA"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("scorekeeper", appauthor=False)


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()


def time_zone() -> str:
    with suppress(LookupError, ValueError, OSError):
        return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    return "UTC"


def network_addresses() -> list[str]:
    """The IPv4 addresses at which phones on the same network could reach this machine."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = [ip_address(address) for address in found if isinstance(address, str)]
    return [str(address) for address in addresses if not (address.is_loopback or address.is_link_local)]
