"""The job of saving a copy as an archive."""

from pathlib import Path

from gm_companion.campaign.state import Campaign
from gm_companion.language.effects import Answer, Job
from gm_companion.rules.text import counted, listed
from gm_companion.storage.archive import write_archive
from gm_companion.storage.disk import require_unused
from gm_companion.storage.scratch import scratch_beside

LEFT_OUT = "The players' safety notes, the phones' tokens, the tray and the backups are not in it."


def archiving(campaign: Campaign, path: Path, archive: Path, now: int) -> Job:
    """The worker reads the campaign from the disk for itself, so play goes on however long its history is."""
    require_unused(archive)
    names = {picture.file: picture.name for picture in campaign.tables["pictures"].values()}
    scratch = scratch_beside(archive)
    return Job(_archived, (path, archive, now, names, scratch), str(archive), writes_its_file=True, scratch=scratch)


def _archived(path: Path, archive: Path, now: int, names: dict[str, str], scratch: Path) -> Answer:
    packed = write_archive(path, archive, now, scratch)
    missing = [name for file, name in names.items() if file not in packed]
    pictures = len(names) - len(missing)
    message = f"Saved the campaign, its history and {counted(pictures, 'picture')} as {archive}. {LEFT_OUT}"
    if missing:
        message += f" Nor are these pictures, which are missing here: {listed(missing, most=6)}."
    return Answer(message, {"file": str(archive), "pictures": pictures, "missing": missing})
