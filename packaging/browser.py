"""Installs Chromium for the tests of the phone's page, or says how to.

It runs in .venv, and exits 1 if there is still no browser.
"""

import os
import shutil
import sys

from qt_libraries import apt_command, apt_install

SETTING = "GM_COMPANION_BROWSER"
PROGRAMS = ("google-chrome", "chromium", "chromium-browser")  # Ubuntu's Chromium is a snap, so Chrome comes first.
# On Windows and macOS no browser is on the PATH.
PLACES = (
    "$ProgramFiles/Google/Chrome/Application/chrome.exe",
    "${ProgramFiles(x86)}/Microsoft/Edge/Application/msedge.exe",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
)
MISSING = (
    "There is no Chromium, so the phone's page is not tested. "
    f"Install it or Chrome (on Debian: sudo apt install chromium), or set {SETTING} to the path of Chrome or Edge."
)


def find() -> str | None:
    for program in (os.environ.get(SETTING), *PROGRAMS, *map(os.path.expandvars, PLACES)):
        if program and (path := shutil.which(program)):
            return path
    return None


def provide() -> bool:
    if not find() and (apt := apt_command()):
        print("Installing Chromium, for the tests of the phone's page.", file=sys.stderr, flush=True)
        apt_install(apt, ["chromium"])
    if not find():
        print(MISSING, file=sys.stderr)
        return False
    return True


if __name__ == "__main__":
    sys.exit(0 if provide() else 1)
