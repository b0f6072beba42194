"""The triage plan on the Field tab: as it stands this second, in rows."""

from typing import Literal, NamedTuple

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.features.clock.deadlines import number_and_name
from gm_companion.features.triage.brief import Brief
from gm_companion.features.triage.words import burning_words, help_act, help_gain, loss_words, treatment_words
from gm_companion.rules.clock import GAME
from gm_companion.rules.lace.injury import doom
from gm_companion.rules.time_grades import countdown
from gm_companion.rules.triage.problem import NEVER
from gm_companion.rules.triage.situation import Help, Loss, Plan, Step

SOON = 30_000  # A step with less than this to spare is urgent.


class Key(NamedTuple):
    """Which row it is, from one plan to the next."""

    kind: Literal["step", "work", "loss", "help"]
    who: str  # The patient, or the medic who could help.
    detail: str = ""


def holds_until(plan: Plan) -> int:
    """When the first of its steps can no longer be put off."""
    return min((step.latest for step in plan.steps), default=NEVER)


def _put_back(steps: tuple[Step, ...], now: int) -> list[Step]:
    """A medic who hasn't begun has all their steps delayed: until now, or until they have been treated themselves."""
    delays: dict[str, int] = {}
    treated: dict[str, int] = {}
    moved = []
    for step in steps:
        soonest = max(now, treated.get(step.medic, 0))
        delay = delays.setdefault(step.medic, max(0, soonest - step.start))
        moved.append(step._replace(start=step.start + delay, ends=step.ends + delay))
        treated[step.patient] = max(step.ends + delay, treated.get(step.patient, 0))
    return moved


class Board:
    """A plan at some time after it was made."""

    def __init__(self, present: Present, brief: Brief, plan: Plan) -> None:
        self.present = present
        self.brief = brief
        self.plan = plan
        self.steps = _put_back(plan.steps, present.play_on(GAME))
        self.rows: dict[Key, Step | Loss | Help | None] = {
            **{Key("step", step.patient, step.wound): step for step in self.steps},
            **{Key("work", who): None for who in plan.in_hand},
            **{Key("help", offer.medic, offer.how): offer for offer in plan.helps},
            **{Key("loss", loss.who): loss for loss in plan.losses},
        }

    def can_start(self, step: Step) -> bool:
        medic = self.brief.people[step.medic]
        return medic.status == "standing" and not medic.task

    @property
    def next_step(self) -> Step | None:
        """The soonest that a free medic has, or else the soonest of all."""
        free = [step for step in self.steps if self.can_start(step)] or self.steps
        return min(free, key=lambda step: (step.start, step.patient != self.plan.first, step.latest), default=None)

    def tag(self, who: str) -> str:
        return number_and_name(self.brief.numbers[who], self.brief.name(who))

    def destination(self, step: Step) -> str:
        """`→ 14 Lothar, at the toll gate`."""
        patient = self.tag(step.patient)
        if step.patient == self.plan.first:
            patient = f"★ {patient}"
        person = self.present.campaign.people.get(step.patient)
        if person and person.place:
            return f"→ {patient}, {person.place}"
        return f"→ {patient}"

    def when(self, step: Step) -> str:
        wait = self.present.left(step.start, GAME)
        if wait:
            return f"in {countdown(wait)}"
        return "now"

    def spare(self, step: Step) -> str:
        """Rounded down, unlike a countdown: a step begun when this says 0:01 must still be in time."""
        return f"{countdown(max(0, step.latest - step.start) // 1000)} spare"

    def tone(self, step: Step) -> str:
        if step.latest - step.start < SOON:
            return "danger"
        return ""

    def cells(self, key: Key) -> list[Cell]:
        if key not in self.rows:
            return [Cell(), Cell()]
        match self.rows[key]:
            case Step() as step:
                return self._step_cells(step)
            case Loss() as loss:
                return self._loss_cells(loss)
            case Help() as offer:
                act = Cell(help_act(self.brief, offer), below=help_gain(self.brief, offer))
                return [Cell("◆ if", "warning", bold=True), act]
        return [Cell("✔ in hand", "good"), Cell(self.tag(key.who), below="the first aid under way is enough")]

    def _step_cells(self, step: Step) -> list[Cell]:
        ready = step.start <= self.present.play_on(GAME)
        when = "▶ now" if ready else self.when(step)
        who = f"{self.tag(step.medic)} {self.destination(step)}"
        return [
            Cell(when, self.tone(step), bold=ready, below=self.spare(step)),
            Cell(who, bold=ready, below=treatment_words(self.brief, step)),
        ]

    def _loss_cells(self, loss: Loss) -> list[Cell]:
        brief = self.brief
        death = doom(brief.people[loss.who])
        left = f"in {countdown(self.present.left(death.at, GAME))}" if death else ""
        lost = "✖ no hope" if loss.why == "hopeless" and not loss.burning else "● lost"
        who = self.tag(loss.who) + brief.npc_note(loss.who)
        return [
            Cell(lost, "danger", bold=True, below=left),
            Cell(f"{who}: {loss_words(brief, loss)}", below=burning_words(brief, loss)),
        ]
