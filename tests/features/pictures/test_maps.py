"""Pins, what the players see of them, and the site map."""

import shutil
from pathlib import Path

import pytest

from gm_companion.features.pictures.views import public_picture
from tests.drawing import drawn
from tests.play import Having, Play


@pytest.fixture(autouse=True)
def woods(play):
    play.do("add Odile", "add Guy", "world add place Old Mill", f"picture add {drawn('woods.png')} name=Woods")


def pins(play):
    return [(pin["name"], pin["x"], pin["y"]) for pin in play.show("picture Woods")["pins"]]


def public(play):
    return [pin.label for pin in public_picture(play.session.campaign, "woods").pins]


def test_pins_are_placed_moved_and_removed_and_follow_renames(play):
    play.do("pin add Woods 10,20.5 Old Mill", "pin add Woods 50,50 Odile", 'pin add Woods 0,100 label="Car park"')
    play.do("world rename Old Mill Granary", "set Odile name=Odette", "picture rename Woods Woodside")
    play.do("pin move Woodside Granary 30,40", "pin remove Woodside 3")
    play.reopen()
    assert pins(play) == [("Granary", 30, 40), ("Odette", 50, 50)]
    play.do("undo", "undo")
    assert pins(play) == [("Granary", 10, 20.5), ("Odette", 50, 50), ("Car park", 0, 100)]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("pin add Woods 10,101 Zenda", "off the picture"),
        ("pin add Woods middle Zenda", "per cent across and down"),
        ("pin add Woods 1,1", "Say what the pin marks"),
        ("pin add Moor 1,1 Zenda", "There is no picture “Moor”"),
        ("pin remove Woods Zenda", "Woods has no pin “Zenda”"),
    ],
)
def test_refusals(play, line, reason):
    assert reason in play.refused(line).message


def test_a_pin_is_secret_while_what_it_marks_is(play):
    play.do("pin add Woods 1,1 Old Mill", "pin add Woods 2,2 Odile label=Camp", "pin add Woods 3,3 Zenda secret")
    assert public(play) == ["Old Mill", "Camp"]
    play.do("world hide Old Mill", "set Odile hidden=yes")
    assert public(play) == []
    assert "stays GM only" in play.refused("pin reveal Woods Old Mill").message
    play.do("world reveal Old Mill", "pin reveal Woods Zenda")
    assert public(play) == ["Old Mill", "Zenda"]
    play.do("picture hide Woods")
    assert public_picture(play.session.campaign, "woods") is None


def test_losing_a_secret_uncovers_no_pin(play):
    play.do("world hide Old Mill", "pin add Woods 1,1 Old Mill", 'pin add Woods 2,2 label="Way to the Old Mill"')
    assert "1 pin came off the maps too." in play.do("world remove Old Mill")
    play.do("world add place Old Mill")
    assert (public(play), pins(play)) == ([], [("Way to the Old Mill", 2, 2)])


def test_the_site_map_counts_the_dying_and_marks_halts(play):
    play.do("add Anna", "scene Ford Odile,Guy", "scene Gate", "site map Woods", "pin scene Woods 9,9 Ford")
    play.do("hit Odile 5la", "hit Anna 5la", "halt Gate", "pin scene Woods 70,20 Ford")
    assert play.show("site-map") == {
        "picture": "Woods",
        "scenes": [
            {"name": "Ford", "dying": 1, "due": 0, "halted": False, "place": [70, 20]},
            {"name": "Gate", "dying": 0, "due": 0, "halted": True, "place": None},
        ],
        "dying_in_no_scene": 1,
    }
    play.do("scene rename Ford to Bridge", "halt")
    assert "1. Bridge, at 70,20 (1 dying, HALTED)" in play.do("show picture Woods")
    assert public(play) == []
    play.do("go", "wait 4m")
    assert "1. Bridge, at 70,20 (1 due)" in play.do("show picture Woods")
    play.do("scene close Bridge")
    assert pins(play) == []


def test_pins_typed_into_the_file_may_use_names(play):
    play.do("scene Ford")
    play.close()
    typed = '[[pins]]\npicture = "woods"\nx = 5\ny = 6\n'
    with play.path.open("a") as file:
        file.write(f'\n{typed}to = "Old Mill"\nhiden = true\n{typed}scene = "Ford"\n{typed}to = "Nowhere Known"\n')
    play.reopen()
    assert ([name for name, *_ in pins(play)], public(play)) == (["Old Mill", "Ford", "Nowhere Known"], [])


def test_a_kept_file_opens_whole_without_its_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kept")
    shutil.copy(Path(__file__).parents[2] / "storage" / "kept" / "pictures.toml", folder / "zenda.toml")
    with Play(folder, "2027-05-01T14:03:00+00:00") as play:
        assert play.show("picture Woods") == Having(missing=True, site_map=True)
        assert (pins(play), public(play)) == ([("Zenda", 25, 60), ("Cache", 5, 5), ("Ford", 70, 20)], ["Zenda"])
        assert play.show("picture face") == Having(secret=True)
