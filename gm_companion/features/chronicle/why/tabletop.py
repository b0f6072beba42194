"""A tabletop character's story: their duels' logs, with the times and the wounds that the journal has for them."""

from collections.abc import Iterator
from itertools import islice

from gm_companion.campaign.history import History, Line
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Anyone, Person, TabletopDuel, after_all_at, entered
from gm_companion.features.chronicle.why.paperwork import LOOK_BACK
from gm_companion.features.chronicle.why.reasons import house
from gm_companion.features.chronicle.why.steps import Step, Why, joined
from gm_companion.games.stunts.words import margin_table, wound_words
from gm_companion.rules.blades import duel as blades_duel
from gm_companion.rules.blades import sheet as blades
from gm_companion.rules.blades.tables import STRIKE_COST
from gm_companion.rules.blades.wounds import penalty
from gm_companion.rules.house import HouseRules
from gm_companion.rules.stunts import sheet as stunts

_DISARMED = "Someone who has lost their weapon fights with Brawling, until they take up any weapon."
_SOCIAL = "What is lost in a social conflict counts only in social conflicts."


def tabletop_why(present: Present, history: History, person: Anyone) -> Why:
    campaign = present.campaign
    duels = [duel for duel in campaign.tables["duels"].values() if any(person.id in side for side in duel.fighters)]
    steps: list[tuple[int, Step]] = []
    for duel in duels:
        lines, number = _lines_of(history, duel), entered(duel.id)[0]
        for index, beat in enumerate(duel.log):
            text, line = beat if isinstance(beat, str) else beat.text, lines.get(index)
            number = line.entry if line else number
            steps.append((number, _step(present, person.id, line, text) if line else Step(None, "", text)))
    told = {number for number, _ in steps}
    for line in _standing(history, reversed(history.concerning(person.id)[-LOOK_BACK:])):
        if line.entry not in told and (step := _step(present, person.id, line, line.message)).state:
            steps.append((line.entry, step))  # In a duel that has been forgotten, or in none.
    state = f"{person.name} is {present.status(person.id)}: {_state(person.sheet, campaign.rules)}."
    story = [step for _, step in sorted(steps, key=lambda each: each[0])]
    return Why(
        joined(state, _why_out(present, person)), story or [Step(None, "", f"{person.name} has not fought yet.")]
    )


def _standing(history: History, lines: Iterator[Line]) -> Iterator[Line]:
    return (line for line in lines if line.kind == "entry" and line.entry not in history.undone)


def _lines_of(history: History, duel: TabletopDuel) -> dict[int, Line]:
    """The entry that wrote each line of its log."""
    found: dict[int, Line] = {}
    mark = f'["duels","{duel.id}"'.encode()
    for line in _standing(history, islice(reversed(history.touching("duels")), 10 * LOOK_BACK)):
        if line.entry < entered(duel.id)[0] or 0 in found:
            break
        for change in line.changes() if mark in bytes(line.records) else ():
            if change.id == duel.id and isinstance(change.after, TabletopDuel):
                had = len(change.before.log) if isinstance(change.before, TabletopDuel) else 0
                found = dict.fromkeys(range(had, len(change.after.log)), line) | found
    return found


def _step(present: Present, who: str, line: Line, text: str) -> Step:
    rules = present.campaign.calendar.rules_at(after_all_at(line.at))
    rule = state = tone = ""
    for change in line.changes():
        before, after = change.before, change.after
        if isinstance(before, TabletopDuel) and isinstance(after, TabletopDuel) and after.rounds > before.rounds:
            rule = rule or _round_rule(after, rules)
        if change.id == who and isinstance(before, Person) and isinstance(after, Person):
            was, now = _state(before.sheet, rules), _state(after.sheet, rules)
            if was != now:
                hurt = len(after.sheet.wounds) > len(before.sheet.wounds)
                state, tone = now, "danger" if hurt else ""
                if hurt:
                    rule = _wound_rule(after.sheet, rules)
                elif _is_disarmed(after.sheet) and not _is_disarmed(before.sheet):
                    rule = _DISARMED
    return Step(line.at, present.moment.watch(line.at, seconds=True), text, rule, tone, state, f"e{line.entry}")


def _is_disarmed(sheet: object) -> bool:
    return isinstance(sheet, blades.Sheet) and sheet.disarmed


def _state(sheet: object, rules: HouseRules) -> str:
    if isinstance(sheet, blades.Sheet):
        wounds = ", ".join(blades.WOUND_LEVELS[wound].name for wound in sheet.wounds) or "unhurt"
        tired = f", Endurance down {sheet.exhaustion}" if sheet.exhaustion else ""
        points = penalty(sheet, rules).points
        state = wounds + tired + (f", {points:+} on every roll" if points and not sheet.out else "")
        if sheet.disarmed:
            return f"{state}, disarmed (Brawling {sheet.brawling.title()})"
        return state
    assert isinstance(sheet, stunts.Sheet)
    return ", ".join([wound_words(sheet), *_penalty_words(sheet, rules)])


def _penalty_words(sheet: stunts.Sheet, rules: HouseRules) -> Iterator[str]:
    if sheet.out:
        return
    scale = stunts.scale_of(rules)
    physical = sheet.penalty(scale, social=False)
    social = sheet.penalty(scale, social=True)
    if physical == social and not sheet.routed:
        if physical:
            yield f"{physical:+} on every contest"
        return
    if physical:
        yield f"{physical:+} in physical conflicts"
    yield "out of social conflicts" if sheet.routed else f"{social:+} in social conflicts"


def _round_rule(duel: TabletopDuel, rules: HouseRules) -> str:
    if not isinstance(duel, blades_duel.Duel):
        return "The higher total wins the round, and the margin says how badly the loser is hurt."
    if duel.margin:
        return f"The margin becomes the winner's stored bonus, and it takes {STRIKE_COST + 1} to strike."
    return f"A tie {rules.tie} the stored bonus{house(rules, 'tie')}."


def _wound_rule(sheet: object, rules: HouseRules) -> str:
    if isinstance(sheet, stunts.Sheet):
        rule = f"By margin: {margin_table(rules)}. Wounds add up. The game gives no such table, so this one is ours."
        return joined(rule, _SOCIAL) if sheet.wounds[-1].social else rule
    assert isinstance(sheet, blades.Sheet)
    level = blades.WOUND_LEVELS[sheet.wounds[-1]]
    cause = f"{level.name} takes {level.least_damage} damage after armour, or less if the lighter boxes are full."
    if level.penalty is None:
        return f"{cause} It puts a fighter out."
    counts = "Only the worst wound's penalty counts" if rules.wound_penalty == "worst" else "Wound penalties add up"
    return joined(cause, f"{counts}{house(rules, 'wound_penalty')}." * bool(level.penalty))


def _why_out(present: Present, person: Anyone) -> str:
    sheet, status = person.sheet, present.status(person.id)
    if status == "subdued":
        return "A blow that would have put them out was pulled, to take them alive."
    if status != "out":
        return ""
    if not isinstance(sheet, blades.Sheet):
        return "Losing a round by an Exceptional margin puts anyone out."
    return (
        "Endurance below Terrible is a collapse." if sheet.collapsed else "Incapacitated or worse puts a fighter out."
    )
