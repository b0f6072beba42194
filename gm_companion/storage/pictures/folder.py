"""`zenda.pictures/`, beside `zenda.toml`. Each file is named by its content, so none is ever changed or deleted."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gm_companion.storage.disk import Unreadable, Unsaved, read_bytes, replace_file, why
from gm_companion.world.illustrations import STORED_FILE


def pictures_beside(history: Path) -> Path:
    return history.with_suffix(".pictures")


def file_name(content: bytes, suffix: str) -> str:
    return f"{hashlib.sha256(content).hexdigest()[:32]}.{suffix}"


def is_named_for(content: bytes, file: str) -> bool:
    return file_name(content, file.rpartition(".")[2]) == file


def has_picture(folder: Path | None, file: str) -> bool:
    """Only a plain file in the folder itself counts, and never a link that leads out of it."""
    if not folder or not re.fullmatch(STORED_FILE, file):
        return False
    return os.path.isfile(folder / file) and not os.path.islink(folder / file)


def read_picture(folder: Path | None, file: str) -> bytes | None:
    """None if it is missing, or isn't the picture that its name says."""
    if folder and has_picture(folder, file):
        with suppress(Unreadable):
            content = read_bytes(folder / file)
            if is_named_for(content, file):
                return content
    return None


def keep_picture(folder: Path, content: bytes, suffix: str) -> str:
    """Gives its file's name, once it is safely on the disk."""
    file = file_name(content, suffix)
    if read_picture(folder, file) is None:
        try:
            folder.mkdir(exist_ok=True)
            replace_file(folder / file, content)
        except OSError as error:
            raise Unsaved(f"{folder} can't be written: {why(error)}.") from None
    return file


def stored_files(folder: Path) -> list[str]:
    with suppress(OSError):
        return sorted(name for name in os.listdir(folder) if has_picture(folder, name))
    return []


def stored_pictures(folder: Path) -> Iterator[tuple[str, bytes]]:
    """The name and the content of each one that is sound."""
    for file in stored_files(folder):
        if content := read_picture(folder, file):
            yield file, content


def copy_pictures(source: Path, destination: Path) -> str:
    """For a campaign that carries on in another file, which must not fail for their sake. Gives any trouble."""
    try:
        for file, content in stored_pictures(source):
            keep_picture(destination, content, file.rpartition(".")[2])
    except Unsaved as refusal:
        return f"Some pictures stayed behind in {source}. {refusal.message}"
    return ""
