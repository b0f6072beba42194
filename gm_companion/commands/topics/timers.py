"""Timers"""

from itertools import count

from msgspec.structs import replace

from gm_companion.campaign.records import Timer
from gm_companion.commands.arguments import Choice, Duration, Flag, Name, Option, duration_length
from gm_companion.commands.call import Call
from gm_companion.commands.grammar import Reading, command
from gm_companion.commands.names import OneOf
from gm_companion.commands.when import When
from gm_companion.commands.words import as_word
from gm_companion.rules.lace.abilities import pushed
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import LONGEST, spoken, typed
from gm_companion.views.timers import timer_data, timer_words, timers_in_order

TIMER = OneOf("NAME", lambda reading: list(reading.call.campaign.timers.values()), "There is no timer")


class TimerName(Name):
    """It may be left out."""

    optional = True

    def read(self, reading: Reading) -> str:
        words = reading.words
        only_a_duration = duration_length(words) == len(words.left) or (
            len(words.left) == 1 and words.left[0].raw.isdecimal()
        )
        return "" if only_a_duration else super().read(reading)


@command(
    "timer",
    TimerName(),
    Duration(),
    Flag("real"),
    Flag("push"),
    Option("hidden", Choice("yes", "no")),
    When(),
    example='timer "Powder dries" 10m',
)
def timer(call: Call, name: str, seconds: int, real: int, pushes: int, hidden: str | None, at: int | None) -> str:
    """Start a countdown. `real` ignores halts and `advance`; `push` makes it one Time Grade quicker; `hidden=yes` keeps
    it off the player screen."""
    seconds = pushed(seconds, pushes)
    by_name = {plain(each.name): each for each in call.campaign.timers.values()}
    running = {key for key, each in by_name.items() if call.present.left(call.present.timer_ends(each), each.real)}
    stem = name or spoken(seconds)
    free = next(made for n in count(1) if plain(made := stem if n == 1 else f"{stem} ({n})") not in running)
    if name and free != name:
        back = f" -{(call.now - at) // 1000}s" if at else ""
        another = (
            f"timer {as_word(free)} {typed(seconds)}{' real' * bool(real)}{' hidden=yes' * (hidden == 'yes')}{back}"
        )
        raise Refusal(f"{timer_words(call.present, by_name[plain(name)])} already.", Offer("Start another", another))
    if finished := by_name.get(plain(free)):
        call.drop(finished)
    started = Timer(call.new_id(), call.dated(at), free, seconds, bool(real), hidden == "yes")
    call.put(started)
    return f"Timer started{call.when(at)}. {timer_words(call.present, started)}."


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


@command("show timers")
def show_timers(call: Call) -> str:
    """Every timer, soonest first."""
    timers = timers_in_order(call.present)
    lines = [timer_words(call.present, timer) for timer in timers]
    return call.answer("\n".join(lines) or "No timers.", {"timers": [timer_data(call.present, t) for t in timers]})
