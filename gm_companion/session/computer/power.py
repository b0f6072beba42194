"""The battery, and keeping the laptop awake. Either may have to wait on the system, so a thread does both."""

import sys
import threading
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from typing import NamedTuple

# In seconds.
EVERY = 60.0
EVERY_WHILE_CHECKED = 2.0
AFTER_LAUNCH = 1.5
LONGEST_CHARGE = 48 * 3600

# On battery, a Modern Standby laptop sleeps soon after its screen goes off, whatever else has been asked of it.
HOLDS_THE_SCREEN_ON = sys.platform == "win32"
STILL_SLEEPS = "Shutting the lid or locking the screen may still send it to sleep."


class Battery(NamedTuple):
    percent: int
    plugged: bool
    seconds_left: int | None = None


def read_battery() -> Battery | None:
    """None on a computer that has none, or won't say."""
    import psutil  # This and wakepy take 60 ms to load, which is left to this module's thread.

    with suppress(Exception):
        found = psutil.sensors_battery()
        if found and 0 <= found.percent < 255:  # Windows gives 255 for a charge that it doesn't know.
            is_known = 0 < found.secsleft <= LONGEST_CHARGE  # Unknown is negative, or on Windows 4294967295.
            seconds_left = int(found.secsleft) if is_known else None
            return Battery(min(100, round(found.percent)), bool(found.power_plugged), seconds_left)
    return None


def stay_awake(until_closed: ExitStack) -> bool:
    """Says whether the system agreed. Shutting the lid still sleeps."""
    from wakepy import keep  # As for psutil.

    mode = keep.presenting if HOLDS_THE_SCREEN_ON else keep.running
    with suppress(Exception):
        return bool(until_closed.enter_context(mode(on_fail="pass")).active)
    return False


def no_app_nap() -> AbstractContextManager[object]:
    """A Mac lets the timers of a hidden window run ten seconds late. This stops that, and still lets it sleep."""
    scope: AbstractContextManager[object] = nullcontext()
    if sys.platform == "darwin":
        import appnope  # It is installed only there.

        scope = appnope.nope_scope(reason="Alarms must ring on time")
    return scope


class Power:
    def __init__(self) -> None:
        self.battery: Battery | None = None
        self.has_looked = False  # Until then, nothing is known of the battery.
        self.awake: bool | None = None  # None: it isn't wanted, or hasn't been asked for yet.
        self._wanted = False
        self._checked = False
        self._changed = threading.Event()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="power", daemon=True)

    def want_awake(self, wanted: bool) -> None:
        if self._thread.ident is None:
            self._thread.start()
        if wanted != self._wanted:
            self._wanted = wanted
            self._changed.set()

    def set_checked(self, checked: bool) -> None:
        """While the referee is checking the laptop, staying awake is tried, and the battery is read often."""
        self._checked = checked
        self._changed.set()

    def close(self) -> None:
        self._closed.set()
        self._changed.set()

    def _run(self) -> None:
        self._closed.wait(AFTER_LAUNCH)
        with no_app_nap(), ExitStack() as held:
            while not self._closed.is_set():
                self.battery = read_battery()
                self.has_looked = True
                self._ask_afresh(held)
                self._changed.wait(EVERY_WHILE_CHECKED if self._checked else EVERY)
                self._changed.clear()

    def _ask_afresh(self, held: ExitStack) -> None:
        """Windows drops a request when the lid is shut, and doesn't say so. The last is held until the next is made."""
        with held.pop_all():
            if self._wanted or self._checked:
                self.awake = stay_awake(held)
            elif self.awake:  # A refusal is worth remembering.
                self.awake = None
