"""A plan in words."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from gm_companion.features.rosters import encodings
from gm_companion.features.rosters.columns import FIELDS, IGNORE
from gm_companion.features.rosters.shapes import ALL, Cause, Difference, Plan, Step, Verdict
from gm_companion.language.call import sentences
from gm_companion.rules.text import counted, listed

VERDICTS: dict[Verdict, str] = {
    "new": "new",
    "changed": "changed",
    "same": "unchanged",
    "skipped": "skipped",
    "bad": "bad",
    "clash": "clashing",
    "unsure": "unsure",
}
CAUSES: dict[Cause, str] = {
    "both": "both have changed since the last import or export",
    "earlier": "an earlier roster said the same, so the file may be out of date",
    "unknown": "there is no telling which is newer",
    "stale": "the cell says what it said last time",
}
Consequences = Mapping[int, str]  # By row.


def _place(name: str, plan: Plan) -> str:
    return f"{name}, sheet “{plan.sheet}”" if len(plan.sheets) > 1 and plan.sheet else name


def _row(step: Step) -> str:
    return f"Row {step.row} ({step.who})" if step.who else f"Row {step.row}"


def both_sides(difference: Difference) -> str:
    return f"{difference.title} is {difference.app} in the app, {difference.file} in the file"


def refusal(name: str, plan: Plan) -> str:
    return " ".join(filter(None, [_obstacle(_place(name, plan), plan), *_encoding_notes(plan, "add")]))


def _obstacle(place: str, plan: Plan) -> str:
    if plan.trouble:
        answers = [f"{column.letter}=name" for column in plan.maybe_names]
        advice = f" If so, add {listed(answers, 'or')}. If not, name the column that does." if answers else ""
        return f"{place} can't be imported. {plan.trouble}{advice}"
    if bad := plan.having("bad"):
        reasons = sentences([f"{_row(step)}: {step.words}" for step in bad], most=10)
        return f"Nothing is imported: {place} has {counted(len(bad), 'bad row')}. {reasons}"
    if unsure := plan.having("unsure"):
        questions = sentences([f"Row {step.row}: {step.words}" for step in unsure], most=10)
        return f"Nothing is imported from {place} yet. {questions} Add renames, or new={unsure[0].row}."
    clashes = [(step, clash) for step in plan.steps for clash in step.clashes]
    details = [f"{clash.cell} ({step.who}): {both_sides(clash)}; {CAUSES[clash.cause]}." for step, clash in clashes]
    cell = clashes[0][1].cell
    return (
        f"Nothing is imported: {place} clashes with the app in {counted(len(clashes), 'cell')}."
        f" {sentences(details, most=10)} Add keep={cell} for the app's or take={cell} for the file's."
    )


def _encoding_notes(plan: Plan, verb: str) -> list[str]:
    """`verb` is how another code page would be chosen now."""
    if not plan.text or not plan.text.in_doubt:
        return []
    notes = [encodings.as_read(plan.text)]
    others = encodings.other_choices(plan.text)
    if plan.text.samples and others:
        notes.append(f"If that is wrong, {verb} {listed(others, 'or', most=6)}.")
    return notes


def counts(plan: Plan) -> str:
    found = Counter(step.verdict for step in plan.steps)
    return ", ".join(f"{found[verdict]:,} {word}" for verdict, word in VERDICTS.items() if found[verdict])


def ignored(plan: Plan) -> list[str]:
    return [column.called for column in plan.columns if column.key == IGNORE]


def left_out(plan: Plan) -> list[str]:
    """What the file has that isn't read, and what it lacks that is kept."""
    notes = []
    if plan.foreign_numbers:
        notes.append("The file's numbers aren't this campaign's, so they are not used.")
    if names := ignored(plan):
        columns = "column" if len(names) == 1 else "columns"
        notes.append(f"Ignored {columns}: {listed(names, most=20)}.")
    if plan.unread:
        sheets = "Sheet" if len(plan.unread) == 1 else "Sheets"
        notes.append(f"{sheets} not read: {listed(plan.unread)}.")
    if skipped := plan.having("skipped"):
        notes.append(f"Skipped {listed([f'row {step.row} ({step.words})' for step in skipped], most=4)}.")
    if kept := list(dict.fromkeys(title for step in plan.steps for title in step.kept)):
        whose = counted(sum(bool(step.kept) for step in plan.steps), "character")
        notes.append(f"Kept for {whose}, though the file leaves it out: {listed(kept)}.")
    return notes


