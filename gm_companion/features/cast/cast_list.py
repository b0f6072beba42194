"""Searching, narrowing and sorting the cast."""

from collections.abc import Callable
from typing import Any

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.experience import xp_of
from gm_companion.campaign.records import Anyone, plays
from gm_companion.campaign.state import Campaign
from gm_companion.features.cast.cast_columns import COLUMNS, is_npc
from gm_companion.games.game import Game
from gm_companion.games.registry import GAMES, game_of, games_on, plays_live
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.text import unmarked


def _playing(game: Game[Any]) -> Callable[[Present, Anyone], bool]:
    return lambda _, person: game_of(person) is game


FILTERS: dict[str, Callable[[Present, Anyone], bool]] = {
    "Everyone": lambda *_: True,
    "Player characters": lambda _, who: plays(who, Sheet) and not who.sheet.is_npc,
    "NPCs": lambda _, who: is_npc(who),
    "Living": lambda present, who: present.status(who.id) != "dead",
    "Dead": lambda present, who: present.status(who.id) == "dead",
    "Hidden": lambda _, who: who.hidden,
    "Provisional": lambda _, who: who.provisional,
    "With XP to spend": lambda present, who: plays(who, Sheet) and xp_of(present.campaign, who) > 0,
    "With a rule overruled": lambda _, who: plays(who, Sheet) and bool(who.sheet.overruled),
    **{game.title: _playing(game) for game in GAMES},
}


_FOR_LIVE_PLAY = ("Player characters", "NPCs", "Provisional", "With XP to spend", "With a rule overruled")


def filters_for(campaign: Campaign) -> list[str]:
    """Those that suit the games that are on."""
    on = games_on(campaign)
    left_out = {game.title for game in GAMES if game not in on or len(on) == 1}
    if not plays_live(campaign):
        left_out.update(_FOR_LIVE_PLAY)
    return [name for name in FILTERS if name not in left_out]


def _searchable(person: Anyone) -> str:
    words = [str(person.number), person.name, person.player, person.place, person.homeland, person.faction]
    words.append(person.side)
    words += game_of(person).search_words(person.sheet)
    return unmarked(" ".join((*words, person.notes)))


def _sortable(value: Any) -> Any:
    """Ruffian 2 comes before Ruffian 10."""
    if not isinstance(value, str):
        return value
    text = unmarked(value)
    stem = text.rstrip("0123456789")
    return stem, len(text), text


class CastList:
    """Who is listed, and in what order."""

    def __init__(self) -> None:
        self.text = ""
        self.narrowed = "Everyone"
        self.sorted_by = "#"
        self.descending = False
        self._searched: dict[str, tuple[Anyone, str]] = {}  # Each one's text, and the record that it was made from.

    def ordered(self, present: Present) -> list[str]:
        """Their ids. Every word of the search must be somewhere on the sheet."""
        is_wanted = FILTERS[self.narrowed]
        people = [person for person in present.campaign.everyone if is_wanted(present, person)]
        for word in unmarked(self.text).split():
            people = [person for person in people if word in self._text_of(person)]
        column = COLUMNS[self.sorted_by]
        values = {person.id: column.value_of(present, person) for person in people}
        filled = {key: _sortable(value) for key, value in values.items() if value not in (None, "")}
        order = sorted(filled, key=lambda key: filled[key], reverse=self.descending)
        return order + [key for key in values if key not in filled]

    def _text_of(self, person: Anyone) -> str:
        made_from, text = self._searched.get(person.id, (None, ""))
        if made_from is not person:
            text = _searchable(person)
            self._searched[person.id] = (person, text)
        return text
