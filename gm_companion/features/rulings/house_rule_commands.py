"""The campaign"""

import re
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from gm_companion.campaign.records import Rule
from gm_companion.campaign.subjects import Subject
from gm_companion.features.duels.stunts_commands import rescale
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.effects import SaveCopy
from gm_companion.language.grammar import Reading
from gm_companion.language.kinds.arguments import Choice, Text, tidy
from gm_companion.language.words import as_word
from gm_companion.rules.house import HOUSE_RULES, house_rule
from gm_companion.rules.refusal import Refusal
from gm_companion.storage.archive import is_archive

_LIKE_A_PATH = re.compile(r"[/\\]|\w\.[a-zA-Z]{2,5}$")


def _values(reading: Reading) -> Iterable[str]:
    """For completion: those that the named rule suggests."""
    choices = house_rule(reading.found[0]).choices
    return [as_word(value) if " " in value else value for value in choices]


RULE_NAME = Choice(*(house.name for house in HOUSE_RULES), name="NAME")


@command("rule", RULE_NAME, Text("VALUE", _values), example="rule window 5m")
def rule(call: Call, name: str, value: str) -> str:
    """Change a house rule from now on. What has happened already stands."""
    house = house_rule(name)
    changed = house.changed(call.campaign.rules, value)
    value = house.value(changed)
    if changed != call.campaign.rules:
        call.put(Rule(call.new_id(), house.name, value, _in_force_from(call)))
        if changed.scale != call.before.campaign.rules.scale:
            rescale(call)
    return f"{house.title}: {house.choices.get(value, value)}."


def _in_force_from(call: Call) -> int | None:
    """Before play has begun it is None, for always so, which a first report dated minutes back needs."""
    campaign = call.campaign
    if campaign.facts or campaign.seal or any(change.at is not None for change in campaign.rule_changes):
        return call.now
    return None


@command("show rules", about=Subject.RULES)
def show_rules(call: Call) -> str:
    """The house rules in force."""
    values = {house.name: house.value(call.campaign.rules) for house in HOUSE_RULES}
    return call.answer("\n".join(f"{name}: {value}" for name, value in values.items()), {"rules": values})


@command("title", Text("NAME"))
def title(call: Call, name: str) -> str:
    """Rename the campaign. Its file keeps its name."""
    call.put(replace(call.campaign.title, name=tidy(name)))
    return f"The campaign is called {call.campaign.title.name}."


class CopyFile(Text):
    """`Copy` is a word of the radio too, and `copy that, 17 is down` must not be saved as a file."""

    def read(self, reading: Reading) -> str:
        words = reading.words.left
        is_speech = len(words) > 1 or words[0].keyword.rstrip(",.!") in ("that", "over")
        if is_speech and not _LIKE_A_PATH.search(reading.words.as_typed(words)):
            raise Refusal("Is that a file's name? End it with .toml, or put it in quotes.")
        return super().read(reading)


@command("copy", CopyFile("FILE"), example="copy backup.toml")
def copy(call: Call, path: str) -> str:
    """Save a copy of the campaign, whole in one file. If its name ends in .zip, it is an archive that has the
    history and the pictures too. An existing file is never replaced."""
    call.effect = SaveCopy(path)
    if is_archive(Path(path)):
        return f"An archive of the campaign, its history and its pictures goes to {path}."
    if call.campaign.tables["pictures"]:
        call.remarks.append("The pictures are not in it: a copy whose name ends in .zip has those.")
    if call.before.safety.all:
        call.remarks.append("The players' safety notes are not in it: export safety writes those.")
    return f"A copy goes to {path}."
