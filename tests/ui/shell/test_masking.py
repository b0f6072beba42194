"""While Hide secrets is ticked, what stays around the tabs names no secret."""

from gm_companion.ui.shell.tray.actions import MASKED
from tests.ui.tabs.world.test_hide_secrets import readable


def test_the_rail_and_the_alarms_keep_every_countdown_without_a_secret_s_name(referee):
    referee.given("add Odile", "add Xyzzy hidden=yes", "add Guy", "world add place Plugh secret=yes")
    referee.given("down 1,2,3", "place 3 Plugh", 'timer "Frobozz strikes" 30s hidden=yes', "timer tea 5m")
    referee.open_tab("World")
    referee.click(referee.button("Hide secrets"))
    assert [what for _, what in referee.rail] == [
        "A timer, timer",
        "1 Odile dies, needs 1 HP",
        "No. 2 dies, needs 1 HP",
        "No. 3 dies, needs 1 HP",
        "tea, timer",
    ]
    referee.wait(30)
    assert (referee.read(referee.body.alarms.text), referee.sounds.played) == ("A timer: time is up", ["alarm"])
    referee.click(referee.button("Hide secrets"))
    assert referee.read(referee.body.alarms.text) == "Frobozz strikes: time is up"
    assert referee.sounds.played == ["alarm"]


def test_nor_do_passing_notices_name_one(referee):
    referee.given("add Xyzzy hidden=yes", "learn 1 Brew 10s", "learn 1 Dodge 30s reaction", "use 1 Brew", "use 1 Dodge")
    referee.open_tab("World")
    referee.wait(10)
    assert "Xyzzy has finished" in readable(referee.window)
    referee.click(referee.button("Hide secrets"))
    assert "Xyzzy" not in readable(referee.window)
    referee.wait(20)
    assert "No. 1 may use a Reaction" in readable(referee.window)


def test_of_earlier_lines_only_open_calls_are_shown_again(referee):
    referee.given("add Odile", "add Xyzzy hidden=yes")
    referee.open_tab("World")
    bar = referee.body.bar
    referee.enter("world write Zenda GM: plugh", "57 3b", "xyzy 3b 2", "note plugh is dead", "wrld Zenda GM: plugh")
    referee.click(referee.button("Hide secrets"))
    assert referee.column(referee.body.tray.rows, 1) == [MASKED, MASKED, "57 3b"]
    assert "plugh" not in bar.placeholderText() + readable(referee.body.tray)
    for keys in (["Up"], ["Up", "Up", "Up"], ["Ctrl+R"], ["Ctrl+R", "Ctrl+R"]):
        referee.press("Ctrl+L", "Esc", *keys)
        assert bar.text() == "57 3b"
    referee.click(referee.button("Hide secrets"))
    assert referee.column(referee.body.tray.rows, 1)[1] == "xyzy 3b 2"
