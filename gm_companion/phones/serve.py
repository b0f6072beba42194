"""`gm-companion serve`: the phones' server without the window."""

import json
import pickle
import signal
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from gm_companion.phones.calls import Taken
from gm_companion.phones.links import Links
from gm_companion.phones.service import Phones, Post
from gm_companion.rules.refusal import Refusal
from gm_companion.session.clocks import SystemClock
from gm_companion.session.computer.console import put_out, tell
from gm_companion.session.computer.errors import unexpected
from gm_companion.session.live import LiveSession, News
from gm_companion.session.session import Session
from gm_companion.session.workers.courier import Courier, Question


class OneWorker:
    """A worker process, for one question at a time."""

    def __init__(self, post: Post) -> None:
        self._courier = Courier(lambda _topic, _number, reply: self._arrive(reply))
        self._post = post
        self._then: Callable[[Any], None] = lambda _: None
        self._failed: Callable[[], object] | None = None

    def ask(
        self,
        topic: str,
        function: Callable[..., object],
        *args: object,
        then: Callable[[Any], None],
        failed: Callable[[], object] | None = None,
    ) -> None:
        self._then = then
        self._failed = failed
        self._courier.post(Question(topic, 0, pickle.dumps((function, args))))

    def close(self) -> None:
        self._courier.close()

    def _arrive(self, reply: bytes) -> None:
        self._post(partial(self._deliver, reply))

    def _deliver(self, reply: bytes) -> None:
        succeeded, answer = pickle.loads(reply)
        if succeeded:
            self._then(answer)
            return
        if self._failed:
            self._failed()
        raise answer


class Host:
    """What Qt's event loop is to the window: it wakes the session on time, and does what is posted to it."""

    def __init__(self, live: LiveSession) -> None:
        self._live = live
        self._posted: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._is_stopping = False

    def post(self, work: Callable[[], None]) -> None:
        self._posted.put(work)

    def stop(self, *_: object) -> None:
        """After the work in hand. A signal handler may call it."""
        self._is_stopping = True
        self.post(lambda: None)

    def run(self) -> None:
        while not self._is_stopping:
            work = self._next()
            try:
                work()
            except Exception as error:
                tell([unexpected(error)])

    def _next(self) -> Callable[[], None]:
        if wait := self._live.until_wake():
            with suppress(Empty):
                return self._posted.get(timeout=wait / 1000)
        return self._live.wake


def serve(campaign: Path, address: str, port: int | None, referee: Sequence[str], revoke: Sequence[str]) -> None:
    """Until Ctrl+C."""
    with Session(campaign, SystemClock(), live=True) as session:
        if session.read_only:
            session.run("take over")  # Its refusal says who has the campaign.
        live = LiveSession(session)
        live.listeners.append(_tell_the_news)
        host = Host(live)
        with closing(OneWorker(host.post)) as worker:
            phones = Phones(live, _links(session.path, referee, revoke), host.post, worker)
            phones.listeners.append(_tell_of_the_tray)
            live.tick()
            phones.start(address, port or None)
            try:
                signal.signal(signal.SIGINT, host.stop)
                signal.signal(signal.SIGTERM, host.stop)
                referees = {link.name: phones.url(link) for link in phones.links.referees}
                put_out(json.dumps({"referees": referees, "players": phones.url(phones.links.players)}))
                host.run()
            finally:
                phones.stop()
                live.leave()
    tell(session.notices())


def _links(campaign: Path, wanted: Sequence[str], revoked: Sequence[str]) -> Links:
    links = Links(campaign)
    for name in revoked:
        link = links.players if name == "players" else links.named(name)
        if not link:
            raise Refusal(f"No referee called “{name}” has a link to revoke.")
        links.revoke(link)
    for name in wanted:
        links.add(name)
    return links


def _tell_the_news(news: News) -> None:
    tell([*news.warnings, *news.notices])


def _tell_of_the_tray(taken: Taken) -> None:
    if taken.in_tray:
        tell([f"A call from {taken.request.phone} waits in the tray, which the window shows. {taken.message}"])
