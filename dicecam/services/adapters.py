"""This computer's network adapters, the one that a phone in the same home can reach first."""

from __future__ import annotations

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address

import psutil

# The default route would not tell: a VPN takes it over.
_VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|cni|docker|ham|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|vnic|wg|zt)"
    r"|hyper-v|nordlynx|tailscale|virtual|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
_VIRTUAL_MAC = ("0a:00:27", "00:50:56:c0", "00:15:5d", "00:ff:")
"""VirtualBox, VMware, Hyper-V and TAP, which Windows may name just "Ethernet 2"."""
_WIFI_NAME = re.compile(r"^wl|wi-?fi|wireless", re.IGNORECASE)
_ETHERNET_NAME = re.compile(r"^(en|eth)", re.IGNORECASE)


@dataclass(frozen=True)
class Adapter:
    name: str
    address: str
    virtual: bool = False
    """A virtual machine's or a VPN's."""

    @property
    def label(self) -> str:
        return f"{self.address} ({self.name}{', probably a VPN or a virtual machine' if self.virtual else ''})"


def adapters() -> list[Adapter]:
    """One for each IPv4 address of an adapter that is up."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = []
    for name, entries in psutil.net_if_addrs().items():
        macs = [entry.address.lower().replace("-", ":") for entry in entries if entry.family == psutil.AF_LINK]
        virtual = bool(_VIRTUAL_NAME.search(name)) or any(mac.startswith(_VIRTUAL_MAC) for mac in macs)
        found += [
            Adapter(name, entry.address, virtual or bool(entry.ptp and entry.ptp != entry.address))
            for entry in entries
            if name in up and entry.family == socket.AF_INET and not IPv4Address(entry.address).is_loopback
        ]
    return sorted(found, key=_unlikeliness)


def _unlikeliness(adapter: Adapter) -> tuple[bool | str, ...]:
    return (
        IPv4Address(adapter.address).is_link_local,
        adapter.virtual,
        adapter.address.endswith(".1"),  # in a home, that is the router's own
        not _WIFI_NAME.search(adapter.name),
        not _ETHERNET_NAME.search(adapter.name),
        adapter.address,
    )
