"""Undo and redo across a night, or the start or end of an event, without letting the time between count as play."""

from collections.abc import Sequence

from gm_companion.campaign.queries.schedule import between_events
from gm_companion.campaign.records import Change, Halt, entered
from gm_companion.features.events.night import THE_NIGHT
from gm_companion.language.call import Call

A_SLIP = 60_000  # A night that is undone within so many milliseconds was never meant.
_SPARE_PARTS = range(900_000, 1_000_000)  # Of an entry: past any of its own.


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
        _halt_at(call, start)
    if was_between and call.present.halted:
        call.remarks.append("Play stays halted: go resumes it.")


def keep_the_night_halted(call: Call, night: Sequence[Change]) -> None:
    """Undoing a night takes back its dawn and its recovery. But everyone did sleep, unless it was only a slip."""
    for halt in (change.after for change in night if isinstance(change.after, Halt)):
        if call.now - halt.at < A_SLIP:
            continue
        if call.campaign.clocks.game.halted_since(halt.at) is None:
            _halt_at(call, halt.at, THE_NIGHT)
        call.remarks.append("The halt for the night stays.")


def drop_the_kept_halt(call: Call, night: Sequence[Change]) -> None:
    """A night that is redone has its own halt again."""
    starts = {change.after.at for change in night if isinstance(change.after, Halt)}
    halts = [fact for fact in call.campaign.tables["clock"].values() if isinstance(fact, Halt) and fact.at in starts]
    call.drop(*(halt for halt in halts if halt.reason == THE_NIGHT and entered(halt.id)[1] in _SPARE_PARTS))


def _halt_at(call: Call, start: int, reason: str = "") -> None:
    taken = call.campaign.tables["clock"]
    ids = (f"e{call.history.last_entry}.{part}" for part in _SPARE_PARTS)
    call.put(Halt(id=next(each for each in ids if each not in taken), at=start, reason=reason))
