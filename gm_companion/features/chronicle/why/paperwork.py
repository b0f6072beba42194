"""What only the journal knows: when a fact was reported, what was overruled, and what was struck out."""

from collections.abc import Iterator

from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.corrected import down_that_took
from gm_companion.campaign.records import entered
from gm_companion.features.chronicle.why.deeds import deed
from gm_companion.features.chronicle.why.reasons import lasting
from gm_companion.features.chronicle.why.steps import Step
from gm_companion.rules.lace import facts

LOOK_BACK = 150  # Lines that concern them.
LATE = "Reported "
OVERRULED = "Overruled by the referee: "


def provenance(present: Present, history: History, fact: facts.AnyFact) -> Iterator[str]:
    line, watch = history.entry(entered(fact.id)[0]), present.moment.watch
    if fact.overruled:
        reason = line.message.partition(OVERRULED)[2].partition(". ")[0].rstrip(".") if line else ""
        yield f"The referee overruled the rules here{f' ({reason})' if reason else ''}."
    if not line:
        return
    first = next((change.after for change in line.changes() if (change.table, change.id) == ("facts", fact.id)), None)
    if not isinstance(first, facts.AnyFact):
        yield "This detail was added later."
    elif first != fact:
        yield f"Corrected since; it was entered as “{deed(present.campaign, first)}” at {watch(first.at)}."
    elif line.at - fact.at >= 1000:
        yield f"{LATE}{lasting(line.at - fact.at)} later, at {watch(line.at)}."


def struck_out(present: Present, history: History, who: str) -> Iterator[Step]:
    """Facts of theirs that a correction took away, each at the time that it had."""
    campaign, watch, seen = present.campaign, present.moment.watch, set()
    for line in reversed(history.concerning(who)[-LOOK_BACK:]):
        if line.kind != "entry" or line.entry in history.undone:
            continue
        for change in line.changes():
            was, now = change.before, campaign.facts.get(change.id)
            if not isinstance(was, facts.AnyFact) or was.who != who or was.id in seen or (now and now.who == who):
                continue
            if isinstance(change.after, facts.AnyFact) and change.after.who == who:
                continue  # Only altered, and sealed since.
            seen.add(was.id)
            if down_that_took(history, change):
                continue  # It counts, under the entry of the fall.
            fate = f"moved to {campaign.name_of(change.after.who)}" if isinstance(change.after, facts.AnyFact) else ""
            what = f"Not counted: “{deed(campaign, was)}” was {fate or 'struck out'} at {watch(line.at)}."
            yield Step(was.at, watch(was.at, seconds=True), what, tone="muted", entry=f"e{line.entry}")
