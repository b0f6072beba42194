"""Triage as scheduling. Medics and patients go by their places in a problem's lists."""

from typing import NamedTuple

from gm_companion.rules.triage.paths import Paths

NEVER = 10**17
LIFE = 1 << 20  # An NPC's life outweighs any amount of Drive. A player's character is worth more than all of theirs,
FIRST = LIFE << 30  # and whoever is put first outweighs all other lives.


class Medic(NamedTuple):
    """Someone who could be sent, and from when."""

    id: str
    drive: int
    ready: int  # The soonest that they could start on `beside`,
    away: int  # and on anyone else.
    beside: int | None = None  # The patient whom they are with.
    fallen: bool = False  # They work only from the time that their own cure gives.
    until: int = NEVER  # When an affliction drops them.
    # Where walks differ, these have them all, in place of `away`, `beside` and the problem's `walk`.
    paths: Paths | None = None
    short_cuts: Paths | None = None


class Job(NamedTuple):
    """One way to treat one wound."""

    due: int  # When it must be finished.
    ms: int  # How long it takes.
    pushes: int
    medic: int
    wound: str
    ability: str
    limit: int  # The same as `due`, but for haste that is only the plan's own choice.


class Cure(NamedTuple):
    """Enough to save someone: one job from each of the `needs`."""

    needs: tuple[tuple[Job, ...], ...]
    up: int = NEVER  # For a fallen medic, when it has them working again.


class Patient(NamedTuple):
    """Someone who is dying, or a medic who is down."""

    id: str
    worth: int  # Nothing for a medic who is only down.
    cures: tuple[Cure, ...]
    dies: int = NEVER
    medic: int | None = None  # Their own place, if they are a fallen medic.
    whole: bool = True  # None of their cures was left out.


class Problem(NamedTuple):
    now: int
    walk: int
    medics: tuple[Medic, ...]
    patients: tuple[Patient, ...]
    whole: bool = True  # No cure was left out, so the best of these is the best of all.

    @property
    def is_uneven(self) -> bool:
        """Some walks take longer than others."""
        return any(medic.paths for medic in self.medics)


class Visit(NamedTuple):
    """Jobs that one medic does on one patient without leaving.

    Where all walks are alike, the best order for visits is that of `due`. Elsewhere each is one job, and has a `turn`.
    """

    moves: bool  # False if they stay with the patient whom they are beside, which can only come first.
    due: int
    patient: int
    ms: int  # Without the walk.
    jobs: tuple[Job, ...]
    turn: float = 0

    @property
    def medic(self) -> int:
        return self.jobs[0].medic

    @property
    def pushes(self) -> int:
        return sum(job.pushes for job in self.jobs)


class Choice(NamedTuple):
    """How one patient is treated."""

    visits: tuple[Visit, ...]
    cure: Cure

    @property
    def pushes(self) -> int:
        return sum(job.pushes for visit in self.visits for job in visit.jobs)


Choices = dict[int, Choice]  # By patient.


def visit(patient: int, jobs: tuple[Job, ...], moves: bool = True, turn: float = 0) -> Visit:
    """These jobs in one go, in order of deadline. It is due when the tightest of them makes it."""
    jobs = tuple(sorted(jobs))
    due = NEVER
    ms = 0
    for job in reversed(jobs):
        due = min(due, job.due + ms)
        ms += job.ms
    return Visit(moves, due, patient, ms, jobs, turn)


def best_hope(patient: Patient) -> int:
    """The most that they could add to a plan's value."""
    least = (sum(min(job.pushes for job in need) for need in cure.needs) for cure in patient.cures)
    return max(0, patient.worth - min(least, default=patient.worth))
