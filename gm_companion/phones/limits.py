"""Limits on rate and connections, kept so that no phone, and no crowd of players, can lock a referee out."""

import asyncio
import time
from collections import Counter
from collections.abc import Hashable
from typing import Any, NamedTuple

LARGEST_BODY = 16_384  # Bytes.
BODY_PATIENCE = 10  # Seconds.
IDLE_PATIENCE = 30  # Seconds, for a connection with no request.
LONGEST_POLL = 10  # Seconds. The page takes a longer silence to mean that it is out of range.
MOST_CONNECTIONS = 180  # macOS gives a program 256 files, and the campaign needs some.
MOST_OF_A_REFEREE = 32  # Requests under way at once.
MOST_OF_THE_PLAYERS = 100
MOST_REMEMBERED = 1000  # Addresses, for their rates.


class Rate(NamedTuple):
    burst: int
    each_second: int


CALLS = Rate(3000, 50)  # For each referee, who may come back into range with a long queue.
LOOKS = Rate(1000, 100)  # For each referee.
PLAYERS = Rate(1000, 200)  # For them all.
PAGE = Rate(1000, 50)  # For each address.
STRANGERS = Rate(200, 5)  # For each address: requests that have no valid token.


class Allowance:
    """A token bucket for each of those who share a rate."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[Hashable, tuple[float, float]] = {}  # What was left, and when. Latest last.

    def spend(self, who: Hashable) -> bool:
        now = time.monotonic()
        left, then = self._buckets.pop(who, (self._rate.burst, now))
        left = min(self._rate.burst, left + (now - then) * self._rate.each_second)
        has_enough = left >= 1
        self._buckets[who] = (left - has_enough, now)
        if len(self._buckets) > MOST_REMEMBERED:
            del self._buckets[next(iter(self._buckets))]
        return has_enough


class Connections:
    """Those that are open. Past the limit an old one gives way, so that sitting on connections keeps nobody out."""

    def __init__(self) -> None:
        self._addresses: dict[asyncio.Transport, str] = {}  # Oldest first.
        self._referees: set[asyncio.Transport] = set()

    def opened(self, transport: asyncio.Transport) -> None:
        peer = transport.get_extra_info("peername") or [""]
        self._addresses[transport] = peer[0]
        if len(self._addresses) > MOST_CONNECTIONS:
            loser = self._first_to_go(transport)
            self.closed(loser)
            loser.abort()

    def _first_to_go(self, newcomer: asyncio.Transport) -> asyncio.Transport:
        """The oldest of the address that has most; but a referee's only if there are no others."""
        older = [each for each in self._addresses if each is not newcomer]
        candidates = [each for each in older if each not in self._referees] or older
        counts = Counter(self._addresses[each] for each in candidates)
        return max(candidates, key=lambda each: counts[self._addresses[each]])

    def favour(self, transport: asyncio.Transport | None) -> None:
        """It has shown a referee's token."""
        if transport in self._addresses:
            self._referees.add(transport)

    def closed(self, transport: asyncio.Transport) -> None:
        self._addresses.pop(transport, None)
        self._referees.discard(transport)

    def close_all(self) -> None:
        for transport in list(self._addresses):
            transport.abort()


class Counted(asyncio.Protocol):
    """One connection, passed through to aiohttp, which has no limit on them of its own."""

    _transport: asyncio.Transport

    def __init__(self, inner: asyncio.Protocol, connections: Connections) -> None:
        self._inner = inner
        self._connections = connections

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self._inner.connection_made(transport)
        self._connections.opened(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.closed(self._transport)
        self._inner.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._inner.data_received(data)

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()
