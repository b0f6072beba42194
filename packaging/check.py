"""Run every check, setting up whatever they need first: `python packaging/check.py`."""

import os
import subprocess
import sys

# Any Python can parse this file, so that an old one gets as far as saying so.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("GM Companion needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

from environment import Environment, say

if __name__ == "__main__":
    environment = Environment()
    environment.prepare(dev=True)
    python = environment.python
    failed = [] if environment.has_qt_libraries("tests") else ["Qt's system libraries"]
    has_browser = environment.has_browser()
    if not has_browser and os.environ.get("CI"):
        failed.append("Chromium, which CI may not do without")
    for name, command in (
        ("ruff check", [python, "-m", "ruff", "check", "."]),
        ("ruff format", [python, "-m", "ruff", "format", "--check", "."]),
        ("mypy", [python, "-m", "mypy"]),
        ("import rule", [environment.program("lint-imports")]),
        ("pytest", [python, "-m", "pytest", "-n", "auto"]),
    ):
        say("\n== " + name)
        try:
            if subprocess.call(command, cwd=environment.root):
                failed.append(name)
        except OSError as error:
            say(str(error) + "\nDelete .venv and run this again.")
            failed.append(name)
    if not has_browser:
        say("\nSkipped: the tests of the phone's page, for want of Chromium.")
    if failed:
        sys.exit("\nFailed: " + ", ".join(failed))
    say("\nAll checks passed." if has_browser else "All other checks passed.")
