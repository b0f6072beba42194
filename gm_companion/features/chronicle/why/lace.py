"""A Lace & Steel character's story."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from gm_companion.campaign.fold import BEGINNING, POSITION
from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.afflictions import still_harming
from gm_companion.campaign.records import Advance, Dawn, Rule, order
from gm_companion.campaign.unfolding import Turn, unfolded
from gm_companion.features.chronicle.why.deeds import deed, told
from gm_companion.features.chronicle.why.doubts import doubt_steps, repeated, with_open_doubts
from gm_companion.features.chronicle.why.paperwork import struck_out, with_provenance
from gm_companion.features.chronicle.why.plot import plot
from gm_companion.features.chronicle.why.reasons import cause_of_death, named
from gm_companion.features.chronicle.why.results import by_the_way, by_time, fate, new_state, standing
from gm_companion.features.chronicle.why.scenes import Held, halt_step, halts_of, taken_along
from gm_companion.features.chronicle.why.steps import Said, Step, Why, joined
from gm_companion.features.clock.wristwatch import own_instant_of, reading
from gm_companion.rules.house import house_rule
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import AnyFact, Interposed, Report, Treat, is_repeat
from gm_companion.rules.lace.injury import doom_unaided
from gm_companion.rules.lace.passing import next_change
from gm_companion.rules.lace.wounds import Wound
from gm_companion.rules.text import listed
from gm_companion.rules.time_grades import countdown, spoken

_WOUND_RULES = ("window", "bleed", "treatment", "death")
NO_EFFECT = "It stays on record, and counts again if a correction makes it possible."


def lace_why(present: Present, history: History, who: str, most: int | None = None) -> Why:
    """The latest `most` facts are told, and whatever came before them is summed up."""
    whole = present.campaign.conditions.story(who)
    story = whole[-most - 1 :] if most else whole
    begins = story[0].position
    first = story[0].condition
    is_from_the_start = begins <= BEGINNING
    turns = list(unfolded(present, story))
    instants = list(_instants(present, turns, begins[0]))
    halts = halts_of(present, story)
    steps: list[Step] = []
    for turn, at in zip(turns, instants, strict=True):
        steps += _steps(present, history, turn, at)
    besides = [*_clock_steps(present, halts, first, turns, instants), *struck_out(present, history, who)]
    besides += doubt_steps(present, history, who)
    past = [step for step in steps if not step.future]
    past += [step for step in besides if step.at is not None and step.at >= begins[0]]
    past.sort(key=lambda step: step.at or 0)
    _explain_the_first_late_report(past)
    summed_up_to = None if is_from_the_start else begins[0]
    opening = _opening(present, first, summed_up_to)
    to_come = [step for step in steps if step.future]
    verdict = with_open_doubts(_verdict(present, present.condition(who), turns, instants), present, who)
    charted = [turn._replace(cause=None) if is_repeat(turn.cause) else turn for turn in turns]
    chart = plot(present, charted, instants, [(halt.start, halt.end) for halt in halts])
    return Why(verdict, [opening, *past, *to_come], chart, not is_from_the_start)


def _explain_the_first_late_report(steps: list[Step]) -> None:
    for index, step in enumerate(steps):
        if step.reported_late:
            steps[index] = step._replace(rule=joined(step.rule, "A late report counts from when it happened."))
            return


def _instants(present: Present, turns: Sequence[Turn], latest: int) -> Iterator[int]:
    """What is still to come is placed as if play ran on from now."""
    for turn in turns:
        if turn.future:
            yield present.moment.at + present.until(turn.after.now, turn.after.clock)
            continue
        at = turn.cause.at if turn.cause else own_instant_of(present, turn.after.id, turn.after.now)
        if at is not None:
            latest = max(latest, at)
        yield latest


def _opening(present: Present, who: Condition, at: int | None) -> Step:
    sheet = who.sheet
    about = f"{sheet.race.title()}, with {sheet.max_hp} HP when unhurt and Wound Level {sheet.serious_from}"
    if at is None:
        return Step(None, "", f"{who.name} is a {about}.")
    what = f"As {who.name} stood: a {about}."
    carried = [_as_carried(wound) for wound in who.wounds if wound.left or wound.severed]
    if carried:
        what += f" Still carrying {listed(carried, most=6)}."
    return Step(at, reading(present, at), what, "What came before is summed up here.", state=standing(who))


def _as_carried(wound: Wound) -> str:
    harm = "limb lost" if wound.severed else f"{wound.left} unhealed"
    return f"{named(wound)} ({harm})"


def _steps(present: Present, history: History, turn: Turn, at: int) -> Iterator[Step]:
    cause, before, after, future = turn
    said = [*_said(present, history, turn), *fate(before, after, future)]
    if not said:
        return
    waits_on_a_halt = future and present.is_stopped(after.clock)
    time = "" if waits_on_a_halt else reading(present, at)
    time = time or f"+{countdown(present.left(after.now, after.clock))}"
    entry = cause.id if cause else ""
    yield Step(at, time, **said[0]._asdict(), state=new_state(before, after), entry=entry, future=future)
    yield from (Step(at, time, **each._asdict(), future=future) for each in said[1:])


def _said(present: Present, history: History, turn: Turn) -> Iterator[Said]:
    cause, before, after, _ = turn
    if cause is None:
        yield from by_time(present.campaign, before, after)
    elif isinstance(cause, Dawn):
        if before != after:
            yield Said("Dawn comes.", "A Grave wound's effect lasts until dawn.", "good")
    elif isinstance(cause, Rule):
        rule = house_rule(cause.name)
        if rule.name in _WOUND_RULES and any(wound.open for wound in after.wounds):
            what = f"A house rule changes. {rule.title}: {rule.choices.get(cause.value, cause.value)}."
            yield Said(what, "It holds from now on; a wound keeps the window that it had.")
    else:
        yield from _of_fact(present, history, cause, before, after)


def _of_fact(present: Present, history: History, fact: AnyFact, before: Condition, after: Condition) -> list[Said]:
    campaign = present.campaign
    if isinstance(fact, Interposed):
        regraded = (before.sheet.max_hp, before.sheet.serious_from) != (after.sheet.max_hp, after.sheet.serious_from)
        return [told(campaign, fact, before, after)] if regraded else []
    if isinstance(fact, Report) and fact.repeats:
        return [with_provenance(repeated(campaign, fact), present, history, fact)]
    story = campaign.conditions.story(fact.who)
    void = story[bisect_right(story, order(fact), key=POSITION) - 1].void
    if void and after.id in fact.parties:
        said = Said(f"No effect: “{deed(campaign, fact)}”. {void.message}", NO_EFFECT, "warning")
    elif before == after and after.id not in fact.parties:
        return []  # The fold only looked at them.
    else:
        said = told(campaign, fact, before, after)
    said = with_provenance(said, present, history, fact)
    besides = [*by_the_way(campaign, before, after), *taken_along(campaign, fact, before, after)]
    if isinstance(fact, Treat) and not void and fact.who == after.id:
        wound = after.wound(fact.wound)
        if wound.treatment and wound.treatment.ends > wound.shuts:
            besides.append(Said(f"That holds the window of {named(wound)} open until the work is done."))
    return [said, *besides]


def _clock_steps(
    present: Present,
    halts: Sequence[Held],
    first: Condition,
    turns: Sequence[Turn],
    instants: Sequence[int],
) -> Iterator[Step]:
    """Only those that stopped or hurried a countdown of theirs."""

    def counting(at: int) -> bool:
        index = bisect_right(instants, at)
        who = turns[index - 1].after if index else first
        return next_change(who) is not None and not (who.dead or who.due)

    for halt in halts:
        last_instant = present.moment.at if halt.end is None else halt.end - 1
        if counting(halt.start) or counting(last_instant):
            yield halt_step(present, halt)
    for fact in present.campaign.tables["clock"].values():
        if isinstance(fact, Advance) and counting(fact.at - 1):
            what = f"Play time is moved on by {spoken(fact.seconds)}."
            rule = "Every countdown runs on by as much."
            yield Step(fact.at - 1, reading(present, fact.at), what, rule, entry=fact.id)


def _verdict(present: Present, who: Condition, turns: Sequence[Turn], instants: Sequence[int]) -> str:
    turn, at = _last_death(turns, instants)
    because = ""
    if turn and turn.after.due:
        because, _ = cause_of_death(turn.after, turn.after.due, turn.future)
    died_by_the_rules = who.due and turn and not turn.before.dead
    if who.dead and not died_by_the_rules:
        return f"{who.name} is dead, by the referee's ruling."
    if who.due:
        state = "has been ruled dead" if who.dead else "is due to die"
        fell = f"Death fell due at {present.moment.watch(at)}: {because}." if turn else "Death fell due earlier."
        return f"{who.name} {state}. {fell}"
    unaided = doom_unaided(who)
    if not unaided:
        state = f"{who.name} is standing: {standing(who)}."
        if who.status == "down":
            state = f"{who.name} is knocked out: {who.hp} HP."
        if turn and turn.future:
            falls_due = f"death falls due {_when(present, who, turn.after.now)}"
            state += f" Unless {still_harming(who)} is dispelled, {falls_due}: {because}."
        return state
    if not (turn and turn.future):
        falls_due = f"death falls due {_when(present, who, unaided.at)}"
        return f"{who.name} is dying, but lives if the first aid is finished. If not, {falls_due}."
    falls_due = f"death falls due {_when(present, who, turn.after.now)}"
    return f"{who.name} is dying. If nothing more is done, {falls_due}: {because}. {_hope(who)}"


def _last_death(turns: Sequence[Turn], instants: Sequence[int]) -> tuple[Turn | None, int]:
    """The last turn at which death fell due, or will, with its instant."""
    for turn, at in zip(reversed(turns), reversed(instants), strict=True):
        if turn.after.due and not turn.before.due:
            return turn, at
    return None, 0


def _when(present: Present, who: Condition, play: int) -> str:
    at = own_instant_of(present, who.id, play)
    if at and reading(present, at):
        return f"at {present.moment.watch(at)}"
    return f"after {countdown(present.left(play, who.clock))} more of play"


def _hope(who: Condition) -> str:
    needs = []
    if who.needs:
        needs.append(f"{who.needs} HP")
    if any(wound.bleeding for wound in who.wounds):
        needs.append("the bleed cauterised")
    if harming := still_harming(who):
        return f"To live they need {listed(needs)}, and there is more harm to come from {harming}."
    if who.savable:
        return f"To live they need {listed(needs)}."
    return f"To live they need {listed(needs)}, which first aid alone cannot give."
