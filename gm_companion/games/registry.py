"""The list of games, and finding the one that a person or a duel belongs to."""

from typing import Any

from gm_companion.campaign.queries.tabletop_duels import DuelInPlay
from gm_companion.campaign.records import Anyone, AnySheet
from gm_companion.campaign.state import Campaign
from gm_companion.games.blades.game import Blades
from gm_companion.games.duels import AnyDuel, TabletopDuels
from gm_companion.games.game import Game, TabletopGame
from gm_companion.games.lace.game import Lace
from gm_companion.games.stunts.game import Stunts

LACE = Lace()  # The one that is meant when none is named.
TABLETOP_GAMES: tuple[TabletopGame[Any], ...] = (
    Blades(),
    Stunts(),
)
GAMES: tuple[Game[Any], ...] = (LACE, *TABLETOP_GAMES)

_BY_WORD: dict[str, Game[Any]] = {game.word: game for game in GAMES}
_BY_SHEET = {game.sheet: game for game in GAMES}
_BY_DUEL = {game.duels.kind: game for game in GAMES}
_TABLETOP_BY_SHEET = {game.sheet: game for game in TABLETOP_GAMES}
_TABLETOP_BY_DUEL = {game.duels.kind: game for game in TABLETOP_GAMES}


def game_of(person: Anyone) -> Game[Any]:
    return _BY_SHEET[type(person.sheet)]


def game_with(sheet: type[AnySheet]) -> Game[Any]:
    return _BY_SHEET[sheet]


def game_called(word: str) -> Game[Any]:
    return _BY_WORD[word]


def game_of_duel(duel: AnyDuel) -> Game[Any]:
    return _BY_DUEL[type(duel)]


def tabletop_game_of(person: Anyone) -> TabletopGame[Any]:
    """Of someone who is known to play one."""
    return _TABLETOP_BY_SHEET[type(person.sheet)]


def duels_like(table: DuelInPlay) -> TabletopDuels[Any]:
    return _TABLETOP_BY_DUEL[type(table)].duels


def games_on(campaign: Campaign) -> tuple[Game[Any], ...]:
    """Those that it was chosen to be for, and any that has characters. With no choice made, all of them."""
    chosen = campaign.title.games
    return tuple(game for game in GAMES if not chosen or game.word in chosen or campaign.playing(game.sheet))


def plays_live(campaign: Campaign) -> bool:
    return LACE in games_on(campaign)


def most_played(campaign: Campaign) -> Game[Any]:
    return max(games_on(campaign), key=lambda game: len(campaign.playing(game.sheet)))
