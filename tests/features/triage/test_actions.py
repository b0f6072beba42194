"""The window's buttons do just what the plan's JSON tells a script to."""

import pytest

from gm_companion.features.triage.actions import burn_requests, help_requests, step_request
from gm_companion.features.triage.brief import brief_of
from gm_companion.features.triage.commands import plan_walk
from gm_companion.features.triage.data import plan_data
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.triage.planner import planned

BATTLES = {
    "a pushed step, with a choice of Ability": ['learn Anna "Heal Light Wounds" 1m', "Guy 3b 2la -8"],
    "cauterising": ["learn Anna Cauterise 30s", "Guy 5la"],
    "a medic's Tie": ["spend Anna drive 5", "tie Anna Home 1", "Guy 3b 2la -8"],
    "a medic's work": ["learn Anna Forge 1h", "use Anna Forge", "Guy 3b 2la"],
    "a medic's shock": ["Anna 3b", "Guy 3b 2la -5"],
    "a patient's Tie": ["tie Guy Home 3", "spend Anna drive 5", "Guy 3b 2la -9"],
}


@pytest.mark.parametrize("lines", BATTLES.values(), ids=BATTLES)
def test_requests_and_lines_agree(play, lines):
    play.do("add Guy", "add Anna", 'learn Anna "Bind Wounds" 3m', *lines)
    campaign = play.session.campaign
    brief = brief_of(play.session.present())
    plan = planned(brief.situation)
    data = plan_data(brief, plan)
    requests = [step_request(campaign, brief, step) for step in plan.steps]
    requests += [each for offer in plan.helps for each in help_requests(campaign, brief, offer)]
    requests += [each for loss in plan.losses for each in burn_requests(campaign, brief, loss)]
    told = [step["command"] for step in data["steps"]]
    told += [line for offer in data["helps"] for line in offer["commands"]]
    told += [line for loss in data["lost"] if loss["burn"] for line in loss["burn"]["commands"]]
    assert requests
    for request, line in zip(requests, told, strict=True):
        assert play.session.preview(request).changes == play.session.preview(Request(line)).changes


def test_a_walk_is_checked_and_spelled(play):
    assert [play.session.submit(plan_walk.request(seconds)).words for seconds in (90, 0)] == [
        "plan walk 1m30s",
        "plan walk none",
    ]
    for seconds in (-1, 3601):
        with pytest.raises(Refusal):
            play.session.submit(plan_walk.request(seconds))
