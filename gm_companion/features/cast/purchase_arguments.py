"""Naming what XP buys: a stat, a skill or an Ability."""

from collections.abc import Iterable
from typing import NamedTuple

from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.experience import refundable
from gm_companion.campaign.records import Character
from gm_companion.language.grammar import Argument, Reading
from gm_companion.language.kinds.arguments import shaped, tidy
from gm_companion.language.kinds.free_text import check_text, swallowed
from gm_companion.language.kinds.names import matching, near_name
from gm_companion.language.words import as_word, quote
from gm_companion.rules.lace.advancement import LEVEL_COST, Kind, Purchase, is_new
from gm_companion.rules.lace.catalogue import Catalogue
from gm_companion.rules.lace.sheet import STATS, Sheet, parse_stat, stat_called
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import listed, plain

KINDS: dict[str, Kind] = {"stat": "stat", "skill": "skill", "ability": "ability", "spell": "ability"}


class Said(NamedTuple):
    """A purchase as it was typed: perhaps with no kind, and with only part of its name."""

    kind: Kind | None
    text: str


def checked_purchase(sheet: Sheet, catalogue: Catalogue, purchase: Purchase) -> Purchase:
    """With its name as the sheet or the catalogue spells it."""
    kind, name = shaped(purchase, tuple[str, str], "a purchase")
    if kind == "stat":
        return Purchase(kind, parse_stat(name))
    if kind == "skill":  # Any name will do: the game has no list of skills.
        if skill := sheet.skill(name) or catalogue.skill(name):
            return Purchase(kind, skill.name)
        return Purchase(kind, tidy(name))
    if kind != "ability":
        raise Refusal(f"XP buys a stat, a skill or an Ability, not “{kind}”.")
    ability = sheet.ability(name) or catalogue.ability(name)
    if not ability:
        raise Refusal(f"There is no Ability “{name}”.")
    return Purchase(kind, ability.name)


def purchase_meant(sheet: Sheet, catalogue: Catalogue, said: Said, line: str = "") -> Purchase:
    """`line` is the command so far. Without it a refusal has no offers."""
    kind, text = said
    if not kind and stat_called(text):
        kind = "stat"
    if kind == "stat" or kind == "skill":
        return checked_purchase(sheet, catalogue, Purchase(kind, text))
    things = [each for each in _named_things(sheet, catalogue) if kind in (None, each.kind)]
    found = matching(text, things)
    if len(found) == 1 or (found and plain(found[0].name) == plain(text)):
        return found[0]
    if found:
        names = [each.name for each in found]
        raise Refusal(f"“{text}” could be {listed(names, 'or')}.", *_spellings(line, names[:4]))
    what = "Ability" if kind else "stat, skill or Ability"
    reason = f"There is no {what} “{text}”."
    offers = []
    if near := near_name(text, things):
        reason += f" Did you mean {near.name}?"
        offers += _spellings(line, [near.name])
    if line and not kind:
        offers.append(Offer(f"A new skill, {text}", f"{line} skill {quote(text)}", "reading"))
    raise Refusal(reason, *offers)


def _named_things(sheet: Sheet, catalogue: Catalogue) -> list[Purchase]:
    """Each once, with those on the sheet first."""
    things = [Purchase("skill", skill.name) for skill in sheet.skills]
    things += [Purchase("ability", ability.name) for ability in sheet.abilities]
    things += [Purchase("ability", entry.name) for entry in catalogue.abilities]
    things += [Purchase("skill", entry.name) for entry in catalogue.skills]
    things += [Purchase("stat", stat) for stat in STATS]
    once_each = {(each.kind, plain(each.name)): each for each in things}
    return list(once_each.values())


def _spellings(line: str, names: list[str]) -> list[Offer]:
    if not line:
        return []
    return [Offer(name, f"{line} {as_word(name)}", "spelling") for name in names]


class _Thing(Argument):
    """A purchase of the character named before it."""

    name = "THING"

    def read(self, reading: Reading) -> Said:
        words = reading.words.take(len(reading.words.left))
        kind = None
        if len(words) > 1 and words[0].keyword in KINDS:
            kind = KINDS[words.pop(0).keyword]
        check_text(reading, words)
        if kind == "skill" and len(words) > 1 and words[-1].raw.isdecimal():
            raise swallowed(reading, words, words[-1].raw, "a level, though each is bought on its own")
        return Said(kind, " ".join(word.text for word in words))

    def spell(self, reading: Reading, value: Purchase) -> str:
        return f"{value.kind} {quote(value.name)}"

    def suggest(self, reading: Reading) -> Iterable[str]:
        entries = (*reading.found[0].sheet.skills, *catalogue_of(reading.call.campaign).abilities)
        return [*STATS, "skill", *(as_word(each.name) for each in entries)]


class ToBuy(_Thing):
    """In words, `skill NAME` is only ever a new skill. One that they have is raised by its name alone."""

    def resolve(self, reading: Reading, value: Said) -> Purchase:
        who: Character = reading.found[0]
        line = f"buy {who.number}"
        purchase = purchase_meant(who.sheet, catalogue_of(reading.call.campaign), value, line)
        if value.kind == "skill" and not is_new(who.sheet, purchase):
            raise_it = Offer(f"Raise it ({LEVEL_COST} XP)", f"{line} {quote(purchase.name)}")
            raise Refusal(f"{who.name} has {purchase.name} already.", raise_it)
        return purchase

    def accept(self, reading: Reading, value: Purchase) -> Purchase:
        return checked_purchase(reading.found[0].sheet, catalogue_of(reading.call.campaign), value)

    def spell(self, reading: Reading, value: Purchase) -> str:
        if value.kind == "skill" and not is_new(reading.found[0].sheet, value):
            return quote(value.name)
        return super().spell(reading, value)


class ToRefund(_Thing):
    """Something that their ledger shows as bought, and not yet refunded."""

    def resolve(self, reading: Reading, value: Said) -> Purchase:
        of_the_kind = [each for each in self._bought(reading) if value.kind in (None, each.kind)]
        found = matching(stat_called(value.text) or value.text, of_the_kind)
        names = sorted({each.name for each in found})
        if len(names) > 1:
            raise Refusal(f"“{value.text}” could be {listed(names, 'or')}.")
        if not found:
            raise self._not_bought(reading, value.text)
        return found[-1]

    def accept(self, reading: Reading, value: Purchase) -> Purchase:
        if value not in self._bought(reading):
            raise self._not_bought(reading, value.name)
        return value

    def _bought(self, reading: Reading) -> list[Purchase]:
        lines = refundable(reading.call.campaign, reading.found[0])
        return [bought.purchase for _, bought in lines]

    def _not_bought(self, reading: Reading, text: str) -> Refusal:
        return Refusal(f"{reading.found[0].name}'s ledger has no purchase of “{text}” to refund.")
