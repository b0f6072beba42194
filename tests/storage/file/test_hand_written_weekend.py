"""Scenes, cues and crew as a GM would type them: by name, and with no ids."""

import pytest

from gm_companion.storage.disk import Unreadable
from tests.play import Having, Play

WEEKEND = """format = 2
name = "Hand"
practice = true

[[characters]]
name = "Odile"
side = "Crown"
available = false

[[characters]]
name = "Guy"

[[scenes]]
name = "Ford"

[[scenes]]
name = "Gate"

[[walks]]
scene = "Ford"
other_scene = "Gate"
seconds = 90

[[crew]]
name = "Bob"

[[cues]]
name = "Toast"

[[cues]]
name = "Poison"
follows = "Toast"
seconds = 1200

[[cues]]
name = "Ambush"
watch = { day = "2027-05-01", time = "14:30" }

[[firings]]
cue = "Toast"
at = 2027-05-01 13:55:00

[[facts]]
kind = "move"
who = "Odile"
scene = "Ford"
at = 2027-05-01 13:50:00

[[facts]]
kind = "afflict"
who = "Odile"
name = "Rot"
every = 120
harm = 1
at = 2027-05-01 13:51:00

[[clock]]
kind = "halt"
scene = "Ford"
at = 2027-05-01 13:54:00
reason = "rain"

[[timers]]
name = "Fuse"
seconds = 300
scene = "Ford"
at = 2027-05-01 13:52:00
"""


def test_names_do_for_ids_before_and_after_a_save(tmp_path):
    (tmp_path / "zenda.toml").write_text(WEEKEND, "utf-8")
    with Play(tmp_path) as play:
        for _ in range(2):
            assert play.show("Odile") == Having(scene="Ford", hp=3)
            assert play.show("cue Poison")["left"] == 900
            assert play.show("timer Fuse")["left"] == 180
            assert [walk.seconds for walk in play.session.campaign.tables["walks"].values()] == [90]
            play.do("note Saved")
            play.reopen()
        play.do("crew remove Bob")
        assert "Bob" not in play.do("show crew")


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ('other_scene = "Gate"', 'other_scene = "Gaet"', "no scene “Gaet”. Did you mean Gate"),
        ('follows = "Toast"', 'follows = "Tost"', "no cue “Tost”. Did you mean Toast"),
    ],
)
def test_a_name_that_leads_nowhere_is_named(tmp_path, right, wrong, told):
    (tmp_path / "zenda.toml").write_text(WEEKEND.replace(right, wrong), "utf-8")
    with pytest.raises(Unreadable, match=told):
        Play(tmp_path)
