"""The end of a job, wherever its work was done."""

import os
from pathlib import Path

from gm_companion.commands.effects import Answer, Job
from gm_companion.storage.exports import export_file


def finished(job: Job, answer: Answer, history: Path) -> Answer:
    """Writes its file, if it has one."""
    kept = export_file(Path(os.path.expanduser(job.file)), answer.content, history) if job.file else None
    return answer._replace(message=f"{answer.message} The file that was there is kept as {kept}.") if kept else answer
