"""A character's latest wounds, with their windows and treatments, laid along the timeline."""

from collections.abc import Iterator, Sequence
from typing import Literal

from gm_companion.campaign.present import Present
from gm_companion.campaign.unfolding import Turn
from gm_companion.features.chronicle.why.results import new_harm, wound_pairs
from gm_companion.features.chronicle.why.steps import Plot, Span
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import Hit
from gm_companion.rules.lace.wounds import Wound

MOST_WOUNDS = 6
SAME_FIGHT = 3_600_000  # A wound from longer before the latest would squeeze the rest into slivers.


def plot(
    present: Present, turns: Sequence[Turn], instants: Sequence[int], halts: Sequence[tuple[int, int | None]]
) -> Plot:
    trace = _Trace()
    for turn, at in zip(turns, instants, strict=True):
        trace.follow(turn, at)
    if turns:
        trace.finish(turns[-1].after, instants[-1])
    shown = trace.latest_wounds()
    spans = [span for span in trace.spans if span.wound in shown]
    if not spans:
        return Plot()
    return Plot(tuple(shown.items()), (*_halts_among(spans, halts, present.moment.at), *spans), trace.death)


class _Trace:
    """The spans of a story, gathered a turn at a time."""

    def __init__(self) -> None:
        self.spans: list[Span] = []
        self.death: int | None = None
        self._wounds: dict[str, tuple[Wound, int]] = {}  # Each as it was struck, and when.
        self._open_since: dict[str, int] = {}  # By wound: when its window opened, if it is still open.
        self._treated_since: dict[str, int] = {}  # Likewise, a treatment that is under way.

    def follow(self, turn: Turn, at: int) -> None:
        cause, before, after, future = turn
        struck = [wound for wound in new_harm(before, after) if wound.struck == after.now]
        if isinstance(cause, Hit) and cause.who == after.id:
            struck.append(after.wound(cause.id))
        for wound in struck:
            self._wounds[wound.id] = wound, at
            self._open_since[wound.id] = at
        for was, now in wound_pairs(before, after):
            if was.treatment != now.treatment or was.treated != now.treated:
                self._follow_treatment(was, now, at, future)
        still_open = {wound.id for wound in after.wounds if wound.open}
        for wound_id in self._open_since.keys() - still_open:
            wound, _ = self._wounds[wound_id]
            self.spans.append(_window(wound, self._open_since.pop(wound_id), at))
        if not after.due:
            self.death = None
        elif not before.due:
            self.death = at

    def _follow_treatment(self, was: Wound, now: Wound, at: int, future: bool) -> None:
        if was.treatment or now.treated > was.treated:
            start = self._treated_since.pop(now.id, at)
            self.spans.append(Span(start, at, _how_it_ended(now, future), now.id))
        if now.treatment:
            self._treated_since[now.id] = at

    def finish(self, who: Condition, at: int) -> None:
        """A story stops at a death. Whatever was open then runs on to its own end."""
        for wound in who.wounds:
            if wound.id in self._open_since:
                self.spans.append(_window(wound, self._open_since[wound.id], at + wound.closes - who.now))
            if wound.treatment and wound.id in self._treated_since:
                end = at + wound.treatment.ends - who.now
                self.spans.append(Span(self._treated_since[wound.id], end, "treating", wound.id))

    def latest_wounds(self) -> dict[str, str]:
        """Their names, by id."""
        latest = max((at for _, at in self._wounds.values()), default=0)
        of_the_fight = [wound for wound, at in self._wounds.values() if latest - at <= SAME_FIGHT]
        return {wound.id: str(wound.blow) for wound in of_the_fight[-MOST_WOUNDS:]}


def _how_it_ended(wound: Wound, future: bool) -> Literal["treated", "treating", "broken"]:
    if wound.treatment or not wound.treated:
        return "broken"
    return "treating" if future else "treated"


def _window(wound: Wound, start: int, end: int) -> Span:
    return Span(start, end, "bleed" if wound.severed else "window", wound.id)


def _halts_among(spans: Sequence[Span], halts: Sequence[tuple[int, int | None]], now: int) -> Iterator[Span]:
    first = min(span.start for span in spans)
    last = max(span.end for span in spans)
    for since, until in halts:
        start = max(since, first)
        if until is None:
            until = now
        end = min(until, last)
        if start < end:
            yield Span(start, end, "halt")
