"""Judging a request that may reach back to sealed history, or far into the record, while play goes on."""

from collections.abc import Callable
from functools import partial
from random import Random

from gm_companion.campaign.groundwork import Groundwork, Lengthy
from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.campaign.reopening import Reopened
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.campaign.work import Work, pause
from gm_companion.language.kinds.entries import TIMED_TABLES
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.session.judging import judge
from gm_companion.session.outcome import Outcome


def judge_reopening(
    present: Present,
    latest: Callable[[], Present],
    history: History,
    request: Request,
    chance: Random,
    groundwork: Groundwork,
) -> Work[Outcome]:
    """As `judge`, but reopening as much as it needs. The outcome is of the campaign as it is when this ends."""
    try:
        return judge(present, history, request, chance, groundwork)
    except Sealed as sealed:
        if request.permit:
            raise Refusal("That reaches back to sealed history, so it is for the GM to record.") from None
        obstacle = sealed.with_traceback(None)
    waiting = request.made_by(present.moment.at)
    attempt = partial(judge, history=history, request=waiting, chance=chance, groundwork=groundwork)
    reopened = Reopened(present.campaign, history)
    meant: set[str] = set()
    while True:
        yield from _clear_away(obstacle, reopened, present)
        try:
            outcome = attempt(latest().of(reopened.campaign))
            meant = meant or _corrected(outcome)
            yield from pause(reopened.campaign.facts, "Nearly done")
            present = latest()
            if present.campaign is not reopened.sealed:
                if not reopened.follow(present.campaign):
                    reopened = Reopened(present.campaign, history)
                outcome = attempt(present.of(reopened.campaign))
            break
        except Sealed as sealed:
            obstacle = sealed.with_traceback(None)
    if not meant <= _corrected(outcome):  # `amend 17 1b`, say, and 17 has been hit again.
        raise Refusal("A call came in meanwhile, and now that means something else. Name the entry, as in e41.")
    outcome.reopened = reopened.records
    return outcome


def _clear_away(obstacle: Sealed, reopened: Reopened, present: Present) -> Work[None]:
    if isinstance(obstacle, Lengthy):
        yield from obstacle.prepare(present.moment)
    else:
        yield from reopened.further(obstacle.is_still_so)
        yield from present.of(reopened.campaign).working_out()
        yield from reopened.packing()


def _corrected(outcome: Outcome) -> set[str]:
    return {change.id for change in outcome.changes if change.before and change.table in TIMED_TABLES}
