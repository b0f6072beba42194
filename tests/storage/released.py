"""Campaigns as each format stored them. The files in `kept/` must never be changed."""

import shutil
from pathlib import Path

from tests.play import Play

KEPT = Path(__file__).parent / "kept"


def kept(name, folder, at):
    shutil.copy(KEPT / f"{name}.toml", folder / "zenda.toml")
    (folder / "zenda.history").mkdir()
    shutil.copy(KEPT / f"{name}.journal", folder / "zenda.history" / "journal.log")
    return Play(folder, at)
