"""The names under which this server may be reached."""

import ipaddress
import socket
from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import urlsplit

import psutil

from kropki.app.tokens import new_id

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"


@dataclass
class Site:
    host: str
    """The address that the server listens on. It changes when sharing is switched."""
    port: int
    public_url: str | None = None
    """What people type, if a proxy or a DNS name stands in front."""
    switchable: bool = False
    """Whether sharing may be turned on and off: not if the operator has chosen an address."""
    instance: str = field(default_factory=new_id)
    """Tells this server from any other that has had its port."""

    @property
    def private(self) -> bool:
        """Whether it listens only to this computer."""
        return is_loopback(self.host)

    @property
    def shared(self) -> bool:
        return bool(self.public_url) or not self.private

    @property
    def local_url(self) -> str:
        wildcards = {EVERY_ADDRESS: LOOPBACK, "::": "::1"}
        return _url(wildcards.get(self.host, self.host), self.port)

    def shared_urls(self) -> list[str]:
        """Where other devices find it, the likeliest first. A laptop's may change as it runs."""
        if self.public_url:
            return [self.public_url]
        if self.private:
            return []
        hosts = _network_addresses() if self.host in (EVERY_ADDRESS, "::") else [self.host]
        return [_url(host, self.port) for host in hosts]

    def answers_to(self, host_header: str) -> bool:
        """Any other name may be a stranger's, pointed here so that their page can read ours."""
        name, address = _parse_host(host_header)
        if address:
            return address.is_loopback or not self.private or name in self._names
        return bool(name) and name in self._names

    def is_local_name(self, host_header: str) -> bool:
        """Whether a browser on this computer, with nothing in between, would send this."""
        port = "" if self.port == 80 else f":{self.port}"
        return host_header in (f"{LOOPBACK}{port}", f"localhost{port}")

    def is_own_origin(self, origin: str, host_header: str) -> bool:
        return origin in (f"http://{host_header}", f"https://{host_header}", self.public_url)

    @property
    def _names(self) -> set[str | None]:
        names = {"localhost", self.host.lower(), urlsplit(self.public_url or "").hostname}
        if not self.private:
            machine = socket.gethostname().lower()
            names |= {machine, f"{machine.removesuffix('.local')}.local"}
        return names


def is_loopback(host: str) -> bool:
    address = _as_ip(host)
    return address.is_loopback if address else host == "localhost"


@lru_cache(16)
def _parse_host(header: str) -> tuple[str, ipaddress.IPv4Address | ipaddress.IPv6Address | None]:
    try:
        name = urlsplit(f"//{header}").hostname or ""
    except ValueError:
        name = ""
    return name, _as_ip(name)


def _as_ip(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_addresses() -> list[str]:
    """Home routers hand out 192.168…, then 10…; containers and tunnels mostly use the rest."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working
        and entry.family == socket.AF_INET
        and not entry.address.startswith(("127.", "169.254."))
    ]
    return sorted(found, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
