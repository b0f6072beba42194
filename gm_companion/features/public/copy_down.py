"""Every open deadline as wristwatch time, for going on with paper and a pencil."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, get_args

from gm_companion.campaign.play_clock import FOREVER
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.afflictions import harms_again, still_harming
from gm_companion.campaign.queries.crew import is_extra, is_fallen_extra
from gm_companion.campaign.queries.cues import due_times
from gm_companion.campaign.queries.outlook import task_words
from gm_companion.campaign.queries.scenes import halt_note, halted_scenes, scene_name
from gm_companion.campaign.records import Character
from gm_companion.features.clock.wristwatch import instant_of, own_instant_of, reading
from gm_companion.rules.clock import Clock
from gm_companion.rules.lace.abilities import next_rested
from gm_companion.rules.lace.afflictions import coming_fall, death_unaided, harms_of
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.passing import passed
from gm_companion.rules.lace.wounds import Wound
from gm_companion.rules.text import listed
from gm_companion.rules.time_grades import DAY, countdown, typed

# Of two at the same time, the earlier here is listed first.
Kind = Literal[
    "due",
    "bleed",
    "death",
    "affliction",
    "window",
    "treatment",
    "timer",
    "cue",
    "work",
    "cooldown",
    "effect",
    "recovery",
]
_RANK = {kind: rank for rank, kind in enumerate(get_args(Kind))}
FATAL = ("due", "bleed", "death")
NOTHING = "Nothing is counting down, so there is nothing to copy."


class Due(NamedTuple):
    """A deadline, with the words for it."""

    kind: Kind
    ends: int
    clock: Clock
    who: str
    what: str
    note: str = ""


class Line(NamedTuple):
    """The same, as it reads at this moment."""

    kind: Kind
    watch: str  # Empty while it waits on a halt.
    left: int
    who: str
    what: str
    note: str
    real: bool
    scene: str | None

    @property
    def when(self) -> str:
        """What to write down."""
        if self.kind == "due":
            return "NOW"
        return self.watch or f"+{countdown(self.left)}"

    @property
    def what_with_note(self) -> str:
        if self.note:
            return f"{self.what} ({self.note})"
        return self.what


class CopyDown(NamedTuple):
    heading: str
    advice: str
    lines: list[Line]


def deadlines(present: Present) -> list[Due]:
    """Most urgent first."""
    found = [due for each in present.campaign.cast for due in _of_character(present, each)]
    for timer in present.campaign.timers.values():
        if present.timer_left(timer):
            who = "Timer (real)" if timer.real else "Timer"
            found.append(Due("timer", present.timer_ends(timer), present.timer_clock(timer), who, timer.name))
    found += _of_cues(present)

    def urgency(due: Due) -> tuple[bool, int, int]:
        until = present.until(due.ends, due.clock)
        can_wait = until > 0 and bool(halt_note(present, due.clock))
        if can_wait:
            return True, present.left(due.ends, due.clock), _RANK[due.kind]
        second_on_the_watch = (present.moment.utc + until) // 1000
        return False, second_on_the_watch, _RANK[due.kind]

    return sorted(found, key=urgency)


def line_of(present: Present, due: Due) -> Line:
    """Its note names its scene, since on paper that scene's halts have to be added by hand."""
    watch = reading(present, instant_of(present, due.ends, due.clock))
    left = present.left(due.ends, due.clock)
    scene = scene_name(present.campaign, due.clock.scene)
    note = _joined(due.note, halt_note(present, due.clock) or scene)
    return Line(due.kind, watch, left, due.who, due.what, note, due.clock.real, scene or None)


def heading(present: Present) -> str:
    moment = present.moment
    state = "Play is running"
    if halt := present.halt_of(None):
        state = f"Play has been HALTED since {moment.watch(halt.at)}"
    if scenes := [f"{scene.name} since {moment.watch(halt.at)}" for scene, halt in halted_scenes(present)]:
        state += f". HALTED: {listed(scenes)}"
    return f"At {moment.watch(moment.at, seconds=True)}; set your watch by that. {state}."


def advice(present: Present) -> str:
    if present.halted:
        return "A time with + is what is left. When play resumes, add it to the time on your watch. Real timers run on."
    halts = "If play is halted, note for how long, and add that to every time still to come, except a real timer's."
    if halted_scenes(present):
        return f"A time with + is what is left. When its scene resumes, add it to the time on your watch. {halts}"
    return halts


def copy_down(present: Present) -> CopyDown:
    lines = [line_of(present, due) for due in deadlines(present)]
    return CopyDown(heading(present), advice(present), lines)


def copy_down_text(sheet: CopyDown) -> str:
    if not sheet.lines:
        return f"{sheet.heading}\n{NOTHING}"
    lines = [f"{line.when:>8}  {line.who}: {line.what_with_note}" for line in sheet.lines]
    return "\n".join([sheet.heading, *lines, sheet.advice])


def copy_down_data(present: Present, sheet: CopyDown) -> dict[str, Any]:
    lines = [{**line._asdict(), "watch": line.watch or None} for line in sheet.lines]
    return {"halted": present.halted, "advice": sheet.advice, "deadlines": lines}


def _of_cues(present: Present) -> Iterator[Due]:
    """Those of the next day. The printed running order has the rest."""
    for cue, due in due_times(present):
        if abs(due.until(present)) > DAY * 1000:
            continue
        who = "Cue (real)" if due.clock.real else "Cue"
        overdue = "due now" if due.until(present) <= 0 else ""
        if present.secrets_hidden:
            yield Due("cue", due.ends, due.clock, who, "hidden", overdue)
        else:
            yield Due("cue", due.ends, due.clock, who, cue.name, _joined(overdue, cue.place, cue.crew))


