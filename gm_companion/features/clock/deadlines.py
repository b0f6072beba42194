"""Everything that is counting down, and which of it deserves an alarm."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Literal, NamedTuple

from msgspec import Struct

from gm_companion.campaign.derived import derived
from gm_companion.campaign.moment import Moment
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.crew import is_extra
from gm_companion.campaign.queries.cues import cues_of, due_times
from gm_companion.campaign.queries.outlook import task_words
from gm_companion.campaign.queries.remembered import Remembered
from gm_companion.campaign.records import Character, Timer
from gm_companion.campaign.state import Campaign
from gm_companion.rules.clock import Clock
from gm_companion.rules.lace.abilities import next_rested
from gm_companion.rules.lace.afflictions import coming_death, coming_fall, fall_by_harm, harms_of
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.time_grades import countdown

WARNING = 60_000  # How long before a deadline its warning comes, unless it is a cue with its own.

Kind = Literal["death", "timer", "cue", "window", "work", "cooldown", "recovery", "effect", "affliction"]
Sound = Literal["death", "alarm", "warning"]
_WORST_FIRST = ("death", "alarm", "warning")


class Deadline(Struct, frozen=True):
    """Something that will happen at a known time, unless somebody acts."""

    kind: Kind
    ends: int
    clock: Clock  # The one that `ends` is on. Compare two deadlines by `until`.
    subject: str  # A character's id, or a timer's.
    coming: str  # "14 Rupert bleeds out"
    come: str  # "14 Rupert has bled out"
    key: str = ""  # For those that raise alarms: it stays the same while the cause does.
    warns: bool = True
    effect: str = ""  # The name of the lasting effect that ends, if that is what it is.
    masked: bool = False  # Its words have been made safe for the players to see, and nothing may be added to them.
    warning: int = WARNING

    def until(self, present: Present) -> int:
        """Milliseconds, which are negative once it is past."""
        return self.ends - present.play_on(self.clock)

    def left(self, present: Present) -> int:
        return present.left(self.ends, self.clock)


class Alarm(NamedTuple):
    """A deadline that has come, or is about to."""

    key: str
    sound: Sound
    deadline: Deadline

    def text(self, present: Present) -> str:
        if self.sound != "warning":
            return self.deadline.come
        left = countdown(self.deadline.left(present))
        if self.deadline.kind == "timer":
            return f"{self.deadline.coming} ends in {left}"
        return f"{self.deadline.coming} in {left}"


class Deadlines:
    """Lists them all. Deaths and timers stay listed once past; the rest drop out."""

    def __init__(self) -> None:
        self._of_characters = Remembered(lambda *each: tuple(character_deadlines(*each)))

    def at(self, present: Present) -> list[Deadline]:
        of_characters = filter(None, self._of_characters.each(present, present.campaign.cast))
        return [*timer_deadlines(present.campaign), *cue_deadlines(present), *chain.from_iterable(of_characters)]


@derived("timers", "clock", "scenes", "seal")
def timer_deadlines(campaign: Campaign) -> list[Deadline]:
    whenever = Present(campaign, Moment(0, 0))  # When a timer ends doesn't depend on when it is asked.
    return [timer_deadline(whenever, timer) for timer in campaign.timers.values()]


def timer_deadline(present: Present, timer: Timer) -> Deadline:
    ends = present.timer_ends(timer)
    key = f"{timer.id}/{timer.seconds}"
    warns = timer.seconds * 1000 > WARNING  # A short timer would warn the moment it started.
    clock = present.timer_clock(timer)
    return Deadline("timer", ends, clock, timer.id, timer.name, f"{timer.name}: time is up", key, warns)


def cue_deadlines(present: Present) -> Iterator[Deadline]:
    for cue, due in due_times(present):
        name = f"Cue “{cue.name}”"
        if present.secrets_hidden:
            name = "A cue"
        key = f"{cue.id}/{cue.delay}"
        yield Deadline("cue", due.ends, due.clock, cue.id, name, f"{name} is due", key, warning=cue.warns_ahead * 1000)


def number_and_name(number: int, name: str) -> str:
    """`14 Rupert`. Someone who is known only as `No. 14` needs no number before that."""
    return name if name == f"No. {number}" else f"{number} {name}"


def _deadline_of(
    who: Condition, kind: Kind, ends: int, coming: str, come: str, key: str = "", warns: bool = True, effect: str = ""
) -> Deadline:
    return Deadline(kind, ends, who.clock, who.id, coming, come, key, warns=warns, effect=effect)


def character_deadlines(present: Present, character: Character, who: Condition) -> Iterator[Deadline]:
    """An extra's wounds count down unseen."""
    theirs = partial(_deadline_of, who)
    name = number_and_name(character.number, character.name)
    for effect in who.effects:  # Even on the dead: a necromancer's work lasts too.
        if effect.begins is None:
            on = f"{effect.name} on {name}"
            yield theirs("effect", effect.ends, on, f"{on} has worn off", effect=effect.name)
    if who.dead:
        return
    if is_extra(present.campaign, character):
        if who.status == "standing":
            yield from _of_doings(present, who, name)
        return
    death = who.due
    if who.status == "dying":
        death = coming_death(who)
    if death:
        key = f"{who.id}/{death.wound}"
        if death.bleed:
            yield theirs("death", death.at, f"{name} bleeds out", f"{name} has bled out", key)
        else:
            yield theirs("death", death.at, f"{name} dies", f"{name} is due to die", key)
    if who.due:
        return
    yield from _of_afflictions(who, name)
    for wound in who.wounds:
        brings_death = death is not None and death.at == wound.closes
        if wound.wants_aid and not wound.treatment and not brings_death:
            yield theirs("window", wound.closes, f"{name}: {wound.blow}", f"{name}: {wound.blow} is past aid")
        if wound.shock_until is not None and not death:
            yield theirs("recovery", wound.shock_until, "", f"{name} is over the shock of the {wound.blow}")
        if wound.ignored_until is not None:
            yield theirs("recovery", wound.ignored_until, "", f"{name} feels the {wound.blow} again")
    yield from _of_doings(present, who, name)


