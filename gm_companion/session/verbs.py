"""What `gm-companion new`, `recover` and `run` do."""

from pathlib import Path

from gm_companion.rules.refusal import Refusal
from gm_companion.session.clocks import DrivenClock, SystemClock
from gm_companion.session.computer.console import put_out, tell
from gm_companion.session.script import run_script, script_lines, standard_input
from gm_companion.session.session import Session
from gm_companion.storage.rescue import recover_from_backup
from gm_companion.storage.store import create_campaign, title_for


def new(campaign: Path) -> None:
    create_campaign(campaign, title_for(campaign))
    put_out(f"Created {campaign}.")


def recover(campaign: Path) -> None:
    _, message = recover_from_backup(campaign, SystemClock().wall())
    put_out(message)


def run(campaign: Path, script: Path | None, *, new: bool, json: bool, keep_going: bool, rehearse: int | None) -> bool:
    """Says whether every command was accepted. `rehearse` is the instant at which a driven clock starts."""
    is_rehearsal = rehearse is not None
    lines = standard_input() if script is None or script == Path("-") else script_lines(script)
    if new:
        create_campaign(campaign, title_for(campaign, practice=is_rehearsal))
    clock = SystemClock() if rehearse is None else DrivenClock(rehearse)
    with Session(campaign, clock) as session:
        if is_rehearsal and not session.campaign.title.practice:
            raise Refusal(f"{campaign} is a real campaign. --rehearse works only on one that was made with it.")
        accepted = run_script(session, lines, as_json=json, keep_going=keep_going)
    tell(session.notices())
    if session.trouble:
        tell([session.trouble])
    return accepted
