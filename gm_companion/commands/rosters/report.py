"""A plan in words."""

from collections import Counter
from typing import Any

from gm_companion.commands.call import sentences
from gm_companion.commands.rosters.columns import FIELDS, IGNORE
from gm_companion.commands.rosters.shapes import Plan, Step, Verdict
from gm_companion.rules.text import counted, listed

VERDICTS: dict[Verdict, str] = {
    "new": "new",
    "changed": "changed",
    "same": "unchanged",
    "skipped": "skipped",
    "bad": "bad",
}


def _place(name: str, plan: Plan) -> str:
    return f"{name}, sheet “{plan.sheet}”" if len(plan.sheets) > 1 and plan.sheet else name


def _bad(step: Step) -> str:
    return f"Row {step.row}{f' ({step.who})' if step.who else ''}: {step.words}"


def refusal(name: str, plan: Plan) -> str:
    if plan.trouble:
        return f"{_place(name, plan)} can't be imported. {plan.trouble}"
    bad = plan.having("bad")
    reasons = sentences([_bad(step) for step in bad], most=10)
    return f"Nothing is imported: {_place(name, plan)} has {counted(len(bad), 'bad row')}. {reasons}"


def counts(plan: Plan) -> str:
    found = Counter(step.verdict for step in plan.steps)
    return ", ".join(f"{found[verdict]:,} {word}" for verdict, word in VERDICTS.items() if found[verdict])


def ignored(plan: Plan) -> list[str]:
    return [column.called for column in plan.columns if column.key == IGNORE]


def left_out(plan: Plan) -> list[str]:
    """What the file has that isn't read, and what it lacks that is kept."""
    notes = []
    if names := ignored(plan):
        notes.append(f"Ignored column{'s' * (len(names) > 1)}: {listed(names, most=20)}.")
    if plan.unread:
        notes.append(f"Sheet{'s' * (len(plan.unread) > 1)} not read: {listed(plan.unread)}.")
    if skipped := plan.having("skipped"):
        notes.append(f"Skipped {listed([f'row {step.row} ({step.words})' for step in skipped], most=4)}.")
    if kept := list(dict.fromkeys(title for step in plan.steps for title in step.kept)):
        whose = counted(sum(bool(step.kept) for step in plan.steps), "character")
        notes.append(f"Kept for {whose}, though the file leaves it out: {listed(kept)}.")
    return notes


def summary(name: str, plan: Plan) -> str:
    new = plan.having("new")
    # A new name may mean that the file's numbers aren't this campaign's, so those come first.
    changed = sorted(plan.having("changed"), key=lambda step: not step.words.startswith("Name"))
    parts = [f"{_place(name, plan)}: {'' if new or changed else 'no changes; '}{counts(plan)}."]
    parts += [sentences([f"{step.who}: {step.words[:200]}." for step in changed], most=5)] * bool(changed)
    parts += [f"New: {listed([step.who for step in new], most=5)}."] * bool(new)
    return " ".join([*parts, *left_out(plan)])


def step_words(step: Step) -> str:
    return "; ".join(filter(None, [step.words, f"keeps {listed(step.kept)}" if step.kept else ""]))


def in_full(name: str, plan: Plan) -> str:
    lines = [f"{_place(name, plan)} would give {counts(plan)}. Nothing is imported yet.", *left_out(plan)]
    for column in plan.columns:
        meaning = "ignored" if column.key == IGNORE else FIELDS[column.key].title
        lines.append(f"Column {column.letter}, {column.called} → {meaning}")
    for step in plan.steps:
        if (words := step_words(step)) or step.verdict == "new":
            lines.append(": ".join(filter(None, [f"Row {step.row}, {VERDICTS[step.verdict]}", step.who, words])))
    return "\n".join(lines)


def data(plan: Plan) -> dict[str, Any]:
    return {
        **{word: len(plan.having(verdict)) for verdict, word in VERDICTS.items()},
        "sheet": plan.sheet or None,
        "header": plan.header,
        "columns": [{"letter": c.letter, "heading": c.heading, "field": c.key} for c in plan.columns],
        "ignored": ignored(plan),
        "rows": [
            {"row": s.row, "verdict": VERDICTS[s.verdict], "who": s.who, "detail": s.words, "kept": s.kept}
            for s in plan.steps
        ],
    }
