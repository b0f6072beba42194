"""Search and help"""

from gm_companion.campaign.present import Present
from gm_companion.campaign.subjects import Subject
from gm_companion.features.canon.public_world import visible_article, visible_gazetteer
from gm_companion.features.reference.finder import finder
from gm_companion.language.call import Call
from gm_companion.language.command import COMMANDS, Command, command
from gm_companion.language.effects import Answer, Job
from gm_companion.language.grammar import Maybe
from gm_companion.language.kinds.arguments import Text
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import did_you_mean, plain
from gm_companion.world.plain_text import article_text

# A preview is made at every key, so it never waits for more than this to be indexed.
_READ_UNASKED = 500
_ON_ENTER = "Press Enter to search."


@command("find", Text(), example="find strelsau", about=Subject.WORLD)
def find(call: Call, text: str) -> str:
    """Search the gazetteer, your own entries and the rules reference."""
    if visible_gazetteer(call.before).index.unread > _READ_UNASKED:
        call.effect = Job(_found, (call.before, text), slow=False)
        return call.answer(_ON_ENTER, {"query": text})
    found = _found(call.before, text)
    call.brief = found.brief
    return call.answer(found.message, found.data or {})


def _found(present: Present, text: str) -> Answer:
    found = visible_gazetteer(present).search(text)
    names = [entry.name for entry in found]
    if not found:
        return Answer(f"Nothing in the gazetteer matches “{text}”.", {"names": [], "query": text})
    message = article_text(visible_article(present, found[0].id))
    if others := names[1:8]:
        message += f"\nAlso: {', '.join(others)}"
    return Answer(message, {"names": names, "query": text}, brief=message.partition("\n")[0])


@command("search", Text(), example="search bind", about=Subject.SEARCH)
def search(call: Call, text: str) -> str:
    """Search everything: the world, the cast, the rules, house rules, the catalogue, notes and commands."""
    call.effect = Job(_searched, (call.before, text), slow=False)
    return call.answer(_ON_ENTER, {"query": text})


def _searched(present: Present, text: str) -> Answer:
    results = finder(present.secrets_hidden).find(present.campaign, text, 20)
    lines = [f"{each.name} ({each.label}): {each.text}" for each in results]
    listing = [{"group": r.group, "id": r.key, "name": r.name, "label": r.label, "text": r.text} for r in results]
    data = {"names": [each.name for each in results], "results": listing, "query": text}
    return Answer("\n".join(lines) or f"Nothing matches “{text}”.", data)


@command("show timeline", about=Subject.WORLD)
def show_timeline(call: Call) -> str:
    """The world's history in the Mithraic calendar, with your own events."""
    world = visible_gazetteer(call.before)
    lines = []
    entries = []
    for (_, year, until, text), entry in zip(world.timeline, world.dated, strict=True):
        years = str(year) if until is None else f"{year}-{until}"
        mark = "(GM only) " if entry.secret else ""
        lines.append(f"{years}: {mark}{text}")
        entries.append(
            {"year": year, "until": until, "text": text, "name": entry.name, "own": entry.own, "secret": entry.secret}
        )
    return call.answer("\n".join(lines), {"entries": entries, "query": "timeline"})


@command("help", Maybe(Text("COMMAND", lambda _: sorted({name.split()[0] for name in COMMANDS}))), about=Subject.HELP)
def show_help(call: Call, name: str | None = None) -> str:
    """List the commands, or explain one."""
    wanted = plain(name or "")
    found = _commands_called(wanted)
    if not found:
        raise Refusal(f"There is no command “{name}”.{did_you_mean(wanted, COMMANDS)}")
    lines = [each.usage for each in found]
    if name:
        lines = [_explained(each) for each in found]
    listing = [{"name": each.name, "usage": each.usage, "help": each.help} for each in found]
    return call.answer("\n".join(lines), {"commands": listing, "query": wanted})


def _commands_called(words: str) -> list[Command[...]]:
    """Those whose names start with these whole words, or else the one with that alias."""
    start = f"{words} ".lstrip()
    by_name = [each for each in COMMANDS.values() if f"{each.name} ".startswith(start)]
    return by_name or [each for each in COMMANDS.values() if words in each.aliases]


def _explained(declared: Command[...]) -> str:
    text = f"{declared.usage}: {declared.help}"
    if declared.example:
        text += f" For example: {declared.example}"
    return text
