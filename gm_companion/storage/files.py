"""Reading text as editors save it, and writing so that a crash leaves the old file or the new one."""

import codecs
import os
import shutil
from contextlib import suppress
from pathlib import Path

from gm_companion.rules.refusal import Refusal

LARGEST_FILE = 100_000_000


class Unreadable(Refusal):
    """A file that can't be opened. It has not been touched."""


class Unsaved(Refusal):
    """Something could not be written."""


def why(error: OSError) -> str:
    return error.strerror or str(error)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Unreadable(f"{path} can't be read: {why(error)}.") from None
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"{path} is over {LARGEST_FILE // 1_000_000} MB, which is more than any campaign needs.")
    return data


def decoded(data: bytes) -> str:
    """UTF-8, or else what Notepad's other choices give: UTF-16 and Windows-1252."""
    if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return data.decode("utf-16", "replace")
    if len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    return "".join(map(_decoded_line, data.splitlines(keepends=True))) if _not_utf8(data) else data.decode()


def _not_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return True
    return False


def _decoded_line(line: bytes) -> str:
    """Line by line, so that one pasted line in another encoding doesn't garble the rest."""
    return line.decode("cp1252", "replace") if _not_utf8(line) else line.decode()


def replace_file(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.saving")
    try:
        _write(draft, data, "wb")
        with suppress(OSError):
            shutil.copymode(path, draft)
        os.replace(draft, path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def create_file(path: Path, data: bytes) -> None:
    """Never over an existing file."""
    try:
        _write(path, data, "xb")
    except FileExistsError:
        raise Unsaved(f"{path} exists already, and won't be replaced. Choose another name.") from None
    except OSError as error:
        with suppress(OSError):
            path.unlink()
        raise Unsaved(f"{path} can't be written: {why(error)}.") from None
    sync_folder(path.parent)


def _write(path: Path, data: bytes, mode: str) -> None:
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut. Windows and some sticks can't, and don't need to."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    number = 1
    while (path := folder / f"{stem}{f' {number}' if number > 1 else ''}{suffix}").exists():
        number += 1
    return path
