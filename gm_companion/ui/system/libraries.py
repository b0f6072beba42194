"""What Qt needs from a Linux system. Qt aborts without it, so this looks first, and imports no Qt."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple


class Library(NamedTuple):
    """A shared library, and the package that has it under each package manager."""

    name: str
    apt: str
    dnf: str
    pacman: str


class Need(NamedTuple):
    """A file of PySide6's Qt, and the system libraries that it loads."""

    qt_file: str
    libraries: tuple[Library, ...]


_GUI = (
    Library("libEGL.so.1", "libegl1", "libglvnd-egl", "libglvnd"),
    Library("libGL.so.1", "libgl1", "libglvnd-glx", "libglvnd"),
    Library("libX11.so.6", "libx11-6", "libX11", "libx11"),
    Library("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    Library("libfontconfig.so.1", "libfontconfig1", "fontconfig", "fontconfig"),
    Library("libfreetype.so.6", "libfreetype6", "freetype", "freetype2"),
    Library("libglib-2.0.so.0", "libglib2.0-0", "glib2", "glib2"),
    Library("libdbus-1.so.3", "libdbus-1-3", "dbus-libs", "dbus"),
    Library("libzstd.so.1", "libzstd1", "libzstd", "zstd"),
)
_X11 = (
    Library("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    Library("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    Library("libxcb-image.so.0", "libxcb-image0", "xcb-util-image", "xcb-util-image"),
    Library("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    Library("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    Library("libxcb-util.so.1", "libxcb-util1", "xcb-util", "xcb-util"),
    *(
        Library(f"libxcb-{part}.so.{version}", f"libxcb-{part}{version}", "libxcb", "libxcb")
        for part, version in {"randr": 0, "render": 0, "shape": 0, "shm": 0, "sync": 1, "xfixes": 0, "xkb": 1}.items()
    ),
    Library("libX11-xcb.so.1", "libx11-xcb1", "libX11-xcb", "libx11"),
    Library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
)
_WAYLAND = (
    Library("libwayland-client.so.0", "libwayland-client0", "libwayland-client", "wayland"),
    Library("libwayland-cursor.so.0", "libwayland-cursor0", "libwayland-cursor", "wayland"),
)
OFFSCREEN = Need("lib/libQt6Widgets.so.6", _GUI)
_PLATFORMS = {
    "xcb": Need("lib/libQt6XcbQpa.so.6", _GUI + _X11),
    "wayland": Need("lib/libQt6WaylandClient.so.6", _GUI + _WAYLAND),
}
_DISPLAYS = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}
_INSTALL = {"apt": "apt install", "dnf": "dnf install", "pacman": "pacman -S --needed"}


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def _x_server_answers() -> bool:
    """The connection is left open, since some X servers reset when their last client leaves."""
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return True
    xcb.xcb_connect.restype = ctypes.c_void_p
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


def _bundled_qt() -> Path | None:
    spec = find_spec("PySide6")
    if not spec or not spec.origin:
        return None
    folder = Path(spec.origin).parent / "Qt"
    return folder if (folder / "lib").is_dir() else None


def missing(need: Need) -> list[Library]:
    """Qt's own file has the last word, since what it loads varies by version. A system's own Qt needs no help."""
    qt = _bundled_qt() if sys.platform == "linux" else None
    if qt is None or _loads(str(qt / need.qt_file)):
        return []
    return [library for library in need.libraries if not _loads(library.name)]


def _platforms_asked_for() -> list[str]:
    asked = os.environ.get("QT_QPA_PLATFORM") or ";".join(_DISPLAYS)
    return [name.partition(":")[0].partition("-")[0] for name in asked.lower().split(";")]


def _platforms_with_a_display() -> list[str]:
    return [name for name in _platforms_asked_for() if name in _DISPLAYS and os.environ.get(_DISPLAYS[name])]


def missing_for_window() -> list[Library]:
    """Qt tries each platform in turn, so one that is complete is enough."""
    needs = [_PLATFORMS[name] for name in _platforms_with_a_display()] or [OFFSCREEN]
    return min((missing(need) for need in needs), key=len)


def prefer_x11() -> None:
    """Wayland lets no window choose its place or take the keyboard, so ours would open over the rail. XWayland does."""
    has_both = sys.platform == "linux" and all(map(os.environ.get, _DISPLAYS.values()))
    if has_both and not os.environ.get("QT_QPA_PLATFORM") and not missing(_PLATFORMS["xcb"]):
        os.environ["QT_QPA_PLATFORM"] = "xcb;wayland"


def packages(libraries: Iterable[Library], manager: str) -> list[str]:
    return list(dict.fromkeys(getattr(library, manager) for library in libraries))


def install_line(libraries: Sequence[Library]) -> str:
    """For this system's package manager; or a line for each, if it has none of the three."""
    found = [manager for manager in _INSTALL if shutil.which(manager)]
    lines = [f"sudo {_INSTALL[each]} {' '.join(packages(libraries, each))}" for each in found[:1] or _INSTALL]
    return "\n".join(lines)


def describe(libraries: Sequence[Library], purpose: str) -> str:
    names = ", ".join(library.name for library in libraries)
    return f"{purpose} needs what this system lacks: {names}. To install that, run:\n{install_line(libraries)}"


def explain_missing() -> str | None:
    """Why the window can't open, and what to do about it; None if it can."""
    if sys.platform != "linux" or any(name not in _PLATFORMS for name in _platforms_asked_for()):
        return None
    platforms = _platforms_with_a_display()
    if not platforms or (platforms == ["xcb"] and not _x_server_answers()):
        return (
            "There is no display to open the window on. Start GM Companion from a desktop,"
            " or use `gm-companion run CAMPAIGN.toml`, which needs none."
        )
    libraries = missing_for_window()
    return describe(libraries, "The window") if libraries else None
