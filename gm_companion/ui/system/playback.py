"""One sound, played on a thread of its own, so that a slow or stuck device never holds the window."""

import threading
from collections.abc import Callable
from contextlib import ExitStack

from gm_companion.ui.system import speaker
from gm_companion.ui.system.speaker import SilentSpeaker, SpeakerError

# Silence to follow the sound. Closing a device drops what it has not yet played, which is up to three periods.
_TAIL = bytes(4 * speaker.PERIOD * speaker.RATE // 1000 * speaker.BYTES_A_SAMPLE)
_GLANCE = 0.1  # Seconds between looks at whether the device is still taking samples.


class Playback(threading.Thread):
    """`report` is called on this thread once the sound has ended, failed or been stopped."""

    def __init__(self, samples: bytes, report: Callable[["Playback"], None]) -> None:
        super().__init__(name="sound", daemon=True)
        self.began = threading.Event()  # The device has its first samples, or never will.
        self.failure: str | None = None
        self._samples = samples + _TAIL
        self._report = report
        self._handed_over = 0
        self._is_over = threading.Event()

    def stop(self) -> None:
        self._is_over.set()

    def run(self) -> None:
        with ExitStack() as open_device:
            try:
                open_device.enter_context(speaker.playing(self._feed))
                self._wait_for_the_end()
            except SpeakerError as error:
                self.failure = str(error)
            self.began.set()
            self._report(self)  # Before closing, which a stuck device may not allow.

    def _feed(self, size: int) -> bytes:
        if self._is_over.is_set():
            return b""
        samples = self._samples[self._handed_over : self._handed_over + size]
        self._handed_over += len(samples)
        self.began.set()
        if not samples:
            self._is_over.set()
        return samples

    def _wait_for_the_end(self) -> None:
        """A device that is lost says nothing: it only stops asking.

        Glances are counted, and not seconds, since a busy window or a closed lid holds up the device's thread too.
        """
        seen = 0
        idle_glances = 0
        while not self._is_over.wait(_GLANCE):
            idle_glances += 1
            if self._handed_over != seen:
                seen = self._handed_over
                idle_glances = 0
            if idle_glances * _GLANCE > speaker.PATIENCE:
                raise SilentSpeaker
