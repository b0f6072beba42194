"""The HTTP requests, and who may make them. All of this runs on the server's own thread."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple

import msgspec
from aiohttp import web

from gm_companion.phones import limits
from gm_companion.phones.calls import Reply, refusing
from gm_companion.phones.limits import Allowance, Connections
from gm_companion.phones.links import Link, Links
from gm_companion.phones.page import Page
from gm_companion.phones.sent import Sent, read_sent
from gm_companion.phones.views import FieldView, Views, encoded
from gm_companion.rules.refusal import Refusal
from gm_companion.session.computer.errors import unexpected

CALLS = "/api/calls"
FIELD = "/api/field"
PUBLIC = "/api/public"
METHODS = {CALLS: "POST", FIELD: "GET", PUBLIC: "GET"}

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "GM Companion",
}
PAGE_KEPT = "max-age=604800"  # A week, so that a tab which was closed opens again out of range.
SHARED_FOR = 100  # Milliseconds for which the characters, once written out, do for every phone.
STILL_CONNECTED = 5000  # Milliseconds since a phone's last request ended.

NO_LINK = "This link doesn't work, or no longer does. Ask the GM for a new one."

HandOver = Callable[[Link, Sent, int], Future[Reply]]  # Also given when the call arrived, in real milliseconds.


class Presence(NamedTuple):
    connected: bool
    heard: float | None  # Seconds ago. None: not since Phones was turned on.


class TurnedAway(Exception):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        self.reply = refusing(status, message)


class Api:
    """`real` gives milliseconds that nobody can set."""

    def __init__(self, links: Links, views: Views, hand_over: HandOver, real: Callable[[], int]) -> None:
        self._links = links
        self._views = views
        self._hand_over = hand_over
        self._real = real
        self._page = Page()
        self.hosts: set[str] = set()  # What the Host header may say.
        self.connections = Connections()
        self._news = asyncio.Event()
        self._door = asyncio.Lock()  # One call at a time, so that alarms and the window get their turn in between.
        self._under_way: Counter[Link] = Counter()
        self._heard: dict[Link, int] = {}
        self._answered: dict[Link, int] = {}
        self._written: dict[tuple[str, int], msgspec.Raw] = {}
        self._written_at = 0
        self._calls = Allowance(limits.CALLS)
        self._looks = Allowance(limits.LOOKS)
        self._players = Allowance(limits.PLAYERS)
        self._page_loads = Allowance(limits.PAGE)
        self._strangers = Allowance(limits.STRANGERS)

    def presence(self, link: Link) -> Presence:
        """Any thread may ask."""
        if link not in self._heard:
            return Presence(False, None)
        now = self._real()
        is_recent = now - self._answered.get(link, now) < STILL_CONNECTED
        return Presence(bool(self._under_way[link]) or is_recent, (now - self._heard[link]) / 1000)

    def announce(self) -> None:
        """A view or a link has changed, so every waiting request looks again."""
        self._news.set()
        self._news = asyncio.Event()

    async def handle(self, request: web.BaseRequest) -> web.Response:
        try:
            response = await self._route(request)
        except TurnedAway as away:
            response = self._from(away.reply)
        except ConnectionError:
            raise
        except Exception as error:
            unexpected(error, "answering a phone")
            response = self._from(refusing(HTTPStatus.INTERNAL_SERVER_ERROR, "Something went wrong on the laptop."))
        response.headers.update(HEADERS)
        if response.status == HTTPStatus.UNAUTHORIZED:
            response.headers["WWW-Authenticate"] = "Bearer"
        if response.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
            response.headers["Retry-After"] = "1"
        return response

    async def _route(self, request: web.BaseRequest) -> web.Response:
        self._require_our_own_page(request)
        if not request.path.startswith("/api/"):
            return self._file(request)
        link = self._link_of(request)
        if not link.name and request.path != PUBLIC:
            raise TurnedAway(HTTPStatus.FORBIDDEN, "The players' link opens only the player screen.")
        if request.path not in METHODS:
            raise TurnedAway(HTTPStatus.NOT_FOUND, "There is no such request.")
        if request.method != METHODS[request.path]:
            raise TurnedAway(HTTPStatus.METHOD_NOT_ALLOWED, f"{request.path} takes {METHODS[request.path]}.")
        self._require_room(link, request)
        self._heard[link] = self._real()
        self._under_way[link] += 1
        try:
            if request.path == CALLS:
                return await self._call(link, request)
            if request.path == FIELD:
                return await self._field(link, request.query.get("after", ""))
            return await self._public(link, request.query.get("after", ""))
        finally:
            self._under_way[link] -= 1
            self._answered[link] = self._real()

    def _require_our_own_page(self, request: web.BaseRequest) -> None:
        """Another site may point its own name at this address, or have a browser send to it."""
        host = request.headers.get("Host", "").lower()
        if host not in self.hosts:
            raise TurnedAway(HTTPStatus.FORBIDDEN, "Use the address in the link that the GM gave you.")
        if any(origin != f"http://{host}" for origin in request.headers.getall("Origin", ())):
            raise TurnedAway(HTTPStatus.FORBIDDEN, "Only GM Companion's own page may send that.")

    def _file(self, request: web.BaseRequest) -> web.Response:
        _spend(self._page_loads, request.remote)
        file = self._page.file(request.path)
        if not file or request.method not in ("GET", "HEAD"):
            raise TurnedAway(HTTPStatus.NOT_FOUND, "There is no such page.")
        headers = {"Content-Type": file.content_type, "Cache-Control": PAGE_KEPT, "X-Page": self._page.version}
        return web.Response(body=file.body, headers=headers)

    def _link_of(self, request: web.BaseRequest) -> Link:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        link = self._links.holder_of(token)
        if not link or scheme.lower() != "bearer":
            _spend(self._strangers, request.remote)
            raise TurnedAway(HTTPStatus.UNAUTHORIZED, NO_LINK)
        return link

    def _require_room(self, link: Link, request: web.BaseRequest) -> None:
        most = limits.MOST_OF_A_REFEREE if link.name else limits.MOST_OF_THE_PLAYERS
        if self._under_way[link] >= most:
            raise TurnedAway(HTTPStatus.TOO_MANY_REQUESTS, f"One link can have {most} requests under way at once.")
        if link.name:
            _spend(self._calls if request.path == CALLS else self._looks, link)
            self.connections.favour(request.transport)
        else:
            _spend(self._players, link)

    async def _call(self, link: Link, request: web.BaseRequest) -> web.Response:
        arrived = self._real()
        body = await _body_of(request)
        if any(each.token.encode() in body for each in self._links.all):
            raise TurnedAway(HTTPStatus.BAD_REQUEST, "That call has a link in it, which must stay out of the record.")
        try:
            sent = read_sent(body)
        except Refusal as refusal:
            raise TurnedAway(HTTPStatus.BAD_REQUEST, refusal.message) from None
        async with self._door:
            return self._from(await asyncio.wrap_future(self._hand_over(link, sent, arrived)))

    async def _field(self, link: Link, after: str) -> web.Response:
        await self._wait(link, lambda: self._views.field.version != after and link.name in self._views.field.own)
        view = self._views.field
        if link.name not in view.own:  # It has been revoked this very moment.
            raise TurnedAway(HTTPStatus.UNAUTHORIZED, NO_LINK)
        seen = view.number_of(after)
        data = {
            "version": view.version,
            "whole": not seen,
            **view.shared,
            **view.own[link.name],
            "plan": view.plan,
            "characters": self._characters(view, seen),
        }
        return self._json(encoded(data, self._real()), version=view.version)

    def _characters(self, view: FieldView, seen: int) -> msgspec.Raw:
        now = self._real()
        if now - self._written_at > SHARED_FOR:
            self._written = {}
            self._written_at = now
        if (view.version, seen) not in self._written:
            self._written[view.version, seen] = view.characters_since(seen, now)
        return self._written[view.version, seen]

    async def _public(self, link: Link, after: str) -> web.Response:
        await self._wait(link, lambda: self._views.public.version != after)
        view = self._views.public
        response = self._json(view.body, version=view.version)
        response.headers["X-Role"] = "referee" if link.name else "players"  # So that the page knows which to be.
        return response

    async def _wait(self, link: Link, is_ready: Callable[[], bool]) -> None:
        """Until there is something new to say, the link is revoked, or the phone has waited long enough."""
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.LONGEST_POLL):
                while link in self._links.all and not is_ready():
                    await self._news.wait()
        if link not in self._links.all:
            raise TurnedAway(HTTPStatus.UNAUTHORIZED, NO_LINK)

    def _from(self, reply: Reply) -> web.Response:
        return self._json(msgspec.json.encode(reply.body), reply.status)

    def _json(self, body: bytes, status: int = HTTPStatus.OK, version: str = "") -> web.Response:
        headers = {"Content-Type": "application/json", "Cache-Control": "no-store", "X-Page": self._page.version}
        if version:
            headers["X-Version"] = version
        return web.Response(body=body, status=status, headers=headers)


def _spend(allowance: Allowance, who: object) -> None:
    if not allowance.spend(who):
        raise TurnedAway(HTTPStatus.TOO_MANY_REQUESTS, "That is too many requests. Wait a moment.")


async def _body_of(request: web.BaseRequest) -> bytes:
    too_large = TurnedAway(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A call can have {limits.LARGEST_BODY:,} bytes.")
    if (request.content_length or 0) > limits.LARGEST_BODY:
        raise too_large
    try:
        async with asyncio.timeout(limits.BODY_PATIENCE):
            await request.content.readexactly(limits.LARGEST_BODY + 1)
    except asyncio.IncompleteReadError as whole:
        return whole.partial
    except TimeoutError:
        raise TurnedAway(HTTPStatus.REQUEST_TIMEOUT, "The rest of that call never came.") from None
    raise too_large
