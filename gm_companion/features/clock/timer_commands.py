"""Timers"""

from itertools import chain, count

from msgspec.structs import replace

from gm_companion.campaign.queries.scenes import scene_name
from gm_companion.campaign.records import Timer
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.features.clock.scenes.arguments import SceneName
from gm_companion.features.clock.timer_arguments import Length, Started, TimerName, Until
from gm_companion.features.clock.timers import timer_data, timer_words, timers_in_order
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.kinds.arguments import Choice, Duration, Flag, Option
from gm_companion.language.kinds.names import OneOf
from gm_companion.language.kinds.watch_times import (
    in_figures,
)
from gm_companion.language.kinds.when import when_words
from gm_companion.language.words import as_word
from gm_companion.rules.lace.abilities import pushed
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import LONGEST, spoken, typed, whole_seconds

TIMER = OneOf("NAME", lambda reading: list(reading.call.campaign.timers.values()), "There is no timer")


@command(
    "timer",
    TimerName(),
    Length(),
    Flag("real"),
    Flag("push", repeats=True),
    Option("hidden", Choice("yes", "no")),
    Option("scene", SceneName()),
    Started(),
    example='timer "Powder dries" 10m',
)
def timer(
    call: Call,
    name: str,
    length: int | Until,
    real: int = 0,
    pushes: int = 0,
    hidden: str | None = None,
    scene: Scene | None = None,
    at: int | None = None,
) -> str:
    """Start a countdown. `real` ignores halts and `advance`; `push` makes it one Time Grade quicker; `hidden=yes` keeps
    it off the player screen; with `scene=` it stops when that scene does. `at TIME`, or `@TIME` with no duration, is a
    real timer that runs until then."""
    if scene and (real or isinstance(length, Until)):
        raise Refusal(f"A real timer ignores every halt, so it can't stop with {scene.name}.")
    is_hidden = hidden == "yes"
    if isinstance(length, Until):
        if pushes or at not in (None, call.late):
            raise Refusal("A timer to a time on the watch can't be pushed, or have started earlier.")
        return _start_until(call, name, length.instant, is_hidden)
    seconds = pushed(length, pushes)
    wanted = Timer(call.new_id(), call.dated(at), name or spoken(seconds), seconds, bool(real), is_hidden)
    if scene:
        wanted = replace(wanted, scene=scene.id)
    return f"Timer started{call.when(at)}. {_start(call, wanted, name)}."


def _start_until(call: Call, name: str, ends: int, hidden: bool) -> str:
    on_the_watch = in_figures(call.present.moment.local(ends).time())
    seconds = whole_seconds(ends - call.made)
    wanted = Timer(call.new_id(), ends - seconds * 1000, name or on_the_watch, seconds, real=True, hidden=hidden)
    return f"Timer set for {_day_and_time(call, ends)}. {_start(call, wanted, name)}."


def _day_and_time(call: Call, instant: int) -> str:
    moment = call.present.moment
    ends = moment.local(instant)
    if ends.date() == moment.local(call.now).date():
        return in_figures(ends.time())
    return f"{ends:%A} {ends.day} {ends:%B}, {in_figures(ends.time())}"


def _start(call: Call, wanted: Timer, name_given: str) -> str:
    """It replaces a finished timer of the same name. If one is running, a name of our own making gets a number."""
    by_name = {plain(each.name): each for each in call.campaign.timers.values()}
    running = {key for key, each in by_name.items() if call.present.timer_left(each)}
    names = chain([wanted.name], (f"{wanted.name} ({number})" for number in count(2)))
    free = next(name for name in names if plain(name) not in running)
    if name_given and free != name_given:
        another = Offer("Start another", _line_for(call, replace(wanted, name=free)), "reading")
        raise Refusal(f"{timer_words(call.present, by_name[plain(name_given)])} already.", another)
    if finished := by_name.get(plain(free)):
        call.drop(finished)
    started = replace(wanted, name=free)
    call.put(started)
    return timer_words(call.present, started)


def _line_for(call: Call, timer: Timer) -> str:
    words = ["timer", as_word(timer.name), typed(timer.seconds)]
    if timer.real:
        words.append("real")
    if timer.hidden:
        words.append("hidden=yes")
    if timer.scene:
        words.append(f"scene={as_word(scene_name(call.campaign, timer.scene))}")
    return " ".join(words) + when_words(call, timer.at)


@command("extend", TIMER, Duration())
def extend(call: Call, timer: Timer, seconds: int) -> str:
    """Add time to a timer."""
    longer = replace(timer, seconds=min(LONGEST, timer.seconds + seconds))
    call.put(longer)
    return f"Extended by {spoken(seconds)}. {timer_words(call.present, longer)}."


@command("push", TIMER)
def push(call: Call, timer: Timer) -> str:
    """Make a timer one Time Grade quicker, counted from when it started."""
    shorter = replace(timer, seconds=pushed(timer.seconds, 1))
    call.put(shorter)
    return f"Pushed from {spoken(timer.seconds)} to {spoken(shorter.seconds)}. {timer_words(call.present, shorter)}."


@command("cancel", TIMER)
def cancel(call: Call, timer: Timer) -> str:
    """Remove a timer."""
    call.drop(timer)
    return f"Timer {timer.name} removed."


@command("show timer", TIMER)
def show_timer(call: Call, timer: Timer) -> str:
    """One timer's time left, or how long ago it ran out."""
    return call.answer(f"{timer_words(call.present, timer)}.", timer_data(call.present, timer))


@command("show timers", about=Subject.TIMERS)
def show_timers(call: Call) -> str:
    """Every timer, soonest first."""
    timers = timers_in_order(call.present)
    lines = [timer_words(call.present, timer) for timer in timers]
    return call.answer("\n".join(lines) or "No timers.", {"timers": [timer_data(call.present, t) for t in timers]})
