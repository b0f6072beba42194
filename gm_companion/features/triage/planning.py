"""Making the triage plan, for the `plan` command and the Field tab alike."""

from itertools import count
from weakref import WeakKeyDictionary

from gm_companion.campaign.history import History
from gm_companion.features.triage.brief import Brief
from gm_companion.features.triage.data import plan_data
from gm_companion.features.triage.words import plan_lines
from gm_companion.language.effects import Answer
from gm_companion.rules.triage.planner import planned
from gm_companion.rules.triage.situation import Plan

_sittings: WeakKeyDictionary[History, int] = WeakKeyDictionary()
_numbers = count()
# Kept by whichever process plans, so that the command and the panel both keep to what medics have been told.
_latest: dict[int, Plan] = {}


def sitting(history: History) -> int:
    """A number that stands for one open campaign, in any process."""
    return _sittings.setdefault(history, next(_numbers))


def next_plan(brief: Brief, sitting: int) -> Plan:
    """The plan for this brief, which keeps to the sitting's last one where it can."""
    plan = planned(brief.situation, _latest.get(sitting))
    _latest.clear()
    _latest[sitting] = plan
    return plan


def plan_answer(brief: Brief, sitting: int, lead: str) -> Answer:
    """The reply to `plan`. `lead`: what it says first, if anything."""
    plan = next_plan(brief, sitting)
    text = "\n".join(plan_lines(brief, plan))
    if lead:
        text = f"{lead} {text}"
    return Answer(text, plan_data(brief, plan))
