"""A worker process's own side. It starts sooner for importing neither Qt nor the commands."""

import ctypes
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from time import monotonic
from typing import Any

from gm_companion.language.effects import progress_listener
from gm_companion.rules.refusal import Refusal

NEWS_EVERY = 0.1  # Seconds.
NEWS = b"n"  # Starts a message that isn't yet the answer. No pickle starts so.
_to_the_window: list[Connection] = []


class WorkerError(Exception):
    """A question that failed. The traceback from the other process is attached as a note."""


def tell(news: object) -> None:
    """From inside a question: its asker's `told` is called with this."""
    for pipe in _to_the_window:
        pipe.send_bytes(NEWS + pickle.dumps(news))


class Pickles(list[bytes]):
    """A `Gathered` on its way to the worker."""


def attempt(work: Callable[..., object], arguments: list[Any]) -> object:
    """A job's answer, or its refusal. Its progress is passed on to the window meanwhile."""
    last = 0.0

    def listen(*news: object) -> None:
        nonlocal last
        if monotonic() - last > NEWS_EVERY:
            last = monotonic()
            tell(news)

    progress_listener.set(listen)
    try:
        return work(*map(_unpacked, arguments))
    except Refusal as refusal:
        return refusal


def _unpacked(argument: object) -> object:
    if isinstance(argument, Pickles):
        return [pickle.loads(item) for item in argument]
    return argument


def load(modules: Iterable[str]) -> None:
    with suppress(ImportError):  # The work itself will say what is missing.
        for module in modules:
            import_module(module)


def failure(message: str, error: Exception) -> bytes:
    """As text, since the error itself may not pickle, or may bring its library into the window's process."""
    raised = WorkerError(message)
    raised.add_note("".join(traceback.format_exception(error)))
    return pickle.dumps((False, raised))


def serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole process group, and is the app's to handle.
    threading.Thread(target=_die_with_parent, daemon=True).start()
    _give_way()
    _to_the_window.append(pipe)
    try:
        pipe.send_bytes(b"ready")
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))
    except (EOFError, OSError):
        return


def _answer(call: bytes) -> bytes:
    try:
        function, args = pickle.loads(call)
        return pickle.dumps((True, function(*args)))
    except Exception as error:
        return failure(f"{type(error).__name__}: {error}", error)


def _die_with_parent() -> None:
    """The pipe's closing would go unnoticed until the question in hand was done."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _give_way() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy would otherwise spin on every core.
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        below_normal = 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(3)  # Enough for the window to come first. With more, a busy computer starves a triage plan.
