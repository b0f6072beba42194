"""The triage plan on the Field tab: as it stands this second, in rows and in lanes against time."""

from typing import Literal, NamedTuple

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.features.triage.plan import Brief, burning_words, help_act, help_gain, loss_words, treatment_words
from gm_companion.rules.lace.condition import status_words
from gm_companion.rules.lace.injury import doom
from gm_companion.rules.time_grades import countdown
from gm_companion.rules.triage.scene import Help, Loss, Plan, Step

SOON = 30_000  # A step with less than this to spare is urgent.


class Key(NamedTuple):
    kind: Literal["step", "work", "loss", "help"]
    who: str  # The patient, or the medic who could help.
    detail: str = ""


class Span(NamedTuple):
    """Times on a chart are minutes from now."""

    lane: int
    start: float
    end: float
    text: str
    kind: Literal["step", "push", "busy"]
    chosen: bool = False
    who: str = ""  # The patient.


class Mark(NamedTuple):
    lane: int
    at: float
    text: str
    lost: bool = False
    chosen: bool = False
    who: str = ""


class Lanes(NamedTuple):
    names: tuple[str, ...] = ()
    spans: tuple[Span, ...] = ()
    marks: tuple[Mark, ...] = ()


def holds_until(plan: Plan) -> int:
    """When the first of its steps can no longer be put off."""
    return min((step.latest for step in plan.steps), default=10**18)


class Board:
    """A plan at some time after it was made. A medic who hasn't begun has all their steps put back."""

    def __init__(self, present: Present, brief: Brief, plan: Plan) -> None:
        self._present, self.brief, self.plan = present, brief, plan
        delays: dict[str, int] = {}
        treated: dict[str, int] = {}
        steps = []
        for step in plan.steps:
            delay = delays.setdefault(step.medic, max(0, max(present.play, treated.get(step.medic, 0)) - step.start))
            steps.append(step._replace(start=step.start + delay, ends=step.ends + delay))
            treated[step.patient] = max(step.ends + delay, treated.get(step.patient, 0))
        waiting = {step.patient for step in steps}
        self.rows: dict[Key, Step | Loss | Help | None] = {
            **{Key("step", step.patient, step.wound): step for step in steps},
            **{Key("work", who): None for who in plan.saved if who not in waiting},
            **{Key("help", offer.medic, offer.how): offer for offer in plan.helps},
            **{Key("loss", loss.who): loss for loss in plan.losses},
        }
        self.steps = steps

    def can_start(self, step: Step) -> bool:
        medic = self.brief.people[step.medic]
        return medic.status == "standing" and not medic.task

    @property
    def next_step(self) -> Step | None:
        """The soonest that a free medic has, or else the soonest of all."""
        free = [step for step in self.steps if self.can_start(step)] or self.steps
        return min(free, key=lambda step: (step.start, step.patient != self.plan.first, step.latest), default=None)

    def tag(self, who: str) -> str:
        number, name = self.brief.numbers[who], self.brief.name(who)
        return name if name == f"No. {number}" else f"{number} {name}"

    def errand(self, step: Step) -> str:
        """`1 Anna → 14 Lothar, at the toll gate`."""
        person = self._present.campaign.people.get(step.patient)
        place = f", {person.place}" if person and person.place else ""
        return f"{self.tag(step.medic)} → {'★ ' * (step.patient == self.plan.first)}{self.tag(step.patient)}{place}"

    def when(self, step: Step) -> str:
        wait = self._present.left(step.start)
        return f"in {countdown(wait)}" if wait else "now"

    def spare(self, step: Step) -> str:
        """Rounded down, unlike a countdown: a step begun when this says 0:01 must still be in time."""
        return f"{countdown(max(0, step.latest - step.start) // 1000)} spare"

    def tone(self, step: Step) -> str:
        return "danger" if step.latest - step.start < SOON else ""

    def cells(self, key: Key) -> list[Cell]:
        brief, present = self.brief, self._present
        if key not in self.rows:
            return [Cell(), Cell()]
        match self.rows[key]:
            case Step() as step:
                ready = step.start <= present.play
                return [
                    Cell("▶ now" if ready else self.when(step), self.tone(step), bold=ready, below=self.spare(step)),
                    Cell(self.errand(step), bold=ready, below=treatment_words(brief, step)),
                ]
            case Loss() as loss:
                death = doom(brief.people[loss.who])
                left = f"in {countdown(present.left(death.at))}" if death else ""
                lost = "✖ no hope" if loss.why == "hopeless" and not loss.burning else "● lost"
                who = self.tag(loss.who) + brief.npc_note(loss.who)
                return [
                    Cell(lost, "danger", bold=True, below=left),
                    Cell(f"{who}: {loss_words(brief, loss)}", below=burning_words(brief, loss)),
                ]
            case Help() as offer:
                saves = help_gain(brief, offer)
                return [Cell("◆ if", "warning", bold=True), Cell(help_act(brief, offer), below=saves)]
        return [Cell("✔ in hand", "good"), Cell(self.tag(key.who), below="the first aid under way is enough")]

    def lanes(self, chosen: str | None) -> Lanes:
        brief, now = self.brief, self._present.play

        def minutes(time: int) -> float:
            return max(0, time - now) / 60_000

        working = {step.medic for step in self.steps}
        medics = [who for who in brief.scene.people if who.id in working or (who.task and who.task.patient)]
        spans, marks = [], []
        for lane, medic in enumerate(medics):
            own = [step for step in self.steps if step.medic == medic.id]
            if task := medic.task:
                patient = self._present.campaign.people.get(task.patient or "")
                text, mine = str(patient.number) if patient else task.name, bool(patient and patient.id == chosen)
                spans.append(Span(lane, 0, minutes(task.ends), text, "busy", mine, task.patient or ""))
            elif own and own[0].waits:
                spans.append(Span(lane, 0, minutes(own[0].start), status_words(medic.status), "busy"))
            for step in own:
                text, mine = str(brief.numbers[step.patient]), step.patient == chosen
                span = Span(lane, minutes(step.start), minutes(step.ends), text, "step", mine, step.patient)
                spans.append(span._replace(text=text + "!" * step.pushes, kind="push") if step.pushes else span)
                marks.append(Mark(lane, minutes(step.due), text, chosen=mine, who=step.patient))
        for loss in self.plan.losses:
            if death := doom(brief.people[loss.who]):
                marks.append(
                    Mark(
                        len(medics), minutes(death.at), str(brief.numbers[loss.who]), True, loss.who == chosen, loss.who
                    )
                )
        names = (*(self.tag(medic.id) for medic in medics), *(["Lost"] if self.plan.losses else []))
        return Lanes(names, tuple(spans), tuple(marks))
