"""The arguments of the commands for events."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gm_companion.campaign.queries.event_end import BURNED, RESTORE, TieKey, TieRuling, XpChange
from gm_companion.campaign.records import Anyone, Character
from gm_companion.language.grammar import Argument, Missing, Reading
from gm_companion.language.kinds.arguments import Clause, Name, shaped, tidy, whole_number
from gm_companion.language.kinds.company import Company
from gm_companion.language.kinds.free_text import check_text, require_unbroken, stranded
from gm_companion.language.kinds.names import Several, matching
from gm_companion.language.words import Word, Words, as_word, quote
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, plain

MOST_EVENT_XP = 9999

_TEXT = r'(?:["“”„][^"“”„]*["“”„]|[^"“”„:=])+'
_EXCEPTION = re.compile(rf"(?P<who>{_TEXT})(?::(?P<tie>{_TEXT}))?=(?P<value>.*)")


class Title(Name):
    """An event's name. It is all the words that are left, so that `Midwinter 2` needs no quotes."""

    def read(self, reading: Reading) -> str:
        words = reading.words.take(len(reading.words.left))
        before = reading.words.before(words[0])
        if before and before.keyword not in ("event", "start", "name"):  # It is left over from `with`.
            raise stranded(reading, words[0])
        require_unbroken(reading, words)
        check_text(reading, words)
        return self.accept(reading, " ".join(word.text for word in words))

    def accept(self, reading: Reading, value: str) -> str:
        return tidy(value, "An event's name")


class Crowd(Clause):
    """`with WHO`. Unlike most clauses it may come first, since all that goes before it can be left out."""

    def __init__(self, keyword: str) -> None:
        super().__init__(keyword, Company())

    def read(self, reading: Reading) -> list[Anyone] | None:
        if not reading.words or reading.words.left[0].keyword != self.keyword:
            crowd: list[Anyone] | None = super().read(reading)
            return crowd
        reading.words.take()
        if not reading.words:
            raise Missing(self.inner)
        return Company().read(reading)


class Exceptions(NamedTuple):
    """Where the referee departs from what everyone gets at an event's end."""

    xp: Mapping[str, XpChange] = {}  # By character.
    ties: Mapping[TieKey, TieRuling] = {}


class Settlements(Argument):
    """The exceptions in words: `Guy=5`, `17,18=+2`, `Odile:Ruritania=burned`."""

    name = "WHO=XP WHO:TIE=restore|burned|XP ..."
    optional = True

    def read(self, reading: Reading) -> Exceptions:
        xp: dict[str, XpChange] = {}
        ties: dict[TieKey, TieRuling] = {}
        for word in reading.words.take(len(reading.words.left)):
            parts = _EXCEPTION.fullmatch(word.raw)
            if not parts:
                raise _not_an_exception(reading, word)
            names = Words(reading.words.line, [Word(parts["who"], word.start)])
            for named in Several().read(Reading(reading.call, names)):
                who = _character(reading, named.id)
                if parts["tie"]:
                    tie = _tie_meant(who, Word(parts["tie"], 0).text)
                    if (who.id, tie) in ties:
                        raise Refusal(f"{who.name}'s {tie} is given twice.")
                    ties[who.id, tie] = _ruling(parts["value"])
                elif who.id in xp:
                    raise Refusal(f"{who.name}'s XP is given twice.")
                else:
                    xp[who.id] = _xp_change(who, parts["value"])
        return Exceptions(xp, ties)

    def accept(self, reading: Reading, value: Exceptions) -> Exceptions:
        value = shaped(value, Exceptions, self.name)
        xp = {}
        for who_id, change in value.xp.items():
            who = _character(reading, who_id)
            least = -MOST_EVENT_XP if change.relative else 0
            points = whole_number(str(change.points), f"{who.name}'s XP", least, MOST_EVENT_XP)
            xp[who.id] = XpChange(points, change.relative)
        ties = {}
        for (who_id, tie), ruling in value.ties.items():
            who = _character(reading, who_id)
            ties[who.id, tie] = _ruling(str(ruling))  # The rules refuse a Tie that isn't one of those burned.
        return Exceptions(xp, ties)

    def spell(self, reading: Reading, value: Exceptions) -> str:
        people = reading.call.campaign.people
        numbers_by_award: dict[str, list[str]] = {}
        for who, change in value.xp.items():
            award = f"{change.points:+}" if change.relative else str(change.points)
            numbers_by_award.setdefault(award, []).append(str(people[who].number))
        words = [f"{','.join(numbers)}={award}" for award, numbers in numbers_by_award.items()]
        words += [f"{people[who].number}:{quote(tie)}={ruling}" for (who, tie), ruling in value.ties.items()]
        return " ".join(words)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [f"{as_word(who.name)}=" for who in reading.call.campaign.cast]


def _not_an_exception(reading: Reading, word: Word) -> Refusal:
    forms = "xp=3 for everyone, Guy=5 or Guy=+2 for one, or Odile:Ruritania=burned for a Tie"
    reason = f"“{word.text}” doesn't belong here. Write {forms}."
    if word.raw.isdecimal():
        return Refusal(reason, reading.words.offer(f"{word.raw} XP each", [word], f"xp={word.raw}"))
    return Refusal(reason)


def _character(reading: Reading, who_id: str) -> Character:
    who = reading.call.campaign.characters.get(who_id)
    if not who or who.removed:
        raise Refusal(f"“{who_id}” is no Lace & Steel character in the cast.")
    return who


def _xp_change(who: Character, text: str) -> XpChange:
    points = whole_number(text, f"{who.name}'s XP", -MOST_EVENT_XP, MOST_EVENT_XP)
    return XpChange(points, relative=plain(text).startswith(("+", "-")))


def _tie_meant(who: Character, text: str) -> str:
    found = matching(text, who.sheet.ties)
    if len(found) > 1:
        raise Refusal(f"“{text}” could be {listed([tie.name for tie in found], 'or')}.")
    if not found:
        raise Refusal(f"{who.name} has no Tie or Antipathy “{text}”.")
    return found[0].name


def _ruling(text: str) -> TieRuling:
    word = plain(text)
    if word in (RESTORE, "restored"):
        return RESTORE
    if word in (BURNED, "burnt"):
        return BURNED
    if not re.fullmatch("[+]?[0-9]+(xp)?", word):
        raise Refusal(f"A Tie is settled by restore, burned, or a number of XP, not “{text}”.")
    points = whole_number(word.removesuffix("xp"), "The XP for a Tie", 0, MOST_EVENT_XP)
    return points or BURNED
