"""Templates in every game, and the encounters that are prepared from them."""

import pytest

from tests.play import Having
from tests.storage.released import kept


@pytest.fixture
def inn(play):
    play.do("add Ruffian blades skill=mediocre", "template Ruffian Thug", "remove Ruffian")
    play.do("add Jussac blades skill=good", 'template Jussac "Guard Captain"', "remove Jussac")
    play.do("add Athos blades skill=great player=Sam", "add Porthos blades skill=good player=Kit", "add King blades")
    play.do("encounter Inn Thug x3, Guard Captain")
    return play


def test_preparing_adds_nobody_and_shows_the_players_nothing(inn):
    before = inn.show("public"), inn.cast("name")
    inn.do('encounter "At the ford" Thug x2 Thug')
    assert (inn.show("public"), inn.cast("name")) == before
    inn.reopen()
    assert inn.show("encounters")["encounters"] == [
        {"name": "At the ford", "foes": {"Thug": 3}},
        {"name": "Inn", "foes": {"Thug": 3, "Guard Captain": 1}},
    ]


def test_it_is_changed_renamed_and_removed(inn):
    assert "was Thug ×3, Guard Captain" in inn.do("encounter inn Captain x2")
    inn.do("rename encounter Inn to Cellar", "encounter Yard Thug")
    assert inn.show("encounters")["encounters"][0] == {"name": "Cellar", "foes": {"Guard Captain": 2}}
    assert "already" in inn.refused("rename encounter Yard to cellar").message
    assert "needed for Yard" in inn.refused("untemplate Thug").message
    inn.do("remove encounter Yard", "untemplate Thug")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("encounter Yard", "is missing"),
        ("encounter Yard Thog", "Did you mean Thug?"),
        ("encounter Yard Thug x0", "from 1 to 100"),
        ("encounter Yard Thug x60 Thug x60", "from 1 to 100"),
        ("encounter The back yard Thug", "needs quotes"),
        ("begin Palace", "There is no encounter"),
    ],
)
def test_bad_lines_say_why(inn, line, cause):
    assert cause in inn.refused(line).message


def test_beginning_is_one_step_that_brings_them_onto_the_board(inn):
    inn.do("begin Inn with Athos")
    assert sorted(inn.show("initiative")["turns"]) == [["Athos"], ["Guard Captain"], ["Thug 1", "Thug 2", "Thug 3"]]
    inn.do("undo")
    assert (inn.cast("name"), inn.show("initiative")["order"]) == (["Athos", "Porthos", "King"], [])


def test_it_can_be_begun_again_and_as_one_fight(inn):
    inn.do("begin Inn", "begin Inn vs Athos,Porthos")
    assert inn.show("duel")["sides"] == [["Athos", "Porthos"], ["Thug 4", "Thug 5", "Thug 6", "Guard Captain 1"]]
    assert "in a duel already" in inn.refused("begin Inn vs Athos").message


def test_the_odds_are_those_of_the_fight_once_it_is_begun(inn):
    (odds,) = inn.show("encounter Inn")["odds"]
    assert odds == Having(party=["Athos", "Porthos"], exact=False)
    assert "no stances, escapes or Fudge points" in inn.do("show encounter Inn")
    inn.do("begin Inn vs Athos,Porthos")
    assert odds["win"] == inn.ask("odds")["win"]


def test_like_against_like_is_exactly_even(inn):
    inn.do("encounter Alley Captain")
    assert inn.show("encounter Alley vs Porthos")["odds"] == [Having(win=pytest.approx(0.5), exact=True)]


def test_games_without_such_odds_say_so(play):
    play.do("add Guards stunts mooks=6", "trait Guards Brawl 3", "template Guards", "remove Guards", "add Rick stunts")
    play.do("trait Rick Brawl 3", "add Ruffian hp=2", "template Ruffian", "encounter Dock Guards Ruffian x2")
    said = play.do("show encounter Dock")
    assert "it has no odds" in said and "no odds for the whole fight" in said
    lace, stunts = play.show("encounter Dock")["odds"]
    assert (lace["win"], stunts["win"]) == (None, None)
    assert stunts["rolls"] == [Having(who="Rick", trait="Brawl", win=22 / 64, lose=22 / 64)]
    assert "side against side" in play.refused("begin Dock vs Rick").message
    play.do("begin Dock")
    assert (play.show("Guards")["mooks"], play.show("Ruffian 2")["max_hp"]) == (6, 2)


def test_a_tabletop_template_is_unhurt_and_travels_in_a_catalogue(inn, tmp_path):
    inn.do("duel Athos vs King", "roll 4 -2", "strike", "template King", "add Pretender template=King")
    assert [sum(inn.show(who)["wounds"].values()) for who in ("King", "Pretender")] == [1, 0]
    assert "Put blades after the name" in inn.refused("add Heir template=King strength=3").message
    file = tmp_path / "foes.toml"
    inn.do(f'export catalogue "{file}"', "untemplate King", f'import catalogue "{file}"', "wave King x2")
    assert inn.show("King 2")["game"] == "blades"


def test_a_template_lost_to_a_hand_edit_is_named(inn):
    inn.close()
    inn.path.write_text(inn.path.read_text("utf-8").replace('name = "Thug"', 'name = "Bravo"'), "utf-8")
    inn.reopen()
    assert "needs the template Thug" in inn.refused("begin Inn").message


def test_the_kept_file_opens_whole(tmp_path):
    with kept("encounters", tmp_path, "2027-05-01T14:05:00") as play:
        assert play.show("initiative") == Having(acting=["Thug 1", "Thug 2", "Thug 3"], round=2)
        assert play.show("initiative")["scores"][-1] == -5.5
        assert play.show("public")["entry"]["name"] == "Zenda"
        play.do("begin Gate")
        assert play.show("Guards")["mooks"] == 6


def test_a_template_keeps_its_ranks_when_the_scale_changes(play):
    play.do("add Elf stunts", "trait Elf Fighter 4", "template Elf Raider", "encounter Ford Raider")
    play.do("rule scale classic", "begin Ford")
    assert play.show("Raider")["traits"] == {"Fighter": 13}


def test_a_template_keeps_its_ranks_in_a_campaign_of_another_scale(play, tmp_path):
    file = tmp_path / "foes.toml"
    play.do("rule scale classic", "add Elf stunts", "trait Elf Fighter 16", "template Elf Raider")
    play.do(f"export catalogue {file}", "untemplate Raider", "rule scale compressed")
    assert "Ignored" not in play.do(f"import catalogue {file}")
    play.do("encounter Ford Raider", "begin Ford")
    assert play.show("Raider")["traits"] == {"Fighter": 5}
