"""Doubts in someone's story: those that are open, and how the others were settled."""

from collections.abc import Iterator

from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.doubts import open_doubts
from gm_companion.campaign.state import Campaign
from gm_companion.features.chronicle.why.deeds import deed
from gm_companion.features.chronicle.why.paperwork import LOOK_BACK
from gm_companion.features.chronicle.why.steps import Said, Step, joined
from gm_companion.features.field.doubts.commands import MOST_TRIED, doubt, would_do
from gm_companion.features.field.doubts.views import doubt_views
from gm_companion.rules.lace.facts import AnyFact
from gm_companion.rules.text import counted


def repeated(campaign: Campaign, fact: AnyFact) -> Said:
    what = f"Counted once: “{deed(campaign, fact)}” was reported again."
    return Said(what, "Two reports of one thing count from the earlier time.", "muted")


def with_open_doubts(verdict: str, present: Present, who: str) -> str:
    count = sum(each.who == who for each in open_doubts(present.campaign))
    if not count:
        return verdict
    return joined(verdict, f"This may change: {counted(count, 'open doubt')}.")


def doubt_steps(present: Present, history: History, who: str) -> Iterator[Step]:
    watch = present.moment.watch
    for place, view in enumerate(doubt_views(present, who)):
        what = f"Open doubt {view.number}: {view.question} {view.meanwhile}"
        answers = ""
        if place < MOST_TRIED:
            answers = " ".join(f"{each.label}: {would_do(present, history, each)}." for each in view.answers)
        yield Step(view.at, watch(view.at, seconds=True), what, answers, "warning", entry=view.entries[-1])
    for line in history.shown_concerning(who, LOOK_BACK):
        if line.command == doubt.name and not history.is_undone(line):
            what = f"The referee settles a doubt. {line.summary}."
            yield Step(line.at, watch(line.at, seconds=True), what, entry=f"e{line.entry}")
