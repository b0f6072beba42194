"""Writing a file for use elsewhere: a roster, a PDF, a handout."""

import re
from pathlib import Path

from gm_companion.storage.cache import forget
from gm_companion.storage.decoding import decoded
from gm_companion.storage.disk import Unsaved, create_file, read_bytes, replace_file, require_portable, unused_path, why


def export_file(path: Path, content: bytes, history: Path, put_by: str = "replaced") -> Path | None:
    """A file that it replaces is first put by in that folder of the campaign's history. Gives where."""
    require_portable(path)
    kept = None
    try:
        path = path.resolve()
        if _is_inside(path, history):
            raise Unsaved(f"{path} is inside the campaign's history folder. Choose another place.")
        if not path.exists():
            replace_file(path, content)  # By way of a draft, so that no crash leaves half a file under this name.
            return None
        if not path.is_file():
            raise Unsaved(f"{path} is not a file. Give a file's name.")
        old = read_bytes(path)
        if re.search(r"""^\s*["']?format["']?\s*=""", decoded(old).text[:100_000], re.I | re.M):
            raise Unsaved(f"{path} is a campaign, and won't be replaced. Choose another name.")
        (history / put_by).mkdir(parents=True, exist_ok=True)
        kept = unused_path(history / put_by, path.stem, path.suffix)
        create_file(kept, old)
        replace_file(path, content)
    except OSError as error:
        if kept:
            forget(kept)  # The file itself is still there.
        raise Unsaved(f"{path} can't be written: {why(error)}.") from None
    return kept


def _is_inside(path: Path, folder: Path) -> bool:
    """However it is spelled: a Mac takes no notice of capitals."""
    if path.is_relative_to(folder):
        return True
    return folder.exists() and any(parent.exists() and parent.samefile(folder) for parent in path.parents)
