"""Installs the Linux libraries that Qt lacks for the `window` or the `tests`, or prints the line that would.

It runs in .venv, and exits 1 if Qt can't do without what is still missing.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from gm_companion.ui.system import libraries as system
from gm_companion.ui.system.libraries import Library

FONT = Library("a font", "fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu")
_FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")


def has_font() -> bool:
    found = (names for folder in _FONT_FOLDERS for _, _, names in os.walk(os.path.expanduser(folder)))
    return any(name.endswith((".ttf", ".otf", ".ttc")) for names in found for name in names)


def lacking(purpose: str) -> tuple[list[Library], list[Library]]:
    """What Qt can't start without, and what it is only the worse for."""
    essential = system.missing_for_window() if purpose == "window" else system.missing(system.OFFSCREEN)
    return essential, [] if has_font() else [FONT]


def apt_command() -> list[str] | None:
    """How to run apt without asking for a password, if there is a way."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return None
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q", "-o", "DPkg::Lock::Timeout=60"]
    if os.geteuid() == 0:
        return apt
    if shutil.which("sudo") and subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0:
        return ["sudo", "-n", *apt]
    return None


def install(apt: Sequence[str], libraries: Sequence[Library]) -> None:
    packages = system.packages(libraries, "apt")
    print("Installing system packages for Qt:", *packages, file=sys.stderr, flush=True)
    apt_install(apt, packages)


def apt_install(apt: Sequence[str], packages: Sequence[str]) -> None:
    for arguments in (["update"], ["install", "-y", "--no-install-recommends", "--no-remove", *packages]):
        subprocess.run([*apt, *arguments], stdin=subprocess.DEVNULL, stdout=sys.stderr)


def provide(purpose: str, tried: Path) -> bool:
    """`tried` marks one attempt at the inessential, so a laptop in a field needn't wait for apt at every launch."""
    essential, wanted = lacking(purpose)
    if (essential or (wanted and not tried.exists())) and (apt := apt_command()):
        install(apt, essential + wanted)
        tried.touch()
        essential, wanted = lacking(purpose)
    if essential:
        print(system.describe(essential + wanted, "Qt"), file=sys.stderr)
    elif wanted:
        print("Carrying on, though", system.describe(wanted, "text"), file=sys.stderr)
    return not essential


if __name__ == "__main__":
    sys.exit(0 if provide(sys.argv[1], Path(sys.prefix) / "apt-tried") else 1)
