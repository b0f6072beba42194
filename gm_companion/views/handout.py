"""What players may read. It is built up from what is known to be public, and never by taking secrets out."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.state import Campaign
from gm_companion.views.articles import TIE_LABELS, Reader
from gm_companion.world.article import Article, Group
from gm_companion.world.entry import CROSS_LINK, Entry, Table, unlinked
from gm_companion.world.loading import TIMELINE
from gm_companion.world.search import words_of
from gm_companion.world.secrets import public_text

WITHHELD = "…"


class Handout(NamedTuple):
    articles: list[Article]
    withheld: list[str]  # What links led to, where their words had to go.
    betrayed: list[str]  # Secrets that the public text names in plain words, which only the GM can mend.


def handout(campaign: Campaign, ids: Sequence[str], ties: bool = False) -> Handout:
    """A player's Ties are not every other player's business, so they are listed only if asked for."""
    reader, withheld = Reader(campaign), dict[str, None]()

    def allowed(link: re.Match[str]) -> str:
        """A link to nothing may be a secret's name misspelled, so it goes too."""
        found = reader.reference(link[1], link[2] or "")
        if found.public:
            return reader.linked(link[0])
        withheld[found.name] = None
        return WITHHELD

    def told(text: str) -> str:
        return CROSS_LINK.sub(allowed, public_text(text))

    def table(whole: Table) -> Table:
        rows = tuple(tuple(map(told, row)) for row in whole.rows)
        return Table(whole.title, tuple(map(told, whole.columns)), rows, whole.ours)

    def public(entry: Entry) -> Entry:
        return Entry(
            entry.id,
            entry.kind,
            entry.name,
            "\n\n".join(filter(None, (told(entry.text), told(entry.annotation)))),
            entry.aliases,
            entry.game,
            ours=entry.ours,
            year=entry.year,
            until=entry.until,
            facts=entry.facts,
            tables=() if entry.id == TIMELINE else tuple(map(table, entry.tables)),
            own=entry.own,
            amended=entry.amended,
        )

    articles = []
    for entry in (entry for entry in map(reader.world.entries.__getitem__, ids) if not entry.secret):
        shown = public(entry)
        if entry.id == TIMELINE:
            shown = replace(shown, tables=(reader.timeline([public(e) for e in reader.world.dated if not e.secret]),))
        wanted = (group for group in reader.article(entry).groups if ties or group[0] not in TIE_LABELS)
        groups = (Group(label, tuple(r for r in found if r.public)) for label, found in wanted)
        articles.append(Article(shown, tuple(group for group in groups if group.references)))
    return Handout(articles, list(withheld), _betrayed(reader, articles))


def _betrayed(reader: Reader, articles: Sequence[Article]) -> list[str]:
    secrets = [name for e in reader.world.entries.values() if e.secret for name in (e.name, *e.aliases)]
    secrets += [who.name for who in reader.campaign.everyone if who.hidden]
    texts: list[str] = []
    for entry, groups in articles:
        texts += [entry.name, *entry.aliases, entry.text, *(each.name for _, found in groups for each in found)]
        texts += [cell for table in entry.tables for row in table.rows for cell in row]
    said = words_of(unlinked("\n".join(texts)))
    vocabulary, whole = set(said), f" {' '.join(said)} "
    named = ((name, words_of(name.removeprefix("The "))) for name in secrets)
    return [name for name, words in named if words and vocabulary >= set(words) and f" {' '.join(words)} " in whole]
