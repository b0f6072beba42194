"""An encounter's name, and the templates that it is made of."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from gm_companion.campaign.queries.catalogue import templates_of
from gm_companion.campaign.tables.encounters import MOST_OF_A_KIND, Foes
from gm_companion.features.cast.catalogue_arguments import TEMPLATE
from gm_companion.features.encounters.views import encounters_of, template_called
from gm_companion.language.grammar import Argument, Missing, Reading
from gm_companion.language.kinds.arguments import Name, whole_number
from gm_companion.language.kinds.names import OneOf, matching
from gm_companion.language.words import Word, quote
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import did_you_mean, listed

MOST_KINDS = 20
LONGEST_NAME = 8  # Words, for a template's name that isn't in quotes.

ENCOUNTER = OneOf("ENCOUNTER", lambda reading: encounters_of(reading.call.campaign), "There is no encounter")


class EncounterName(Name):
    """One word, or several in quotes, since templates' names follow it."""

    def read(self, reading: Reading) -> str:
        return self.checked(reading, reading.words.take())


class LineUp(Argument):
    """`Thug x3 Captain`, with or without commas."""

    name = "TEMPLATE [xN]..."

    def read(self, reading: Reading) -> tuple[Foes, ...]:
        words = [piece for word in reading.words.take(len(reading.words.left)) for piece in word.pieces()]
        foes = []
        while words:
            name = _take_template(reading, words)
            count = 1
            if words and re.fullmatch("[x×][0-9]+", words[0].keyword):
                count = _count(words.pop(0).keyword[1:], name)
            foes.append(Foes(name, count))
        return self.accept(reading, foes)

    def accept(self, reading: Reading, value: Sequence[Foes]) -> tuple[Foes, ...]:
        """A template that is given twice is counted together."""
        if not value:
            raise Missing(self)
        counts: Counter[str] = Counter()
        for foes in value:
            template = template_called(reading.call.campaign, foes.template)
            if not template:
                raise Refusal(f"There is no template “{foes.template}”.")
            counts[template.name] += _count(str(foes.count), template.name)
        if len(counts) > MOST_KINDS:
            raise Refusal(f"An encounter can have at most {MOST_KINDS} templates.")
        return tuple(Foes(name, _count(str(count), name)) for name, count in counts.items())

    def spell(self, reading: Reading, value: Sequence[Foes]) -> str:
        return " ".join(f"{quote(foes.template)} x{foes.count}" for foes in value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return TEMPLATE.suggest(reading)


def _count(text: str, template: str) -> int:
    return whole_number(text, f"The number of {template}", 1, MOST_OF_A_KIND)


def _take_template(reading: Reading, words: list[Word]) -> str:
    """The longest run of words that is a whole name needs no quotes. Otherwise one word starts the name."""
    campaign = reading.call.campaign
    for count in range(min(LONGEST_NAME, len(words)), 0, -1):
        if template := template_called(campaign, " ".join(word.text for word in words[:count])):
            del words[:count]
            return template.name
    text = words.pop(0).text
    templates = templates_of(campaign)
    found = [template.name for template in matching(text, templates)]
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"“{text}” could be {listed(found, 'or')}.")
    hint = did_you_mean(text, [template.name for template in templates])
    advice = " Keep someone as one with: template WHO. An encounter's name of several words needs quotes."
    raise Refusal(f"There is no template “{text}”.{hint or advice}")
