"""What the commands about saving ask of the open campaign, since only it can reach the disk."""

from typing import Literal, NamedTuple


class FileTask(NamedTuple):
    kind: Literal["back up", "list", "compare", "restore", "catch up", "save as", "take over"]
    number: int = 0  # A backup's.
    path: str = ""
    halt: bool = False  # The time since the backup is no play time.
    overruling: bool = False
