"""The computer's default sound device, through miniaudio. It is open only while there is something to play.

This calls miniaudio's C functions (https://miniaud.io/docs/manual), and not the module that wraps them. That module
imports numpy, which would add 24 MB and 0.1 s to every window, and it leaves a device that failed to open for the
garbage collector to close, on whichever thread that runs.
"""

import ctypes
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from _miniaudio import ffi, lib

RATE = 22_050  # Samples are mono, and of 16 bits.
BYTES_A_SAMPLE = 2
# Milliseconds of sound that the device asks for at a time. Handing them over needs Python's lock, which the window may
# be holding, so they must outlast its longest paint.
PERIOD = 200
PATIENCE = 3  # Seconds. A Bluetooth speaker may take one or two to wake.
# Tried in turn. Left to itself, miniaudio would fall back on its null backend, and play to nothing.
BACKENDS = [
    lib.ma_backend_wasapi,
    lib.ma_backend_dsound,
    lib.ma_backend_winmm,
    lib.ma_backend_coreaudio,
    lib.ma_backend_pulseaudio,  # PipeWire answers to it too.
    lib.ma_backend_alsa,
]

_STAND_IN = b"auto_null\0"  # The Dummy Output that PulseAudio and PipeWire offer when they have no device.
_APP_NAME = ffi.new("char[]", b"GM Companion")  # As the system's mixer lists it.
_SAY_NOTHING = ctypes.CFUNCTYPE(None)(lambda: None)
_ONE_AT_A_TIME = threading.Lock()  # miniaudio can't open or close two devices at once.

Feed = Callable[[int], bytes]  # Gives at most so many bytes. Silence makes up the rest.


class SpeakerError(Exception):
    """Its message is for the referee."""


class NoSpeaker(SpeakerError):
    def __init__(self) -> None:
        super().__init__("No speakers or headphones were found.")


class SilentSpeaker(SpeakerError):
    def __init__(self) -> None:
        super().__init__("The sound device has stopped answering.")


@contextmanager
def playing(feed: Feed) -> Iterator[None]:
    """Meanwhile the device calls `feed`, from a thread of its own. Opening and closing may each take seconds."""
    handle = ffi.new_handle(feed)
    device = _open(handle)
    try:
        if lib.ma_device_start(device) != lib.MA_SUCCESS:
            raise SilentSpeaker
        if _is_a_stand_in(device):
            raise NoSpeaker
        yield
    finally:
        lib.ma_device_stop(device)
        with _ONE_AT_A_TIME:
            lib.ma_device_uninit(device)


def _open(handle: Any) -> Any:
    _hush_alsa()
    system = lib.ma_context_config_init()
    system.pulse.pApplicationName = _APP_NAME
    wanted = lib.ma_device_config_init(lib.ma_device_type_playback)
    wanted.playback.format = lib.ma_format_s16
    wanted.playback.channels = 1
    wanted.sampleRate = RATE
    wanted.periodSizeInMilliseconds = PERIOD
    wanted.dataCallback = lib._internal_data_callback
    wanted.pUserData = handle
    device = ffi.new("ma_device*")
    if not _ONE_AT_A_TIME.acquire(timeout=PATIENCE):
        raise SilentSpeaker
    try:
        result = lib.ma_device_init_ex(BACKENDS, len(BACKENDS), ffi.addressof(system), ffi.addressof(wanted), device)
    finally:
        _ONE_AT_A_TIME.release()
    if result != lib.MA_SUCCESS:
        raise NoSpeaker
    return device


@cache
def _hush_alsa() -> None:
    """Or it prints twenty lines each time that it finds no device."""
    if sys.platform == "linux":
        with suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_SAY_NOTHING)


def _is_a_stand_in(device: Any) -> bool:
    if device.pContext.backend != lib.ma_backend_pulseaudio:
        return False
    outputs = ffi.new("ma_device_info**")
    count = ffi.new("ma_uint32*")
    lib.ma_context_get_devices(device.pContext, outputs, count, ffi.NULL, ffi.NULL)
    if count[0] != 1:
        return False
    name = bytes(ffi.buffer(ffi.addressof(outputs[0].id)))
    return name.startswith(_STAND_IN)


def _fill(device: Any, output: Any, _input: Any, frames: int) -> None:
    feed: Feed = ffi.from_handle(device.pUserData)
    samples = feed(frames * BYTES_A_SAMPLE)
    ffi.memmove(output, samples, len(samples))


ffi.def_extern("_internal_data_callback")(_fill)
