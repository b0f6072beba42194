"""The triage plan for a chart: a lane for each medic, and one for those who are lost. Times are minutes from now."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gm_companion.features.triage.board import Board
from gm_companion.features.triage.brief import tag_of
from gm_companion.rules.clock import GAME
from gm_companion.rules.lace.afflictions import coming_death
from gm_companion.rules.lace.condition import Condition, status_words


class Span(NamedTuple):
    """A bar: a step, or whatever keeps a medic from starting."""

    lane: int
    start: float
    end: float
    text: str
    kind: Literal["step", "push", "busy"]
    chosen: bool = False
    who: str = ""  # The patient.
    short: str = ""  # For a bar that has no room for its text.


class Mark(NamedTuple):
    """A step's deadline, or the death of someone who is `lost`."""

    lane: int
    at: float
    text: str
    lost: bool = False
    chosen: bool = False
    who: str = ""


class Lanes(NamedTuple):
    names: tuple[str, ...] = ()
    spans: tuple[Span, ...] = ()
    marks: tuple[Mark, ...] = ()


def lanes_of(board: Board, chosen: str | None) -> Lanes:
    """`chosen`: the patient who is to stand out."""
    with_steps = {step.medic for step in board.steps}
    medics = [who for who in board.brief.situation.people if who.id in with_steps or (who.task and who.task.patient)]
    names = [board.brief.tag(medic.id) for medic in medics]
    spans: list[Span] = []
    marks: list[Mark] = []
    for lane, medic in enumerate(medics):
        spans += _held_up(board, lane, medic, chosen)
        for span, deadline in _steps(board, lane, medic, chosen):
            spans.append(span)
            marks.append(deadline)
    if deaths := list(_deaths(board, len(medics), chosen)):
        marks += deaths
        names.append("Lost")
    return Lanes(tuple(names), tuple(spans), tuple(marks))


def _minutes(board: Board, time: int) -> float:
    return max(0, time - board.present.play_on(GAME)) / 60_000


def _held_up(board: Board, lane: int, medic: Condition, chosen: str | None) -> Iterator[Span]:
    """The work that a medic has in hand, or their wait to be got back on their feet."""
    if task := medic.task:
        ends = _minutes(board, task.ends)
        if patient := board.present.campaign.characters.get(task.patient or ""):
            yield Span(lane, 0, ends, tag_of(patient), "busy", patient.id == chosen, patient.id, f"#{patient.number}")
        else:
            yield Span(lane, 0, ends, task.name, "busy")
        return
    first = next((step for step in board.steps if step.medic == medic.id), None)
    if first and first.waits:
        yield Span(lane, 0, _minutes(board, first.start), status_words(medic.status), "busy")


def _steps(board: Board, lane: int, medic: Condition, chosen: str | None) -> Iterator[tuple[Span, Mark]]:
    for step in board.steps:
        if step.medic != medic.id:
            continue
        number = f"#{board.brief.number(step.patient)}"
        pushes = "!" * step.pushes
        is_chosen = step.patient == chosen
        span = Span(
            lane,
            _minutes(board, step.start),
            _minutes(board, step.ends),
            board.brief.tag(step.patient) + pushes,
            "push" if pushes else "step",
            is_chosen,
            step.patient,
            number + pushes,
        )
        yield span, Mark(lane, _minutes(board, step.due), number, chosen=is_chosen, who=step.patient)


def _deaths(board: Board, lane: int, chosen: str | None) -> Iterator[Mark]:
    for loss in board.plan.losses:
        if board.brief.is_extra(loss.who) and loss.who != chosen:
            continue
        if death := coming_death(board.brief.people[loss.who]):
            tag = board.brief.tag(loss.who)
            yield Mark(lane, _minutes(board, death.at), tag, lost=True, chosen=loss.who == chosen, who=loss.who)
