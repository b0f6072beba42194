"""Which games a campaign is for."""

import pytest


def test_with_no_choice_made_every_game_is_on(play):
    assert play.show("games") == {"games": ["lace", "blades", "stunts"], "chosen": []}


@pytest.mark.parametrize(
    ("words", "chosen"),
    [
        ("stunts blades", ["blades", "stunts"]),
        ("Tarafore and Fudging Blades", ["blades", "stunts"]),
        ("lace,stunts", ["lace", "stunts"]),
        ("Lace & Steel", ["lace"]),
        ("all", ["lace", "blades", "stunts"]),
    ],
)
def test_games_are_named_by_word_or_title_and_undone(play, words, chosen):
    play.do(f"games {words}")
    assert play.show("games")["games"] == chosen
    play.do("undo")
    assert play.show("games")["chosen"] == []


def test_a_game_with_characters_stays_on(play):
    play.do("add Odile", "games blades")
    assert play.show("games") == {"games": ["lace", "blades"], "chosen": ["blades"]}


def test_an_unknown_game_is_refused(play):
    assert play.refused("games blades chess").message == "“chess” is no game here. They are lace, blades and stunts."
