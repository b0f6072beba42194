"""Judging a request that may reach back to sealed history, while play goes on."""

from collections.abc import Callable
from random import Random

from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.campaign.reopening import Reopened
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.campaign.work import Work, pause
from gm_companion.language.entries import TIMED_TABLES
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.session.judging import judge
from gm_companion.session.outcome import Outcome


def judge_reopening(
    present: Present, latest: Callable[[], Present], history: History, request: Request, chance: Random
) -> Work[Outcome]:
    """As `judge`, but reopening as much as it needs. The outcome is of the campaign as it is when this ends."""
    try:
        return judge(present, history, request, chance)
    except Sealed as sealed:
        if request.permit:
            raise Refusal("That reaches back to sealed history, so it is for the GM to record.") from None
        must_go_on = sealed.is_still_so
    request = request.made_by(present.moment.at)
    reopened = Reopened(present.campaign, history)
    meant: set[str] = set()
    while True:
        yield from reopened.further(must_go_on)
        yield from latest().of(reopened.campaign).working_out()
        try:
            outcome = judge(latest().of(reopened.campaign), history, request, chance)
            meant = meant or _corrected(outcome)
            yield from pause(reopened.changes, "Nearly done")
            present = latest()
            if present.campaign is not reopened.sealed:
                if not reopened.follow(present.campaign):
                    reopened = Reopened(present.campaign, history)
                outcome = judge(present.of(reopened.campaign), history, request, chance)
        except Sealed as sealed:
            must_go_on = sealed.is_still_so
            continue
        if not meant <= _corrected(outcome):  # `amend 17 1b`, say, and 17 has been hit again.
            raise Refusal("A call came in meanwhile, and now that means something else. Name the entry, as in e41.")
        outcome.reopened = reopened.changes
        return outcome


def _corrected(outcome: Outcome) -> set[str]:
    return {change.id for change in outcome.changes if change.before and change.table in TIMED_TABLES}
