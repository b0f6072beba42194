"""The command language's own manual, made from the declarations."""

import math
import re
from itertools import zip_longest

from gm_companion.language.command import TOPICS, Command

WORDS = {
    "WHO": "A character's number, their name, or the start of any word of it. `17,18` and `Ruffian*` name several. "
    "If someone's name is also a command, such as Plan, start the line with `hit` or use their number. "
    "An everyday word such as `all` is never taken for the start of a name.",
    "WOUND": "A grade and a location. `3b` is a Triple to the body, and `la`, `ra`, `ll` and `rl` are the left and "
    "right arms and legs. Write `2a`, `2l` or `triple` if the call said less, or use words: `double left arm`. "
    "A number alone will do if it is the call's only wound. Grades run to 10, unless you overrule.",
    "WHEN": "When it happened, for a late report: `-4` (minutes ago), `-90s`, `4m ago`, `@14:03` or `@1403`. A time "
    "up to two minutes ahead counts as now. A time of day over three hours ago is refused, as a likely mistake.",
    "via": "Who reported a call. It goes before or after the WHEN: `17 3b -2 via Kit`.",
    "ENTRY": "A line of the Chronicle, by the number that its reply gave, such as `e41`. In commands about the world, "
    "it is the name of a place, a person or another entry there.",
    "TIME": "The next time that a watch shows `14:30` or `2:30pm`. A day may come first: `sat`, `tomorrow`, `2 May`, "
    "`2027-05-02`, or `day 2` of the event. An hour that could be morning or afternoon is refused.",
    "DURATION": "`90s`, `10m`, `1h30m`, `3:00` (minutes and seconds), `3d`, `1w`, `1mo`, `1y`, `half an hour`, or a "
    "Time Grade's name.",
    "push": "Spend 1 Drive to do something one Time Grade quicker, or 1 Fatigue to use a Reaction during a cooldown.",
    "Quotes": 'Double quotes keep words together, and `""` inside them is a quotation mark. A name, place or reason '
    "needs them only if part of it looks like a time, a key or a word of the command.",
    "Comments": "`#` starts a comment if it has a space on both sides, or starts the line with no digit after it. "
    "So `tent #3` is text, and `#17 3b` is a call.",
}

_INTRODUCTION = """# Commands

Everything that a button does can also be typed in the command bar, or put in a [script](scripting.md). For radio calls
you can simply type [plain English](radio.md). Capitals and accents don't matter.

Take the form `rest WHO [WHEN]`. You type the small words as they are, and replace the words in capitals, as in
`rest Guy -4`. A part in `[brackets]` can be left out, `a|b` means one or the other, and `...` means one or more.
"""
_CLOSING = "This page is written by `packaging/make_docs.py`, from each command's own help.\n"
_WORDS_TITLE = "Words used in many commands"


def meaning(command: Command[...]) -> str:
    if command.example:
        return f"{command.help} For example: `{command.example}`"
    return command.help


def anchor_of(heading: str) -> str:
    """As Markdown's links name it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _contents() -> str:
    """In two columns, to be read downwards."""
    links = [f"[{title}](#{anchor_of(title)})" for title in (_WORDS_TITLE, *TOPICS)]
    half = math.ceil(len(links) / 2)
    rows = zip_longest(links[:half], links[half:], fillvalue="")
    return "| Contents | |\n|---|---|\n" + "".join(f"| {left} | {right} |\n" for left, right in rows)


def as_markdown() -> str:
    words = "".join(f"| {word} | {text} |\n" for word, text in WORDS.items())
    parts = [_INTRODUCTION, _contents(), f"## {_WORDS_TITLE}\n", f"| Word | Meaning |\n|---|---|\n{words}"]
    for topic, commands in TOPICS.items():
        parts.append(f"## {topic}\n")
        parts.extend(f"**`{each.usage}`**\\\n{meaning(each)}\n" for each in commands)
    return "\n".join([*parts, _CLOSING])
