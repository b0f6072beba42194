"""A folder for a worker's half-made files. It is named beforehand, so that whoever stops the worker can clear it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex


def scratch_beside(file: Path) -> Path:
    """A name that nothing has, on the same disk. No folder is made yet."""
    return file.parent / f".unfinished {token_hex(8)}"


def clear_scratch(scratch: Path) -> None:
    shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def working_in(scratch: Path) -> Iterator[None]:
    clear_scratch(scratch)  # A worker that dies has a successor, which tries again.
    scratch.mkdir()
    try:
        yield
    finally:
        clear_scratch(scratch)