def _of_afflictions(who: Condition, name: str) -> Iterator[Deadline]:
    """It rings as one takes hold, unless that was as it was given, and as one drops them."""
    deadline = partial(_deadline_of, who, "affliction")
    if fall := coming_fall(who) or fall_by_harm(who):
        key = f"{who.id}/{fall.wound}-fall"
        yield deadline(fall.at, f"{fall.cause} drops {name}", f"{fall.cause} has dropped {name}", key)
    for each in who.afflictions:
        if each.delay:
            coming = f"{each.name} takes hold of {name}"
            come = f"{each.name} has taken hold of {name}"
            yield deadline(each.begins, coming, come, f"{who.id}/{each.id}", warns=each.delay > WARNING)
        harm = next(harms_of(who, each), None)
        if harm and harm != fall and harm.at != each.begins:
            yield deadline(harm.at, f"{each.name} harms {name}", f"{name} loses {harm.points} HP to {each.name}")
        if each.ends is not None:
            yield deadline(each.ends, f"{each.name} on {name}", f"{each.name} on {name} has worn off")


def _of_doings(present: Present, who: Condition, name: str) -> Iterator[Deadline]:
    theirs = partial(_deadline_of, who)
    if who.task:
        task = task_words(present, who)
        yield theirs("work", who.task.ends, f"{name}: {task}", f"{name} has finished {task}")
    if who.cooldown_ends is not None:
        yield theirs("cooldown", who.cooldown_ends, f"{name}: Reaction", f"{name} may use a Reaction")
    if (rested := next_rested(who)) is not None:
        yield theirs("recovery", rested, "", f"{name} regains 1 Fatigue")
    if who.duel and who.duel.desperate_ends is not None:
        yield theirs("recovery", who.duel.desperate_ends, "", f"{name}'s Desperate Measures are done")


def alarms(present: Present, among: Iterable[Deadline]) -> list[Alarm]:
    """Acknowledged or not, worst first. Only deaths, afflictions and timers: more, and they would mute us."""
    found = []
    for deadline in among:
        if not deadline.key:
            continue
        until = deadline.until(present)
        if until <= 0:
            sound: Sound = "death" if deadline.kind == "death" else "alarm"
            found.append(Alarm(f"{deadline.key}/due", sound, deadline))
        elif until <= deadline.warning and deadline.warns:
            found.append(Alarm(f"{deadline.key}/warning", "warning", deadline))

    def urgency(alarm: Alarm) -> tuple[int, str, int]:
        return _WORST_FIRST.index(alarm.sound), alarm.deadline.kind, alarm.deadline.until(present)

    return sorted(found, key=urgency)


def ringing(present: Present, among: Iterable[Deadline]) -> list[Alarm]:
    """The alarms that nobody has acknowledged."""
    acknowledged = set(present.campaign.alarms.acknowledged)
    return [alarm for alarm in alarms(present, among) if alarm.key not in acknowledged]


def still_acknowledged(present: Present) -> tuple[str, ...]:
    """A deadline that a change has moved back into the future must ring afresh when it comes."""
    campaign = present.campaign
    subjects = {key.rsplit("/", 2)[0] for key in campaign.alarms.acknowledged}
    among = [timer_deadline(present, campaign.timers[each]) for each in subjects & campaign.timers.keys()]
    if subjects & cues_of(campaign).keys():
        among += cue_deadlines(present)
    for each in subjects & campaign.characters.keys():
        among += character_deadlines(present, campaign.characters[each], present.condition(each))
    standing = {alarm.key for alarm in alarms(present, among)}
    return tuple(key for key in campaign.alarms.acknowledged if key in standing)


def next_due(present: Present, among: Sequence[Deadline]) -> int | None:
    """Milliseconds of real time until the next warning or deadline."""
    waits = []
    for deadline in among:
        if present.is_stopped(deadline.clock):
            continue
        until = deadline.until(present)
        waits.append(until)
        if deadline.key:
            waits.append(until - deadline.warning)
    return min((wait for wait in waits if wait > 0), default=None)
