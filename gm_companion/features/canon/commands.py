"""The GM's own world"""

from gm_companion.campaign.subjects import Subject
from gm_companion.features.canon import editing
from gm_companion.features.canon.arguments import (
    EntryName,
    LastFlag,
    LinkTarget,
    NewName,
    OneWord,
    Paragraphs,
    Position,
)
from gm_companion.features.canon.articles import Reader, article_data
from gm_companion.features.canon.keys import NO_CHANGES, EntryChanges, EntryKeys
from gm_companion.features.canon.linking import LinkWords
from gm_companion.features.canon.public_world import visible_article, visible_gazetteer
from gm_companion.features.canon.relationships import relationship_data, relationship_line, web_of
from gm_companion.features.canon.values import KIND_WORDS, LinkChange, Linking, Pin, link_words
from gm_companion.features.cast import commands as cast_commands
from gm_companion.features.cast.arguments import Newcomer
from gm_companion.games.registry import GAMES, game_called, games_on
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Maybe
from gm_companion.language.kinds.arguments import Choice, Option, tidy
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed
from gm_companion.world.entry import Entry
from gm_companion.world.link_types import is_built_in, link_type, stored_words
from gm_companion.world.plain_text import article_text

ENTRY = EntryName()
KIND = Choice(*KIND_WORDS, name="KIND")
TYPE = LinkWords()
TARGET = LinkTarget()


@command("world add", KIND, NewName(), EntryKeys(), example='world add place "Old Mill" part-of=Ruritania')
def add(call: Call, kind: str, name: str, changes: EntryChanges = NO_CHANGES) -> str:
    r"""Add an entry of your own. KIND is place, person, faction, event, or any kind that the gazetteer lists. Keys:
    text (Markdown, with [[links]], \n for a line break and \\ for a backslash), aliases, year (2360 or 2360..2365), pin
    (longitude,latitude) and secret=yes. A built-in TYPE of `world link` is a key too, as in part-of=Ruritania or
    secret-kin=Odile. For a link in your own words, write link:lover=Havel or link:father/daughter=Havel, with _ for a
    space."""
    return editing.add(call, kind, name, changes.fields, changes.links)


@command(
    "world set", ENTRY, EntryKeys(), example='world set Zenda text="A town in [[Ruritania]].\\n\\nGM: It is mined."'
)
def set_keys(call: Call, entry: Entry, changes: EntryChanges = NO_CHANGES) -> str:
    """Change an entry, even one of the game's. It takes the keys of `world add`, and name, kind and annotation. A key
    such as not-borders takes a link away. An empty text brings back the game's own."""
    fields, links = changes
    if not (fields or links):
        raise Refusal('Say what to set, as in: world set Zenda annotation="Market on Fridays."')
    return editing.changed_words(editing.change(call, entry, fields, links), fields, links)


@command(
    "world write", ENTRY, Paragraphs(), also="world annotate", example="world write Zenda GM: [[Odile]] has the key."
)
def write(call: Call, entry: Entry, text: str) -> str:
    """Add a paragraph to your own entry, or to your annotation of a shipped one. What follows `GM:` is secret."""
    return editing.write(call, entry, text)


@command("world rename", ENTRY, NewName(), example='world rename Zenda "New Zenda"')
def rename(call: Call, entry: Entry, name: str) -> str:
    """Rename an entry. Links, homelands, factions and Ties follow it."""
    renamed = editing.change(call, entry, {"name": name})
    return f"{entry.name} is now called {renamed.name}."


@command("world pin", ENTRY, Position(), example="world pin Zenda 13.1,50.4")
def pin(call: Call, entry: Entry, where: Pin) -> str:
    """Put an entry on the map, or move it. West is negative."""
    position = editing.change(call, entry, {"pin": where}).position
    if not position:
        return f"{entry.name} has no pin of yours."
    longitude, latitude = position
    east = "W" if longitude < 0 else "E"
    north = "S" if latitude < 0 else "N"
    return f"{entry.name} is pinned at {abs(longitude):g}°{east}, {abs(latitude):g}°{north}."


@command(
    "world link",
    ENTRY,
    TYPE,
    TARGET,
    Option("back", OneWord("WORDS")),
    LastFlag("secret"),
    example="world link Zenda ruled-by Duke Rupert",
)
def link(call: Call, entry: Entry, type_: str, target: str, back: str | None = None, secret: int = 0) -> str:
    """Link an entry to another, or to a character. TYPE is any word of your own, or several in quotes, and `back` is
    how that reads from the other end. These are built in: part-of, kind-of, capital, borders, coast, ruled-by,
    founded-by, peopled-by, race, follows, member-of, held, kin, based-in, raids, ally, enemy, happened-in, involves and
    see-also. A secret link is left out of handouts."""
    if back is not None:
        back = link_words(back, "A link's other end")
    how: Linking = "secret" if secret else "open"
    editing.change(call, entry, {}, [LinkChange(how, type_, tidy(target), back or "")])
    message = f"Linked: {entry.name}, {stored_words(type_)}, {target}"
    if secret or not Reader(call.campaign).may_be_said(link_type(type_, back or "")):
        message += " (GM only)"
    if not is_built_in(type_) and not back:
        call.remarks.append("To say how it reads from the other end, add back=WORDS.")
    return f"{message}."


