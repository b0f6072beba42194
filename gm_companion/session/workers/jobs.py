"""The end of a job, wherever its work was done."""

import os
from collections.abc import Callable
from pathlib import Path

from gm_companion.language.effects import Answer, Export, Fetch, Job
from gm_companion.rules.refusal import Refusal
from gm_companion.session.outcome import Outcome
from gm_companion.storage.exports import export_file
from gm_companion.storage.safety_file import REPLACED_NOTES


def supplied(attempt: Callable[[], Outcome]) -> Outcome:
    """Does on the spot any reading that a command asks for. The window has a worker for that."""
    for _ in range(3):
        outcome = attempt()
        fetch = outcome.effect
        if not isinstance(fetch, Fetch):
            return outcome
        try:
            fetch.keep(fetch.work(*fetch.arguments))
        except Refusal as refusal:
            fetch.keep(refusal)
    raise Refusal("The file keeps changing while it is being read. Try again once it has been saved.")


def finished(job: Job, result: Answer | Export, history: Path) -> Export:
    """Writes its file, if it has one."""
    export = result if isinstance(result, Export) else Export(result)
    if not job.file or job.writes_its_file:
        return export
    answer, remember = export
    put_by = REPLACED_NOTES if job.is_personal else "replaced"
    kept = export_file(Path(os.path.expanduser(job.file)), answer.content, history, put_by)
    if kept:
        answer = answer._replace(message=f"{answer.message} The file that was there is kept as {kept}.")
    return Export(answer, remember)
