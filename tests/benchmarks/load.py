"""The usual load, or ten times it, played by commands up to the present moment; and the calls that come in next."""

import random
import shutil
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from unittest.mock import patch

from gm_companion.campaign.history import Line
from gm_companion.campaign.records import Title
from gm_companion.session.clocks import DrivenClock, SystemClock
from gm_companion.session.computer.preferences import home
from gm_companion.session.session import Session
from gm_companion.storage.journal.log import framed
from gm_companion.storage.store import create_campaign

CHARACTERS, ENTRIES = 500, 50_000
MEDICS = range(1, 9)
PLACES = ("b", "la", "ra", "ll", "rl")
ROUNDS = 15  # Of today's: each is a minute in which every medic binds a fresh wound.
KEPT = Path(__file__).resolve().parents[2] / "build" / "benchmark"  # The past takes minutes to play, so it is kept.
LONG_AGO = 1_500_000_000_000
_copies = count(1)


def large_event(times: int = 1) -> Path:
    """A fresh one each time, since its countdowns run out."""
    folder = shutil.copytree(_past(times), home() / f"load {next(_copies)}")
    script = list(_today(random.Random(1), times))
    seconds = sum(int(line.removeprefix("wait ").removesuffix("s")) for line in script if line.startswith("wait "))
    _play(folder / "large.toml", SystemClock().wall() - seconds * 1000, script)
    return folder / "large.toml"


def _past(times: int) -> Path:
    folder = KEPT / f"past x{times}"
    if not folder.exists():
        shutil.rmtree(draft := KEPT / "draft", ignore_errors=True)
        if times == 1:
            draft.mkdir(parents=True)
            create_campaign(draft / "large.toml", Title("A large event", practice=True))
            _play(draft / "large.toml", LONG_AGO, _years(random.Random(0)))
        else:
            _multiply(shutil.copytree(_past(1), draft) / "large.toml", times)
        draft.rename(folder)
    return folder


def _multiply(path: Path, times: int) -> None:
    """Playing so many more entries would take half an hour, so they go straight into the journal, with no records."""
    with Session(path, DrivenClock(LONG_AGO)) as session:
        serial, entry, at = session.history.serial, session.history.last_entry, session.present().moment.at
    with (session.folder / "journal.log").open("ab") as journal:
        for number in range(1, ENTRIES * (times - 1) + 1):
            text = f"Patrol {number} reports that all is quiet at the ford"
            journal.write(
                framed(Line(serial + number, "entry", at, entry + number, f"patrol {number}", text, command="note"))
            )
    _play(path, at, [f"add Pirate x{CHARACTERS}"] * (times - 1))


def _play(path: Path, start: int, script: Iterable[str]) -> None:
    with patch("os.fsync"), Session(path, DrivenClock(start)) as session:  # Setting up needn't wait for the disk.
        for line in script:
            session.run(line)


def _fighters(times: int) -> range:
    return range(len(MEDICS) + 1, CHARACTERS * times + 1)


def _years(dice: random.Random) -> Iterator[str]:
    """Of every ten entries, two are hits, two healings, one a halt or go, and five notes."""
    yield f"add Medic x{len(MEDICS)}"
    yield f"add Guard x{CHARACTERS - len(MEDICS)}"
    yield f'learn {",".join(map(str, MEDICS))} "Bind Wounds" 30s'
    for number in range(ENTRIES // 10):
        for patient in dice.sample(_fighters(1), 2):
            yield from (f"hit {patient} 1{dice.choice(PLACES)}", f"heal {patient} 1")
        yield from (f"note Patrol {number}.{each} reports that all is quiet at the ford" for each in range(5))
        yield "go" if number % 2 else "halt"
        yield "wait 7d" if number % 100 == 99 else "wait 60s"


def _today(dice: random.Random, times: int) -> Iterator[str]:
    fighters, dodgers = _fighters(times)[: -30 * times], _fighters(times)[-30 * times :]
    yield f"learn {','.join(map(str, dodgers))} Dodge 10m reaction"
    for _ in range(ROUNDS):
        for medic, patient in zip(MEDICS, dice.sample(fighters, len(MEDICS)), strict=True):
            yield f"{patient} 1{dice.choice(PLACES)}"
            yield f"bind {patient} by {medic}"
        yield "wait 60s"
    for number in range(20 * times):
        yield f'timer "Fuse {number}" {30 + number}m'
    # Untreated hits every four seconds, so that 150 windows are open at the usual load, and one is about to shut.
    for number, patient in enumerate(dice.sample(fighters, 150 * times), 1):
        yield f"{patient} {dice.choice((1, 1, 2))}{dice.choice(PLACES)}"
        yield from ["wait 4s"] * (number % times == 0)
    yield from (f"use {fighter} Dodge" for fighter in dodgers)
    yield from (f"down {fighter}" for fighter in dodgers[-5 * times :])


def calls(dice: random.Random) -> Iterator[tuple[str, str]]:
    """The kind of each call, and its words."""
    fighters = iter(dice.sample(_fighters(1)[:-30], len(_fighters(1)) - 30))
    for number, (patient, other) in enumerate(zip(fighters, fighters, strict=True)):
        medic = MEDICS[number % len(MEDICS)]
        yield "a hit", f"{patient} 1{dice.choice(PLACES)}"
        yield "first aid", f"bind {patient} by {medic} takes 1s"
        yield "a late report", f"{other} 1{dice.choice(PLACES)} -{dice.randint(2, 9)}"
        yield "a late report", f"{medic} 1b -{dice.randint(12, 25)}"
        yield "undo", "undo"
        yield "a timer or a place", f'timer "Signal {number}" 30m'
        yield "halt or go", "halt"
        yield "a timer or a place", f"place {patient} ford"
        yield "halt or go", "go"
        yield "a hit", f"{other} 1{dice.choice(PLACES)}"
