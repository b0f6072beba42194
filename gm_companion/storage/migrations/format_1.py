"""From format 1 to format 2.

The file is upgraded in memory as it is read, and on disk by the first save, after a backup. The journal's old lines
are upgraded each time that they are read and never rewritten, so every backup and copy still finds its place in it.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

import tomli_w
from msgspec.structs import replace

from gm_companion.campaign.history import History
from gm_companion.campaign.records import Change, Character
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.baselines import Baseline
from gm_companion.rules.blades import sheet as blades
from gm_companion.rules.lace.facts import Unlist
from gm_companion.rules.text import counted, plain
from gm_companion.storage.file.codec import GMS_OWN
from gm_companion.storage.migrations.format_1_names import UNREAD, Rename, renames
from gm_companion.storage.migrations.key_spans import KeyPath, key_spans

__all__ = [
    "LAST_SAVE",
    "UNREAD",
    "upgraded_campaign",
    "upgraded_text",
    "with_broken_weapons",
    "with_old_notes",
]

LAST_SAVE = "saved"  # In the history folder: one note for every computer.


def upgraded_text(name: str, text: str, data: dict[str, Any], now: int) -> tuple[str, list[str]]:
    """The text with some keys renamed, and a report of those that are the GM's."""
    by_path = {rename.path: rename for rename in renames(data, now)}
    if not by_path:
        return text, []
    # A list on one line is renamed whole, and one block in it that wasn't ours made it all theirs.
    of_blocks = [rename for path, rename in by_path.items() if len(path) == 2 and isinstance(path[1], int)]
    whole_lists = {rename.path[:1]: rename for rename in sorted(of_blocks, key=lambda each: bool(each.fault))}
    pieces = []
    lines: dict[KeyPath, int] = {}
    line = 1
    done = 0
    for path, start, end in key_spans(text):
        line += text.count("\n", done, start)
        lines.setdefault(path, line)
        rename = by_path.get(path) or whole_lists.get(path)
        if not rename and isinstance(path[-1], int):  # A header, where the whole table is renamed.
            rename = by_path.get(path[:-1])
        key = _as_key(rename.new) if rename else text[start:end]
        pieces += [text[done:start], key]
        done = end
    return "".join([*pieces, text[done:]]), list(_reports(name, by_path.values(), lines))


def _as_key(name: str) -> str:
    return tomli_w.dumps({name: 0}).removesuffix(" = 0\n")


def _reports(name: str, all_renames: Iterable[Rename], lines: dict[KeyPath, int]) -> Iterator[str]:
    """One for all the places where the same thing was done for the same reason."""
    places: dict[tuple[str, str, str], list[int]] = {}
    for path, new, fault, faulty_key in all_renames:
        spelling = next(part for part in reversed(path) if isinstance(part, str))
        nearest = ((*path, faulty_key), path, (*path, 0), path[:1])
        places.setdefault((spelling, new, fault), []).append(next(lines[each] for each in nearest if each in lines))
    for (spelling, new, fault), (first, *others) in places.items():
        place = f"{name}, line {first}"
        if others:
            place += f" and {counted(len(others), 'other')}"
        if new.startswith(UNREAD):
            yield f"{place}: this block of “{spelling}” can't be read, so it is now called {new}. {fault}"
        elif new.startswith(GMS_OWN):
            yield f"{place}: the app uses the name “{spelling}”, so yours is now {new}. {fault}".strip()


def upgraded_campaign(campaign: Campaign) -> Campaign:
    if not campaign.seal:
        return campaign
    instant, entry, _ = campaign.horizon
    changes = []
    for part, baseline in enumerate(campaign.baselines.values(), 1):
        # Sealing left out healed wounds. Reopening it must not bring them back, and renumber the others.
        listed = tuple(wound.id for wound in baseline.wounds)
        unlist = Unlist(id=f"e0.{part}", at=instant, after=f"e{entry}", who=baseline.id, keeps=listed)
        changes.append(Change("facts", unlist.id, None, unlist))
        if who := campaign.characters.get(baseline.id):
            changes.append(Change("baselines", who.id, baseline, _with_ties_spelled_out(baseline, who)))
    return campaign.applied(changes)


def _with_ties_spelled_out(baseline: Baseline, who: Character) -> Baseline:
    """Format 1 stored their names without any marks, which only in Latin letters are still the same name."""
    spelled = {_without_marks(tie.name): tie.name for tie in who.sheet.ties}
    ties = tuple(replace(tie, name=spelled.get(_without_marks(tie.name), tie.name)) for tie in baseline.ties)
    return replace(baseline, ties=ties)


def _without_marks(name: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", plain(name)) if not unicodedata.combining(each))


def with_old_notes(campaign: Campaign, history: History) -> Campaign:
    """They were in the journal alone, so a file lacks them until it has been saved beside that journal."""
    notes = campaign.tables["notes"]
    changes = []
    for line in history.notes():
        if line.first_mark:
            (made,) = line.changes()
            standing = None if line.entry in history.undone else notes.get(made.id, made.after)
            if standing != notes.get(made.id):
                changes.append(made._replace(after=standing))
    return campaign.applied(changes) if changes else campaign


def with_broken_weapons(campaign: Campaign, history: History) -> Campaign:
    """The file had a fighter whose weapon broke just as one who never had any. Only the first now needs Brawling."""
    changes = []
    for who in campaign.playing(blades.Sheet):
        sheet = who.sheet
        has_lost_track = not (sheet.dropped or sheet.usual_weapon) and (sheet.improvised or not sheet.armed)
        if not has_lost_track:
            continue
        if weapon := _weapon_lost_in_play(who.id, history):
            changes.append(Change("characters", who.id, who, replace(who, sheet=replace(sheet, usual_weapon=weapon))))
    return campaign.applied(changes) if changes else campaign


def _weapon_lost_in_play(who: str, history: History) -> str:
    """Nothing, if the GM has said what they hold since."""
    standing = (line for line in history.concerning(who) if line.kind == "entry" and not history.is_undone(line))
    lost = ""
    for line in standing:
        changes = line.changes()
        in_a_duel = any(change.table == "duels" for change in changes)
        for _, record_id, before, after in changes:
            old, new = (getattr(each, "sheet", None) for each in (before, after))
            if record_id != who or not isinstance(old, blades.Sheet) or not isinstance(new, blades.Sheet):
                continue
            if old.weapon != new.weapon and not in_a_duel:
                lost = ""
            elif old.armed and not old.improvised and not new.armed:
                lost = old.weapon
    return lost
