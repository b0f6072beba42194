"""A campaign with Phones on, on loopback, whose clock only `wait` moves. Its session has a thread of its own."""

import http.client
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import NamedTuple

import pytest

from gm_companion.phones.links import Links
from gm_companion.phones.service import Phones
from gm_companion.session.live import LiveSession
from tests.play import Play

CAST = """
add Odile number=17
add Guy number=18
add Anna number=3
learn Anna "Bind Wounds" 3m
scene Ford Odile,Anna
scene Gate Guy
"""


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    raw: bytes

    @property
    def body(self):
        return json.loads(self.raw)


def ask(port, method, path, token=None, body=None, headers=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    headers = dict(headers or {})
    if token:
        headers["Authorization"] = f"Bearer {token}"
    if isinstance(body, dict):
        body = json.dumps(body)
    try:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read())
    finally:
        connection.close()


class Phone:
    _keys = count()

    def __init__(self, laptop, link):
        self.laptop = laptop
        self.link = link

    def get(self, path, **headers):
        return ask(self.laptop.links.port, "GET", path, self.link.token, headers=headers)

    def post(self, body, **headers):
        return ask(self.laptop.links.port, "POST", "/api/calls", self.link.token, body, headers)

    def send(self, what, ago=0, key=None, **more):
        """A line, or a button's values."""
        kind = "line" if isinstance(what, str) else "do"
        return self.post({"key": key or f"k{next(self._keys)}", kind: what, "ago": ago, **more})

    def call(self, what, ago=0, key=None):
        """Fails the test unless it is accepted."""
        answer = self.send(what, ago, key)
        assert (answer.status, answer.body["ok"]) == (200, True), answer.body
        return answer.body

    def field(self, after=""):
        return self.get(f"/api/field?after={after}").body

    def row(self, number):
        return next(row for row in self.field()["characters"] if row["number"] == number)


class Laptop:
    def __init__(self, folder):
        self._thread = ThreadPoolExecutor(1)
        self._posted = []
        self.questions = []  # For the worker, until `answer_questions`.
        self.play = Play(folder, live=True)
        self._start()
        self.kit = Phone(self, self.on_its_thread(self.links.add, "Kit"))
        self.sam = Phone(self, self.on_its_thread(self.links.add, "Sam"))
        self.player = Phone(self, self.links.players)

    def _start(self):
        self.live = LiveSession(self.session)
        self.links = Links(self.play.path)
        self.phones = Phones(self.live, self.links, self._post, self)
        self.on_its_thread(self.live.tick)
        self.on_its_thread(self.phones.start, "127.0.0.1")

    def _post(self, work):
        self._posted.append(self._thread.submit(work))

    def ask(self, topic, function, *args, then, failed=None):
        self.questions.append(lambda: then(function(*args)))

    def answer_questions(self):
        self.on_its_thread(lambda: None)
        while self.questions:
            self.on_its_thread(self.questions.pop(0))

    @property
    def session(self):
        return self.play.session

    def on_its_thread(self, work, *args):
        """It returns once whatever that posted has been done too."""
        result = self._thread.submit(work, *args).result(20)
        while self._posted:
            self._posted.pop(0).result(20)
        return result

    def do(self, *lines):
        message = self.on_its_thread(self.play.do, *lines)
        self.on_its_thread(self.live.tell)
        return message

    def data(self, line):
        return self.on_its_thread(self.session.run, line).data

    def hp(self, who):
        return self.data(f"show {who}")["hp"]

    def wait(self, seconds):
        self.play.clock.wait(seconds)
        self.on_its_thread(self.live.tick)

    def restart(self):
        self.on_its_thread(self.phones.stop)
        self.on_its_thread(self.play.reopen)
        self._start()

    def close(self):
        self.on_its_thread(self.phones.stop)
        self.on_its_thread(self.play.close)
        self._thread.shutdown()


@pytest.fixture
def laptop(tmp_path):
    opened = Laptop(tmp_path)
    opened.do(CAST)
    opened.wait(3600)
    yield opened
    opened.close()
