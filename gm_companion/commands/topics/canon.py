"""The GM's own world"""

from typing import TYPE_CHECKING

from gm_companion.campaign.records import Person
from gm_companion.commands.arguments import Choice, Option, Text, tidy
from gm_companion.commands.call import Call
from gm_companion.commands.canon.words import (
    KIND_WORDS,
    LINK_WORDS,
    EntryKeys,
    EntryName,
    EntryNames,
    LastFlag,
    OneWord,
    Phrase,
    Typed,
    as_paragraphs,
)
from gm_companion.commands.grammar import command
from gm_companion.rules.refusal import Refusal

if TYPE_CHECKING:
    from gm_companion.world.entry import Entry

ENTRY, KIND, TYPE = EntryName(), Choice(*KIND_WORDS, name="KIND"), Choice(*LINK_WORDS, name="TYPE")
TARGET = Phrase("TARGET", entries=True)


@command("world add", KIND, Phrase("NAME"), EntryKeys(), example='world add place "Old Mill" part-of=Ruritania')
def add(call: Call, kind: str, name: str, typed: Typed) -> str:
    r"""Add an entry of your own. KIND is place, person, faction, event, or any kind that the gazetteer lists. Keys:
    text (Markdown, with [[links]] and \n for a line break), aliases, year (2360 or 2360..2365), pin
    (longitude,latitude), secret=yes, and any TYPE of `world link`, as in part-of=Ruritania or secret-kin=Odile."""
    from gm_companion.commands.canon import editing, values

    return editing.add(call, kind, values.entry_name(name), *values.read_keys(typed))


@command(
    "world set", ENTRY, EntryKeys(), example='world set Zenda text="A town in [[Ruritania]].\\n\\nGM: It is mined."'
)
def set_keys(call: Call, entry: "Entry", typed: Typed) -> str:
    """Change an entry, or override a shipped one. The keys are those of `world add`, with name, kind, annotation, and
    not-TYPE to take a link away. An empty text is the book's again."""
    from gm_companion.commands.canon import editing, values

    if not typed:
        raise Refusal('Say what to set, as in: world set Zenda annotation="Market on Fridays."')
    fields, links = values.read_keys(typed)
    return editing.changed_words(editing.change(call, entry, fields, links), fields, links)


@command("world write", ENTRY, Text(), also="world annotate", example="world write Zenda GM: [[Odile]] has the key.")
def write(call: Call, entry: "Entry", text: str) -> str:
    """Add a paragraph to your own entry, or to your annotation of a shipped one. What follows `GM:` is secret."""
    from gm_companion.commands.canon import editing

    return editing.write(call, entry, as_paragraphs(text))


@command("world rename", ENTRY, Phrase("NAME"), example='world rename Zenda "New Zenda"')
def rename(call: Call, entry: "Entry", name: str) -> str:
    """Rename an entry. Links, homelands, factions and Ties follow it."""
    from gm_companion.commands.canon import editing, values

    return f"{entry.name} is now called {editing.change(call, entry, {'name': values.entry_name(name)}).name}."


@command("world pin", ENTRY, Phrase("LONGITUDE,LATITUDE|none"), example="world pin Zenda 13.1,50.4")
def pin(call: Call, entry: "Entry", where: str) -> str:
    """Put an entry on the map, or move it. West is negative."""
    from gm_companion.commands.canon import editing, values

    at = editing.change(call, entry, values.pin(where)).position
    if not at:
        return f"{entry.name} has no pin of yours."
    return f"{entry.name} is pinned at {abs(at[0]):g}°{'EW'[at[0] < 0]}, {abs(at[1]):g}°{'NS'[at[1] < 0]}."


@command("world link", ENTRY, TYPE, TARGET, LastFlag("secret"), example="world link Zenda ruled-by Duke Rupert")
def link(call: Call, entry: "Entry", type_: str, target: str, secret: int) -> str:
    """Link an entry to another, or to a character. TYPE: part-of, kind-of, capital, borders, coast, ruled-by,
    founded-by, peopled-by, race, follows, member-of, held, kin, based-in, raids, ally, enemy, happened-in, involves or
    see-also. A secret link is left out of handouts."""
    from gm_companion.commands.canon import editing, values

    how = values.SECRET if secret else values.OPEN
    editing.change(call, entry, {}, [values.LinkChange(how, type_, tidy(target))])
    return f"Linked: {entry.name}, {type_}, {target}{' (GM only)' * bool(secret)}."


