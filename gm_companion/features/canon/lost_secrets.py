"""Text is kept from the players while it names a secret, so it would show once that name has gone."""

from msgspec.structs import replace

from gm_companion.features.canon.secrecy import gives_away
from gm_companion.language.call import Call
from gm_companion.rules.initiative import Mark
from gm_companion.rules.text import listed
from gm_companion.world.secret_marks import MARK


def keep_unseen(call: Call) -> None:
    """Hide the timers and conditions that named a secret, after it has been renamed or removed."""
    before = call.before.campaign
    after = call.campaign
    marked: dict[str, None] = {}

    def exposed(text: str) -> bool:
        return gives_away(before, text) and not gives_away(after, text)

    def covered(mark: Mark) -> Mark:
        if exposed(mark.name):
            mark = replace(mark, name=f"{MARK} {mark.name}")
            marked[f"“{mark.name}”"] = None
        return mark

    timers = [timer for timer in after.timers.values() if not timer.hidden and exposed(timer.name)]
    if timers:
        call.put(*(replace(timer, hidden=True) for timer in timers))
        call.remarks.append(f"Timers with that name in them stay hidden: {listed([t.name for t in timers], most=4)}.")
    seats = []
    for seat in after.board.seats:
        seats.append(replace(seat, conditions=tuple(map(covered, seat.conditions))))
    if marked:
        call.put(replace(after.board, seats=tuple(seats)))
        call.remarks.append(f"Conditions with that name in them stay hidden, as {listed(list(marked), most=4)}.")
