"""Money, the world and help"""

from gm_companion.commands.arguments import Text
from gm_companion.commands.call import Call
from gm_companion.commands.grammar import COMMANDS, Maybe, command
from gm_companion.rules.money import COIN_WORDS
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import did_you_mean, plain
from gm_companion.views.money import reckon


@command("coins", Text("SUM [in COIN]", lambda _: COIN_WORDS), example="coins 3 dubloons 2 marks in shillings")
def coins(call: Call, text: str) -> str:
    """Convert, add up or share out money, exact to the farthing. A sum may use + - * / and brackets."""
    reckoning = reckon(text, call.campaign.rules.gold_rate)
    return call.answer(reckoning.message, {**reckoning.data, "query": text})


@command("find", Text(), example="find strelsau")
def find(call: Call, text: str) -> str:
    """Search the gazetteer and the rules reference."""
    from gm_companion.world.gazetteer import load_gazetteer  # Most runs never look anything up.

    gazetteer = load_gazetteer()
    found = gazetteer.search(text)
    names = [entry.name for entry in found]
    message = gazetteer.as_text(found[0]) if found else f"Nothing in the gazetteer matches “{text}”."
    others = f"\nAlso: {', '.join(names[1:8])}" if names[1:] else ""
    return call.answer(message + others, {"names": names, "query": text})


@command("show timeline")
def show_timeline(call: Call) -> str:
    """The world's history, in the Mithraic calendar."""
    from gm_companion.world.gazetteer import load_gazetteer

    events = load_gazetteer().timeline
    lines = [f"{event.year}{f'-{event.until}' if event.until else ''}: {event.text}" for event in events]
    entries = [{"year": event.year, "until": event.until, "text": event.text} for event in events]
    return call.answer("\n".join(lines), {"entries": entries, "query": "timeline"})


@command("help", Maybe(Text("COMMAND", lambda _: sorted({name.split()[0] for name in COMMANDS}))))
def show_help(call: Call, name: str | None) -> str:
    """List the commands, or explain one."""
    wanted = plain(name or "")
    found = [each for each in COMMANDS.values() if f"{each.name} ".startswith(f"{wanted} ".lstrip())]
    found = found or [each for each in COMMANDS.values() if wanted in each.aliases]
    if not found:
        raise Refusal(f"There is no command “{name}”.{did_you_mean(wanted, COMMANDS)}")
    lines = [
        f"{each.usage}: {each.help}" + (f" For example: {each.example}" if each.example else "") if name else each.usage
        for each in found
    ]
    listing = [{"name": each.name, "usage": each.usage, "help": each.help} for each in found]
    return call.answer("\n".join(lines), {"commands": listing, "query": wanted})
