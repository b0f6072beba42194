"""From a request to its outcome. Nothing here touches the disk or the clock, so a preview is an outcome thrown away."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random
from typing import Any

from gm_companion.campaign.groundwork import Groundwork
from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.features.canon.renaming import follow_renames
from gm_companion.features.clock.scenes.remarks import remark_on_scenes
from gm_companion.features.events.late_reports import settle
from gm_companion.features.field.aftermath import aftermath
from gm_companion.features.field.doubts.review import review
from gm_companion.features.pictures.following import follow_removals
from gm_companion.features.reference.commands import find
from gm_companion.language.call import Call
from gm_companion.language.command import COMMANDS, Command
from gm_companion.language.effects import Pace, Wait
from gm_companion.language.grammar import Mendable, Reading
from gm_companion.language.interpreter import other_commands
from gm_companion.language.lines import Ambiguous, NewCall, Performance, offering_to_overrule, perform
from gm_companion.language.request import Request, as_typed
from gm_companion.language.understood import with_places_joined
from gm_companion.language.via import set_author
from gm_companion.language.words import Words, require_text
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.session.offers import Trial, tried
from gm_companion.session.outcome import Outcome
from gm_companion.session.topics import register_commands

register_commands()

_THE_GM = Request()
_NONE_LAID = Groundwork()


def judge(
    present: Present,
    history: History,
    request: Request,
    chance: Random | None = None,
    groundwork: Groundwork = _NONE_LAID,
) -> Outcome:
    """Raises a refusal. Its offers have each been tried, as have an outcome's."""
    try:
        outcome = _attempt(present, history, request, chance, groundwork=groundwork)
    except Refusal as refusal:
        offers = [*other_commands(present, request.line), *refusal.offers]
        sender = Request(author=request.author, phone=request.phone, permit=request.permit)
        trial = partial(_result_of, present, history, request.made, sender=sender)
        if isinstance(refusal, Ambiguous):
            trial = partial(_result_if_performed, refusal.performed, trial)
        refusal.offers = tried(offers, trial)
        raise
    if outcome.offers:
        # The history doesn't have this entry yet, and an offer that took its number would replace its records.
        sender = Request(phone=request.phone, permit=request.permit)
        trial = partial(_result_of, Present(outcome.campaign, present.moment), history, None, skip=1, sender=sender)
        outcome.offers = tried(outcome.offers, trial)
    return outcome


def is_accepted(present: Present, history: History, request: Request) -> bool:
    try:
        _attempt(present, history, request)
    except Refusal:
        return False
    return True


def _result_of(
    present: Present, history: History, made: int | None, offer: Offer, skip: int = 0, sender: Request = _THE_GM
) -> str:
    counts_from = made if offer.replaces_the_line else None
    request = sender._replace(line=offer.line, made=counts_from)
    return _foretold(_attempt(present, history, request, skip=skip))


def _result_if_performed(performed: dict[str, Performance], otherwise: Trial, offer: Offer) -> str:
    if performance := performed.pop(offer.line, None):
        return _foretold(_followed_up(performance))
    return otherwise(offer)


def _foretold(outcome: Outcome) -> str:
    if isinstance(outcome.effect, Wait | Pace):
        raise Refusal("Only the session knows whether its clock may be moved.")
    if outcome.command == find.name and not (outcome.data or {}).get("names"):
        raise Refusal("A search that finds nothing is no way out.")
    if outcome.rolled:
        return "The dice are rolled when you take it."
    return outcome.message


def _attempt(
    present: Present,
    history: History,
    request: Request,
    chance: Random | None = None,
    skip: int = 0,
    groundwork: Groundwork = _NONE_LAID,
) -> Outcome:
    """`skip`: entry numbers to pass over."""
    new_call = partial(_new_call, present, history, request, chance, skip, groundwork)
    return _followed_up(_perform(new_call, request))


def _followed_up(performance: Performance) -> Outcome:
    call = performance.call
    with offering_to_overrule(call.line):
        if call.campaign.people is not call.before.campaign.people:
            follow_renames(call)
        follow_removals(call)
        review(call)
        settle(call)
    return _outcome(performance)


def _new_call(
    present: Present, history: History, request: Request, chance: Random | None, skip: int, groundwork: Groundwork
) -> Call:
    call = Call(present, history, request, chance)
    call.entry += skip
    call.groundwork = groundwork
    if request.author:
        set_author(call, request.author)
    return call


def _perform(new_call: NewCall, request: Request) -> Performance:
    if not request.command:
        return perform(new_call, request.line)
    call = new_call()
    command, values = _received(call)
    performance = Performance(call)
    with offering_to_overrule(call.line):
        performance.run(command, values)
    return performance


def _received(call: Call) -> tuple[Command[...], list[Any]]:
    request = call.request
    command = COMMANDS.get(request.command)
    if not command or command.is_prefix:
        raise Refusal(f"There is no command “{request.command}”.")
    if request.permit:
        request.permit.check_name(command.name)
    reading = Reading(call, Words("", []))
    try:
        values = command.receive(reading, request.values)
    except Mendable as mendable:
        raise Refusal(mendable.message, *_mended_lines(call, command, mendable)) from None
    call.line = command.spell(reading, values)
    if request.overruling:
        call.line = f"overrule {call.line}"
    require_text(call.line)
    return command, values


def _mended_lines(call: Call, command: Command[...], mendable: Mendable) -> Iterator[Offer]:
    """Each mend of one box's text, as an offer of the whole command."""
    given = call.request.values
    boxes = [name for name, value in given.items() if value is mendable.typed]
    for box, mend in product(boxes, mendable.mends):
        reading = Reading(call, Words("", []))
        try:
            values = command.receive(reading, {**given, box: as_typed(mend.line)})
        except Refusal:
            continue
        yield mend._replace(line=command.spell(reading, values))


def _outcome(performance: Performance) -> Outcome:
    call = performance.call
    command = performance.commands[0]
    remark_on_scenes(call)
    changes = call.changes
    consequences = (*call.remarks, *aftermath(call))
    kind = call.kind
    if changes and not kind:
        kind = "entry"
    return Outcome(
        request=call.request,
        command=command.name,
        words=call.line,
        author=call.author,
        message=" ".join([*performance.messages, *consequences]),
        at=call.now,
        entry=call.entry,
        before=call.before.campaign,
        campaign=call.campaign,
        kind=kind,
        commands=tuple(each.name for each in performance.commands),
        understood=with_places_joined(performance.understood),
        shorthand=performance.shorthand,
        in_english=performance.in_english,
        selects=performance.selects,
        changes=changes,
        happened=call.happened,
        overruled=tuple(call.overruled),
        gist=call.gists[0] if len(call.gists) == len(performance.commands) == 1 else "",
        consequences=consequences,
        data=call.data,
        about=call.about or command.about,
        brief=call.brief,
        effect=call.effect,
        rolled=call.rolled,
        odds=call.odds,
        concerns=call.reported,
        is_read_back=call.is_read_back,
        offers=tuple(call.offers),
    )
