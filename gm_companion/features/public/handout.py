"""What players may read, and what the GM should know before giving it out."""

from collections.abc import Sequence
from typing import NamedTuple

from gm_companion.campaign.queries.world import gazetteer_of
from gm_companion.campaign.state import Campaign
from gm_companion.features.canon.public_world import Listing, Omissions, public_world
from gm_companion.features.canon.secrecy import WITHHELD
from gm_companion.rules.text import listed
from gm_companion.world.article import Article
from gm_companion.world.entry import unlinked


class Handout(NamedTuple):
    articles: list[Article]
    withheld: list[str]  # What links led to, where their words had to go.
    blanked: list[str]  # Secrets that the text named in plain words, which had to go too.
    doubtful: list[str]  # Names of secrets that stay, since they are also ordinary words or part of a public name.

    @property
    def remarks(self) -> list[str]:
        remarks = []
        if self.doubtful:
            remarks.append(f"CHECK IT: it has words that are also a secret's name: {listed(self.doubtful, most=6)}.")
        if self.blanked:
            remarks.append(f"Where the text names {listed(self.blanked, most=6)}, it reads “{WITHHELD}”.")
        if self.withheld:
            links = listed(self.withheld, most=6)
            remarks.append(f"Links to {links} read “{WITHHELD}”, being GM only or to nothing.")
        return remarks


def handout(campaign: Campaign, ids: Sequence[str], listing: Listing) -> Handout:
    world = public_world(campaign)
    entries = gazetteer_of(campaign).entries
    omissions = Omissions()
    articles = [world.article(id_, listing, omissions) for id_ in ids if not entries[id_].secret]
    said = (unlinked(text) for article in articles for text in _texts(article))
    doubtful = {mention.name: None for text in said for mention in world.secret_names.mentions(text)}
    return Handout(articles, list(omissions.links), list(omissions.names), list(doubtful))


def _texts(article: Article) -> list[str]:
    entry = article.entry
    texts = [entry.name, *entry.aliases, entry.text]
    texts += [each.name for group in article.groups for each in group.references]
    return texts + [cell for table in entry.tables for row in table.rows for cell in row]
