"""What is seen and heard when something falls due."""

import time

import pytest

from gm_companion.ui.shell.tabs import TABS


def alarm(referee):
    box = referee.body.alarms
    return referee.read(box.heading), referee.read(box.text)


def test_a_timer_warns_at_one_minute_and_rings_at_zero(referee):
    referee.given("timer Fuse 3m")
    referee.wait(119)
    assert (alarm(referee)[0], referee.sounds.played) == ("", [])
    referee.wait(1)
    assert (alarm(referee), referee.sounds.played) == (("▲ 1 minute", "Fuse ends in 1:00"), ["warning"])
    referee.wait(1)
    referee.press("F8")
    referee.wait(58)
    assert alarm(referee)[0] == ""
    referee.wait(1)
    assert (alarm(referee), referee.sounds.played) == (("● TIME", "Fuse: time is up"), ["warning", "alarm"])


def test_a_death_looks_and_sounds_different(referee):
    referee.given("add Lothar", "1 5ra")
    referee.wait(120)
    assert alarm(referee) == ("▲ 1 minute", "1 Lothar bleeds out in 1:00")
    referee.wait(60)
    assert (alarm(referee), referee.sounds.played) == (("✖ DEATH", "1 Lothar has bled out"), ["warning", "death"])


def test_alarms_that_coincide_share_the_worst_sound_and_one_key(referee):
    referee.given("add Lothar", "timer Fuse 30s", "timer Bell 31s", "1 5ra -150s")
    referee.wait(1)
    referee.press("F8")
    referee.sounds.played.clear()
    referee.wait(29)
    referee.wait(1)
    assert (alarm(referee)[0], referee.sounds.played) == ("✖ DEATH", ["death"])
    referee.wait(1)
    referee.press("F8")
    assert (alarm(referee)[0], referee.sounds.playing) == ("", "")


@pytest.mark.parametrize("is_shown", [False, True])
def test_acknowledging_leaves_an_alarm_that_there_has_been_no_time_to_see(referee, is_shown):
    referee.given("timer Tea 10s", "timer Fuse 20s")
    referee.wait(10)
    referee.clock.wait(10.1)
    if is_shown:
        referee.body.controller.tick()
    referee.press("F8")
    assert (alarm(referee), referee.sounds.playing) == (("● TIME", "Fuse: time is up"), "alarm")
    assert "Acknowledged: Tea: time is up. An alarm has only just begun" in referee.reply
    referee.wait(1)
    referee.press("F8")
    assert alarm(referee)[0] == ""


def test_an_alarm_never_interrupts_typing(referee):
    referee.given("add Odile number=17", "timer Fuse 10s")
    referee.type("17 2")
    referee.wait(10)
    referee.type("la")
    referee.press("Return")
    assert referee.row(referee.page.table, "Odile")[4] == "2LA 10:00"
    assert (alarm(referee)[0], referee.dialog) == ("● TIME", None)


def test_an_alarm_stays_and_repeats_until_it_is_acknowledged(referee):
    referee.given("timer Fuse 10s")
    referee.wait(10)
    referee.wait(3600)
    assert (alarm(referee)[0], referee.sounds.played) == ("● TIME", ["alarm", "alarm"])
    referee.restart()
    assert alarm(referee)[0] == "● TIME"
    referee.wait(1)
    referee.click(referee.button("Acknowledge"))
    referee.restart()
    referee.wait(60)
    assert (alarm(referee)[0], referee.sounds.played) == ("", [])


def test_windows_cooldowns_and_work_get_only_a_passing_notice(referee):
    referee.given("add Guy", "learn 1 Dodge 10m reaction", "use 1 Dodge", "add Odile", "2 1b -5")
    referee.given("add Anna", "learn 3 Forge 3m", "use 3 Forge")
    notice = referee.window.status.notice
    for seconds, told in ((180, "Anna has finished Forge"), (120, "Single body is past aid"), (300, "Guy may use a")):
        referee.wait(seconds)
        assert told in referee.read(notice)
        assert (alarm(referee)[0], referee.sounds.played) == ("", [])
    referee.wait(30)
    assert referee.read(notice) == ""


def test_mute_is_shown_and_remembered_and_alarms_are_still_seen(referee):
    referee.press("Ctrl+M")
    referee.restart()
    assert referee.read(referee.body.alarms.silence) == "▲ Sound is MUTED"
    referee.given("timer Fuse 10s")
    referee.wait(10)
    assert (alarm(referee)[0], referee.sounds.played) == ("● TIME", [])
    referee.press("Ctrl+M")
    referee.wait(30)
    assert referee.sounds.played == ["alarm"]


def test_the_sound_test_plays_each_sound_or_says_why_not(referee):
    for item in ("one-minute warning", "timer sound", "death sound"):
        referee.menu("Alarms", item)
    assert referee.sounds.played == ["warning", "alarm", "death"]
    referee.sounds.ended.emit()
    assert referee.reply.startswith("The sound was played.")
    referee.menu("Alarms", "Mute")
    referee.menu("Alarms", "death sound")
    assert referee.reply.startswith("Sound is muted")


def test_lost_sound_is_said_and_an_alarm_that_went_unheard_sounds_when_it_is_back(referee):
    referee.given("timer Fuse 20s")
    referee.wait(20)
    referee.sounds._end("No speakers or headphones were found.")
    assert referee.read(referee.body.alarms.silence) == "▲ NO SOUND"
    assert alarm(referee) == ("● TIME", "Fuse: time is up\nNo speakers or headphones were found.")
    referee.sounds._end(None)
    assert (referee.body.alarms.silence.text(), referee.sounds.played) == ("", ["alarm", "alarm"])


def test_a_warning_that_is_no_alarm_is_not_cut_short(referee):
    referee.body.controller.rang.emit("warning")  # As a low battery does.
    referee.given("add Guy")
    assert referee.sounds.playing == "warning"


def test_an_alarm_that_is_a_moment_away_rings_before_a_new_tab_is_built(referee, monkeypatch):
    referee.given("timer Fuse 20s")
    referee.wait(19.7)
    heard = []
    tab = TABS["House rules"]

    def build(controller):
        heard.append(list(referee.sounds.played))
        return tab.build(controller)

    monkeypatch.setattr(time, "sleep", referee.clock.wait)
    monkeypatch.setitem(TABS, "House rules", tab._replace(build=build))
    referee.open_tab("House rules")
    assert heard == [["alarm"]]
