import socket
from types import SimpleNamespace

import psutil

from gm_companion.ui.phones.networks import Kind, is_ours, networks

ADAPTERS = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "eth0": "192.168.8.2",
    "Wi-Fi": "192.168.1.20",
    "Local Area Connection* 2": "192.168.137.1",
    "bridge100": "192.168.2.1",
    "unplugged": "192.168.9.2",
    "found no network": "169.254.3.4",
    "on the open internet": "1.2.3.4",
    "every interface": "0.0.0.0",
}


def test_the_likeliest_comes_first_and_none_is_open_to_the_world(monkeypatch):
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in ADAPTERS.items()}
    addresses["lo"].append(SimpleNamespace(family=socket.AF_INET6, address="::1"))
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in ADAPTERS}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert networks() == [
        (Kind.HOTSPOT, "192.168.137.1"),
        (Kind.HOTSPOT, "192.168.2.1"),
        (Kind.WIFI, "192.168.1.20"),
        (Kind.ROUTER, "192.168.8.2"),
        (Kind.VIRTUAL, "172.17.0.1"),
        (Kind.LOOPBACK, "127.0.0.1"),
    ]


def test_loopback_is_always_ours():
    assert is_ours("127.0.0.1")
