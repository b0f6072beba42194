"""A large event, played by commands up to the present moment, and the calls that come in next."""

import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from gm_companion.app.clocks import DrivenClock, SystemClock
from gm_companion.app.preferences import home
from gm_companion.app.session import Session
from gm_companion.campaign.records import Title
from gm_companion.storage.store import create_campaign

MEDICS, FIGHTERS = range(1, 9), range(9, 501)
PLACES = ("b", "la", "ra", "ll", "rl")
ROUNDS = 150  # Each is a minute in which every medic binds a fresh wound.


@cache
def large_event() -> Path:
    script = list(_script(random.Random(1)))
    seconds = sum(int(line.removeprefix("wait ").removesuffix("s")) for line in script if line.startswith("wait "))
    path = home() / "large event.toml"
    create_campaign(path, Title("A large event", practice=True))
    clock = DrivenClock(SystemClock().wall() - seconds * 1000)
    with Session(path, clock) as session:
        for line in script:
            session.run(line)
    return path


def _script(dice: random.Random) -> Iterator[str]:
    yield f"add Medic x{len(MEDICS)}"
    for batch in ("Guard", "Pirate", "Ruffian", "Soldier"):
        yield f"add {batch} x{len(FIGHTERS) // 4}"
    for medic in MEDICS:
        yield f'learn {medic} "Bind Wounds" 30s'
    yield f"learn {','.join(map(str, FIGHTERS[-30:]))} Dodge 10m reaction"
    for _ in range(ROUNDS):  # Patients come back to other medics, which links nearly everyone's story.
        for medic, patient in zip(MEDICS, dice.sample(FIGHTERS, len(MEDICS)), strict=True):
            yield f"{patient} 1{dice.choice(PLACES)}"
            yield f"bind {patient} by {medic}"
        yield "wait 60s"
    for number in range(20):
        yield f'timer "Fuse {number}" {30 + number}m'
    # One untreated hit every four seconds, so that about 150 windows are open and one is always about to shut.
    for patient in dice.sample(FIGHTERS[:-30], 300):
        yield f"{patient} {dice.choice((1, 1, 2))}{dice.choice(PLACES)}"
        yield "wait 4s"
    for fighter in FIGHTERS[-30:]:
        yield f"use {fighter} Dodge"
    for fighter in FIGHTERS[-5:]:
        yield f"down {fighter}"


def calls(dice: random.Random) -> Iterator[tuple[str, str]]:
    """The kind of each call, and its words."""
    fighters = iter(dice.sample(FIGHTERS[:-30], len(FIGHTERS) - 30))
    for number, (patient, other) in enumerate(zip(fighters, fighters, strict=True)):
        medic = MEDICS[number % len(MEDICS)]
        yield "a hit", f"{patient} 1{dice.choice(PLACES)}"
        yield "first aid", f"bind {patient} by {medic} takes 1s"
        yield "a late report", f"{other} 1{dice.choice(PLACES)} -{dice.randint(2, 9)}"
        yield "a late report", f"{medic} 1b -{dice.randint(21, 60)}"
        yield "undo", "undo"
        yield "a timer or a place", f'timer "Signal {number}" 30m'
        yield "halt or go", "halt"
        yield "a timer or a place", f"place {patient} ford"
        yield "halt or go", "go"
        yield "a hit", f"{other} 1{dice.choice(PLACES)}"
