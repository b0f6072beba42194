import pytest

from gm_companion.session.computer.power import Battery
from tests.play import Having

BATTLE = (
    "add Guy",
    "add Odile",
    "add Anna",
    'learn Anna "Bind Wounds" 3m',
    "down Guy -4",
    "down Odile -2",
    "bind Odile by Anna",
    "timer Fuse 1m",
)
FELL = [
    ["14:01:00", "Fuse: time is up"],
    ["14:03:00", "3 Anna has finished binding Odile"],
    ["14:06:00", "1 Guy is due to die"],
]


def shown(referee, who):
    return referee.body.controller.run(f"show {who}").outcome.data


@pytest.mark.parametrize("away", ["wait", "restart"])
def test_what_fell_due_is_listed_in_order_with_one_sound(referee, away):
    referee.given(*BATTLE)
    getattr(referee, away)(900)
    assert referee.table(referee.body.gap.rows) == FELL
    assert "15 minutes" in referee.read(referee.body.gap.heading)
    assert referee.sounds.played == ["death"]


@pytest.mark.parametrize("seconds", [900, 3 * 86_400])
def test_the_gap_can_be_treated_as_a_halt(referee, seconds):
    referee.given(*BATTLE)
    referee.restart(after=seconds)
    referee.wait(20)
    referee.click(referee.button("Treat the gap as a halt"))
    assert not referee.body.gap.isVisible()
    assert shown(referee, "Guy") == Having(status="dying", death_in=340)
    referee.press("Ctrl+Z")
    assert shown(referee, "Guy") == Having(status="death-due")


def test_the_gap_begins_when_the_window_last_looked_and_not_at_the_last_command(referee):
    referee.given(*BATTLE)
    for _ in range(4):
        referee.wait(20)
    referee.restart(after=120)
    assert referee.table(referee.body.gap.rows) == FELL[1:2]
    assert "from 14:01:20 to 14:03:20" in referee.read(referee.body.gap.heading)


def test_a_call_typed_the_moment_that_the_lid_opens_does_not_hide_the_gap(referee):
    referee.given(*BATTLE)
    referee.clock.wait(900)
    referee.given("spare Guy")
    assert referee.table(referee.body.gap.rows) == FELL


def test_a_gap_in_which_nothing_was_running_is_not_mentioned(referee):
    referee.given(*BATTLE, "halt")
    referee.restart(after=900)
    assert not referee.body.gap.isVisible()


@pytest.mark.parametrize("seconds", [3600, -3600])
def test_a_corrected_clock_is_no_gap_and_moves_nothing(referee, seconds):
    referee.given(*BATTLE)
    referee.clock.correct(seconds)
    referee.wait(1)
    assert not referee.body.gap.isVisible()
    assert shown(referee, "Guy") == Having(death_in=359)


@pytest.mark.parametrize("seconds", [3600, -3600])
def test_a_clock_corrected_during_sleep_leaves_the_gap_its_true_length(referee, seconds):
    referee.given(*BATTLE)
    referee.clock.correct(seconds)
    referee.wait(120)
    assert "Away for 2 minutes" in referee.read(referee.body.gap.heading)
    referee.click(referee.button("Treat the gap as a halt"))
    assert shown(referee, "Guy") == Having(death_in=360)


def test_show_meanwhile_lists_the_same(play):
    play.do(*BATTLE, "wait 15m")
    assert [[each["time"][11:19], each["text"]] for each in play.show("meanwhile")["fell"]] == FELL
    assert len(play.show("meanwhile @14:04")["fell"]) == 1


def test_a_low_battery_is_warned_of_at_each_step_and_not_between(referee):
    banner, power = referee.body.power.banner, referee.window.power
    power.close()

    def at(percent, plugged=False):
        power.battery = Battery(percent, plugged)
        referee.wait(1)
        return banner.isVisible()

    assert not at(64)
    assert referee.read(referee.body.power.text) == "Battery 64%"
    assert at(20)
    referee.click(referee.button("Dismiss", banner))
    assert not at(15)
    assert at(10)
    assert not at(10, plugged=True)


def test_the_laptop_is_kept_awake_only_while_something_urgent_runs(referee, monkeypatch):
    wanted = []
    monkeypatch.setattr(referee.window.power, "want_awake", wanted.append)
    for line, expected in (("add Guy", False), ("down Guy", True), ("halt", False), ("go", True), ("dead Guy", False)):
        referee.given(line)
        assert wanted[-1] is expected, line


def test_practice_runs_the_sample_battle_fast_until_it_is_closed(newcomer):
    newcomer.click(newcomer.button("Practise a battle"))
    before = shown(newcomer, "14")["death_in"]
    newcomer.wait(10)
    assert shown(newcomer, "14")["death_in"] == before - 30
    assert "×3" in newcomer.read(newcomer.body.clock.state)
    newcomer.given("note Still here")
    newcomer.restart(after=10)
    assert shown(newcomer, "14")["death_in"] == before - 40
    assert not newcomer.read(newcomer.window.status.warning)


def test_a_real_campaign_cannot_be_sped_up(referee):
    assert "keeps real time" in referee.enter("speed 10")


def test_an_unanswered_gap_and_the_selection_outlast_a_change_of_text_size(referee):
    referee.given(*BATTLE)
    referee.wait(900)
    referee.given("show Anna")
    referee.window.set_text_size(125)
    referee.wait(1)
    assert referee.table(referee.body.gap.rows) == FELL
    assert referee.body.controller.person.name == "Anna"


def test_an_unanswered_gap_outlasts_a_change_of_text_size(referee):
    referee.given(*BATTLE)
    referee.wait(120)
    referee.press("Ctrl+=", "Ctrl+=")
    assert "Away for 2 minutes" in referee.read(referee.body.gap.heading)
    referee.click(referee.button("Treat the gap as a halt"))
    assert shown(referee, "Guy") == Having(death_in=360)
