"""A campaign at one moment: what every view and every command starts from."""

from collections.abc import Sequence
from heapq import merge
from pathlib import Path

from gm_companion.campaign.fold import REPLAYING
from gm_companion.campaign.moment import Moment
from gm_companion.campaign.play_clock import Stoppage
from gm_companion.campaign.queries.tabletop_duels import tabletop_status
from gm_companion.campaign.records import Timer, entered
from gm_companion.campaign.safety import NO_NOTES, SafetyNotes
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.work import Work, for_each
from gm_companion.rules.clock import GAME, Clock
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
        self,
        campaign: Campaign,
        moment: Moment,
        secrets_hidden: bool = False,
        safety: SafetyNotes = NO_NOTES,
        picture_folder: Path | None = None,
    ) -> None:
        self.campaign = campaign
        self.moment = moment
        self.safety = safety  # Only for whoever asks for them by name.
        self.picture_folder = picture_folder  # For work that a command hands on, and for the window to draw from.
        self.secrets_hidden = secrets_hidden  # Players can see the window, so look-ups find only what is public.
        self.halted = campaign.clocks.game.halted_since(moment.at) is not None  # The whole game is.
        self._plays: dict[str | None, int] = {}  # By scene.

    def of(self, campaign: Campaign) -> "Present":
        """Another state of the campaign, at the same moment and for the same viewer."""
        return Present(campaign, self.moment, self.secrets_hidden, self.safety, self.picture_folder)

    def at(self, moment: Moment) -> "Present":
        """The same state of the campaign, at another moment."""
        return Present(self.campaign, moment, self.secrets_hidden, self.safety, self.picture_folder)

    def working_out(self) -> Work[None]:
        """Everyone's condition beforehand, a little at a time, for a state that has inherited none."""
        yield from self.campaign.folding()
        yield from for_each(self.campaign.characters, self.condition, REPLAYING)

    def play_on(self, clock: Clock) -> int:
        """What this clock shows. There is no one play time, since each scene has its own halts."""
        if clock.real:
            return self.moment.at
        if clock.scene not in self._plays:
            self._plays[clock.scene] = self.campaign.clocks.of(clock.scene).play_at(self.moment.at)
        return self._plays[clock.scene] - clock.behind

    def is_stopped(self, clock: Clock) -> bool:
        """By the game's halt, or by its scene's."""
        if clock.real:
            return False
        if self.halted or not clock.scene:
            return self.halted
        return self.campaign.clocks.of(clock.scene).halted_since(self.moment.at) is not None

    def halt_of(self, scene: str | None) -> Stoppage | None:
        """A scene's own halt that is in force; for None, the game's."""
        return self.campaign.clocks.halt_at(scene, self.moment.at)

    def keeps_time_with(self, other: "Present") -> bool:
        """Play has reached the same point in both, in the game and in every scene."""
        clocks = [GAME, *map(Clock, self.campaign.scenes)]
        return all(self.play_on(clock) == other.play_on(clock) for clock in clocks)

    def condition(self, character_id: str) -> Condition:
        return self.campaign.conditions.now(character_id, self.moment.at, self.play_on)

    def wounds(self, character_id: str) -> list[Wound]:
        return as_numbered(self.condition(character_id).wounds)

    def status(self, person_id: str) -> str:
        """In their own game's words."""
        if person_id in self.campaign.characters:
            return self.condition(person_id).status
        return tabletop_status(self.campaign, self.campaign.people[person_id])

    def can_act(self, person_id: str) -> bool:
        return person_id in self.campaign.people and self.status(person_id) in ("standing", "prone")

    def until(self, ends: int, clock: Clock) -> int:
        """Milliseconds to a time on this clock; negative once it is past."""
        return ends - self.play_on(clock)

    def left(self, ends: int | None, clock: Clock) -> int:
        """Whole seconds, rounded up; 0 once past, or if there is nothing to wait for."""
        return 0 if ends is None else whole_seconds(self.until(ends, clock))

    def timer_ends(self, timer: Timer) -> int:
        """On its own clock."""
        return (timer.at if timer.real else self.campaign.timer_start(timer)) + timer.seconds * 1000

    def timer_clock(self, timer: Timer) -> Clock:
        return self.campaign.timer_clock(timer)

    def timer_until(self, timer: Timer) -> int:
        return self.until(self.timer_ends(timer), self.timer_clock(timer))

    def timer_left(self, timer: Timer) -> int:
        return whole_seconds(self.timer_until(timer))