@command("world unlink", ENTRY, TYPE, TARGET, example="world unlink Hungary borders Poland")
def unlink(call: Call, entry: "Entry", type_: str, target: str) -> str:
    """Take a typed link away, even one of the book's."""
    from gm_companion.commands.canon import editing, values

    editing.change(call, entry, {}, [values.LinkChange(values.NOT, type_, tidy(target))])
    return f"Unlinked: {entry.name}, {type_}, {target}."


@command("world hide", ENTRY, example="world hide The Brotherhood")
def hide(call: Call, entry: "Entry") -> str:
    """Make an entry GM only: no handout has it, nor any link to it."""
    from gm_companion.commands.canon import editing

    return f"{editing.change(call, entry, {'secret': True}).name} is GM only."


@command("world reveal", ENTRY)
def reveal(call: Call, entry: "Entry") -> str:
    """Let an entry go into handouts again. Its `GM:` paragraphs stay secret."""
    from gm_companion.commands.canon import editing

    if editing.change(call, entry, {"secret": False}).secret:
        raise Refusal(f"The name “{entry.name}” is itself marked as secret. Rename the entry first.")
    return f"{entry.name} may go into handouts."


@command("world revert", ENTRY)
def revert(call: Call, entry: "Entry") -> str:
    """Drop every change that you made to a shipped entry, its annotation and its secrecy included."""
    from gm_companion.commands.canon import editing

    return editing.revert(call, entry)


@command("world remove", ENTRY)
def remove(call: Call, entry: "Entry") -> str:
    """Remove an entry of your own. Links to it stay, as links to nothing."""
    from gm_companion.commands.canon import editing

    return editing.remove(call, entry)


@command("show entry", ENTRY, example="show entry Ruritania")
def show_entry(call: Call, entry: "Entry") -> str:
    """One entry, with its secrets, its links and who is tied to it."""
    from gm_companion.views.articles import article_data
    from gm_companion.views.public_world import visible_article
    from gm_companion.world.plain_text import article_text

    article = visible_article(call.before, entry.id)
    return call.answer(article_text(article), article_data(article) | {"query": f"entry:{entry.id}"})


@command("show canon")
def show_canon(call: Call) -> str:
    """The entries that you have added or changed."""
    from gm_companion.views.public_world import visible_gazetteer

    world = visible_gazetteer(call.before)
    entries = [world.entries[id_] for id_ in world.canon]
    lines = [f"{e.name} ({e.subtitle}){', changed' * e.amended}{', GM only' * e.secret}" for e in entries]
    listing = [{key: getattr(e, key) for key in ("id", "name", "kind", "own", "secret")} for e in entries]
    message = "\n".join(lines) or "The world is as the book has it. Try: world add place NAME"
    return call.answer(message, {"entries": listing, "query": "canon:"})


@command(
    "handout",
    OneWord("FILE"),
    EntryNames(),
    Option("paper", Choice("a4", "letter")),
    Option("ties", Choice("yes", "no")),
    Option("members", Choice("yes", "no")),
    example="handout players.pdf Ruritania, Zenda, Duke Rupert",
)
def handout(
    call: Call, file: str, entries: "list[Entry]", paper: str | None, ties: str | None, members: str | None
) -> str:
    """Write entries for the players, as .pdf or .md, with nothing in it that is GM only. Besides names there are `all`
    (but for the rules), `ours`, and `all:KIND`. `ties=yes` lists who has a Tie or an Antipathy to each, and
    `members=yes` which characters are in a faction."""
    from gm_companion.commands.canon import handouts
    from gm_companion.views.public_world import Listing

    listing = Listing(ties=ties == "yes", members=members == "yes")
    return handouts.start(call, file, entries, "letter" if paper == "letter" else "a4", listing)


def follow_renames(call: Call) -> None:
    """After any command: the world's links, and others' Ties, follow a character who has a new name, and text that
    named someone hidden stays unseen."""
    people = [(change.before, change.after) for change in call.changes] if call.kind in (None, "entry") else []
    if any(isinstance(a, Person) and a.hidden and a.name != getattr(b, "name", None) for a, b in people):
        from gm_companion.commands.discretion import keep_unseen

        keep_unseen(call)
    renamed = [(a, b) for a, b in people if isinstance(a, Person) and isinstance(b, Person) and a.name != b.name]
    if renamed:
        from gm_companion.views.belonging import may_be_linked

        if renamed := [(was, now) for was, now in renamed if may_be_linked(call.before.campaign, was)]:
            from gm_companion.commands.canon.renaming import follow_characters

            follow_characters(call, renamed)
