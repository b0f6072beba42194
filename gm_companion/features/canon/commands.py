"""The GM's own world"""

from gm_companion.campaign.subjects import Subject
from gm_companion.features.canon import editing
from gm_companion.features.canon.arguments import EntryName, LastFlag, LinkTarget, NewName, Paragraphs, Position
from gm_companion.features.canon.articles import article_data
from gm_companion.features.canon.keys import NO_CHANGES, EntryChanges, EntryKeys
from gm_companion.features.canon.public_world import visible_article, visible_gazetteer
from gm_companion.features.canon.values import KIND_WORDS, LINK_WORDS, LinkChange, Pin
from gm_companion.language.arguments import Choice, tidy
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.rules.refusal import Refusal
from gm_companion.world.entry import Entry
from gm_companion.world.plain_text import article_text

ENTRY = EntryName()
KIND = Choice(*KIND_WORDS, name="KIND")
TYPE = Choice(*LINK_WORDS, name="TYPE")
TARGET = LinkTarget()


@command("world add", KIND, NewName(), EntryKeys(), example='world add place "Old Mill" part-of=Ruritania')
def add(call: Call, kind: str, name: str, changes: EntryChanges = NO_CHANGES) -> str:
    r"""Add an entry of your own. KIND is place, person, faction, event, or any kind that the gazetteer lists. Keys:
    text (Markdown, with [[links]] and \n for a line break), aliases, year (2360 or 2360..2365), pin
    (longitude,latitude), secret=yes, and any TYPE of `world link`, as in part-of=Ruritania or secret-kin=Odile."""
    return editing.add(call, kind, name, changes.fields, changes.links)


@command(
    "world set", ENTRY, EntryKeys(), example='world set Zenda text="A town in [[Ruritania]].\\n\\nGM: It is mined."'
)
def set_keys(call: Call, entry: Entry, changes: EntryChanges = NO_CHANGES) -> str:
    """Change an entry, or override a shipped one. The keys are those of `world add`, with name, kind, annotation, and
    not-TYPE to take a link away. An empty text is the book's again."""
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


@command("world link", ENTRY, TYPE, TARGET, LastFlag("secret"), example="world link Zenda ruled-by Duke Rupert")
def link(call: Call, entry: Entry, type_: str, target: str, secret: int = 0) -> str:
    """Link an entry to another, or to a character. TYPE: part-of, kind-of, capital, borders, coast, ruled-by,
    founded-by, peopled-by, race, follows, member-of, held, kin, based-in, raids, ally, enemy, happened-in, involves or
    see-also. A secret link is left out of handouts."""
    if secret:
        editing.change(call, entry, {}, [LinkChange("secret", type_, tidy(target))])
        return f"Linked: {entry.name}, {type_}, {target} (GM only)."
    editing.change(call, entry, {}, [LinkChange("open", type_, tidy(target))])
    return f"Linked: {entry.name}, {type_}, {target}."


@command("world unlink", ENTRY, TYPE, TARGET, example="world unlink Hungary borders Poland")
def unlink(call: Call, entry: Entry, type_: str, target: str) -> str:
    """Take a typed link away, even one of the book's."""
    editing.change(call, entry, {}, [LinkChange("not", type_, tidy(target))])
    return f"Unlinked: {entry.name}, {type_}, {target}."


@command("world hide", ENTRY, example="world hide The Brotherhood")
def hide(call: Call, entry: Entry) -> str:
    """Make an entry GM only: no handout has it, nor any link to it."""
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
    """One entry, with its secrets, its links and who is tied to it."""
    article = visible_article(call.before, entry.id)
    text = article_text(article)
    call.brief = text.partition("\n")[0]
    return call.answer(text, article_data(article) | {"query": f"entry:{entry.id}"})


@command("show canon", about=Subject.WORLD)
def show_canon(call: Call) -> str:
    """The entries that you have added or changed."""
    world = visible_gazetteer(call.before)
    entries = [world.entries[id_] for id_ in world.canon]
    lines = [_canon_line(entry) for entry in entries]
    listing = [{key: getattr(e, key) for key in ("id", "name", "kind", "own", "secret")} for e in entries]
    message = "\n".join(lines) or "The world is as the book has it. Try: world add place NAME"
    return call.answer(message, {"entries": listing, "query": "canon:"})


def _canon_line(entry: Entry) -> str:
    line = f"{entry.name} ({entry.subtitle})"
    if entry.amended:
        line += ", changed"
    if entry.secret:
        line += ", GM only"
    return line
