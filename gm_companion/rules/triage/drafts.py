"""Choosing among plans that save as many for as little Drive: the safest, and then what medics were told before."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.triage import search
from gm_companion.rules.triage.advice import of_no_account
from gm_companion.rules.triage.margins import AT_EASE, TIGHT, Tightened, in_hand, safety
from gm_companion.rules.triage.problem import LIFE, Problem, best_hope
from gm_companion.rules.triage.resuming import resumed
from gm_companion.rules.triage.rota import Rota
from gm_companion.rules.triage.situation import Step
from gm_companion.rules.triage.timing import steps_of, tidied

WIDENING = 500_000  # The work that may go on finding more time in hand, counted as a proof's is.
SEARCHING = 10  # A unit of the search's work, in a proof's.
STRIDE = 15_000  # After finding more time in hand, try for this much more again.


class Draft(NamedTuple):
    """A rota, with its steps."""

    rota: Rota
    steps: tuple[Step, ...]


class Drafting:
    """Plans for one problem. `people` are its patients, of whom `first` is put first."""

    def __init__(self, problem: Problem, people: Sequence[Condition], effort: float, first: str | None = None) -> None:
        self._problem = problem
        self._people = people
        self._effort = effort
        self._first = first
        self._work = 0
        self.exact = False  # No plan has a greater value than the fresh one.

    def fresh(self, hint: Sequence[Step] = ()) -> Draft:
        """The best that can be found, whatever medics have been told. The search starts from `hint`."""
        rota, self.exact = search.best(self._problem, [hint], self._effort)
        if not self.exact:
            rota = self._with_players_first(rota, hint)
        return self._safest(self._draft(tidied(rota, _pairs(hint))), hint)

    def _with_players_first(self, rota: Rota, hint: Sequence[Step]) -> Rota:
        """A crowd of NPCs can use up the search. If a player's character is lost, search again without them."""
        patients = self._problem.patients
        lost = [each for place, each in enumerate(patients) if each.cures and place not in rota.choices]
        if not any(each.worth > LIFE for each in lost) or not any(each.worth == LIFE for each in patients):
            return rota
        players = tuple(of_no_account(each) if each.worth == LIFE else each for each in patients)
        theirs, _ = search.best(self._problem._replace(patients=players), [hint], self._effort)
        found = search.Search(self._problem, [steps_of(theirs, self._people)], afresh=False)
        found.improve(search.SECOND_LOOK)
        if found.best.value > rota.value:
            return found.best
        return rota

    def steady(self, fresh: Draft, earlier: Sequence[Sequence[Step]]) -> Draft:
        """As much of an earlier plan as can be kept without being worse than the fresh one in any way."""
        for told in dict.fromkeys(tuple(steps) for steps in earlier if steps):
            if told == fresh.steps:
                break
            rota = self._kept(told, fresh.rota.value)
            if rota.value < fresh.rota.value:
                continue
            draft = self._draft(rota, told)
            if self._safety(draft, TIGHT) < self._safety(fresh, TIGHT):
                draft = self._safest(max(draft, self._draft(rota), key=self._merit), told)
            if self._merit(draft, TIGHT) >= self._merit(fresh, TIGHT):
                return draft
        return fresh

    def _kept(self, told: Sequence[Step], to_match: int) -> Rota:
        found = search.Search(self._problem, [told], afresh=False)
        found.improve(search.FIRST_LOOK)
        if found.best.value < to_match and not self.exact:
            found.improve(int(search.LONG_LOOK * self._effort / 2))
        return tidied(found.best, _pairs(told))

    def _merit(self, draft: Draft, enough: int = AT_EASE) -> tuple[int, ...]:
        return (draft.rota.value, *self._safety(draft, enough))

    def _safety(self, draft: Draft, enough: int) -> tuple[int, ...]:
        """Whoever is put first comes before anyone else's time in hand."""
        return (-self._wait_of_first(draft.steps), *safety(draft.steps, enough))

    def _wait_of_first(self, steps: Sequence[Step]) -> int:
        return sum(step.start - self._problem.now for step in steps if step.patient == self._first)

    def _draft(self, rota: Rota, order: Sequence[Step] = ()) -> Draft:
        steps = steps_of(rota, self._people, order)
        if self._first:  # A push can leave room for someone else beforehand. They go after, if that is still in time.
            ahead = steps_of(rota, self._people, sorted(steps, key=lambda step: step.patient != self._first))
            steps = min(steps, ahead, key=self._wait_of_first)
        return Draft(rota, steps)

    def _loosened(self, tight: Tightened, rota: Rota) -> Draft:
        return Draft(tight.loosened(rota), self._draft(rota).steps)

    def _safest(self, start: Draft, told: Sequence[Step]) -> Draft:
        """Widen the tightest margin as far as it will go, hold it there, and go on to the next that is tight."""
        self._work = int(WIDENING * self._effort)
        draft = start
        held: dict[str, int] = {}
        while self._work > 0:
            step = _tightest(draft, held)
            if not step or (held and in_hand(step) >= AT_EASE):
                break
            draft = self._widened(draft, held)
            if step := _tightest(draft, held):
                held[step.wound] = in_hand(step)
        if draft is start:
            return start
        return self._tidied(draft, told)

    def _widened(self, draft: Draft, held: Mapping[str, int]) -> Draft:
        """With more time in hand on the tightest deadline that isn't held, if there is any to be had."""
        stride = 1
        while self._work > 0:
            step = _tightest(draft, held)
            if not step:
                break
            found = self._with_margin(draft, in_hand(step) + stride, held)
            if found and self._merit(found) > self._merit(draft):
                draft = found
                stride = max(STRIDE, 2 * stride)
            elif stride > 1:
                stride = 1
            else:
                break
        return draft

    def _with_margin(self, draft: Draft, margin: int, held: Mapping[str, int]) -> Draft | None:
        """A plan of no less value that has so much time in hand. Only the tightest deadline of all is worth a proof."""
        tight = Tightened(self._problem, margin, held)
        value = draft.rota.value
        self._work -= SEARCHING * search.FIRST_LOOK
        if sum(map(best_hope, tight.problem.patients)) < value:
            return None
        found = search.Search(tight.problem, [draft.steps], afresh=not held, enough=value)
        found.improve(search.FIRST_LOOK)
        self._work -= SEARCHING * found.best.work.done
        if found.best.value < value and self.exact and not held:
            proof = search.proof_for(tight.problem, self._work)
            if not proof.spent:
                found.take(proof.matching(value))
                self._work = proof.work
        if found.best.value < value:
            return None
        return self._loosened(tight, found.best)

    def _tidied(self, draft: Draft, told: Sequence[Step]) -> Draft:
        """Share the work out better, within the margins that have been won."""
        if not draft.steps:
            return draft
        enough = max(AT_EASE, min(map(in_hand, draft.steps)))
        held = {step.wound: min(enough, in_hand(step)) for step in draft.steps}
        tight = Tightened(self._problem, enough, held)
        rota = resumed(tight.problem, draft.steps, list(draft.rota.choices))
        if not rota.sound:
            return draft
        tidy = self._loosened(tight, tidied(rota, _pairs(told)))
        return max(tidy, draft, key=self._merit)


def _tightest(draft: Draft, held: Mapping[str, int]) -> Step | None:
    return min((step for step in draft.steps if step.wound not in held), key=in_hand, default=None)


def _pairs(steps: Sequence[Step]) -> set[tuple[str, str]]:
    return {(step.medic, step.wound) for step in steps}
