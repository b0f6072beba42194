"""Our own faults: the traceback goes to the log, and the user gets a sentence."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

LARGEST_LOG = 1_000_000


def tell(notices: Iterable[str]) -> None:
    for notice in notices:
        print(notice, file=sys.stderr, flush=True)


def unexpected(error: BaseException, doing: str = "") -> str:
    import traceback  # Only a fault pays for these.

    from gm_companion.session.preferences import home

    path, where = home() / "errors.log", ""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > LARGEST_LOG:
            path.replace(path.with_suffix(".old"))
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S%z} {doing}\n")
            traceback.print_exception(error, file=log)
        where = f" The details are in {path}."
    return f"Something went wrong{f' {doing}' if doing else ''} ({type(error).__name__}: {error}).{where}"
