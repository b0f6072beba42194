"""The check before an event: from what has been found, how each thing stands and what to do about it.

Nothing is called ready unless it was measured, or the referee has said so.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import Literal, NamedTuple

from gm_companion.campaign.moment import to_local
from gm_companion.campaign.records import Anchor
from gm_companion.rules.text import counted, listed
from gm_companion.rules.time_grades import DAY, HOUR, spoken
from gm_companion.session.computer.power import HOLDS_THE_SCREEN_ON, STILL_SLEEPS, Battery

# Per cent.
FULL_ENOUGH = 80
LOW = 20

MEGABYTE = 10**6
BACKUPS_IN_A_WEEKEND = 100  # Those that are kept: one an hour, the latest, and those before anything sweeping.

# In milliseconds.
WEEKEND = 4 * DAY * 1000
QUARTER_HOUR = HOUR * 1000 // 4
A_LITTLE = 60_000


class State(Enum):
    READY = "✔ Ready"
    TO_DO = "? To do"
    CAREFUL = "▲ Careful"
    FAILED = "✖ Failed"
    SKIPPED = "– Skipped"


class Step(Enum):
    """What a row's button does."""

    PLAY = auto()
    HEARD = auto()
    NOT_HEARD = auto()
    UNMUTE = auto()
    SLEEP_IS_OFF = auto()
    MOVE = auto()
    CLOCK_IS_RIGHT = auto()
    TRUE_SPEED = auto()
    BACK_UP = auto()
    COPY = auto()
    PHONES = auto()


class Finding(NamedTuple):
    state: State
    found: str
    advice: str
    steps: tuple[Step, ...] = ()


SoundTest = Literal["untried", "playing", "played", "heard", "not heard"]


def sound(test: SoundTest, *, muted: bool, failure: str | None) -> Finding:
    if muted:
        return Finding(State.FAILED, "The app is muted", "No alarm will be heard until it is unmuted.", (Step.UNMUTE,))
    if failure:
        return Finding(State.FAILED, "It can't be played", f"{failure} Plug a speaker in.", (Step.PLAY,))
    if test == "heard":
        return Finding(State.READY, "You heard the alarm", "Play it again if you change the speaker.", (Step.PLAY,))
    if test == "not heard":
        advice = "Unmute the computer, turn it up, and see which speaker it is using."
        return Finding(State.FAILED, "You heard nothing", advice, (Step.PLAY,))
    if test == "played":
        advice = "It must be loud enough to hear over a radio."
        return Finding(State.TO_DO, "Did you hear it?", advice, (Step.HEARD, Step.NOT_HEARD))
    found = "Playing…" if test == "playing" else "Not heard yet"
    return Finding(State.TO_DO, found, "Play the alarm, and say whether you heard it.", (Step.PLAY,))


