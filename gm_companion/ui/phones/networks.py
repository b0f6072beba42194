"""This laptop's own addresses, in the words that a volunteer would use for them."""

import re
import socket
from enum import IntEnum
from ipaddress import IPv4Address
from typing import NamedTuple

# Where Windows, and Linux's NetworkManager, put the laptop on its own hotspot. macOS gives it an adapter of its own.
_HOTSPOT_ADDRESS = re.compile(r"192\.168\.137\.1|10\.42\.[0-9]+\.1")
_HOTSPOT_ADAPTER = re.compile(r"bridge1[0-9][0-9]")
_VIRTUAL_ADAPTER = re.compile(r"docker|br-|veth|virbr|vbox|virtualbox|vmware|vmnet|u?tun|tap|wg|tailscale|.*vpn", re.I)
_WIRELESS_ADAPTER = re.compile(r"wl|wi-?fi", re.I)


class Kind(IntEnum):
    """The likeliest first."""

    HOTSPOT = 1
    WIFI = 2
    ROUTER = 3
    VIRTUAL = 4
    LOOPBACK = 5


_WORDS = {
    Kind.HOTSPOT: "This laptop's hotspot",
    Kind.WIFI: "The router whose Wi-Fi this laptop is on",
    Kind.ROUTER: "The router that this laptop is connected to",
    Kind.VIRTUAL: "A VPN or virtual machine, unlikely to reach phones",
    Kind.LOOPBACK: "This laptop only, to try it in a browser",
}


class Network(NamedTuple):
    kind: Kind
    address: str

    def __str__(self) -> str:
        return f"{_WORDS[self.kind]} ({self.address})"


def networks() -> list[Network]:
    """Those that are up, the likeliest first. An address that the whole internet could reach is never among them."""
    import psutil  # Launching does without it.

    are_up = {adapter for adapter, state in psutil.net_if_stats().items() if state.isup}
    found = set()
    for adapter, addresses in psutil.net_if_addrs().items():
        for each in addresses:
            if adapter in are_up and each.family == socket.AF_INET and _is_local(each.address):
                found.add(Network(_kind_of(adapter, each.address), each.address))
    return sorted(found)


def _is_local(text: str) -> bool:
    """A link-local address is what an adapter gives itself when it has found no network."""
    address = IPv4Address(text)
    return not (address.is_global or address.is_link_local or address.is_unspecified)


def _kind_of(adapter: str, address: str) -> Kind:
    if IPv4Address(address).is_loopback:
        return Kind.LOOPBACK
    if _HOTSPOT_ADDRESS.fullmatch(address) or _HOTSPOT_ADAPTER.fullmatch(adapter):
        return Kind.HOTSPOT
    if _VIRTUAL_ADAPTER.match(adapter):
        return Kind.VIRTUAL
    if _WIRELESS_ADAPTER.match(adapter):
        return Kind.WIFI
    return Kind.ROUTER


def is_ours(address: str) -> bool:
    """This laptop still has it. Listing the adapters is too slow on Windows to be done every few seconds."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind((address, 0))
    except OSError:
        return False
    return True
