"""Taking a picture into a campaign's folder. It is slow, so the window has a worker do it."""

import os
from pathlib import Path
from typing import NamedTuple

from gm_companion.rules.refusal import Refusal
from gm_companion.storage.disk import Unreadable, read_bytes, signature
from gm_companion.storage.pictures.folder import keep_picture

LARGEST_SOURCE = 40_000_000  # Bytes.


class Taken(NamedTuple):
    file: str
    width: int
    height: int


def take_in(path: str, folder: Path) -> Taken:
    source = Path(os.path.expanduser(path))
    found = signature(source) if os.path.isfile(source) else None
    if not found:
        raise Unreadable(f"There is no file {source}.")
    if found.size > LARGEST_SOURCE:
        raise Unreadable(f"{source.name} is over {LARGEST_SOURCE // 1_000_000} MB, the most that a picture may be.")
    content = read_bytes(source)
    try:
        from gm_companion.storage.pictures.pixels import cleaned  # Qt, which most scripts can do without.
    except ImportError as error:
        raise Refusal(f"Pictures need Qt, which can't be loaded: {error}.") from None
    picture = cleaned(content, source.name)
    return Taken(keep_picture(folder, picture.content, picture.suffix), picture.width, picture.height)
