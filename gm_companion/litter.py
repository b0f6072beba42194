"""The files that systems and editors leave among ours, such as the `._people.toml` that a Mac writes on a stick."""

import re
from pathlib import Path

LITTER = r"(?i:\._.*|~\$.*|\.~lock\..*|\.DS_Store|Thumbs\.db|desktop\.ini|__MACOSX)"


def is_litter(path: Path) -> bool:
    return re.fullmatch(LITTER, path.name) is not None


def files_in(folder: Path, pattern: str) -> list[Path]:
    """In the order of their names."""
    return sorted(path for path in folder.glob(pattern) if not is_litter(path))
