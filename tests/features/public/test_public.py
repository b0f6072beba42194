"""What the players may see."""

import json
from random import Random

import pytest

from tests.play import Having, Play


def test_it_holds_the_clock_timers_initiative_and_duel_and_nothing_else(play):
    play.do('add Guy weapon=rapier technique=2 notes="a traitor" player=Sam', "add Odile", "Odile 1la")
    play.do("join Guy 5", "join Odile 3", "condition Odile Stunned 2", "duel Guy vs Odile", "timer Fuse 3m", "halt")
    play.do("note Guy is a traitor")
    assert play.show("public") == {
        "halted": True,
        "timers": [{"name": "Fuse", "left": 180}],
        "initiative": {
            "order": ["Guy", "Odile"],
            "turn": "Guy",
            "round": 1,
            "seats": [{"name": "Guy", "notes": []}, {"name": "Odile", "notes": ["Stunned"]}],
            "turns": [{"title": "Guy vs Odile", "notes": "Odile: Stunned", "has_turn": True}],
        },
        "duel": {
            "game": "lace",
            "sides": [
                [{"name": "Guy", "status": "standing", "state": "5/5 HP, Technique 2"}],
                [{"name": "Odile", "status": "standing", "state": "4/5 HP"}],
            ],
            "terms": "",
            "over": False,
            "winner": None,
            "round": None,
            "lead": 0,
        },
    }


def test_both_tabletop_games_are_shown(play):
    play.do("add Athos blades", "add Jussac blades", "duel Athos vs Jussac", "roll 3 -2")
    assert play.show("public")["duel"] == Having(game="blades", round=2, lead=5)
    assert "Athos (unhurt) vs Jussac (Hurt)" in play.do("strike", "show public")
    play.do("add Ana stunts", "add Bo stunts", "duel Ana vs Bo on Wit", "roll -3")
    assert play.show("public")["duel"] == Having(game="stunts", terms="on Wit", over=True, winner="Bo")


@pytest.mark.parametrize("seed", range(25))
def test_the_view_is_the_same_with_and_without_the_hidden(tmp_path, seed):
    """Two tables play the same scene, but at one of them two assassins take turns, fight and have timers too."""
    dice = Random(seed)
    (tmp_path / "a").mkdir()
    (tmp_path / "b").mkdir()
    with Play(tmp_path / "a") as full, Play(tmp_path / "b") as bare:

        def both(*lines):
            full.do(*lines)
            bare.do(*lines)

        def hidden_turns():
            while full.show("initiative")["turn"].startswith("Assassin"):
                yield
                full.do("next")

        def same():
            assert (full.show("public"), full.do("show public")) == (bare.show("public"), bare.do("show public"))

        full.do("add Assassin x2 blades", "hide Assassin*", "timer Assassins strike 5m", "timer Trap 1m hidden=yes")
        both("add Guy", "add Odile", "add Athos blades", "add Jussac blades", "duel Athos vs Jussac", "timer Fuse 1h")
        both("duel Guy vs Odile")
        scores = dice.sample(range(20), 6)
        for name, score in zip(("Guy", "Odile", "Athos", "Jussac"), scores, strict=False):
            both(f"join {name} {score}")
        both(f"duel {bare.show('initiative')['turn']}")
        full.do(f"join Assassin 1 {scores[4]}", f"join Assassin 2 {scores[5]}", "duel Assassin 1 vs Assassin 2")
        for _ in range(14):
            for _ in hidden_turns():
                same()
            same()
            both(dice.choice(["condition Guy Stunned 2", "condition Athos Blinded 1", "wait 20s"]), "next")


def test_a_hidden_character_on_top_leaves_the_turn_with_the_next(play):
    play.do("add Guy", "add Assassin", "hide Assassin", "join Assassin 9", "join Guy 1", "hit Assassin 1b")
    assert play.show("public")["initiative"] == Having(order=["Guy"], turn="Guy", round=1)
    play.do("reveal Assassin")
    assert play.show("public")["initiative"] == Having(order=["Assassin", "Guy"], turn="Assassin")


def test_rounds_are_not_counted_out_when_only_the_hidden_can_act(play):
    play.do("add Guy", "add Assassin hidden=yes", "join Assassin 9", "next", "next")
    assert play.show("public")["initiative"] == Having(order=[], turn=None, round=None)
    before = play.do("join Guy 1", "down Guy", "show public")
    assert play.do("next", "next", "show public") == before


def test_a_duel_with_someone_hidden_is_not_shown(play):
    play.do("add Guy", "add Assassin hidden=yes", "duel Guy vs Assassin")
    assert play.show("public")["duel"] is None


def test_a_hidden_member_of_a_side_is_left_out_and_never_fights_on_alone(play):
    play.do("add Athos blades", "add Assassin blades hidden=yes", "add Jussac blades", "duel Athos vs Assassin,Jussac")
    assert [[each["name"] for each in side] for side in play.show("public")["duel"]["sides"]] == [["Athos"], ["Jussac"]]
    play.do("withdraw Jussac")
    assert play.show("public")["duel"] == Having(over=True, winner="Athos")
    assert "Assassin" not in json.dumps(play.show("public"))


@pytest.mark.parametrize(
    "name", ["Michael arrives", "black michael", "MICHAËL's poison", "Two Michaels", "Ruffian 2 up"]
)
def test_text_that_names_someone_hidden_is_withheld(play, name):
    play.do(
        'add "Black Michael"', 'add "Black Bess"', "add Ruffian x2", "add Ana stunts", "add Bo stunts", "join Bess 1"
    )
    play.do(f'timer "{name}" 5m', 'timer "Black powder" 6m', 'timer "Ruffians regroup" 7m', f'condition Bess "{name}"')
    play.do(f'duel Ana vs Bo on "{name}"')
    assert f"go too: {name}." in play.do('hide Michael,"Ruffian 2"')
    assert [timer["name"] for timer in play.show("public")["timers"]] == ["Black powder", "Ruffians regroup"]
    assert name not in json.dumps(play.show("public"), ensure_ascii=False)
    assert "stays off" in play.refused(f'reveal timer "{name}"').message


