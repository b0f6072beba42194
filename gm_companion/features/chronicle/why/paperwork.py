"""What only the journal knows: when a fact was reported, what was overruled, and what was struck out."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_companion.campaign.history import History, Line
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.corrected import down_that_took
from gm_companion.campaign.records import Change, entered
from gm_companion.features.chronicle.why.deeds import deed
from gm_companion.features.chronicle.why.reasons import lasting
from gm_companion.features.chronicle.why.steps import Said, Step, joined
from gm_companion.rules.lace.facts import AnyFact, Hit, Report

LOOK_BACK = 150  # Lines that concern them.
LATE = 1000  # Milliseconds between a fact and its report.


def with_provenance(said: Said, present: Present, history: History, fact: AnyFact) -> Said:
    """What is said of a fact, followed by how it came to be on record, where that was out of the ordinary."""
    line = history.entry(entered(fact.id)[0])
    if fact.overruled:
        said = _followed_by(said, _overruling(line))
    if author := _author(line, fact):
        said = _followed_by(said, f"From {author}.")
    if not line:
        return said
    watch = present.moment.watch
    first = _as_entered(line, fact)
    if not first:
        return _followed_by(said, "This detail was added later.")
    if _as_told(first) != _as_told(fact):
        was = f"“{deed(present.campaign, first)}” at {watch(first.at)}"
        return _followed_by(said, f"Corrected since; it was entered as {was}.")
    if line.at - fact.at >= LATE:
        said = _followed_by(said, f"Reported {lasting(line.at - fact.at)} later, at {watch(line.at)}.")
        return said._replace(reported_late=True)
    return said


def _author(line: Line | None, fact: AnyFact) -> str:
    """A detail of a bare `down` is filed under that entry, but may be from another referee."""
    if isinstance(fact, Hit) and fact.grade and (fact.via or fact.told_after is not None):
        return fact.via
    return line.author if line else ""


def _as_told(fact: AnyFact) -> AnyFact:
    """Without what doubts have made of it, which is no correction."""
    if isinstance(fact, Hit):
        fact = replace(fact, location=fact.told_location or fact.location, told_location=None, after_down="")
    if isinstance(fact, Report):
        fact = replace(fact, repeats="")
    return fact


def _followed_by(said: Said, sentence: str) -> Said:
    return said._replace(what=joined(said.what, sentence))


def _overruling(line: Line | None) -> str:
    if not line or not line.overruled:
        return "The referee overruled the rules here."
    reasons = "; ".join(reason.rstrip(".") for reason in dict.fromkeys(line.overruled))
    return f"The referee overruled the rules here ({reasons})."


def _as_entered(line: Line, fact: AnyFact) -> AnyFact | None:
    for change in line.changes():
        if change.id == fact.id and isinstance(change.after, AnyFact):
            return change.after
    return None


def struck_out(present: Present, history: History, who: str) -> Iterator[Step]:
    """Facts of theirs that a correction took away, each at the time that it had."""
    seen = set()
    for line in reversed(history.shown_concerning(who, LOOK_BACK)):
        if line.kind != "entry" or line.entry in history.undone:
            continue
        for change in line.changes():
            was = change.before
            if not isinstance(was, AnyFact) or was.who != who or was.id in seen:
                continue
            if _is_theirs(present.campaign.facts.get(was.id), who):
                continue
            if _is_theirs(change.after, who):
                continue  # Only altered, and sealed since.
            seen.add(was.id)
            if not down_that_took(history, change):  # Or it counts, under the entry of the fall.
                yield _not_counted(present, line, was, change)


def _is_theirs(record: object, who: str) -> bool:
    return isinstance(record, AnyFact) and record.who == who


def _not_counted(present: Present, line: Line, was: AnyFact, change: Change) -> Step:
    watch = present.moment.watch
    fate = "struck out"
    if isinstance(change.after, AnyFact):
        fate = f"moved to {present.campaign.name_of(change.after.who)}"
    what = f"Not counted: “{deed(present.campaign, was)}” was {fate} at {watch(line.at)}."
    return Step(was.at, watch(was.at, seconds=True), what, tone="muted", entry=f"e{line.entry}")
