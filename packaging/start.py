"""Open GM Companion, setting up whatever it needs first: `python packaging/start.py [ARGS]`."""

import sys

# Any Python can parse this file, so that an old one gets as far as saying so.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("GM Companion needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

from environment import Environment

WITHOUT_A_WINDOW = {"run", "new", "-h", "--help", "--version"}

if __name__ == "__main__":
    environment = Environment()
    environment.prepare(dev=False)
    if not WITHOUT_A_WINDOW.intersection(sys.argv[1:2]) and not environment.has_qt_libraries("window"):
        sys.exit(1)
    # -P: a folder named gm_companion in the working directory is not this one.
    environment.hand_over(["-P", "-m", "gm_companion"] + sys.argv[1:])  # noqa: RUF005
