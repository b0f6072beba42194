"""What a story is made of."""

from typing import Any, Literal, NamedTuple


class Said(NamedTuple):
    """What happened, and the rule behind it."""

    what: str
    rule: str = ""
    tone: str = ""  # danger, warning, good or muted. The words always say as much.
    reported_late: bool = False


class Step(NamedTuple):
    """The same, with its place in the story."""

    at: int | None  # On the timeline. None if it waits on a halt, or nothing recorded the time.
    time: str
    what: str
    rule: str = ""
    tone: str = ""
    state: str = ""  # How it left them, if that changed.
    entry: str = ""
    future: bool = False
    reported_late: bool = False


class Span(NamedTuple):
    """A stretch of the timeline, for the chart. What is still to come is placed as if play ran on from now."""

    start: int
    end: int
    kind: Literal["window", "bleed", "treated", "treating", "broken", "halt"]
    wound: str = ""


class Plot(NamedTuple):
    wounds: tuple[tuple[str, str], ...] = ()  # Each one's id and name.
    spans: tuple[Span, ...] = ()
    death: int | None = None


class Why(NamedTuple):
    verdict: str
    steps: list[Step]
    plot: Plot = Plot()
    earlier: bool = False  # It opens with how they stood, and there is more to tell before that.


def why_data(why: Why) -> dict[str, Any]:
    fields = ("time", "what", "rule", "state", "entry", "future")
    steps = [{field: getattr(step, field) for field in fields} for step in why.steps]
    return {"verdict": why.verdict, "steps": steps, "earlier": why.earlier}


def why_text(why: Why) -> str:
    lines = [why.verdict]
    ahead = False
    for step in why.steps:
        if step.future and not ahead:
            lines.append("If nothing more is done:")
            ahead = True
        line = f"{step.time:>8}  {step.what}"
        if step.state:
            line += f" → {step.state}."
        if step.entry:
            line += f" ({step.entry})"
        lines.append(line)
        if step.rule:
            lines.append(f"{'':10}{step.rule}")
    return "\n".join(lines)


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
