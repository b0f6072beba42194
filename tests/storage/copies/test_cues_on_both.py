"""The running order, where two laptops both went on."""

from tests.play import Having
from tests.storage.copies.laptops import part


def test_a_cue_fired_on_both_counts_from_the_earlier(a, b):
    part(a, b, "cue Toast\ncue Poison 20m after Toast", "fire Toast", "note Quiet\nfire Toast")
    assert (a.show("cue Poison"), a.clashes) == (Having(left=18 * 60), [])
    a.sit("unfire Toast")
    assert a.show("cue Poison") == Having(left=None)


def test_cues_made_on_each_keep_their_leaders_and_a_namesake_is_one_cue(a, b):
    at_home = "cue Duel\ncue Toast\ncue Poison 20m after Toast\ncue Chase 10m after Duel\nfire Toast\nfire Duel"
    part(a, b, "add Guy", at_home, "cue Feast\ncue Song 5m after Feast\ncue Toast")
    cues = [(cue["name"], cue["after"], cue["left"]) for cue in a.show("cues")["cues"]]
    assert sorted(cues) == [
        ("Chase", "Duel", 8 * 60),
        ("Duel", None, 0),
        ("Feast", None, None),
        ("Poison", "Toast", 18 * 60),
        ("Song", "Feast", None),
        ("Toast", None, 0),
    ]
