"""A Lace & Steel character's story."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gm_companion.campaign.fold import BEGINNING, POSITION
from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Advance, Dawn, Halt, Rule, order
from gm_companion.campaign.unfolding import Turn, unfolded
from gm_companion.features.chronicle.why.deeds import deed, told
from gm_companion.features.chronicle.why.paperwork import LATE, provenance, struck_out
from gm_companion.features.chronicle.why.plot import plot
from gm_companion.features.chronicle.why.reasons import cause_of_death, lasting, named
from gm_companion.features.chronicle.why.results import by_the_way, by_time, fate, new_state, standing
from gm_companion.features.chronicle.why.steps import Said, Step, Why, joined
from gm_companion.features.clock.wristwatch import instant_of, reading
from gm_companion.rules.house import house_rule
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import AnyFact, Interposed, Treat
from gm_companion.rules.lace.injury import doom_unaided
from gm_companion.rules.lace.passing import next_change
from gm_companion.rules.text import listed
from gm_companion.rules.time_grades import countdown, spoken

_WOUND_RULES = ("window", "bleed", "treatment", "death")
NO_EFFECT = "It stays on record, and counts again if a correction makes it possible."


def lace_why(present: Present, history: History, who: str, most: int | None = None) -> Why:
    """`most` facts are told, and whatever came before them is summed up."""
    whole = present.campaign.conditions.story(who)
    story = whole[-most - 1 :] if most else whole
    begins, first = story[0].position, story[0].condition
    turns = list(unfolded(present, story))
    instants = list(_instants(present, turns, begins[0]))
    halts = _halts(present)
    steps = [step for turn, at in zip(turns, instants, strict=True) for step in _steps(present, history, turn, at)]
    besides = [*_clock_steps(present, halts, first, turns, instants), *struck_out(present, history, who)]
    past = [*(s for s in steps if not s.future), *(s for s in besides if s.at is not None and s.at >= begins[0])]
    past.sort(key=lambda step: step.at or 0)
    if (late := next((n for n, step in enumerate(past) if f". {LATE}" in step.what), None)) is not None:
        past[late] = past[late]._replace(rule=joined(past[late].rule, "A late report counts from when it happened."))
    steps = [
        _opening(present, first, begins[0] if begins > BEGINNING else None),
        *past,
        *(s for s in steps if s.future),
    ]
    verdict = _verdict(present, present.condition(who), turns, instants)
    return Why(verdict, steps, plot(present, turns, instants, halts), begins > BEGINNING)


def _instants(present: Present, turns: Sequence[Turn], latest: int) -> Iterator[int]:
    """What is still to come is placed as if play ran on from now."""
    for turn in turns:
        if turn.future:
            yield present.moment.at + turn.after.now - present.play
        else:
            at = turn.cause.at if turn.cause else instant_of(present, turn.after.now)
            yield (latest := max(latest, latest if at is None else at))


def _opening(present: Present, who: Condition, at: int | None) -> Step:
    sheet = who.sheet
    about = f"{sheet.race.title()}, with {sheet.max_hp} HP when unhurt and Wound Level {sheet.serious_from}"
    if at is None:
        return Step(None, "", f"{who.name} is a {about}.")
    marks = [
        f"{named(w)} ({'limb lost' if w.severed else f'{w.left} unhealed'})" for w in who.wounds if w.left or w.severed
    ]
    what = joined(f"As {who.name} stood: a {about}.", f"Still carrying {listed(marks, most=6)}." * bool(marks))
    return Step(at, reading(present, at), what, "What came before is summed up here.", state=standing(who))


def _steps(present: Present, history: History, turn: Turn, at: int) -> Iterator[Step]:
    cause, before, after, future = turn
    if not (said := [*_said(present, history, turn), *fate(before, after, future)]):
        return
    time = reading(present, at) if not (future and present.halted) else ""
    time = time or f"+{countdown(present.left(after.now))}"
    entry = cause.id if cause else ""
    yield Step(at, time, *said[0], new_state(before, after), entry, future)
    yield from (Step(at, time, *each, future=future) for each in said[1:])


def _said(present: Present, history: History, turn: Turn) -> list[Said]:
    campaign, (cause, before, after, _) = present.campaign, turn
    if cause is None:
        return list(by_time(campaign, before, after))
    if isinstance(cause, Dawn):
        return [Said("Dawn comes.", "A Grave wound's effect lasts until dawn.", "good")] * (before != after)
    if isinstance(cause, Rule):
        rule = house_rule(cause.name)
        what = f"A house rule changes. {rule.title}: {rule.choices.get(cause.value, cause.value)}."
        matters = rule.name in _WOUND_RULES and any(wound.open for wound in after.wounds)
        return [Said(what, "It holds from now on; a wound keeps the window that it had.")] * matters
    return _of_fact(present, history, cause, before, after)


def _of_fact(present: Present, history: History, fact: AnyFact, before: Condition, after: Condition) -> list[Said]:
    campaign = present.campaign
    if isinstance(fact, Interposed):
        regraded = (before.sheet.max_hp, before.sheet.serious_from) != (after.sheet.max_hp, after.sheet.serious_from)
        return [told(campaign, fact, before, after)] if regraded else []
    story = campaign.conditions.story(fact.who)
    void = story[bisect_right(story, order(fact), key=POSITION) - 1].void
    if void and after.id in fact.parties:
        said = Said(f"No effect: “{deed(campaign, fact)}”. {void.message}", NO_EFFECT, "warning")
    elif before == after and after.id not in fact.parties:
        return []  # The fold only looked at them.
    else:
        said = told(campaign, fact, before, after)
    said = said._replace(what=joined(said.what, *provenance(present, history, fact)))
    besides = list(by_the_way(campaign, before, after))
    if isinstance(fact, Treat) and not void and fact.who == after.id:
        wound = after.wound(fact.wound)
        if wound.treatment and wound.treatment.ends > wound.shuts:
            besides.append(Said(f"That holds the window of {named(wound)} open until the work is done."))
    return [said, *besides]


def _halts(present: Present) -> list[tuple[int, int | None]]:
    """As the clock counts them, with overlaps merged."""
    clock, facts = present.campaign.clock, present.campaign.tables["clock"].values()
    ends = (fact.until for fact in facts if isinstance(fact, Halt) and fact.until is not None)
    edges = [(at, clock.halted_since(at)) for at in sorted({*(fact.at for fact in facts), *ends})]
    over = [(since, at) for (_, since), (at, still) in pairwise(edges) if since is not None and still is None]
    return [*over, *([] if present.halted_since is None else [(present.halted_since, None)])]


def _clock_steps(
    present: Present,
    halts: Sequence[tuple[int, int | None]],
    first: Condition,
    turns: Sequence[Turn],
    instants: Sequence[int],
) -> Iterator[Step]:
    """Only those that stopped or hurried a countdown of theirs."""

    def counting(at: int) -> bool:
        index = bisect_right(instants, at)
        who = turns[index - 1].after if index else first
        return next_change(who) is not None and not (who.dead or who.due)

    for start, end in halts:
        if counting(start) or counting(present.moment.at if end is None else end - 1):
            until = "" if end is None else f" until {present.moment.watch(end)}, for {lasting(end - start)}"
            yield Step(start, reading(present, start), f"Play is halted{until}.", "No countdown runs during a halt.")
    for fact in present.campaign.tables["clock"].values():
        if isinstance(fact, Advance) and counting(fact.at - 1):
            what, rule = f"Play time is moved on by {spoken(fact.seconds)}.", "Every countdown runs on by as much."
            yield Step(fact.at - 1, reading(present, fact.at), what, rule, entry=fact.id)


def _verdict(present: Present, who: Condition, turns: Sequence[Turn], instants: Sequence[int]) -> str:
    deaths = [(turn, at) for turn, at in zip(turns, instants, strict=True) if turn.after.due and not turn.before.due]
    turn, at = deaths[-1] if deaths else (None, 0)
    because = cause_of_death(turn.after, turn.after.due, turn.future)[0] if turn and turn.after.due else ""
    if who.dead and not (who.due and turn and not turn.before.dead):
        return f"{who.name} is dead, by the referee's ruling."
    if who.due:
        fell = f"Death fell due at {present.moment.watch(at)}: {because}." if turn else "Death fell due earlier."
        return f"{who.name} {'has been ruled dead' if who.dead else 'is due to die'}. {fell}"
    if not (unaided := doom_unaided(who)):
        if who.status == "down":
            return f"{who.name} is knocked out: {who.hp} HP."
        return f"{who.name} is standing: {standing(who)}."

    def when(play: int) -> str:
        at = instant_of(present, play)
        return (
            f"at {present.moment.watch(at)}"
            if at and reading(present, at)
            else f"after {countdown(present.left(play))} more of play"
        )

    if not (turn and turn.future):
        return (
            f"{who.name} is dying, but lives if the first aid is finished. If not, death falls due {when(unaided.at)}."
        )
    needs = [f"{who.needs} HP"] * bool(who.needs) + ["the bleed cauterised"] * any(w.bleeding for w in who.wounds)
    hope = f"To live they need {listed(needs)}{'' if who.savable else ', which first aid alone cannot give'}."
    return f"{who.name} is dying. If nothing more is done, death falls due {when(turn.after.now)}: {because}. {hope}"
