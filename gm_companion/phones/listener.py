"""The server's socket, and the thread that does all the waiting on it."""

import asyncio
import errno
import ipaddress
import logging
import random
import socket
import threading
from contextlib import suppress

from aiohttp import web

from gm_companion.phones.api import Api
from gm_companion.phones.limits import IDLE_PATIENCE, Counted
from gm_companion.rules.refusal import Refusal
from gm_companion.storage.disk import why

PORTS = range(20_000, 30_000)  # Below those that systems hand out, so that ours is still free after a restart.
TRIES = 20

# aiohttp logs a request that it can't parse, token and all. Our own faults are logged by `Api.handle`.
_NO_LOG = logging.Logger("phones", logging.CRITICAL + 1)


def bound_socket(address: str, port: int) -> socket.socket:
    """With a port of 0, a free one is found."""
    try:
        parsed = ipaddress.IPv4Address(address)
    except ValueError:
        raise Refusal(f"“{address}” is not an address such as 192.168.1.20.") from None
    if parsed.is_unspecified:
        raise Refusal("Give this computer's address on the phones' network, since their links must name it.")
    for each in [port] if port else random.sample(PORTS, TRIES):
        try:
            return socket.create_server((address, each))
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise Refusal(f"This computer doesn't have the address {address}. Is it on that network?") from None
            trouble = f"Port {each} of {address} can't be used: {why(error)}."
            if error.errno == errno.EADDRINUSE:
                trouble = f"Port {each} is in use by another program. Close that, or choose another port."
    raise Refusal(trouble)


class Listener:
    """Answers on the socket from now until `stop`."""

    def __init__(self, listening: socket.socket, api: Api) -> None:
        self._socket = listening
        self._api = api
        self.address, self.port = listening.getsockname()
        api.hosts = _names_of(self.address, self.port)
        # Windows' default loop stops listening for good if a phone drops out while it is being accepted.
        self._loop = asyncio.SelectorEventLoop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def announce(self) -> None:
        self._loop.call_soon_threadsafe(self._api.announce)

    def stop(self) -> None:
        """It waits for no phone: any that is cut off sends its call again."""
        with suppress(RuntimeError):  # The loop has ended already.
            self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        http = web.Server(
            self._api.handle,
            handler_cancellation=True,
            logger=_NO_LOG,
            access_log=None,
            auto_decompress=False,
            keepalive_timeout=IDLE_PATIENCE,
            lingering_time=1,
            max_headers=64,
        )
        connections = self._api.connections
        server = await self._loop.create_server(lambda: Counted(http(), connections), sock=self._socket)
        await self._stopping.wait()
        server.close()
        await asyncio.sleep(0)  # For a connection that is just being accepted.
        connections.close_all()
        await http.shutdown(0.1)


def _names_of(address: str, port: int) -> set[str]:
    names = {address}
    if ipaddress.IPv4Address(address).is_loopback:
        names.add("localhost")
    if port == 80:  # Browsers leave it out.
        return names
    return {f"{name}:{port}" for name in names}
