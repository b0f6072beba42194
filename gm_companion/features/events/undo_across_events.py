"""Undo and redo across the start or end of an event, without letting the days in between count as play."""

from gm_companion.campaign.queries.schedule import between_events
from gm_companion.campaign.records import Halt
from gm_companion.language.call import Call


def keep_halted(call: Call) -> None:
    """Halt play, if an undo or a redo has crossed the start or end of an event.

    Mending Sunday's XP on Wednesday must not turn out to have run the clocks for three days, and going back to
    between events must stop them. Like a halt typed as it happens, the one made here is in no entry to be undone.
    """
    was_between = between_events(call.before.campaign)
    if was_between == between_events(call.campaign):
        return
    start: int | None = call.now
    if was_between:
        start = call.before.campaign.clocks.game.halted_since(call.now)
    if start is not None and call.campaign.clocks.game.halted_since(start) is None:
        taken = call.campaign.tables["clock"]
        ids = (f"e{call.history.last_entry}.{part}" for part in range(900_000, 1_000_000))  # Past any entry's own.
        call.put(Halt(id=next(each for each in ids if each not in taken), at=start))
    if was_between and call.present.halted:
        call.remarks.append("Play stays halted: go resumes it.")
