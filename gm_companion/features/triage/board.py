"""The triage plan on the Field tab: as it stands this second, in rows."""

from functools import cached_property
from typing import Literal, NamedTuple

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.features.triage.brief import Brief
from gm_companion.features.triage.reasons import burning_words, loss_words
from gm_companion.features.triage.words import help_act, help_gain, treatment_words
from gm_companion.rules.clock import GAME
from gm_companion.rules.lace.afflictions import coming_death
from gm_companion.rules.time_grades import countdown
from gm_companion.rules.triage.problem import NEVER
from gm_companion.rules.triage.situation import Help, Loss, Plan, Step

SOON = 30_000  # A step with less than this to spare is urgent.
LONGEST_ROW = 56  # Letters: about as many as the whole plan has room for.


class Key(NamedTuple):
    """Which row it is, from one plan to the next."""

    kind: Literal["step", "work", "loss", "help", "halted"]
    who: str  # The patient, or the medic who could help.
    detail: str = ""


def holds_until(brief: Brief, plan: Plan) -> int:
    """When the first of its steps, or the walk to it from another scene, can no longer be put off."""
    steps = zip(plan.steps, brief.journeys(plan.steps), strict=True)
    return min((step.latest - journey for step, journey in steps), default=NEVER)


def _put_back(brief: Brief, steps: tuple[Step, ...], now: int) -> list[Step]:
    """A medic who hasn't begun has all their steps delayed: until now, or until they have been treated themselves.

    Until they are sent to another scene, the whole walk is still ahead of them.
    """
    delays: dict[str, int] = {}
    treated: dict[str, int] = {}
    moved = []
    for step, journey in zip(steps, brief.journeys(steps), strict=True):
        soonest = max(now, treated.get(step.medic, 0)) + journey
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
        self.steps = _put_back(brief, plan.steps, present.play_on(GAME))
        self._journeys = dict(zip(self.steps, brief.journeys(self.steps), strict=True))

    @cached_property
    def rows(self) -> dict[Key, Step | Loss | Help | None]:
        plan = self.plan
        return {
            **{Key("step", step.patient, step.wound): step for step in self.steps},
            **{Key("work", who): None for who in plan.in_hand},
            **{Key("help", offer.medic, offer.how): offer for offer in plan.helps},
            **{Key("loss", loss.who): loss for loss in plan.losses},
            **{Key("halted", who): None for who in self.brief.halted},
        }

    def can_start(self, step: Step) -> bool:
        medic = self.brief.people[step.medic]
        return medic.status == "standing" and not medic.task

    def action(self, step: Step) -> Literal["Send", "Start"]:
        """A medic who has a walk to another scene is sent first, and starts when they are there."""
        if self.brief.situation.journey(step.medic, step.patient):
            return "Send"
        return "Start"

    def sets_out(self, step: Step) -> int:
        return step.start - self._journey(step)

    def _journey(self, step: Step) -> int:
        """One that has been brought forward is walked to from where its medic is."""
        return self._journeys.get(step, self.brief.situation.journey(step.medic, step.patient))

    @cached_property
    def next_step(self) -> Step | None:
        """The soonest that a free medic has, or else the soonest of all. Extras wait while anyone else has a step."""
        steps = self._ahead_of_extras() or self.steps
        free = [step for step in steps if self.can_start(step)] or steps
        first = self.plan.first
        return min(free, key=lambda step: (self.sets_out(step), step.patient != first, step.latest), default=None)

    def _ahead_of_extras(self) -> list[Step]:
        """Each medic's first step that is for no mere extra, brought forward past any that are."""
        openings: dict[str, Step] = {}
        found: dict[str, Step] = {}
        for step in self.steps:
            opening = openings.setdefault(step.medic, step)
            is_for_an_extra = self.brief.is_extra(step.patient) and step.patient != self.plan.first
            if step.medic in found or is_for_an_extra:
                continue
            gain = 0
            if step is not opening:
                gain = step.start - self.sets_out(opening) - self.brief.situation.journey(step.medic, step.patient)
            found[step.medic] = step._replace(start=step.start - gain, ends=step.ends - gain)
        return list(found.values())

    @property
    def not_saved(self) -> list[Key]:
        """What would help; then the lost and the halted, with players' characters first and extras last."""
        helps = [key for key in self.rows if key.kind == "help"]
        others = [key for key in self.rows if key.kind in ("loss", "halted")]
        npcs = self.brief.situation.npcs
        return [*helps, *sorted(others, key=lambda key: (self.brief.is_extra(key.who), key.who in npcs))]

    def _who_to_whom(self, step: Step, medic: str = "", patient: str = "") -> str:
        """`Anna (3) → Lothar (14)`, unless they are to be called something shorter."""
        patient = patient or self.brief.tag(step.patient)
        if step.patient == self.plan.first:
            patient = f"★ {patient}"
        return f"{medic or self.brief.tag(step.medic)} → {patient}"

    def _where(self, step: Step) -> str:
        """` · Gate, by the well`, to end a line with; or nothing."""
        person = self.present.campaign.people.get(step.patient)
        places = [self.brief.labels[step.patient].scene, person.place if person else ""]
        if not any(places):
            return ""
        return " · " + ", ".join(filter(None, dict.fromkeys(places)))

    def errands(self, step: Step) -> list[str]:
        """A step in one line, worded ever more briefly. It says when only if that isn't now.

        The names give way before the treatment does, so that a push is never cut off.
        """
        brief = self.brief
        treatment = treatment_words(brief, step, self._journey(step), short=True)
        when = ""
        if wait := self.present.left(self.sets_out(step), GAME):
            when = f"In {countdown(wait)}, "
        medic_by_number = f"#{brief.number(step.medic)}"
        pairs = [
            self._who_to_whom(step),
            self._who_to_whom(step, brief.short_tag(step.medic), brief.short_tag(step.patient)),
            self._who_to_whom(step, medic_by_number, brief.short_tag(step.patient)),
            self._who_to_whom(step, medic_by_number, f"#{brief.number(step.patient)}"),
        ]
        where = self._where(step)
        return [f"{when}{pair}: {treatment}{where}" for pair in pairs]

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
        if key.kind == "halted":
            return self._halted_cells(key.who)
        return [Cell("✔ in hand", "good"), Cell(self.brief.tag(key.who), below="the first aid under way is enough")]

    def _step_cells(self, step: Step) -> list[Cell]:
        wait = self.present.left(self.sets_out(step), GAME)
        when = f"in {countdown(wait)}" if wait else "▶ now"
        treatment = treatment_words(self.brief, step, self._journey(step))
        errand = self._who_to_whom(step) + self._where(step)
        if len(errand) > LONGEST_ROW:
            medic = self.brief.short_tag(step.medic)
            errand = self._who_to_whom(step, medic, self.brief.short_tag(step.patient)) + self._where(step)
        return [
            Cell(when, self.tone(step), bold=not wait, below=self.spare(step)),
            Cell(errand, bold=not wait, below=treatment),
        ]

    def _loss_cells(self, loss: Loss) -> list[Cell]:
        brief = self.brief
        death = coming_death(brief.people[loss.who])
        left = f"in {countdown(self.present.left(death.at, GAME))}" if death else ""
        has_no_hope = loss.why == "hopeless" and not (loss.burning or loss.hindrances)
        lost = "✖ no hope" if has_no_hope else "● lost"
        why = Cell(f"{brief.lost_tag(loss.who)}: {loss_words(brief, loss)}", below=burning_words(brief, loss))
        if len(why.text) > LONGEST_ROW and not why.below:
            why = Cell(f"{brief.lost_tag(loss.who)}:", below=loss_words(brief, loss))
        return [Cell(lost, "danger", bold=True, below=left), why]

    def _halted_cells(self, who: str) -> list[Cell]:
        brief = self.brief
        left = f"{countdown(brief.death_in(who) or 0)} left"
        why = f"{brief.tag(who)}: {brief.labels[who].scene} is halted"
        return [Cell("‖ halted", "warning", bold=True, below=left), Cell(why, below="planned for once it resumes")]
