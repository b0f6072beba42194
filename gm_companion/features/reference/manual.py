"""The command language's own manual, made from the declarations."""

from gm_companion.language.command import TOPICS, Command

WORDS = {
    "WHO": "A number, a whole name, or the start of any word of one. `17,18` and `Ruffian*` name several. "
    "An everyday word such as `all` names only someone called exactly that, and a command's word names nobody at the "
    "start of a line.",
    "WOUND": "A grade and a place: `3b`, `2la`, `1ra`, `4ll`, `2rl`; `2a`, `2l` or `triple` if the call didn't say; "
    "or in words, `double left arm`. A bare `3` will do if it is the call's only wound. Grades run to 10, unless "
    "overruled.",
    "WHEN": "For a late report: `-4` (minutes ago), `-90s`, `4m ago`, `@14:03`, `@1403`. A watch up to two minutes "
    "fast means now; a watch time over three hours back is refused as a likely slip.",
    "via": "Who reported a call, before or after its WHEN: `17 3b -2 via Kit`. In a note or a place it is just a word.",
    "TIME": "The next time that a watch shows `14:30` or `2:30pm`. A day may come first: `sat`, `tomorrow`, `2 May`, "
    "`2027-05-02`, or `day 2` of the event. An hour that could be morning or afternoon is refused.",
    "DURATION": "`90s`, `10m`, `1h30m`, `3:00` (minutes and seconds), `3d`, `1w`, `1mo`, `1y`, `half an hour`, or a "
    "Time Grade's name.",
    "Quotes": 'Case and accents don\'t matter. Double quotes group words, and `""` inside them is a quote. '
    "A name, place or reason needs them only if it holds what looks like a time, a key or a word of the command.",
    "Comments": "`#` starts one if it has a space on both sides, or starts the line with no digit after it. "
    "`tent #3` is text, and `#17 3b` is a call.",
}


def meaning(command: Command[...]) -> str:
    if command.example:
        return f"{command.help} For example: `{command.example}`"
    return command.help


def as_markdown() -> str:
    def table(title: str, rows: list[tuple[str, str]]) -> str:
        lines = [" | ".join(cell.replace("|", "\\|") for cell in row) for row in rows]
        return f"## {title}\n\n| Form | Meaning |\n|---|---|\n" + "".join(f"| {line} |\n" for line in lines)

    topics = (table(topic, [(f"`{each.usage}`", meaning(each)) for each in found]) for topic, found in TOPICS.items())
    heading = "# Commands\n\nMade from the commands' declarations by `packaging/make_docs.py`.\n"
    return "\n".join([heading, table("Words", list(WORDS.items())), *topics])
