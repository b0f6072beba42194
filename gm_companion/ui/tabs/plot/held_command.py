"""The command that a cue holds. It may come from anyone's file, so only a press runs it, once it has been shown."""

from typing import NamedTuple

from gm_companion.campaign.tables.cues import Cue
from gm_companion.features.cues.commands import fire
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.ui.controller import Controller, Reply


class Forecast(NamedTuple):
    words: str
    works: bool


def forecast(controller: Controller, line: str) -> Forecast:
    """What it would do. No file is read or written to find out."""
    try:
        outcome = controller.session.preview(Request(line))
    except Refusal as refusal:
        return Forecast(f"{line} → can't be run now: {refusal.message}", False)
    if outcome.kind not in (None, "entry"):  # Such as undo, which would mean something else after the firing.
        return Forecast(f"{line} → it is offered once the cue has been fired.", False)
    return Forecast(f"{line} → if it is run: {outcome.message}", True)


def fire_and_run(controller: Controller, cue: Cue) -> Reply:
    """Two entries, so that the command can be undone by itself."""
    reply = controller.submit(fire.request(cue))
    if reply.state != "done":
        return reply
    return controller.run(cue.command)
