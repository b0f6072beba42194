"""A tabletop character's story: their duels' logs, with the times and the wounds that the journal has for them."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from gm_companion.campaign.history import History, Line
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Anyone, Person, TabletopDuel, after_all_at, entered
from gm_companion.features.chronicle.why.paperwork import LOOK_BACK
from gm_companion.features.chronicle.why.steps import Step, Why, joined
from gm_companion.games.game import TabletopGame
from gm_companion.games.registry import tabletop_game_of
from gm_companion.rules.house import HouseRules


def tabletop_why(present: Present, history: History, person: Anyone) -> Why:
    game = tabletop_game_of(person)
    status = present.status(person.id)
    state = f"{person.name} is {status}: {game.harm_words(person.sheet, present.campaign.rules)}."
    steps = _steps(present, history, person) or [Step(None, "", f"{person.name} has not fought yet.")]
    return Why(joined(state, game.rule_of_status(person.sheet, status)), steps)


def _steps(present: Present, history: History, person: Anyone) -> list[Step]:
    numbered = list(_steps_in_duels(present, history, person))
    told = {entry for entry, _ in numbered}
    # The rest happened in a duel that has been forgotten, or in none.
    for line in _standing(history, reversed(history.concerning(person.id)[-LOOK_BACK:])):
        if line.entry in told:
            continue
        step = _step(present, person, line, line.message)
        if step.state:
            numbered.append((line.entry, step))
    return [step for _, step in sorted(numbered, key=lambda each: each[0])]


def _steps_in_duels(present: Present, history: History, person: Anyone) -> Iterator[tuple[int, Step]]:
    """Each with the number of the entry that wrote it, or else of the last that is known."""
    duels = tabletop_game_of(person).duels
    for duel in present.campaign.tables["duels"].values():
        if not isinstance(duel, duels.record) or not any(person.id in side for side in duel.fighters):
            continue
        lines = _lines_of(history, duel)
        entry = entered(duel.id)[0]
        for index, text in enumerate(duels.log(duel)):
            if line := lines.get(index):
                entry = line.entry
                yield entry, _step(present, person, line, text)
            else:
                yield entry, Step(None, "", text)


def _standing(history: History, lines: Iterator[Line]) -> Iterator[Line]:
    return (line for line in lines if line.kind == "entry" and line.entry not in history.undone)


def _lines_of(history: History, duel: TabletopDuel) -> dict[int, Line]:
    """The entry that wrote each line of its log."""
    found: dict[int, Line] = {}
    mark = f'["duels","{duel.id}"'.encode()
    for line in _standing(history, islice(reversed(history.touching("duels")), 10 * LOOK_BACK)):
        if line.entry < entered(duel.id)[0] or 0 in found:
            break
        if mark not in bytes(line.records):
            continue
        for change in line.changes():
            if change.id == duel.id and isinstance(change.after, TabletopDuel):
                had = len(change.before.log) if isinstance(change.before, TabletopDuel) else 0
                found = dict.fromkeys(range(had, len(change.after.log)), line) | found
    return found


def _step(present: Present, person: Anyone, line: Line, text: str) -> Step:
    game = tabletop_game_of(person)
    rules = present.campaign.calendar.rules_at(after_all_at(line.at))
    step = Step(line.at, present.moment.watch(line.at, seconds=True), text, entry=f"e{line.entry}")
    for _, record_id, before, after in line.changes():
        if isinstance(before, game.duels.record) and isinstance(after, game.duels.record):
            if after.rounds > before.rounds and not step.rule:
                step = step._replace(rule=game.duels.rule_of_round(after, rules))
        elif record_id == person.id and isinstance(before, Person) and isinstance(after, Person):
            step = _with_harm(step, game, before.sheet, after.sheet, rules)
    return step


def _with_harm(step: Step, game: TabletopGame[Any], before: Any, after: Any, rules: HouseRules) -> Step:
    """With whatever it did to their sheet."""
    if not (isinstance(before, game.sheet) and isinstance(after, game.sheet)):  # A hand edit changed their game.
        return step
    state = game.harm_words(after, rules)
    if state == game.harm_words(before, rules):
        return step
    tone = "danger" if len(after.wounds) > len(before.wounds) else ""
    return step._replace(state=state, tone=tone, rule=game.rule_of_change(before, after, rules) or step.rule)
