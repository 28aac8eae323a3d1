import socket
from types import SimpleNamespace

import psutil
import pytest

from dicecam.services.adapters import adapters


def computer(monkeypatch, *listed):
    """Each adapter is its name, its address and, if it matters, its MAC address."""
    addresses = {
        name: [
            SimpleNamespace(family=socket.AF_INET, address=address, ptp=None),
            SimpleNamespace(family=socket.AF_INET6, address="fe80::1", ptp=None),
            *(SimpleNamespace(family=psutil.AF_LINK, address=mac, ptp=None) for mac in macs),
        ]
        for name, address, *macs in listed
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "down") for n in addresses})


@pytest.mark.parametrize(
    ("home", "others"),
    [
        (("wlp2s0", "192.168.178.40"), [("virbr0", "192.168.122.1"), ("docker0", "172.17.0.1"), ("tun0", "10.8.0.6")]),
        (("en0", "10.0.0.23"), [("bridge100", "192.168.64.1"), ("utun3", "192.168.0.9"), ("en5", "169.254.3.4")]),
        (("Wi-Fi", "172.20.10.2"), [("vEthernet (WSL)", "192.168.0.17"), ("NordLynx", "10.5.0.2")]),
        (("Ethernet", "192.168.86.30"), [("Ethernet 2", "192.168.56.7", "0A-00-27-00-00-0F")]),
        (("以太网", "192.168.31.8"), [("VMware Network Adapter VMnet8", "192.168.10.5"), ("本地连接", "192.168.2.1")]),
    ],
)
def test_the_home_network_comes_first_and_the_others_are_offered(monkeypatch, home, others):
    computer(monkeypatch, *others, home, ("lo", "127.0.0.1"), ("down", "192.168.0.2"))
    first, *rest = adapters()
    assert (first.name, first.address, first.virtual) == (*home, False)
    assert {adapter.name for adapter in rest} == {name for name, *_ in others}