def test_a_timer_named_after_secret_canon_is_withheld(play):
    play.close()
    with play.path.open("a") as file:
        file.write('\n[[world]]\nid = "lodge"\nname = "The Grey Lodge"\nkind = "faction"\nsecret = true\n')
    play.reopen()
    play.do('timer "Grey Lodge meets" 5m', 'timer "Grey dawn" 6m')
    assert play.show("public")["timers"] == [{"name": "Grey dawn", "left": 360}]


def test_a_timer_is_hidden_and_revealed_and_leaves_a_minute_after_its_end(play):
    play.do("timer Fuse 1m", "hide timer Fuse")
    play.reopen()
    assert play.show("public")["timers"] == []
    assert "Fuse: TIME" in play.do("reveal timer Fuse", "wait 119s", "show public")
    assert "Fuse" not in play.do("wait 1s", "show public")


def test_hiding_one_of_a_batch_warns_of_the_gap(play):
    assert "Ruffian 1 and Ruffian 3 may still give that away" in play.do("add Ruffian x3", "hide Ruffian 2")


def test_neither_a_gap_nor_a_wound_says_that_someone_is_hidden_rather_than_elsewhere(tmp_path):
    screens = []
    for folder, theirs in (("a", ["hide Ruffian 2", "join 2 9", "duel Guy vs Ruffian 2"]), ("b", [])):
        (tmp_path / folder).mkdir()
        with Play(tmp_path / folder) as play:
            play.do("add Ruffian x3", "add Guy", "join 1 5", "join 3 4", "join Guy 3", *theirs, "hit Guy 2b")
            screens.append(play.show("public"))
    assert screens[0] == screens[1]


def test_text_in_a_script_without_spaces_is_withheld_too(play):
    play.do("add 暗殺者 hidden=yes", "timer 暗殺者が来る 5m", "timer 満潮 5m")
    assert [timer["name"] for timer in play.show("public")["timers"]] == ["満潮"]


def test_a_death_is_the_referees_to_announce(play):
    play.do("add Guy", "join Guy 1", "Guy 5b")
    assert play.show("public")["initiative"]["seats"] == [{"name": "Guy", "notes": ["dying"]}]


def test_text_that_is_marked_for_the_gm_is_withheld(play):
    play.do('add Guy\njoin Guy 1\ntimer "Fuse GM: a dud" 5m\ntimer Tide 5m\ncondition Guy "Drunk (GM: faking)"')
    shown = play.show("public")
    assert [timer["name"] for timer in shown["timers"]] == ["Tide"]
    assert shown["initiative"]["seats"] == [{"name": "Guy", "notes": []}]


def test_what_just_happened_follows_the_duel_and_undo(play):
    play.do("add Athos blades", "add Jussac blades", "duel Athos vs Jussac", "roll 3 -2", "strike")
    assert play.show("public")["happened"] == ["Jussac takes a hit", "Athos wins the roll by 5"]
    play.do("undo")
    assert play.show("public")["happened"] == ["Athos wins the roll by 5"]
    play.do("add Guy weapon=rapier technique=1", "add Odile weapon=rapier", "duel Guy vs Odile")
    assert "happened" not in play.show("public")
    play.do("touch Guy", "touch Guy")
    assert play.show("public")["happened"] == ["Guy is touched", "Guy parries"]


def test_only_one_rounds_number_is_given(play):
    play.do("add Athos blades", "add Jussac blades", "duel Athos vs Jussac", "roll 0 0")
    assert "Duel, round 2" in play.do("show public")
    assert "round 2" not in play.do("roll initiative", "show public")


def test_an_entry_is_put_up_and_comes_down_when_it_is_made_secret(play):
    play.do("world add place Mill", "world write Mill It stands by [[Zenda]]. GM: a trap", "screen entry Mill")
    play.reopen()
    assert play.show("public")["entry"] == Having(name="Mill", text="It stands by Zenda.")
    play.do("world hide Mill")
    assert "entry" not in play.show("public")
    assert "GM only" in play.refused("screen entry Mill").message
    play.do("screen entry Zenda", "screen clear", "screen clear")
    assert "entry" not in play.show("public")


def test_the_dice_of_a_duel_are_shown_unless_they_would_give_a_hidden_fighter_away(play):
    play.do("add Athos blades", "add Thug x2 blades", "duel Athos vs Thug*", "roll ++-0 -2")
    assert [dice.split() for dice in play.show("public")["duel"]["dice"]] == [["+1", "[+", "+", "-", "0]"], ["-2"]]
    play.do("hide Thug 2")
    assert "dice" not in play.show("public")["duel"]
    play.do("add Rick stunts", "add Elf stunts", "duel Rick vs Elf on Fighter", "roll -1")
    play.reopen()
    assert play.show("public")["duel"]["dice"] == ["-1"]


def test_an_entrys_text_has_no_markdown_marks(play):
    play.do("world add place Mill", "world write Mill - A **great** wheel, 2 * 3 `yards`", "screen entry Mill")
    assert play.show("public")["entry"]["text"] == "• A great wheel, 2 * 3 yards"


def test_nobody_takes_a_hit_in_a_social_conflict(play):
    play.do("add Rick stunts", "add Elf stunts", "duel Rick vs Elf on Wit social", "roll 3")
    assert play.show("public")["happened"][0] == "Elf is routed"
