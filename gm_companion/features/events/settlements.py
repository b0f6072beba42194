"""The referee's exceptions at the end of an event: `Guy=5`, `17,18=+2`, `Odile:Ruritania=burned`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gm_companion.campaign.records import Character
from gm_companion.language.arguments import whole_number
from gm_companion.language.grammar import Argument, Reading
from gm_companion.language.names import Several, matching
from gm_companion.language.words import Word, Words, as_word
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, plain

MOST_XP = 9999
RESTORE, BURNED = "restore", "burned"
TieRuling = str | int  # One of those two, or the XP that is paid in place of restoring it.

_TEXT = r'(?:["“”„][^"“”„]*["“”„]|[^"“”„:=])+'
_FORM = rf"(?P<who>{_TEXT})(?::(?P<tie>{_TEXT}))?=(?P<value>.*)"


class XpChange(NamedTuple):
    points: int
    relative: bool  # To what everyone gets.


class Exceptions(NamedTuple):
    xp: dict[str, XpChange]  # By character.
    ties: dict[tuple[str, str], TieRuling]  # By character and Tie.


class Settlements(Argument):
    name, optional = "WHO=XP WHO:TIE=restore|burned|XP ...", True

    def read(self, reading: Reading) -> Exceptions:
        found = Exceptions({}, {})
        for word in reading.words.take(len(reading.words.left)):
            if not (parts := re.fullmatch(_FORM, word.raw)):
                offers = [reading.words.offer(f"{word.raw} XP each", [word], f"xp={word.raw}")] * word.raw.isdecimal()
                forms = "xp=3 for everyone, Guy=5 or Guy=+2 for one, or Odile:Ruritania=burned for a Tie"
                raise Refusal(f"“{word.text}” doesn't belong here. Write {forms}.", *offers)
            names = Words(reading.words.line, [Word(parts["who"], word.start)])
            people = Several().read(Reading(reading.call, names))
            for who in (reading.call.campaign.characters[each.id] for each in people):
                if parts["tie"]:
                    tie = _tie(who, Word(parts["tie"], 0).text)
                    if (who.id, tie) in found.ties:
                        raise Refusal(f"{who.name}'s {tie} is given twice.")
                    found.ties[who.id, tie] = _ruling(parts["value"])
                elif who.id in found.xp:
                    raise Refusal(f"{who.name}'s XP is given twice.")
                else:
                    points = whole_number(parts["value"], f"{who.name}'s XP", -MOST_XP, MOST_XP)
                    found.xp[who.id] = XpChange(points, plain(parts["value"])[0] in "+-")
        return found

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [f"{as_word(who.name)}=" for who in reading.call.campaign.cast]


def _tie(who: Character, text: str) -> str:
    found = matching(text, who.sheet.ties)
    if len(found) > 1:
        raise Refusal(f"“{text}” could be {listed([tie.name for tie in found], 'or')}.")
    if not found:
        raise Refusal(f"{who.name} has no Tie or Antipathy “{text}”.")
    return found[0].name


def _ruling(text: str) -> TieRuling:
    word = plain(text)
    if word in (RESTORE, "restored", BURNED, "burnt"):
        return RESTORE if word.startswith(RESTORE) else BURNED
    if not re.fullmatch("[+]?[0-9]+(xp)?", word):
        raise Refusal(f"A Tie is settled by restore, burned, or a number of XP, not “{text}”.")
    return whole_number(word.removesuffix("xp"), "The XP for a Tie", 0, MOST_XP) or BURNED
