"""Standard output and standard error, which may be a terminal, a file, a closed pipe or nothing at all."""

import ctypes
import errno
import io
import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TextIO

from gm_companion.resources import FROZEN

_TITLE = "GM Companion can't start"
_ERROR_ICON_IN_FRONT = 0x10010  # MB_ICONERROR and MB_SETFOREGROUND.
_APPLESCRIPT = "on run said\ndisplay alert (item 1 of said) message (item 2 of said) as critical\nend run"
_MAC_ALERT = ("osascript", "-e", _APPLESCRIPT, _TITLE)
_LINUX_ALERT = ("zenity", "--error", "--no-markup", "--title", _TITLE, "--text")


def use_utf_8() -> None:
    """For a file or a pipe, which Windows would give its code page. A terminal gets what it can show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def put_out(text: str) -> None:
    """Raises BrokenPipeError once nobody is reading."""
    _write(sys.stdout, text)


def tell(notices: Iterable[str]) -> None:
    for notice in notices:
        with suppress(BrokenPipeError):
            _write(sys.stderr, notice)


def _write(stream: TextIO | None, text: str) -> None:
    if not stream:
        return
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # The second is what Windows says.
            raise
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())  # Or Python complains again on its way out.
        raise BrokenPipeError from None


def tell_why_no_window(lines: Sequence[str]) -> None:
    """An app that was double-clicked has no terminal, so it puts up the system's own box: Qt may be what failed."""
    tell(lines)
    text = "\n".join(lines)
    if sys.platform == "win32":
        if not sys.stderr:
            ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _ERROR_ICON_IN_FRONT)
    elif FROZEN and not sys.stderr.isatty():
        with suppress(OSError):  # Not every Linux desktop has zenity.
            subprocess.run([*(_MAC_ALERT if sys.platform == "darwin" else _LINUX_ALERT), text])