def battery(charge: Battery | None, *, has_looked: bool) -> Finding:
    if not has_looked:
        return Finding(State.TO_DO, "Looking…", "")
    if not charge:
        return Finding(State.SKIPPED, "None was found", "If this is a laptop, look at its charge yourself.")
    found = f"{charge.percent}%"
    if charge.plugged:
        found += ", plugged in"
    elif charge.seconds_left:
        hours, minutes = divmod(charge.seconds_left // 60, 60)
        found += f", about {hours} h {minutes} min" if hours else f", about {minutes} min"
    if charge.percent >= FULL_ENOUGH:
        return Finding(State.READY, found, "Bring the charger or a power bank. A dim screen lasts longer.")
    if charge.plugged:
        return Finding(State.CAREFUL, found, "Leave it plugged in until it is full.")
    state = State.FAILED if charge.percent <= LOW else State.CAREFUL
    return Finding(state, found, "Plug it in until it is full.")


def staying_awake(agreed: bool | None, *, sleep_is_off: bool) -> Finding:
    if agreed is None:
        return Finding(State.TO_DO, "Asking…", "")
    if agreed:
        screen = " with its screen on" if HOLDS_THE_SCREEN_ON else ""
        advice = f"It stays awake{screen} for phones, and for anything due in two hours. {STILL_SLEEPS}"
        return Finding(State.READY, "The computer agreed", advice)
    if sleep_is_off:
        return Finding(State.READY, "You turned sleep off", STILL_SLEEPS)
    advice = "No alarm sounds while it sleeps. In its power settings, turn sleep off, on battery too."
    return Finding(State.FAILED, "The computer refused", advice, (Step.SLEEP_IS_OFF,))


def disk(free: int | None, file_size: int, *, is_saving: bool) -> Finding:
    """In bytes. `free` is None if the disk can't be reached."""
    move = (Step.MOVE,)
    if free is None:
        return Finding(State.FAILED, "It can't be reached", "Put the drive back, or move to another.", move)
    if not is_saving:
        return Finding(State.FAILED, "Saving isn't working", "The foot of the window says why.", move)
    found = f"{_size(free)} free"
    wanted = 200 * MEGABYTE + BACKUPS_IN_A_WEEKEND * file_size
    if free >= wanted:
        return Finding(State.READY, found, "That is room for a weekend's calls and backups.")
    state = State.FAILED if free < wanted // 20 else State.CAREFUL
    return Finding(state, found, f"Delete other files until {_size(wanted)} is free, or move to another disk.", move)


def _size(size: int) -> str:
    if size >= 1000 * MEGABYTE:
        return f"{size / (1000 * MEGABYTE):,.1f} GB"
    return f"{size // MEGABYTE} MB"


def clock(now: int, anchors: Iterable[Anchor], *, speed: int, gained: int, compared: bool) -> Finding:
    """`now` is by the wall clock. `compared`: the referee has said that their watch agrees with it."""
    if speed != 1:
        advice = "Every countdown is running fast, for practice."
        return Finding(State.FAILED, f"Sped up ×{speed}", advice, (Step.TRUE_SPEED,))
    if gained >= 1000:
        advice = f"The app's clock is {spoken(gained // 1000)} fast. Close the app, and open it again."
        return Finding(State.FAILED, "Fast, after practice", advice)
    local = to_local(now)
    found = f"{local:%H:%M:%S}, {local:%a} {local.day} {local:%b %Y}"
    change = _clock_change(now)
    if compared:
        if change:
            return Finding(State.CAREFUL, found, f"{change} Countdowns allow for it, but watches must be changed.")
        return Finding(State.READY, found, f"It agrees with your watch. The zone is {_zone(local)}.")
    steps = (Step.CLOCK_IS_RIGHT,)
    behind = _latest_recorded(anchors) - now
    if behind > A_LITTLE:
        advice = f"That is {spoken(behind // 1000)} before the campaign's last entry. If it is wrong, set the clock."
        return Finding(State.FAILED, found, f"{advice} {change}".strip(), steps)
    advice = f"Compare your watch. If it differs, set this computer's clock. The zone is {_zone(local)}."
    return Finding(State.TO_DO, found, f"{advice} {change}".strip(), steps)


def _latest_recorded(anchors: Iterable[Anchor]) -> int:
    """The furthest that a wall clock had got before it was changed. Each change leaves an anchor."""
    latest = 0
    offset = 0
    for anchor in sorted(anchors, key=lambda anchor: anchor.at):
        latest = max(latest, anchor.at - offset)
        offset = anchor.at - anchor.utc
    return latest


def _zone(local: datetime) -> str:
    offset = f"{local:%z}"
    return f"{local.tzname()} (UTC{offset[:3]}:{offset[3:5]})"


def _utc_offset(instant: int) -> timedelta:
    return to_local(instant).utcoffset() or timedelta()


def _clock_change(now: int) -> str:
    """The start or the end of summer time, if one falls in the next few days."""
    before = _utc_offset(now)
    shift = _utc_offset(now + WEEKEND) - before
    if not shift:
        return ""
    instant = now - now % QUARTER_HOUR
    while _utc_offset(instant) == before:
        instant += QUARTER_HOUR
    way = "forward" if shift > timedelta() else "back"
    return f"The clocks go {way} on {to_local(instant) - shift:%A at %H:%M}."


class Kept(NamedTuple):
    """A backup or a copy."""

    when: str
    is_behind: bool  # The campaign has changed since.
    is_on_another_drive: bool = False


def backup(latest: Kept | None) -> Finding:
    steps = (Step.BACK_UP,)
    if not latest:
        return Finding(State.TO_DO, "None yet", "Take one, so that you can always come back to the start.", steps)
    if latest.is_behind:
        return Finding(State.CAREFUL, "It lacks your latest entries", f"The last was taken at {latest.when}.", steps)
    return Finding(State.READY, f"Taken at {latest.when}", "Nothing has been entered since.", steps)


def copy_on_a_stick(copy: Kept | None, *, is_being_written: bool) -> Finding:
    steps = (Step.COPY,)
    if is_being_written:
        return Finding(State.TO_DO, "Saving…", "Leave the stick in.", steps)
    if not copy:
        return Finding(State.TO_DO, "None made here yet", "Backups are lost with the laptop. Plug a stick in.", steps)
    if not copy.is_on_another_drive:
        return Finding(State.CAREFUL, "On the same drive", "It would be lost with the campaign. Choose a stick.", steps)
    if copy.is_behind:
        return Finding(State.CAREFUL, "It lacks your latest entries", f"It was saved at {copy.when}.", steps)
    return Finding(State.READY, f"Saved at {copy.when}", "It is on another drive. Keep it apart from this one.", steps)


class Serving(NamedTuple):
    is_loopback: bool
    connected: Sequence[str]
    absent: Sequence[str]


def phones(serving: Serving | None, *, in_trouble: bool) -> Finding:
    steps = (Step.PHONES,)
    if in_trouble:
        return Finding(State.FAILED, "They can't get through", "The foot of the window says why.", steps)
    if not serving:
        return Finding(State.SKIPPED, "Off", "Turn them on if other referees will send calls by phone.", steps)
    if serving.is_loopback:
        return Finding(State.FAILED, "On this laptop only", "Choose a hotspot or a router.", steps)
    referees = len(serving.connected) + len(serving.absent)
    if not referees:
        return Finding(State.TO_DO, "On, with no referees", "Add each referee, and show them their code.", steps)
    found = f"{len(serving.connected)} of {referees} connected"
    if serving.absent:
        return Finding(State.CAREFUL, found, f"Ask {listed(serving.absent, most=4)} to open the page.", steps)
    return Finding(State.READY, found, "Try each from the far end of the site too.", steps)


def summary(findings: Iterable[Finding]) -> str:
    states = [finding.state for finding in findings]
    waiting = sum(state not in (State.READY, State.SKIPPED) for state in states)
    if waiting:
        return f"{counted(waiting, 'thing')} to see to"
    if skipped := states.count(State.SKIPPED):
        return f"Ready, with {skipped} skipped"
    return "All ready"
