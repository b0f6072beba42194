"""Our own faults: the traceback goes to the log, and the user gets a sentence."""

import traceback
from datetime import datetime
from pathlib import Path

from gm_companion.session.computer.preferences import home

LARGEST_LOG = 1_000_000


def unexpected(error: BaseException, doing: str = "") -> str:
    """Logs the error, and gives the sentence. `doing` is such as `writing a.pdf`."""
    what = f"Something went wrong {doing}".rstrip()
    sentence = f"{what} ({type(error).__name__}: {error})."
    path = home() / "errors.log"
    try:
        _log(path, error, doing)
    except OSError:
        return sentence
    return f"{sentence} The details are in {path}."


def _log(path: Path, error: BaseException, doing: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and path.stat().st_size > LARGEST_LOG:
        path.replace(path.with_suffix(".old"))
    with path.open("a", encoding="utf-8", errors="replace") as log:
        log.write(f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S%z} {doing}\n")
        traceback.print_exception(error, file=log)
