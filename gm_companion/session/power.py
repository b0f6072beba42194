"""The battery, and keeping the laptop awake. Either may have to wait on the system, so a thread does both."""

import threading
from contextlib import ExitStack, suppress
from typing import NamedTuple

# In seconds.
EVERY = 60.0
AFTER_LAUNCH = 1.5


class Battery(NamedTuple):
    percent: int
    plugged: bool
    seconds_left: int | None = None


def read_battery() -> Battery | None:
    """None on a computer that has none, or won't say."""
    import psutil  # This and wakepy take 60 ms to load, which is left to this module's thread.

    with suppress(Exception):
        if found := psutil.sensors_battery():
            seconds_left = int(found.secsleft) if found.secsleft >= 1 else None  # Negative: it isn't known.
            return Battery(round(found.percent), bool(found.power_plugged), seconds_left)
    return None


def stay_awake(until_closed: ExitStack) -> bool:
    """Says whether the system agreed. The screen may still dim, and shutting the lid still sleeps."""
    from wakepy import keep  # As for psutil.

    with suppress(Exception):
        return bool(until_closed.enter_context(keep.running(on_fail="pass")).active)
    return False


class Power:
    def __init__(self) -> None:
        self.battery: Battery | None = None
        self.awake: bool | None = None  # None: it isn't wanted, or hasn't been asked for yet.
        self._wanted = False
        self._changed = threading.Event()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="power", daemon=True)

    def want_awake(self, wanted: bool) -> None:
        if self._thread.ident is None:
            self._thread.start()
        if wanted != self._wanted:
            self._wanted = wanted
            self._changed.set()

    def close(self) -> None:
        self._closed.set()
        self._changed.set()

    def _run(self) -> None:
        self._closed.wait(AFTER_LAUNCH)
        asked = False
        with ExitStack() as held:
            while not self._closed.is_set():
                self._changed.clear()
                self.battery = read_battery()
                if not self._wanted:
                    held.close()
                    asked = False
                    if self.awake:  # A refusal is worth remembering.
                        self.awake = None
                elif not asked:
                    asked = True
                    self.awake = stay_awake(held)
                self._changed.wait(EVERY)