@command("world unlink", ENTRY, TYPE, TARGET, example="world unlink Hungary borders Poland")
def unlink(call: Call, entry: Entry, type_: str, target: str) -> str:
    """Take a typed link away, even one of the book's."""
    editing.change(call, entry, {}, [LinkChange("not", type_, tidy(target))])
    return f"Unlinked: {entry.name}, {stored_words(type_)}, {target}."


@command(
    "world sheet",
    ENTRY,
    Maybe(Choice(*(game.word for game in GAMES), name="GAME")),
    example='world sheet "Duke Rupert" blades',
)
def give_sheet(call: Call, entry: Entry, game: str | None = None) -> str:
    """Give a person a character sheet, as an NPC. The entry and the sheet then lead to each other, whatever either is
    called later. GAME is lace, blades or stunts, and is needed if the campaign plays more than one."""
    if entry.kind != "person":
        raise Refusal(f"{entry.name} is no person, and only a person can be given a sheet.")
    if who := Reader(call.campaign).sheet_of(entry):
        raise Refusal(f"{entry.name} has a sheet already: no. {who.number}, {who.name}.")
    games = [game_called(game)] if game else games_on(call.campaign)
    if len(games) > 1:
        offers = [call.offer(each.title, each.word) for each in games]
        raise Refusal(f"For which game: {listed([each.word for each in games], 'or')}?", *offers)
    sheet = games[0].sheet
    values = {"hidden": entry.secret}
    if sheet is lace.Sheet:
        values["npc"] = True
    message = cast_commands.add(call, Newcomer(entry.name, sheet), values=values)
    editing.give_sheet(call, entry, call.reported[-1])
    if entry.secret:
        call.remarks.append("The entry is GM only, so they are hidden.")
    return message


@command("world hide", ENTRY, example="world hide The Brotherhood")
def hide(call: Call, entry: Entry) -> str:
    """Make an entry GM only, which keeps it and every link to it out of handouts."""
    hidden = editing.change(call, entry, {"secret": True})
    return f"{hidden.name} is GM only."


@command("world reveal", ENTRY)
def reveal(call: Call, entry: Entry) -> str:
    """Let an entry go into handouts again. Its `GM:` paragraphs stay secret."""
    if editing.change(call, entry, {"secret": False}).secret:
        raise Refusal(f"The name “{entry.name}” is itself marked as secret. Rename the entry first.")
    return f"{entry.name} may go into handouts."


@command("world revert", ENTRY)
def revert(call: Call, entry: Entry) -> str:
    """Drop every change that you made to a shipped entry, its annotation and its secrecy included."""
    return editing.revert(call, entry)


@command("world remove", ENTRY)
def remove(call: Call, entry: Entry) -> str:
    """Remove an entry of your own. Links to it stay, as links to nothing."""
    return editing.remove(call, entry)


@command("show entry", ENTRY, example="show entry Ruritania", about=Subject.WORLD)
def show_entry(call: Call, entry: Entry) -> str:
    """One entry, with its links and who is tied to it. Its secrets are inside `{GM only: …}`."""
    article = visible_article(call.before, entry.id)
    text = article_text(article)
    call.brief = text.partition("\n")[0]
    return call.answer(text, article_data(article) | {"query": f"entry:{entry.id}"})


@command("show canon", about=Subject.WORLD)
def show_canon(call: Call) -> str:
    """The entries of the world that you have added or changed."""
    world = visible_gazetteer(call.before)
    entries = [world.entries[id_] for id_ in world.canon]
    lines = [_canon_line(entry) for entry in entries]
    listing = [{key: getattr(e, key) for key in ("id", "name", "kind", "own", "secret")} for e in entries]
    message = "\n".join(lines) or "The world is as the book has it. Try: world add place NAME"
    return call.answer(message, {"entries": listing, "query": "canon:"})


@command("show relationships", about=Subject.WORLD)
def show_relationships(call: Call) -> str:
    """Who is tied to whom in this campaign: your links between people, and the Ties and factions on sheets."""
    web = web_of(call.campaign, call.before.secrets_hidden)
    ours = [each for each in web.relationships if not each.shipped]
    lines = [relationship_line(web, each) for each in ours]
    message = "\n".join(lines) or "There are none to show. Try: world link ENTRY TYPE TARGET"
    if ours:
        call.brief = f"{counted(len(ours), 'relationship')}."
    listing = [relationship_data(web, each) for each in ours]
    return call.answer(message, {"relationships": listing, "query": "relationships:"})


def _canon_line(entry: Entry) -> str:
    line = f"{entry.name} ({entry.subtitle})"
    if entry.amended:
        line += ", changed"
    if entry.secret:
        line += ", GM only"
    return line
