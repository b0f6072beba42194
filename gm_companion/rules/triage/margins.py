"""Time in hand: how long before its deadline a treatment ends."""

from collections.abc import Mapping, Sequence

from gm_companion.rules.triage.problem import NEVER, Choice, Cure, Job, Problem, visit
from gm_companion.rules.triage.rota import Rota
from gm_companion.rules.triage.situation import Step

# On any deadline but the tightest, a plan seeks this much time in hand,
AT_EASE = 120_000
# and with less than this is worth changing. The gap keeps the mere passing of time from changing it.
TIGHT = 60_000


def in_hand(step: Step) -> int:
    return step.due - step.ends


def safety(steps: Sequence[Step], enough: int = TIGHT) -> tuple[int, ...]:
    """For comparing plans: the time in hand on the tightest deadline, then on each other that hasn't `enough`."""
    tightest, *others = sorted(map(in_hand, steps)) or [NEVER]
    return (tightest, *(margin for margin in others if margin < enough), enough)


class Tightened:
    """A problem with its deadlines brought forward, so that any plan for it has that much time in hand.

    `held` gives the margins of some wounds, and every other has `margin`.
    """

    def __init__(self, original: Problem, margin: int, held: Mapping[str, int]) -> None:
        self._original = original
        self._margin = margin
        self._held = held
        self._cures: dict[tuple[int, Cure], Cure] = {}  # Each as it was, by patient.
        patients = []
        for place, patient in enumerate(original.patients):
            cures = [self._cure(place, cure) for cure in patient.cures]
            patients.append(patient._replace(cures=tuple(cure for cure in cures if all(cure.needs))))
        self.problem = original._replace(patients=tuple(patients))

    def _cure(self, place: int, cure: Cure) -> Cure:
        tight = cure._replace(needs=tuple(map(self._need, cure.needs)))
        self._cures.setdefault((place, tight), cure)
        return tight

    def _need(self, jobs: tuple[Job, ...]) -> tuple[Job, ...]:
        """Less any that its medic could no longer finish."""
        kept = []
        for job in jobs:
            due = min(job.due, job.limit - self._held.get(job.wound, self._margin))
            if self._original.medics[job.medic].ready + job.ms <= due:
                kept.append(job._replace(due=due))
        return tuple(kept)

    def loosened(self, rota: Rota) -> Rota:
        """A plan for this problem, as one for the original."""
        choices = {}
        for place, choice in rota.choices.items():
            cure = self._cures[place, choice.cure]
            originals = {_way(job): job for need in cure.needs for job in need}
            visits = []
            for each in choice.visits:
                jobs = tuple(originals[_way(job)] for job in each.jobs)
                visits.append(visit(place, jobs, each.moves, each.turn))
            choices[place] = Choice(tuple(visits), cure)
        return Rota.of(self._original, choices)


def _way(job: Job) -> tuple[str, int, str, int]:
    return job.wound, job.medic, job.ability, job.pushes
