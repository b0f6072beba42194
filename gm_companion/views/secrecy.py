"""Which names the players must not see, for judging text that the referee wrote: a timer's name, a condition."""

from gm_companion.campaign.derived import derived
from gm_companion.campaign.state import Campaign
from gm_companion.rules.text import split_words, unmarked
from gm_companion.world.secrets import has_secret

# Parts of names that point at nobody.
_SMALL_WORDS = frozenset({"the", "and", "van", "von", "der", "den", "del", "des", "sir", "for", "his", "her"})


def _words(text: str) -> tuple[str, ...]:
    return tuple(split_words(unmarked(text)))


@derived("characters", "world")
def _telltales(campaign: Campaign) -> frozenset[tuple[str, ...]]:
    """Each hidden name whole, and each word of it that nobody in plain sight shares; and the names of secret canon."""
    hidden = [_words(person.name) for person in campaign.people.values() if person.hidden]
    lore = (each for each in campaign.tables["world"].values() if each.secret)
    secrets = {_words(name) for each in lore for name in (each.name or each.book_name, *(each.aliases or ()))}
    secrets |= {name[1:] for name in secrets if name[:1] == ("the",)}
    if not hidden:
        return frozenset(filter(None, secrets))
    shared = {word for person in campaign.everyone if not person.hidden for word in _words(person.name)}
    own = {word for name in hidden for word in name if len(word) > 2 and not word.isdecimal()} - shared - _SMALL_WORDS
    return frozenset({*filter(None, (*hidden, *secrets)), *((word,) for word in own)})


def gives_away(campaign: Campaign, text: str) -> bool:
    """It names someone hidden or something secret, in the singular or the plural, or is marked `GM:` in part."""
    if has_secret(text):
        return True
    if not (telltales := _telltales(campaign)):
        return False
    words = _words(text)
    runs = (words[start:end] for end in range(len(words) + 1) for start in range(end))
    return any(
        (*run[:-1], last) in telltales
        for run in runs
        for last in (run[-1], run[-1].removesuffix("s"), run[-1].removesuffix("es"), run[-1] + "s")
    )


def in_sight(campaign: Campaign, who: str) -> bool:
    person = campaign.people.get(who)
    return bool(person and not person.hidden)
