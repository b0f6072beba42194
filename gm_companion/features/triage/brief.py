"""All that is needed to make a plan and to word it, so that both can be done in the worker process."""

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.triage import Situations
from gm_companion.campaign.records import entered
from gm_companion.rules.lace.choosing import is_medic
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.first_aid import methods
from gm_companion.rules.lace.sheet import Tie
from gm_companion.rules.text import listed
from gm_companion.rules.triage.situation import Situation, Step

_SITUATIONS = Situations()


class Brief:
    """A situation, with the numbers of its people. They go by their ids."""

    def __init__(self, situation: Situation, numbers: dict[str, int]) -> None:
        self.situation = situation
        self.numbers = numbers
        self.people = {who.id: who for who in situation.people}

    @property
    def medics(self) -> list[Condition]:
        """Those whom the plan may send."""
        return [who for who in self.situation.people if is_medic(who.sheet) and who.id not in self.situation.away]

    @property
    def away(self) -> tuple[str, ...]:
        return tuple(who.id for who in self.situation.people if who.id in self.situation.away)

    def name(self, who: str) -> str:
        return self.people[who].name

    def npc_note(self, who: str) -> str:
        """To follow the name of someone who is lost, since it may be why."""
        return " (NPC)" if who in self.situation.npcs else ""

    def names(self, some: tuple[str, ...], most: int = 12) -> str:
        return listed([self.name(who) for who in some], most=most)

    def wound_number(self, who: str, wound: str) -> int:
        return 1 + sum(entered(each.id) < entered(wound) for each in self.people[who].wounds)

    def tie(self, who: str, name: str) -> Tie:
        return next(tie for tie in self.people[who].sheet.ties if tie.name == name)

    def cauterises(self, step: Step) -> bool:
        return self.people[step.patient].wound(step.wound).severed

    def has_a_choice(self, step: Step) -> bool:
        """Its medic has more than one Ability of the kind, so the step must say which."""
        return len(methods(self.people[step.medic].sheet, self.cauterises(step))) > 1


def brief_of(present: Present) -> Brief:
    situation = _SITUATIONS.at(present)
    characters = present.campaign.characters
    return Brief(situation, {who.id: characters[who.id].number for who in situation.people})
