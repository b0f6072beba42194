"""What the figures were measured on."""

import os
import platform
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from PySide6.QtWidgets import QApplication


def choose_platform() -> None:
    """A display if there is one. The processes that the benchmark starts inherit the choice."""
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


def application() -> QApplication:
    return QApplication.instance() or QApplication(sys.argv[:1])


def describe_machine(folder: str) -> str:
    app = application()
    screen = app.primaryScreen().size()
    display = "no display" if app.platformName() == "offscreen" else f"a {screen.width()}x{screen.height()} screen"
    busy = f", load average {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    return (
        f"{_processor()}, {os.cpu_count()} cores{busy}\n"
        f"{platform.platform()}, Python {platform.python_version()}, PySide6 {version('PySide6-Essentials')}\n"
        f"Qt platform {app.platformName()}, with {display}\n"
        f"Campaigns are saved under {Path(folder).parent} (set TMPDIR to measure another disk)"
    )


def _processor() -> str:
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
