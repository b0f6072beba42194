"""Which names the players must not see, for judging text that the referee wrote: a timer's name, a condition."""

from collections.abc import Iterator

from gm_companion.campaign.derived import derived
from gm_companion.campaign.state import Campaign
from gm_companion.rules.text import split_words, unmarked
from gm_companion.world.entry import JOURNAL_PAGE
from gm_companion.world.gazetteer import load_gazetteer
from gm_companion.world.lore import Lore
from gm_companion.world.mentions import NameFinder, words_in
from gm_companion.world.secrets import public_name

WITHHELD = "…"
# Parts of names that point at nobody.
_SMALL_WORDS = frozenset({"the", "and", "van", "von", "der", "den", "del", "des", "sir", "for", "his", "her"})


def in_sight(campaign: Campaign, who: str) -> bool:
    person = campaign.people.get(who)
    return bool(person and not person.hidden and public_name(person.name))


def gives_away(campaign: Campaign, text: str) -> bool:
    """It names someone hidden or something secret, in the singular or the plural, or is marked `GM:` in part."""
    return public_name(text) != text or any(_telltales(campaign).mentions(text))


def has_secret_names(campaign: Campaign) -> bool:
    return bool(_telltales(campaign).names)


@derived("characters", "world")
def _telltales(campaign: Campaign) -> NameFinder:
    """Each hidden name whole, and each word of it that nobody in plain sight shares; and the names of secret canon."""
    hidden = [who.name for who in campaign.people.values() if not in_sight(campaign, who.id)]
    names = [*hidden, *_words_of_their_own(campaign, hidden)]
    names += [name for lore in campaign.tables["world"].values() for name in _secret_names(lore)]
    names += [public_name(name) for name in names]
    return NameFinder(form for name in names if name for form in _singular_and_plural(name))


def _words_of_their_own(campaign: Campaign, hidden: list[str]) -> set[str]:
    if not hidden:
        return set()
    shown = [public_name(who.name) for who in campaign.everyone if in_sight(campaign, who.id)]
    shared = {word for name in shown for word in _parts(name)}
    words = {word for name in hidden for word in _parts(name)} - shared - _SMALL_WORDS
    return {word for word in words if (len(word) > 2 or len(words_in(word)) > 1) and not word.isdecimal()}


def _parts(name: str) -> list[str]:
    return split_words(unmarked(name))


def _secret_names(lore: Lore) -> Iterator[str]:
    if lore.kind == JOURNAL_PAGE and not lore.amends:  # Its title names nobody, and may be any everyday words.
        return
    name = lore.name or lore.book_name
    if not lore.is_secret and public_name(name or lore.amends):
        return
    yield name
    yield from lore.aliases or ()
    if lore.amends:
        shipped = load_gazetteer().entries.get(lore.amends)
        if shipped:
            yield from (shipped.name, *shipped.aliases)


def _singular_and_plural(name: str) -> set[str]:
    return {name, name + "s", name + "es", name.removesuffix("s")}
