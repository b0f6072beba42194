"""A character's latest wounds, with their windows and treatments, laid along the timeline."""

from collections.abc import Sequence

from gm_companion.campaign.present import Present
from gm_companion.campaign.unfolding import Turn
from gm_companion.features.chronicle.why.results import wound_pairs
from gm_companion.features.chronicle.why.steps import Plot, Span
from gm_companion.rules.lace.facts import Hit
from gm_companion.rules.lace.wounds import Wound

MOST_WOUNDS = 6
SAME_FIGHT = 3_600_000  # A wound from longer before the latest would squeeze the rest into slivers.


def plot(
    present: Present, turns: Sequence[Turn], instants: Sequence[int], halts: Sequence[tuple[int, int | None]]
) -> Plot:
    wounds: dict[str, tuple[Wound, int]] = {}
    windows: dict[str, int] = {}  # When each of those still open began, and likewise each treatment under way.
    aid: dict[str, int] = {}
    spans: list[Span] = []
    death = None
    for (cause, before, after, future), at in zip(turns, instants, strict=True):
        if isinstance(cause, Hit) and cause.who == after.id:
            wound = after.wound(cause.id)
            wounds[wound.id] = wound, at
            windows[wound.id] = at
        for was, now in wound_pairs(before, after):
            if was.treatment != now.treatment or was.treated != now.treated:
                if was.treatment or now.treated > was.treated:
                    finished = now.treated and not now.treatment
                    kind = ("treating" if future else "treated") if finished else "broken"
                    spans.append(Span(aid.pop(now.id, at), at, kind, now.id))  # type: ignore[arg-type]
                if now.treatment:
                    aid[now.id] = at
        for wound_id in windows.keys() - {wound.id for wound in after.wounds if wound.open}:
            spans.append(_window(wounds[wound_id][0], windows.pop(wound_id), at))
        death = (death if before.due else at) if after.due else None
    for wound in turns[-1].after.wounds if turns else ():  # The story stops at a death, and these were open then.
        last = turns[-1].after.now
        if wound.id in windows:
            spans.append(_window(wound, windows[wound.id], instants[-1] + wound.closes - last))
        if wound.treatment and wound.id in aid:
            spans.append(Span(aid[wound.id], instants[-1] + wound.treatment.ends - last, "treating", wound.id))
    latest = max((at for _, at in wounds.values()), default=0)
    shown = {key: str(wound.blow) for key, (wound, at) in wounds.items() if latest - at <= SAME_FIGHT}
    shown = dict(list(shown.items())[-MOST_WOUNDS:])
    if not (spans := [span for span in spans if span.wound in shown]):
        return Plot()
    start, end = min(span.start for span in spans), max(span.end for span in spans)
    stopped = (Span(max(a, start), min(present.moment.at if b is None else b, end), "halt") for a, b in halts)
    return Plot(tuple(shown.items()), (*(span for span in stopped if span.start < span.end), *spans), death)


def _window(wound: Wound, start: int, end: int) -> Span:
    return Span(start, end, "bleed" if wound.severed else "window", wound.id)