def _matching_notes(plan: Plan) -> list[str]:
    notes = []
    if remarks := [f"{step.who}: {step.remark}." for step in plan.steps if step.remark]:
        notes.append(sentences(remarks, most=4))
    if any(step.could_rename and not step.old_name for step in plan.steps):
        notes.append("Nobody is renamed unless you say renames.")
    if removed := [str(step.row) for step in plan.having("skipped") if step.resembles]:
        rows = ",".join(removed) if len(removed) < 6 else ALL
        notes.append(f"To add again whoever was removed, say new={rows}.")
    standing = [
        f"{each.title} for {step.who} ({each.cell})"
        for step in plan.steps
        for each in step.differences
        if each.winner == "app"
    ]
    if standing:
        notes.append(f"Left as the app has it: {listed(standing, most=5)}.")
    return notes


def summary(name: str, plan: Plan) -> str:
    new = plan.having("new")
    changed = sorted(plan.having("changed"), key=lambda step: not step.old_name)
    if new or changed:
        parts = [f"{_place(name, plan)}: {counts(plan)}.", *_encoding_notes(plan, "undo and add")]
    else:
        parts = [f"{_place(name, plan)}: no changes; {counts(plan)}.", *_encoding_notes(plan, "add")]
    if changed:
        parts.append(sentences([f"{step.who}: {step.words[:200]}." for step in changed], most=5))
    if new:
        lead = "New to the crew" if plan.lists_the_crew else "New"
        parts.append(f"{lead}: {listed([step.who for step in new], most=5)}.")
    return " ".join([*parts, *_matching_notes(plan), *left_out(plan)])


def step_words(step: Step, consequences: Consequences) -> str:
    parts = [consequences.get(step.row), step.remark, step.words]
    if step.kept:
        parts.append(f"keeps {listed(step.kept)}")
    return "; ".join(filter(None, parts))


def difference_words(difference: Difference) -> str:
    outcome = {"app": "The app's stands.", "file": "The file's is taken.", None: "Keep one or take the other."}
    return f"{both_sides(difference)}; {CAUSES[difference.cause]}. {outcome[difference.winner]}"


def in_full(name: str, plan: Plan, consequences: Consequences) -> str:
    lines = [f"{_place(name, plan)} would give {counts(plan)}. Nothing is imported yet."]
    lines += [*_encoding_notes(plan, "add"), *left_out(plan)]
    for column in plan.columns:
        meaning = "ignored" if column.key == IGNORE else FIELDS[column.key].title
        lines.append(f"Column {column.letter}, {column.called} → {meaning}")
    for step in plan.steps:
        words = step_words(step, consequences)
        if words or step.differences or step.verdict == "new":
            lines.append(": ".join(filter(None, [f"Row {step.row}, {VERDICTS[step.verdict]}", step.who, words])))
        if step.could_rename and not step.old_name:
            lines.append(f"  With renames, this row would rename {step.resembles}.")
        lines += [f"  {each.cell}: {difference_words(each)}" for each in step.differences]
    return "\n".join(lines)


def data(plan: Plan, consequences: Consequences) -> dict[str, Any]:
    return {
        **{word: len(plan.having(verdict)) for verdict, word in VERDICTS.items()},
        "sheet": plan.sheet or None,
        "header": plan.header,
        "encoding": _encoding_data(plan.text) if plan.text else None,
        "columns": [{"letter": each.letter, "heading": each.heading, "field": each.key} for each in plan.columns],
        "ignored": ignored(plan),
        "rows": [_row_data(step, consequences) for step in plan.steps],
    }


def _encoding_data(text: encodings.TextReading) -> dict[str, Any]:
    others = encodings.alternatives(text) if text.in_doubt else {}
    return {"name": text.encoding, "assumed": text.in_doubt, "samples": text.samples, "others": others}


def _row_data(step: Step, consequences: Consequences) -> dict[str, Any]:
    return {
        "row": step.row,
        "verdict": VERDICTS[step.verdict],
        "who": step.who,
        "detail": step.words,
        "kept": step.kept,
        "renames": step.old_name or None,
        "consequence": consequences.get(step.row),
        "differences": [each._asdict() for each in step.differences],
    }
