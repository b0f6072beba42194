"""The ways to settle a waiting line or a doubt, each with what it would do as things stand."""

from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.outlook import outlook
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.features.field.doubts.commands import would_do
from gm_companion.features.field.doubts.views import DoubtView
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.session.session import Session
from gm_companion.session.tray.cautions import Caution, caution_before, ruled_dead
from gm_companion.session.tray.file import WaitingLine

MOST_CHOICES = 6


class Choice(NamedTuple):
    label: str
    result: str
    request: Request
    settles: bool = False  # It takes the place of the line that it was offered for.
    insists: bool = False  # It goes ahead in spite of a caution, which is shown with it.


class Question(NamedTuple):
    text: str
    choices: tuple[Choice, ...] = ()


def about_a_line(session: Session, present: Present, line: WaitingLine, text: str) -> Question:
    """Why these words, its own or an edit of them, aren't recorded; and their readings, as of when it was entered.

    What only the present will take is offered last, and says so.
    """
    as_entered = line.request(text)
    then = _tried(session, present, as_entered, line.reason)
    is_accepted = any(choice.request == as_entered for choice in then.choices)
    if is_accepted or line.at >= present.moment.at:
        return then
    now = _tried(session, present, as_entered._replace(made=None), line.reason)
    offered = {choice.request.line for choice in then.choices}
    only_now = [_as_of_now(choice) for choice in now.choices if choice.settles and choice.request.line not in offered]
    reason = then.text
    if any(choice.insists for choice in only_now):
        reason += f" {now.text}"
    return Question(reason, (*then.choices, *only_now)[:MOST_CHOICES])


def about_a_doubt(session: Session, present: Present, doubt: DoubtView) -> Question:
    choices = []
    for answer in doubt.answers:
        result = would_do(present, session.history, answer)
        if answer.in_force:
            result += " (as counted now)"
        choices.append(Choice(answer.label, result, answer.request))
    return Question(doubt.question, tuple(choices))


def offered_for(request: Request, offer: Offer) -> Choice:
    """One that takes the request's place has its author and its time."""
    if not offer.replaces_the_line:
        return Choice(offer.label, offer.result, Request(offer.line))
    in_its_place = Request(offer.line, author=request.author, phone=request.phone, made=request.made)
    return Choice(offer.label, offer.result, in_its_place, settles=True)


def in_spite_of(caution: Caution, request: Request) -> tuple[Choice, ...]:
    """Going ahead with a request that was held, and then whatever may have been meant instead."""
    ahead = Choice(caution.insisting, caution.result, caution.pinned or request, settles=True, insists=True)
    return (ahead, *(offered_for(Request(), offer) for offer in caution.instead))


def _tried(session: Session, present: Present, request: Request, first_reason: str) -> Question:
    ready = f"It can be recorded. At the time: {first_reason}"
    try:
        outcome = session.preview(request, present.moment)
    except Sealed:
        return Question(ready, (Choice("Record it", "Sealed history is reopened first.", request, settles=True),))
    except Refusal as refusal:
        return Question(refusal.message, tuple(offered_for(request, offer) for offer in refusal.offers))
    except Exception:  # A fault of ours, which was reported when the line was entered. The rest of the tray must work.
        return Question(first_reason)
    if caution := caution_before(session, outcome):
        return Question(caution.message, in_spite_of(caution, request))
    if doomed := ruled_dead(outcome):
        states = [f"{present.campaign.name_of(who)} now: {outlook(present, who)}." for who in doomed]
        question = " ".join([*states, "Do you still rule a death? If not, throw this out."])
        return Question(question, (Choice("Rule dead", outcome.message, request, settles=True),))
    return Question(ready, (Choice("Record it", outcome.message, request, settles=True),))


def _as_of_now(choice: Choice) -> Choice:
    return choice._replace(label=f"As of now: {choice.label}")
