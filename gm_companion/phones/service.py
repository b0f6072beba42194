"""Phones, as its host sees it. The host is the window or `serve`, and all of this runs on its session's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from http import HTTPStatus

from gm_companion.campaign.subjects import Subject
from gm_companion.phones.api import NO_LINK, Api, Presence
from gm_companion.phones.calls import NOT_SAVED, Arrival, Reply, Taken, refusing
from gm_companion.phones.links import Link, Links
from gm_companion.phones.listener import Listener, bound_socket
from gm_companion.phones.next_step import NextStep, Worker
from gm_companion.phones.sent import Sent
from gm_companion.phones.views import Views
from gm_companion.rules.refusal import Refusal
from gm_companion.session.live import LiveSession, News

Post = Callable[[Callable[[], None]], object]  # From any thread: do this soon on the session's, and don't wait for it.
A_CALL_TAKES = 100  # Milliseconds, most of them for the window to redraw a large event.


class Phones:
    def __init__(self, live: LiveSession, links: Links, post: Post, worker: Worker) -> None:
        self.links = links
        self.listeners: list[Callable[[Taken], None]] = []
        self._live = live
        self._post = post
        self._views = Views(live.session)
        self._next_step = NextStep(live.session, worker, self._show_the_plan)
        self._api: Api | None = None
        self._listener: Listener | None = None
        self._is_to_catch_up = False

    @property
    def is_on(self) -> bool:
        return self._listener is not None

    def start(self, address: str, port: int | None = None) -> None:
        """With no port it is the last one used, and with 0 a new one. It raises a refusal."""
        self.stop()
        session = self._live.session
        self._views.refresh(self._referees, self._next_step)
        self._api = Api(self.links, self._views, self._hand_over, session.timeline.real)
        listening = bound_socket(address, self.links.port if port is None else port)
        try:
            self.links.listening_at(*listening.getsockname())
        except Refusal:
            listening.close()
            raise
        self._listener = Listener(listening, self._api)
        self._live.listeners.append(self._hear)
        self.links.listeners.append(self._links_changed)
        self._catch_up_soon()

    def stop(self) -> None:
        listener = self._listener
        if not listener:
            return
        self._listener = None
        self._api = None
        self.links.listeners.remove(self._links_changed)
        if self._hear in self._live.listeners:
            self._live.listeners.remove(self._hear)
        listener.stop()

    def url(self, link: Link) -> str:
        """A browser never sends what follows the #."""
        return f"http://{self.links.address}:{self.links.port}/#{link.token}"

    def presence(self, link: Link) -> Presence:
        if not self._api:
            return Presence(False, None)
        return self._api.presence(link)

    @property
    def _referees(self) -> list[str]:
        return [link.name for link in self.links.referees]

    def _hand_over(self, link: Link, sent: Sent, arrived: int) -> Future[Reply]:
        """The one method that the server's thread calls."""
        reply: Future[Reply] = Future()
        self._post(partial(self._take, link, sent, arrived, reply))
        return reply

    def _take(self, link: Link, sent: Sent, arrived: int, reply: Future[Reply]) -> None:
        if not self.is_on or not reply.set_running_or_notify_cancel():
            return
        if link not in self.links.all:
            reply.set_result(refusing(HTTPStatus.UNAUTHORIZED, NO_LINK))
            return
        self._live.ring_first(A_CALL_TAKES)
        waited = (self._live.session.timeline.real() - arrived) / 1000
        arrival = Arrival(self._live, link.name, sent, waited)
        answer = refusing(HTTPStatus.SERVICE_UNAVAILABLE, NOT_SAVED)
        try:
            answer = arrival.answer()
            self._publish()  # Before the reply, so that a phone which looks at once sees its own call.
        finally:
            reply.set_result(answer)
        self._live.tell()
        if arrival.taken:
            for listener in self.listeners:
                listener(arrival.taken)

    def _hear(self, news: News) -> None:
        if Subject.FIELD in news.subjects:  # The plan's own settings are in no row.
            self._next_step.outdate()
        self._catch_up_soon()

    def _catch_up_soon(self) -> None:
        """Once the window has had the news, so that it never waits for the phones' sake."""
        if not self._is_to_catch_up:
            self._is_to_catch_up = True
            self._post(self._catch_up)

    def _catch_up(self) -> None:
        self._is_to_catch_up = False
        if not self.is_on:
            return
        session = self._live.session
        self._publish()
        self._next_step.keep_up(session.present(), self._views.anyone_in_danger)
        if session.path != self.links.campaign:
            self.links.follow(session.path)

    def _publish(self) -> None:
        if self._listener and self._views.refresh(self._referees, self._next_step):
            self._listener.announce()

    def _show_the_plan(self) -> None:
        self._views.note_a_new_plan()
        self._catch_up_soon()

    def _links_changed(self) -> None:
        self._publish()
        if self._listener:
            self._listener.announce()
