"""Scenes' clocks against a simulation that knows nothing of them, and counts every countdown down second by second."""

from random import Random
from typing import NamedTuple

import pytest

from gm_companion.rules.refusal import Refusal
from tests.play import Play

SCENES = ("Ford", "Gate", "Mill")
MEDICS = ("Anna", "Bella")
PATIENTS = ("Odile", "Guy", "Rupert")
TIMERS = ("Fuse", "Candle")
WOUNDS = 4  # Each patient's, all Singles from the first second.
WINDOW, BINDING, BURNING = 3600, 60, 3000  # Seconds.


class Report(NamedTuple):
    at: int  # Seconds from the start.
    kind: str
    who: str | None = None
    where: str | None = None  # A scene; or, for a binding, the patient.
    until: int | None = None
    wound: int = 0
    undoable: bool = True


class Field:
    """What a referee with a stopwatch for everything would have seen."""

    def __init__(self, reports, now):
        self.scene = dict.fromkeys((*MEDICS, *PATIENTS, *TIMERS))
        self.left = dict.fromkeys(PATIENTS, WINDOW) | dict.fromkeys(TIMERS, BURNING) | dict.fromkeys(MEDICS, 0)
        self.treating = {}
        self.bound = set()
        self.halted = set()
        spans = [each for each in reports if each.until is not None]
        by_second = {}
        for report in reports:
            by_second.setdefault(report.at, []).append(report)
        for second in range(now + 1):
            for report in by_second.get(second, ()):
                self.hear(report)
            if second < now:
                self.tick(self.halted | {each.where for each in spans if each.at <= second < each.until})

    def hear(self, report):
        if report.kind == "halt" and report.until is None:
            self.halted.add(report.where)
        elif report.kind == "go":
            self.halted.discard(report.where)
        elif report.kind == "move":
            patient, _ = self.treating.get(report.who, (report.who, 0))
            for who in [patient, *(medic for medic, work in self.treating.items() if work[0] == patient)]:
                self.scene[who] = report.where
        elif report.kind == "stop":
            self.treating.pop(report.who, None)
            self.left[report.who] = 0
        elif report.kind == "bind":
            work = report.where, report.wound
            if report.who not in self.treating and work not in {*self.bound, *self.treating.values()}:
                self.treating[report.who] = work
                self.left[report.who] = BINDING
                self.scene[report.who] = self.scene[report.where]

    def tick(self, halted):
        for who, scene in self.scene.items():
            if self.left[who] and None not in halted and scene not in halted:
                self.left[who] -= 1
                if who in self.treating and not self.left[who]:
                    self.bound.add(self.treating.pop(who))


def any_report(dice, now):
    """With the line that says it."""
    at = dice.choice([now, max(0, now - dice.randint(1, 90))])
    when = f"-{now - at}s" if at < now else ""
    scene = dice.choice([*SCENES, *SCENES, None])
    medic = dice.choice(MEDICS)
    kind = dice.choice(["halt", "span", "go", "go", "move", "move", "timer", "bind", "bind", "stop"])
    if kind == "span" and at < now:
        until = dice.randint(at + 1, now)
        return Report(at, "halt", where=scene, until=until), f"halt {scene or ''} {when}..-{now - until}s"
    if kind in ("halt", "go"):
        return Report(at, kind, where=scene, undoable=at < now), f"{kind} {scene or ''} {when}"
    if kind == "timer":
        timer = dice.choice(TIMERS)
        return Report(at, "move", timer, scene), f"scene timer {timer} to {scene or 'none'} {when}"
    if kind == "bind":
        patient, wound = dice.choice(PATIENTS), dice.randint(1, WOUNDS)
        return Report(at, kind, medic, patient, wound=wound), f"bind {patient} wound={wound} by {medic} {when}"
    if kind == "stop":
        return Report(at, kind, medic), f"stop {medic} {when}"
    who = dice.choice([*MEDICS, *PATIENTS])
    return Report(at, "move", who, scene), f"scene {scene or 'none'} {who} {when}"


def is_recorded(play, line):
    """A report that is refused, or that says nothing new, leaves no entry."""
    before = play.session.history.last_entry
    try:
        play.do(line)
    except Refusal:
        return False
    return play.session.history.last_entry > before


def check(play, field):
    for who in play.show("cast")["characters"]:
        name = who["name"]
        assert who["scene"] == field.scene[name], name
        if name in MEDICS:
            assert who["busy"] == field.left[name], name
        for number, wound in enumerate(who["wounds"], 1):
            assert (wound["window"], wound["treated"]) == (field.left[name], (name, number) in field.bound), name
    for timer in play.show("timers")["timers"]:
        assert (timer["left"], timer["scene"]) == (field.left[timer["name"]], field.scene[timer["name"]])
    assert {each["name"] for each in play.show("scenes")["scenes"] if each["halted"]} == field.halted - {None}


@pytest.mark.parametrize("seed", range(12))
def test_every_clock_agrees_with_a_second_by_second_simulation(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("os.fsync", lambda _: None)
    dice, reports, now = Random(seed), [], 0
    with Play(tmp_path) as play:
        play.do("rule window 1h", *(f"add {name}" for name in (*MEDICS, *PATIENTS)), 'learn 1,2 "Bind Wounds" 1m')
        play.do("hit 3,4,5 1b 1la 1ra 1ll", *(f"scene {name}" for name in SCENES))
        play.do(*(f"timer {name} {BURNING}s" for name in TIMERS))
        for step in range(110):
            undoable = [place for place, each in enumerate(reports) if each.undoable]
            chance = dice.random()
            if chance < 0.25:
                seconds = dice.randint(1, 40)
                play.do(f"wait {seconds}s")
                now += seconds
            elif chance < 0.33 and undoable:
                play.do("undo")
                del reports[undoable[-1]]
            elif step % 37 == 36:
                play.crash()
                play.reopen()
            else:
                report, line = any_report(dice, now)
                if is_recorded(play, line):
                    reports.append(report)
            check(play, Field(reports, now))
        assert {each.kind for each in reports} >= {"halt", "move", "bind"}
