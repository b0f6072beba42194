"""A campaign with years behind it. Typing that many commands would take minutes, so its older lines are made here."""

from pathlib import Path

from msgspec.structs import replace

from gm_companion.campaign.history import Line, packed
from gm_companion.campaign.records import Change, Title
from gm_companion.rules.lace.sheet import Ability, Tie
from gm_companion.session.clocks import DrivenClock
from gm_companion.session.session import Session
from gm_companion.storage.journal.log import framed
from gm_companion.storage.store import create_campaign


def large_campaign(path: Path, characters: int, entries: int, now: int) -> Path:
    clock = DrivenClock(now - entries * 1000 - 60_000)
    create_campaign(path, Title("Years of play", practice=True))
    with Session(path, clock) as session:
        for batch in range(0, characters, 250):
            session.run(f'add "Band {batch} soldier" x{min(250, characters - batch)} player=Somebody weapon=rapier')
        history = session.history
        skilled = {"abilities": (Ability("Bind Wounds", 180), Ability("Dodge", 600, True)), "ties": (Tie("Home", 2),)}
        people = list(session.campaign.people.values())
    with (session.folder / "journal.log").open("ab") as journal:
        for number in range(1, entries - history.last_entry + 1):
            old = people[number % characters]
            new = people[number % characters] = replace(
                old, place=f"post {number}", sheet=replace(old.sheet, **skilled)
            )
            words, message = f"place {old.number} post {number}", f"{old.name} is at post {number}."
            records = packed([Change("characters", old.id, old, new)])
            at, entry = clock.wall() + number * 1000, history.last_entry + number
            line = Line(history.serial + number, "entry", at, entry, words, message, records=records, command="place")
            journal.write(framed(line))
    with Session(path, DrivenClock(now - 1000), live=True):  # It replays them, and saves.
        pass
    return path