def _of_character(present: Present, character: Character) -> Iterator[Due]:
    who = present.condition(character.id)
    if who.dead or (not who.due and present.campaign.conditions.next_change(who.id) == FOREVER):
        return
    if is_fallen_extra(present, character):
        return
    name = f"{character.number} {who.name}"
    if character.name == f"No. {character.number}":
        name = character.name
    if who.due:
        at = own_instant_of(present, who.id, who.due.at)
        since = "" if at is None else f"since {present.moment.watch(at)}"
        yield Due("due", who.due.at, who.clock, name, "DEATH DUE: rule on it", _joined(since, character.place))
        return
    if not is_extra(present.campaign, character):
        yield from _of_wounds(present, who, name, character.place)
        yield from _of_afflictions(who, name)
    yield from _of_the_rest(present, who, name)


def _of_wounds(present: Present, who: Condition, name: str, place: str) -> Iterator[Due]:
    """Every line has to be copied by hand, so what ends with a death or a window is said on that line."""
    with_death = []
    death = death_unaided(who)
    if death and who.status != "dying":
        note = _joined("unless it is dispelled", place)
        yield Due("death", death.at, who.clock, name, f"DIES of {still_harming(who)}", note)
    elif death:
        shutting = [wound for wound in who.wounds if wound.wants_aid and wound.shuts == death.at]
        with_death = [wound for wound in shutting if wound.id == death.wound or not wound.bleeding]
        note = _joined(_hope(present, who, death.at), place)
        if blows := [str(wound.blow) for wound in with_death if wound.blow.grade and not wound.bleeding]:
            note = _joined(note, f"shuts too: {', '.join(blows)}")
        if death.bleed:
            yield Due("bleed", death.at, who.clock, name, f"BLEEDS OUT: {who.wound(death.wound).blow}", note)
        else:
            yield Due("death", death.at, who.clock, name, f"DIES unless given {who.needs} HP", note)
        place = ""  # Once is enough.
    for wound in who.wounds:
        own_line = wound not in with_death
        if own_line and wound.wants_aid:
            yield _window(who, name, wound, place)
        yield from _of_wound(present, who, name, wound, own_line)


def _of_afflictions(who: Condition, name: str) -> Iterator[Due]:
    """Harm that comes again and again has one line."""
    if fall := coming_fall(who):
        yield Due("affliction", fall.at, who.clock, name, f"FALLS to 0 HP from {fall.cause}")
    for each in who.afflictions:
        events = []
        harm = next(harms_of(who, each), None)
        if each.begins > who.now:
            events.append(f"{each.name} takes hold")
        if harm:
            events.append(f"loses {harm.points} HP to {each.name}")
        if events:
            again = f"and every {typed(each.every // 1000)} after" if harms_again(each) else ""
            yield Due("affliction", harm.at if harm else each.begins, who.clock, name, _joined(*events), again)
        if each.ends is not None:
            yield Due("effect", each.ends, who.clock, name, f"{each.name} wears off")


def _of_the_rest(present: Present, who: Condition, name: str) -> Iterator[Due]:
    if who.task and not who.task.patient:
        yield Due("work", who.task.ends, who.clock, name, f"finishes {task_words(present, who)}")
    for effect in who.effects:
        yield Due("effect", effect.ends, who.clock, name, f"{effect.name} wears off")
    if who.cooldown_ends is not None:
        yield Due("cooldown", who.cooldown_ends, who.clock, name, "may use a Reaction")
    rested = next_rested(who)
    if rested is not None:
        yield Due("recovery", rested, who.clock, name, "regains 1 Fatigue", "if still resting")
    if who.duel and who.duel.desperate_ends is not None:
        yield Due("recovery", who.duel.desperate_ends, who.clock, name, "regains 1 Technique", "if undisturbed")


def _window(who: Condition, name: str, wound: Wound, place: str) -> Due:
    """One that is being treated is listed too: on paper, nobody else will remember it if the medic falls."""
    note = "only if the treatment is broken off" if wound.treatment else place
    if wound.bleeding:
        return Due("bleed", wound.shuts, who.clock, name, f"BLEEDS OUT: {wound.blow}", note)
    if wound.shock_until == wound.shuts:
        note = _joined(note, "shock ends")
    return Due("window", wound.shuts, who.clock, name, f"window shuts: {wound.blow}", note)


def _of_wound(present: Present, who: Condition, name: str, wound: Wound, own_line: bool) -> Iterator[Due]:
    if treatment := wound.treatment:
        verb = "cauterised" if wound.severed else "bound"
        done = f"{verb}: {wound.blow}"
        yield Due("treatment", treatment.ends, who.clock, name, done, f"by {present.campaign.name_of(treatment.medic)}")
    said_with_window = own_line and wound.wants_aid and wound.shock_until == wound.shuts
    if wound.shock_until is not None and not said_with_window:
        yield Due("recovery", wound.shock_until, who.clock, name, f"shock ends: {wound.blow}")
    if wound.ignored_until is not None:
        yield Due("recovery", wound.ignored_until, who.clock, name, f"feels it again: {wound.blow}")


def _hope(present: Present, who: Condition, unaided: int) -> str:
    """What the treatments under way will do for them."""
    if any(wound.treatment for wound in who.wounds):
        death = passed(who, FOREVER).due
        if not death:
            return "lives if the treatment is finished"
        if death.at != unaided:
            later = line_of(present, Due("death", death.at, who.clock, "", "")).when
            return f"{later} if the treatment is finished"
    return "" if who.savable else "beyond first aid"


def _joined(*notes: str) -> str:
    return "; ".join(filter(None, notes))
