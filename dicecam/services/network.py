"""Where the server listens, and the addresses under which other devices reach it."""

from __future__ import annotations

import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address

import psutil

LOOPBACK_NAMES = ("localhost", "127.0.0.1")


@dataclass(frozen=True)
class Network:
    port: int
    lan: bool = False
    https: bool = False

    @property
    def bind_address(self) -> str:
        return "0.0.0.0" if self.lan else "127.0.0.1"

    @property
    def cookie(self) -> str:
        """Browsers share cookies between ports, and two servers on one laptop have different keys."""
        return f"dicecam-{self.port}"

    def url(self, host: str = "localhost") -> str:
        return f"{'https' if self.https else 'http'}://{host}:{self.port}"

    def guest_urls(self) -> list[str]:
        """One for each network this machine is on, the likeliest home network first."""
        return [self.url(address) for address in _own_addresses()] if self.lan else []

    def answers_to(self, host: str) -> bool:
        """Whether a request for this host name is meant for us, not for a site that pointed its name at us."""
        if host in LOOPBACK_NAMES or self.https:  # under https the browser checks the name against the certificate
            return True
        machine = socket.gethostname().lower().partition(".")[0]
        return self.lan and (_is_address(host) or host in (machine, f"{machine}.local"))


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def _own_addresses() -> list[str]:
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = {
        IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    }
    usable = [str(address) for address in sorted(found) if not (address.is_loopback or address.is_link_local)]
    # Home routers hand out 192.168 or 10; 172 is more often a virtual machine's bridge.
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))
