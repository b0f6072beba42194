"""What scenes cost: the same calls with the cast in ten scenes, some of them halted, and with all of it in one."""

import random
import statistics
import time
from collections.abc import Iterator
from itertools import islice
from unittest.mock import patch

from gm_companion.campaign.records import Title
from gm_companion.language.request import Request
from gm_companion.session.clocks import DrivenClock
from gm_companion.session.computer.preferences import home
from gm_companion.session.live import LiveSession
from gm_companion.session.session import Session
from gm_companion.storage.store import create_campaign
from tests.benchmarks.figure import Figure
from tests.benchmarks.load import CHARACTERS, LONG_AGO, MEDICS, calls

SCENES = 10
CALLS = 200
MOST_TIMES_ONE_SCENE = 1.5


def figures() -> Iterator[Figure]:
    """A call is timed until the rail and the alarms are up to date. The disk, which would hide it, is left out."""
    with patch("os.fsync"), _field(1) as one, _field(SCENES) as many:
        sessions = LiveSession(one), LiveSession(many)
        times: tuple[list[float], list[float]] = [], []
        for _, line in islice(calls(random.Random(2)), CALLS):
            for live, taken in zip(sessions, times, strict=True):  # By turns, so that both meet the same machine.
                live.session.run("wait 1s")
                _free_the_medics(live.session)
                taken.append(_milliseconds(live, line))
    in_one, in_many = map(statistics.mean, times)
    name = f"A call, {CHARACTERS} characters in {SCENES} scenes (baseline: in one)"
    yield Figure(name, in_many, "ms", in_one * MOST_TIMES_ONE_SCENE, in_one)


def _field(scenes: int) -> Session:
    """Every scene has been halted five times, the last three of ten still are, and 150 windows are open."""
    path = home() / f"scenes {scenes}.toml"
    create_campaign(path, Title("Scenes", practice=True))
    session = Session(path, DrivenClock(LONG_AGO))
    for line in _script(scenes):
        session.run(line)
    return session


def _script(scenes: int) -> Iterator[str]:
    yield f"add Guard x{CHARACTERS}"
    yield f'learn {",".join(map(str, MEDICS))} "Bind Wounds" 30s'
    for scene in range(scenes):
        yield f"scene S{scene} {','.join(map(str, range(scene + 1, CHARACTERS + 1, scenes)))}"
        yield from (f"halt S{scene}", "wait 1s", f"go S{scene}", "wait 1s") * 5
    yield from (f"{patient} 1b" for patient in range(len(MEDICS) + 1, len(MEDICS) + 151))
    yield from (f"halt S{scene}" for scene in range(7, scenes))


def _free_the_medics(session: Session) -> None:
    """One who went into a halted scene would be busy there for ever."""
    present = session.present()
    for medic in present.campaign.cast[: len(MEDICS)]:
        if present.condition(medic.id).task:
            session.run(f"stop {medic.number}")


def _milliseconds(live: LiveSession, line: str) -> float:
    began = time.perf_counter()
    live.submit(Request(line))
    return (time.perf_counter() - began) * 1000
