"""What mypy can't check of a game. A new one fails here, by name, for whatever it has left out."""

from typing import get_args

import pytest

from gm_companion.campaign.queries.tabletop_duels import DuelInPlay
from gm_companion.campaign.records import AnySheet, TabletopDuel
from gm_companion.games.registry import GAMES, TABLETOP_GAMES
from gm_companion.language.kinds.sheet_keys import field_of
from gm_companion.ui.tabs.cast.sheets import Sheets
from gm_companion.ui.tabs.duels.tab import BOARDS
from tests.play import Having

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.word)


def test_every_sheet_that_can_be_stored_is_of_a_listed_game():
    assert set(get_args(AnySheet)) == {game.sheet for game in GAMES}


def test_every_duel_that_can_be_stored_is_of_a_listed_game():
    assert set(get_args(TabletopDuel)) == {game.duels.record for game in TABLETOP_GAMES}
    assert set(get_args(DuelInPlay)) == {game.duels.kind for game in TABLETOP_GAMES}


@every_game
def test_a_sheet_is_stored_under_the_games_word(game):
    assert game.sheet.__struct_config__.tag == game.word


@every_game
def test_every_key_names_a_field_of_the_sheet(game):
    assert set(map(field_of, game.keys)) <= set(game.sheet.__struct_fields__)


@every_game
def test_a_character_can_be_added_shown_copied_and_explained(game, play):
    play.do(f"add Ana {game.word}", "clone Ana Bo", "why Bo", "remove Ana")
    assert play.show("Bo")["game"] == game.word


@every_game
def test_the_window_has_a_form_for_the_sheet(game):
    assert hasattr(Sheets, game.word)


@every_game
def test_the_window_has_a_board_for_its_duels(game):
    assert game.word in BOARDS


@every_game
def test_the_help_names_it(game, play):
    assert f"For {game.word}:" in play.do("help add")
    assert game not in TABLETOP_GAMES or game.title.split()[0] in play.do("help roll")


@pytest.mark.parametrize("game", TABLETOP_GAMES, ids=lambda game: game.word)
def test_a_duel_can_be_fought_shown_stored_and_healed(game, play):
    terms = "on Fighter" if "on" in game.duels.terms_taken else ""
    play.do(f"add Ana {game.word}", f"add Bo {game.word}", f"duel Ana vs Bo {terms}", "roll", "why Bo")
    play.reopen()
    assert play.show("duel") == Having(game=game.word, round=1)
    assert play.show("public")["duel"] == Having(game=game.word, round=2)
    play.do("end", "mend Ana,Bo")
    assert play.cast("status") == ["standing", "standing"]
