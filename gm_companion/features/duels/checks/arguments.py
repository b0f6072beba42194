"""The arguments of `check` and `dice`."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from gm_companion.campaign.records import Anyone
from gm_companion.features.duels.commands import TABLETOP, VERSUS
from gm_companion.features.duels.dice import BOTH_SIDES, ONE_ROLL, OneTotal
from gm_companion.features.duels.stunts_commands import LONGEST_TRAIT
from gm_companion.games.checks import Checks, Listed
from gm_companion.games.registry import game_of, tabletop_game_of
from gm_companion.language.grammar import Argument, Missing, Reading
from gm_companion.language.kinds.arguments import Flag, tidy, whole_number
from gm_companion.language.kinds.names import Who, matching
from gm_companion.language.words import Word, Words, as_word, quote
from gm_companion.rules.dice import Expression, parse_dice
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.stunts.sheet import HIGHEST_TRAIT
from gm_companion.rules.text import listed, nearest, plain, squash

ROLLER = Who(games=TABLETOP)
_LAST_WORDS = ("secret", "social")
_DICE = re.compile("[-+0-9?,]+")
_A_SLIP = 0.8  # How alike two names must be for one to be taken for a slip.


class Rival(NamedTuple):
    """The other side of an opposed check."""

    who: Anyone
    trait: str


class LastFlag(Flag):
    """It counts only after the last name, so that Secret Doors and Social Graces need no quotes."""

    def read(self, reading: Reading) -> int:
        left = reading.words.left
        start = len(left)
        while start > 1 and (left[start - 1].keyword in _LAST_WORDS or _is_dice(left[start - 1])):
            start -= 1
        tail = Words(reading.words.line, left[max(0, start - 1) :])
        said = super().read(Reading(reading.call, tail))
        left[max(0, start - 1) :] = tail.left
        return said


def _is_dice(word: Word) -> bool:
    return bool(_DICE.fullmatch(word.keyword))


def _checks(who: Anyone) -> Checks[Any]:
    return tabletop_game_of(who).checks


def _known_traits(reading: Reading, who: Anyone) -> list[str]:
    return _checks(who).traits(reading.call.campaign, who.sheet)


def _levels(reading: Reading) -> dict[str, int]:
    """By `squash`ed name."""
    levels = _checks(reading.found[0]).levels(reading.call.campaign.rules)
    return {squash(name): points for name, points in levels.items()}


def _read_trait(reading: Reading, who: Anyone) -> str:
    """As their sheet spells it. One that they lack is taken as typed, unless it looks like a slip and isn't quoted."""
    known = _known_traits(reading, who)
    words = reading.words.take(_trait_length(reading, known))
    text = _as_known(" ".join(word.text for word in words), known)
    if words[0].quoted or text in known:
        return text
    if alias := _checks(who).alias(who.sheet, text):
        return alias
    found = [each.name for each in matching(text, map(Listed, known))]
    own = [name for name in found if name in _checks(who).removable(who.sheet)]
    if len(own or found) == 1:
        return (own or found)[0]
    same_initial = [name for name in known if plain(name)[:1] == plain(text)[:1]]  # Hiding is no slip for Riding.
    near = found or list(filter(None, [nearest(text, same_initial, _A_SLIP)]))
    if not near:
        return text
    offers = [reading.words.offer(name, words, quote(name), "spelling") for name in near[:4]]
    as_it_is = reading.words.offer(f"{text}, which they lack", words, quote(text))
    raise Refusal(f"{who.name} has no “{text}”. Did you mean {listed(near, 'or')}?", *offers, as_it_is)


def _as_known(text: str, known: Iterable[str]) -> str:
    name = tidy(text, "TRAIT")
    return next((each for each in known if plain(each) == plain(name)), name)


def _trait_length(reading: Reading, known: Iterable[str]) -> int:
    """A known name may hold any words. Any other ends at a difficulty, a `vs` or the dice."""
    words = reading.words
    names = set(map(plain, known))
    count = 1
    for length in range(2, LONGEST_TRAIT + 1):
        if plain(words.run(length) or "") in names:
            count = length
    ends = {"very", *VERSUS, *_levels(reading)}
    while words.run(count + 1) and not (_is_dice(words.left[count]) or squash(words.left[count].text) in ends):
        count += 1
    return count


