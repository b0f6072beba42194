"""Which games a campaign is for."""

import pytest

from tests.storage.released import kept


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


def test_a_newcomer_plays_the_campaigns_one_game_and_is_asked_which_of_two(play):
    play.do("games blades", "add Athos")
    assert play.show("Athos")["game"] == "blades"
    play.do("games blades stunts")
    offers = play.refused("add Guard x2").offers
    assert [offer.line for offer in offers] == ["add Guard blades x2", "add Guard stunts x2"]


def test_a_kept_campaign_has_its_games_and_its_gold(tmp_path):
    (tmp_path / "kept").mkdir()
    with kept("games", tmp_path / "kept", "2027-05-01T14:10:00") as play:
        assert play.session.notices() == []
        assert play.show("games")["games"] == ["blades"]
        assert "+2 Dubloons" in play.session.run("show purse Athos").message
