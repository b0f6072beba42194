"""The TYPE of a link, which may be in the GM's own words."""

from collections.abc import Iterable

from gm_companion.campaign.state import Campaign
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.values import link_words
from gm_companion.language.grammar import Argument, Reading
from gm_companion.language.words import as_word
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import nearest
from gm_companion.world.link_types import LINK_TYPES, LINK_WORDS, is_built_in, link_key

_LIKELY_SLIP = 0.66
_MOST_WORDS = 4  # In a type without quotes.
_SPELLINGS = {LINK_TYPES[link_key(word)].label: word for word in LINK_WORDS} | {word: word for word in LINK_WORDS}


def own_link_words(campaign: Campaign) -> list[str]:
    """Each type that the GM has made up, once."""
    links = (link for lore in campaign.tables["world"].values() for link in lore.links)
    by_key = {link_key(link.type): link.type for link in links if not is_built_in(link.type)}
    return [by_key[key] for key in sorted(by_key)]


def slip_for(campaign: Campaign, words: str) -> str | None:
    """The built-in type that these words were probably meant for. Words that are in use already are no slip."""
    if is_built_in(words) or link_key(words) in map(link_key, own_link_words(campaign)):
        return None
    return _SPELLINGS.get(nearest(words, _SPELLINGS, _LIKELY_SLIP) or "")


class LinkWords(Argument):
    name = "TYPE"

    def read(self, reading: Reading) -> str:
        words = reading.words
        if len(words.left) > 1 and is_built_in(words.run(2) or "") and words.left[1].text.isalpha():
            return link_words(" ".join(word.text for word in words.take(2)))  # `part of`.
        first = words.left[0]
        if not first.quoted and not is_built_in(first.text):
            _require_one_word(reading)
        return link_words(words.take()[0].text)

    def accept(self, reading: Reading, value: str) -> str:
        return link_words(value)

    def spell(self, reading: Reading, value: str) -> str:
        return as_word(value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        if reading.call.before.secrets_hidden:
            return LINK_WORDS
        return [*map(as_word, own_link_words(reading.call.campaign)), *LINK_WORDS]


def _require_one_word(reading: Reading) -> None:
    """`sworn enemy Havel` must not become a link called “sworn” to somebody called “enemy Havel”."""
    words = reading.words
    reader = Reader(reading.call.campaign)

    def target_after(count: int) -> str:
        return " ".join(word.text for word in words.left[count:])

    if not reader.named(target_after(1)).missing:
        return
    for count in range(2, min(_MOST_WORDS + 1, len(words.left))):
        type_words = words.run(count)
        if type_words and not reader.named(target_after(count)).missing:
            whole_target = as_word(target_after(1))
            raise Refusal(
                f"Is the link “{type_words}”, or is it to “{target_after(1)}”? Put quotes round whichever you mean.",
                words.offer(f"The link is “{type_words}”", words.left[:count], as_word(type_words)),
                words.offer(f"It is to “{target_after(1)}”", words.left[1:], whole_target),
            )
