"""Twenty phones on a large event: how soon a tap shows on the laptop and on the others, and how late alarms are."""

import asyncio
import multiprocessing
import random
import time
from collections import defaultdict
from collections.abc import Iterator

import aiohttp
import msgspec
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from gm_companion.phones.links import Links
from gm_companion.phones.service import Phones
from tests.benchmarks import alarms
from tests.benchmarks.figure import Figure, percentile
from tests.benchmarks.load import CHARACTERS, MEDICS, PLACES, large_event
from tests.benchmarks.stage import pause, window_on

PHONES = 20
APART = 0.5  # Seconds between taps, on average.
TAPPING = 50  # Seconds, with only the event's own alarms. The taps then go on through a storm of them.
TARGET = 200


class Post(QObject):
    posted = Signal(object)

    def __init__(self, parent):
        super().__init__(parent)
        self.posted.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def _run(self, work):
        work()


def figures() -> Iterator[Figure]:
    with window_on(large_event()) as window:
        controller = window.body.controller
        without = alarms.lateness(controller, "", _paint)
        links = Links(controller.session.path)
        tokens = [links.add(f"Referee {number}").token for number in range(PHONES)]
        phones = Phones(controller.live, links, Post(window).posted.emit, controller.planner)
        painted = {}

        def note(taken):
            _paint()
            painted[taken.request.key] = time.time()

        phones.listeners.append(note)
        phones.start("127.0.0.1")
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        crowd = context.Process(target=_be_the_phones, args=(links.port, tokens, theirs), daemon=True)
        crowd.start()
        _wait_for(ours)
        pause(TAPPING)
        storm = time.time()
        late = alarms.lateness(controller, "", _paint)
        ours.send("stop")
        tapped, saved, seen = _wait_for(ours)
        crowd.join()
        phones.stop()

    usual = [key for key in tapped if tapped[key] < storm - 1]

    def took(times, percent, keys=usual):
        return percentile([(times[key] - tapped[key]) * 1000 for key in keys], percent)

    yield Figure(
        f"A tap on one of {PHONES} phones, p99 of {len(usual)}: on the laptop", took(painted, 99), "ms", TARGET
    )
    yield Figure("  on the last of the other phones", took(seen, 99), "ms", TARGET)
    yield Figure("  the same, median", took(seen, 50), "ms")
    yield Figure("  shown as saved, p99", took(saved, 99), "ms", TARGET)
    yield Figure("  on the last phone, p99, with a storm of alarms too", took(seen, 99, tapped), "ms")
    yield Figure("  alarm lateness meanwhile, p99", percentile(late, 99), "ms", alarms.TARGET, percentile(without, 99))


def _paint():
    """And nothing else. `sync` would take the next call too, inside what is being measured."""
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)


def _wait_for(pipe):
    for _ in range(300):
        if pipe.poll():
            return pipe.recv()
        pause(0.1)
    raise TimeoutError("The phones' process doesn't answer.")


def _be_the_phones(port, tokens, pipe):
    pipe.send(asyncio.run(_tap_and_watch(f"http://127.0.0.1:{port}", tokens, pipe)))


async def _tap_and_watch(address, tokens, pipe):
    """When each call was tapped, acknowledged, and seen by the last phone. Its place shows which call it was."""
    dice = random.Random(2)
    tapped = {}
    saved = {}
    seen = defaultdict(dict)
    async with aiohttp.ClientSession(address) as http:

        async def watch(token):
            version = ""
            while True:
                async with http.get("/api/field", params={"after": version}, headers=_bearer(token)) as response:
                    field = msgspec.json.decode(await response.read())
                version = field["version"]
                for row in field["characters"]:
                    seen[row["place"]].setdefault(token, time.time())

        watching = [asyncio.create_task(watch(token)) for token in tokens]
        await asyncio.sleep(2)
        pipe.send("ready")
        for number in dice.sample(range(len(MEDICS) + 1, CHARACTERS + 1), 400):
            if pipe.poll():
                break
            key = f"post{number}"
            call = {"key": key, "line": f"{number} 2{dice.choice(PLACES)} place={key}", "ago": 0}
            tapped[key] = time.time()
            async with http.post("/api/calls", json=call, headers=_bearer(dice.choice(tokens))) as response:
                assert (await response.json())["ok"]
            saved[key] = time.time()
            await asyncio.sleep(dice.uniform(0, 2 * APART))
        await asyncio.sleep(1)
        for task in watching:
            task.cancel()
    assert all(len(seen[key]) == len(tokens) for key in tapped)
    return tapped, saved, {key: max(seen[key].values()) for key in tapped}


def _bearer(token):
    return {"Authorization": f"Bearer {token}"}
