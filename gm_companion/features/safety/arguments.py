"""Naming a real person, by their own name or their character's."""

from collections.abc import Iterable

from gm_companion.campaign.safety import Player, characters_of, played_by, player_of
from gm_companion.language.grammar import Argument, Reading
from gm_companion.language.kinds.names import EVERY_GAME, Who, matching
from gm_companion.language.words import quote
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain

LONGEST_NAME = 5  # Words.
EVERYONE = Player("", "*")


class WhosePlayer(Argument):
    """A character, who stands for their player; or a player's whole name."""

    name = "WHO"
    _character = Who(games=EVERY_GAME)

    def read(self, reading: Reading) -> Player:
        words = reading.words
        for count in range(min(LONGEST_NAME, len(words.left) - reading.needed), 0, -1):
            text = " ".join(word.text for word in words.left[:count])
            if player := _player_called(reading, text):
                _require_one_person(reading, text, player)
                words.take(count)
                return player
        return player_of(self._character.read(reading))

    def accept(self, reading: Reading, value: Player) -> Player:
        if not isinstance(value, Player) or not any(value):
            raise Refusal("Say whose note it is.")
        return value

    def spell(self, reading: Reading, value: Player) -> str:
        for person in characters_of(reading.call.campaign, value):
            if player_of(person).key == value.key:
                return str(person.number)
        return quote(value.name or value.character)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return self._character.suggest(reading)


class WhosePlayerOrAll(WhosePlayer):
    name = "WHO|all"

    def read(self, reading: Reading) -> Player:
        if reading.words.left[0].keyword == "all":
            reading.words.take()
            return EVERYONE
        return super().read(reading)

    def spell(self, reading: Reading, value: Player) -> str:
        return "all" if value == EVERYONE else super().spell(reading, value)


def _player_called(reading: Reading, name: str) -> Player | None:
    key = Player(name).key
    if note := reading.call.before.safety.by_key.get(key):
        return note.player
    if characters := played_by(reading.call.campaign).get(key):
        return player_of(characters[0])
    if member := reading.call.campaign.tables["crew"].get(plain(name)):
        return Player(member.name)
    return None


def _require_one_person(reading: Reading, name: str, player: Player) -> None:
    """A player called Guy may not be the one who plays Guy."""
    for person in matching(name, reading.call.campaign.everyone):
        if plain(person.player) != plain(player.name):
            raise Refusal(f"“{name}” is a player, and could also be {person.name}. Give the character's number.")
