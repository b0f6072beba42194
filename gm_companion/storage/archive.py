"""One zip file that holds a campaign, its history and its pictures.

Only what is named here goes in or comes out. So the safety notes, the tray and the phones' tokens never travel, and no
name in an archive is ever used as a path.
"""

import os
import re
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from gm_companion.storage.copies.last_save import keep_copy
from gm_companion.storage.copies.waiting import WAITING_FILES
from gm_companion.storage.disk import (
    LARGEST_FILE,
    Unreadable,
    Unsaved,
    numbered_paths,
    pieces,
    read_bytes,
    rename,
    replace_file,
    require_unused,
    sync_folder,
    sync_to_disk,
    why,
)
from gm_companion.storage.pictures.folder import is_named_for, keep_picture, pictures_beside, stored_pictures
from gm_companion.storage.rescue import save_elsewhere
from gm_companion.storage.scratch import working_in
from gm_companion.storage.store import JOURNAL, Store, history_of
from gm_companion.world.illustrations import STORED_FILE

LARGEST_ARCHIVE = 4_000_000_000  # Bytes, packed or unpacked.
MOST_MEMBERS = 10_000
_LARGEST_LOG = 2_000_000_000
_CAMPAIGN = "campaign.toml"
_HISTORY = {f"campaign.history/{name}": name for name in (JOURNAL, *WAITING_FILES.values())}
_PICTURES = "campaign.pictures"
_PICTURE = re.compile(rf"{re.escape(_PICTURES)}/({STORED_FILE})")


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def write_archive(campaign: Path, archive: Path, now: int, scratch: Path) -> set[str]:
    """Of the campaign as the disk has it. Gives the files of the pictures that went in."""
    require_unused(archive)
    store = Store(campaign, now)
    try:
        with working_in(scratch):
            save_elsewhere(store, scratch / _CAMPAIGN, store.saved, [], now)
            with ZipFile(scratch / "packed", "w", ZIP_DEFLATED, strict_timestamps=False) as packed:
                files = _pack(packed, scratch, pictures_beside(store.folder))
                _require_within_limits(packed.infolist(), archive.name)
            with (scratch / "packed").open("r+b") as whole:
                sync_to_disk(whole.fileno())
            rename(scratch / "packed", archive, partial(require_unused, archive))
    except (OSError, ValueError) as error:
        raise Unsaved(f"{archive} can't be written: {why(error)}.") from None
    sync_folder(archive.parent)
    return files


def _pack(packed: ZipFile, scratch: Path, pictures: Path) -> set[str]:
    for member in (_CAMPAIGN, *_HISTORY):
        if (scratch / member).exists():
            packed.write(scratch / member, member)
    files = set()
    for file, content in stored_pictures(pictures):
        packed.writestr(f"{_PICTURES}/{file}", content, ZIP_STORED)
        files.add(file)
    return files


def _require_within_limits(members: list[ZipInfo], name: str) -> None:
    """By the sizes that it declares, past which `zipfile` never reads."""
    if len(members) > MOST_MEMBERS:
        raise Unreadable(f"{name} has over {MOST_MEMBERS:,} files, the most that an archive may.")
    if sum(member.file_size for member in members) > LARGEST_ARCHIVE:
        raise Unreadable(f"{name} holds over {LARGEST_ARCHIVE // 10**9} GB, the most that an archive may.")
    for member in members:
        most = _LARGEST_LOG if member.filename in _HISTORY else LARGEST_FILE
        if member.file_size > most:
            raise Unreadable(f"{name} holds a file of over {most // 10**6:,} MB, which no campaign has.")


def unpack_archive(archive: Path, now: int, scratch: Path) -> Path:
    """Into a new campaign beside it, whole or not at all. Gives that campaign's file."""
    scratch = scratch.resolve()
    with _opened(archive) as packed, working_in(scratch):
        _require_room(packed, archive)
        _unpack(packed, scratch)
        _require_readable(scratch / _CAMPAIGN, archive, now)
        return _moved(scratch / _CAMPAIGN, _unused_campaign(archive))


def restore_pictures(archive: Path, files: Iterable[str], folder: Path) -> set[str]:
    """Copy those of these pictures that it has into a campaign's folder. Gives the ones that it had."""
    restored = set()
    with _opened(archive) as packed:
        members = set(packed.namelist())
        for file in files:
            member = f"{_PICTURES}/{file}"
            content = packed.read(member) if member in members else b""
            if is_named_for(content, file):
                restored.add(keep_picture(folder, content, file.rpartition(".")[2]))
    return restored


@contextmanager
def _opened(archive: Path) -> Iterator[ZipFile]:
    if not os.path.isfile(archive):
        raise Unreadable(f"There is no file {archive}.")
    try:
        with ZipFile(archive) as packed:
            _require_ours(packed, archive)
            yield packed
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Unreadable(f"{archive} is damaged, or is no zip file: {error}.") from None
    except OSError as error:
        raise Unreadable(f"{archive} can't be unpacked: {why(error)}.") from None


def _require_ours(packed: ZipFile, archive: Path) -> None:
    members = packed.infolist()
    if _CAMPAIGN not in packed.namelist():
        raise Unreadable(f"{archive} is not a campaign's archive: it has no {_CAMPAIGN}.")
    _require_within_limits(members, archive.name)
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise Unreadable(f"{archive} has been packed again in a way that we don't read.")


def _require_room(packed: ZipFile, archive: Path) -> None:
    needed = sum(member.file_size for member in packed.infolist())
    if needed > shutil.disk_usage(archive.parent).free:
        raise Unreadable(f"{archive.name} needs {needed // 10**6 + 1:,} MB to unpack, and its disk hasn't the room.")


def _unpack(packed: ZipFile, scratch: Path) -> None:
    history = history_of(scratch / _CAMPAIGN)
    for member in dict.fromkeys(packed.namelist()):
        if member == _CAMPAIGN:
            path = scratch / _CAMPAIGN
        elif member in _HISTORY:
            path = history / _HISTORY[member]
        elif picture := _PICTURE.fullmatch(member):
            path = pictures_beside(history) / picture[1]
        else:
            continue
        path.parent.mkdir(exist_ok=True)
        with packed.open(member) as content:
            replace_file(path, pieces(content))


def _require_readable(campaign: Path, archive: Path, now: int) -> None:
    try:
        Store(campaign, now)
    except Unreadable as fault:
        raise Unreadable(f"The campaign in {archive} can't be read. {fault.message}") from None


def _parts(campaign: Path) -> tuple[Path, Path, Path]:
    """The file comes last, so that it is never there without the others."""
    history = history_of(campaign)
    return pictures_beside(history), history, campaign


def _unused_campaign(archive: Path) -> Path:
    """Named after the archive. Not even a stray history folder is taken over."""
    paths = numbered_paths(archive.parent, archive.stem, ".toml")
    return next(path for path in paths if not any(map(os.path.lexists, _parts(path))))


def _moved(unpacked: Path, campaign: Path) -> Path:
    for source, destination in zip(_parts(unpacked), _parts(campaign), strict=True):
        if source.exists():
            rename(source, destination, partial(require_unused, destination))
    sync_folder(campaign.parent)
    keep_copy(history_of(campaign), read_bytes(campaign))
    return campaign
