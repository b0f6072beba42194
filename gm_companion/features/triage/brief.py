"""All that is needed to make a plan and to word it, so that both can be done in the worker process."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gm_companion.campaign.present import Present, as_numbered
from gm_companion.campaign.queries.crew import is_extra
from gm_companion.campaign.queries.scenes import scene_name
from gm_companion.campaign.queries.triage import Survey, Surveys
from gm_companion.campaign.records import Character
from gm_companion.rules.lace.afflictions import coming_death
from gm_companion.rules.lace.choosing import is_medic
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.first_aid import methods
from gm_companion.rules.lace.sheet import Tie
from gm_companion.rules.text import counted, listed
from gm_companion.rules.time_grades import whole_seconds
from gm_companion.rules.triage.situation import Step

_SURVEYS = Surveys()
SHORT_NAME = 11  # Letters.


class Label(NamedTuple):
    """How someone is spoken of."""

    name: str
    number: int
    side: str
    scene: str  # Its name, or nothing.
    extra: bool


class Brief:
    """A survey, with the labels of its people. They go by their ids."""

    def __init__(self, survey: Survey, labels: dict[str, Label]) -> None:
        self.situation = survey.situation
        self.absences = survey.absences
        self.halted = tuple(who.id for who in survey.halted)
        self.labels = labels
        self.people = {who.id: who for who in (*survey.situation.people, *survey.halted)}

    @property
    def wording(self) -> tuple[object, ...]:
        """All that it has besides the situation, for telling whether that has changed."""
        return self.labels, self.absences, {who: self.death_in(who) for who in self.halted}

    @property
    def medics(self) -> list[Condition]:
        """Those whom the plan may send."""
        return [who for who in self.situation.people if is_medic(who.sheet) and who.id not in self.absences]

    def name(self, who: str) -> str:
        return self.labels[who].name

    def number(self, who: str) -> int:
        return self.labels[who].number

    def tag(self, who: str) -> str:
        """`Odile (17)`."""
        return f"{self.name(who)} ({self.number(who)})"

    def short_tag(self, who: str) -> str:
        """`Odile… (17)`, for a long name where there is little room."""
        name = self.name(who)
        if len(name) > SHORT_NAME:
            name = f"{textwrap.wrap(name, SHORT_NAME - 2)[0]}…"
        return f"{name} ({self.number(who)})"

    def is_extra(self, who: str) -> bool:
        return self.labels[who].extra

    def without_extras(self, some: Iterable[str]) -> list[str]:
        return [who for who in some if not self.is_extra(who)]

    def tags(self, some: Sequence[str], most: int = 12, *, short: bool = False) -> str:
        """Players' characters come first. Nameless extras are only counted."""
        named = sorted(self.without_extras(some), key=lambda who: who in self.situation.npcs)
        tags = [self.short_tag(who) if short else self.tag(who) for who in named]
        extras = len(some) - len(named)
        if not extras:
            return listed(tags, most=most)
        if len(tags) >= most:
            return f"{listed(tags, most=most)}, and {counted(extras, 'extra')}"
        return listed([*tags, counted(extras, "extra")], most=most)

    def lost_tag(self, who: str) -> str:
        """For someone who is lost, it says if they are an NPC, since that may be why."""
        if who in self.situation.npcs:
            return f"{self.name(who)} ({self.number(who)}, an NPC)"
        return self.tag(who)

    def death_in(self, who: str) -> int | None:
        """Seconds from when the brief was made."""
        condition = self.people[who]
        death = coming_death(condition)
        if not death:
            return None
        return whole_seconds(death.at - condition.now)

    def journeys(self, steps: Sequence[Step]) -> list[int]:
        """For each step, its medic's walk to it from another scene, in milliseconds."""
        last: dict[str, str] = {}
        found = []
        for step in steps:
            found.append(self.situation.journey(last.get(step.medic, step.medic), step.patient))
            last[step.medic] = step.patient
        return found

    def wound_number(self, who: str, wound: str) -> int:
        return 1 + [each.id for each in as_numbered(self.people[who].wounds)].index(wound)

    def tie(self, who: str, name: str) -> Tie:
        return next(tie for tie in self.people[who].sheet.ties if tie.name == name)

    def cauterises(self, step: Step) -> bool:
        return self.people[step.patient].wound(step.wound).severed

    def has_a_choice(self, step: Step) -> bool:
        """Its medic has more than one Ability of the kind, so the step must say which."""
        return len(methods(self.people[step.medic].sheet, self.cauterises(step))) > 1


def brief_of(present: Present) -> Brief:
    survey = _SURVEYS.at(present)
    campaign = present.campaign
    labels = {}
    for who in (*survey.situation.people, *survey.halted):
        character = campaign.characters[who.id]
        scene = scene_name(campaign, who.scene)
        labels[who.id] = Label(character.name, character.number, character.side, scene, is_extra(campaign, character))
    return Brief(survey, labels)


def tag_of(character: Character) -> str:
    return f"{character.name} ({character.number})"
