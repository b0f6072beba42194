"""A campaign at one moment: what every view and every command starts from."""

from collections.abc import Sequence
from heapq import merge

from gm_companion.campaign.moment import Moment
from gm_companion.campaign.queries.tabletop_duels import tabletop_status
from gm_companion.campaign.records import Timer, entered
from gm_companion.campaign.safety import NO_NOTES, SafetyNotes
from gm_companion.campaign.state import Campaign
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.wounds import Wound
from gm_companion.rules.time_grades import whole_seconds


def as_numbered(wounds: Sequence[Wound]) -> list[Wound]:
    """Hits in the order entered, with an affliction's harm among them as it came, so that no number shifts."""
    hits = sorted((wound for wound in wounds if not wound.blow.cause), key=lambda wound: entered(wound.id))
    harms = [wound for wound in wounds if wound.blow.cause]
    if not harms:
        return hits
    return list(merge(hits, harms, key=lambda wound: (wound.struck, entered(wound.id))))


class Present:
    def __init__(
        self, campaign: Campaign, moment: Moment, secrets_hidden: bool = False, safety: SafetyNotes = NO_NOTES
    ) -> None:
        self.campaign = campaign
        self.moment = moment
        self.safety = safety  # Only for whoever asks for them by name.
        self.secrets_hidden = secrets_hidden  # Players can see the window, so look-ups find only what is public.
        self.play = campaign.clock.play_at(moment.at)
        self.halted_since = campaign.clock.halted_since(moment.at)
        self.halted = self.halted_since is not None

    def condition(self, character_id: str) -> Condition:
        return self.campaign.conditions.now(character_id, self.play)

    def wounds(self, character_id: str) -> list[Wound]:
        return as_numbered(self.condition(character_id).wounds)

    def status(self, person_id: str) -> str:
        """In their own game's words."""
        if person_id in self.campaign.characters:
            return self.condition(person_id).status
        return tabletop_status(self.campaign, self.campaign.people[person_id])

    def can_act(self, person_id: str) -> bool:
        return person_id in self.campaign.people and self.status(person_id) in ("standing", "prone")

    def until(self, ends: int, real: bool = False) -> int:
        """Milliseconds to an instant of play, or of the timeline if `real`; negative once it is past."""
        return ends - (self.moment.at if real else self.play)

    def left(self, ends: int | None, real: bool = False) -> int:
        """Whole seconds, rounded up; 0 once past, or if there is nothing to wait for."""
        return 0 if ends is None else whole_seconds(self.until(ends, real))

    def timer_ends(self, timer: Timer) -> int:
        return (timer.at if timer.real else self.campaign.timer_start(timer)) + timer.seconds * 1000