class CheckedTrait(Argument):
    name = "TRAIT"

    def read(self, reading: Reading) -> str:
        return _read_trait(reading, reading.found[0])

    def accept(self, reading: Reading, value: str) -> str:
        if not value.strip():
            raise Missing(self)
        return _as_known(value, _known_traits(reading, reading.found[0]))

    def spell(self, reading: Reading, value: str) -> str:
        return quote(value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return map(as_word, _known_traits(reading, reading.found[0]))


class Opposition(Argument):
    """A difficulty, or else a rival. One with no Trait of their own named has the first side's."""

    name = "DIFFICULTY|vs WHO [TRAIT]"

    def read(self, reading: Reading) -> int | Rival:
        if reading.words.left[0].keyword not in VERSUS:
            return self._read_difficulty(reading)
        reading.words.take()
        if not reading.words:
            raise Missing(ROLLER)
        who = ROLLER.read(reading)
        trait = ""
        if reading.words and not _is_dice(reading.words.left[0]):
            trait = _read_trait(reading, who)
        return self.accept(reading, Rival(who, trait))

    def _read_difficulty(self, reading: Reading) -> int:
        levels = _levels(reading)
        count = 2 if reading.words.left[0].keyword == "very" else 1
        text = " ".join(word.text for word in reading.words.take(count))
        if squash(text) in levels:
            return levels[squash(text)]
        if text.isdecimal() and _checks(reading.found[0]).takes_numbers:
            return whole_number(text, "DIFFICULTY", 0, HIGHEST_TRAIT)
        raise self._no_difficulty(reading, text)

    def _no_difficulty(self, reading: Reading, text: str) -> Refusal:
        checks = _checks(reading.found[0])
        choices = list(checks.levels(reading.call.campaign.rules))
        if checks.takes_numbers:
            choices.append("a number with no sign")
        return Refusal(f"“{text}” is no difficulty. Before any dice, give {listed(choices, 'or')}.")

    def accept(self, reading: Reading, value: int | Rival) -> int | Rival:
        first = reading.found[0]
        if not isinstance(value, Rival):
            if _checks(first).takes_numbers:
                return whole_number(str(value), "DIFFICULTY", 0, HIGHEST_TRAIT)
            if value not in _levels(reading).values():
                raise self._no_difficulty(reading, str(value))
            return value
        who = ROLLER.accept(reading, value.who)
        if who.id == first.id:
            raise Refusal(f"{who.name} can't be on both sides.")
        if game_of(who) is not game_of(first):
            raise Refusal(f"{first.name} and {who.name} play different games, which share no scale.")
        return Rival(who, _as_known(value.trait.strip() or reading.found[1], _known_traits(reading, who)))

    def spell(self, reading: Reading, value: int | Rival) -> str:
        if isinstance(value, Rival):
            return f"vs {value.who.number} {quote(value.trait)}"
        return str(_checks(reading.found[0]).level_data(value))

    def suggest(self, reading: Reading) -> Iterable[str]:
        levels = _checks(reading.found[0]).levels(reading.call.campaign.rules)
        return [*(name.lower().replace(" ", "-") for name in levels), "vs"]


class CheckDice(Argument):
    """Those of the roller's game, for one side or for both."""

    name = "DICE"
    optional = True

    def read(self, reading: Reading) -> Any:
        return self._of_the_game(reading).read(reading)

    def accept(self, reading: Reading, value: Any) -> Any:
        return self._of_the_game(reading).accept(reading, value)

    def spell(self, reading: Reading, value: Any) -> str:
        return self._of_the_game(reading).spell(reading, value)

    def _of_the_game(self, reading: Reading) -> Argument:
        who, _, opposition = reading.found[:3]
        game = tabletop_game_of(who)
        if game.duels.dice == "total":
            return OneTotal(game.short_title)
        return BOTH_SIDES if isinstance(opposition, Rival) else ONE_ROLL


class DiceExpression(Argument):
    name = "EXPRESSION"

    def read(self, reading: Reading) -> Expression:
        words = reading.words.take(len(reading.words.left))
        return parse_dice(" ".join(word.text for word in words))

    def accept(self, reading: Reading, value: Expression) -> Expression:
        return parse_dice(str(value))

    def spell(self, reading: Reading, value: Expression) -> str:
        return str(value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return ("4dF", "3d2-3d2", "2d6", "d20", "d100")
