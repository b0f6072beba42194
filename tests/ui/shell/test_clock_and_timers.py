"""The clock, halts and the referee's own timers."""

import pytest


def timers(referee):
    return [row[:2] for row in referee.table(referee.open_timers().table)]


def test_each_time_grade_up_to_an_hour_starts_at_one_click(referee):
    for grade in ("1s", "3s", "10s", "30s", "1m", "3m", "10m", "30m", "1h"):
        referee.click(referee.open_timers().grades[grade])
    lengths = ["0:01", "0:03", "0:10", "0:30", "1:00", "3:00", "10:00", "30:00", "1:00:00"]
    assert [left for left, _ in timers(referee)] == lengths
    assert [left for left, _ in referee.rail] == lengths
    assert referee.body.bar.hasFocus()


def test_a_named_timer_is_pushed_extended_and_removed(referee):
    panel = referee.open_timers()
    referee.fill(panel.name, "Powder dries")
    referee.click(panel.grades["10m"])
    referee.push(panel.table, "Powder", "⋯", "Push")
    assert timers(referee) == [["3:00", "Powder dries"]]
    referee.wait(20)
    referee.push(panel.table, "Powder", "⋯", "Add a minute")
    assert timers(referee) == [["3:40", "Powder dries"]]
    referee.push(panel.table, "Powder", "⋯", "Remove")
    assert timers(referee) == referee.rail == []


def test_the_push_tick_holds_for_one_timer(referee):
    panel = referee.open_timers()
    referee.click(panel.push)
    referee.click(panel.grades["10m"])
    referee.click(panel.grades["30m"])
    assert [left for left, _ in timers(referee)] == ["3:00", "30:00"]


def test_a_real_timer_of_any_length_runs_through_a_halt(referee):
    panel = referee.open_timers()
    referee.click(panel.real)
    referee.fill(panel.name, "Lunch")
    referee.fill(panel.length, "7m")
    referee.press("Return", "F9")
    referee.wait(60)
    assert timers(referee) == [["6:00", "Lunch (real time)"]]


@pytest.mark.parametrize("by", ["key", "button"])
def test_halt_and_resume_and_a_double_press_is_harmless(referee, by):
    def twice(key, button):
        for _ in range(2):
            referee.press(key) if by == "key" else referee.click(button)

    clock = referee.body.clock
    referee.given("timer Fuse 10m")
    twice("F9", clock.halt)
    referee.wait(120)
    assert (referee.read(clock.state), referee.read(clock.time)) == ("■ HALTED at 14:00", "14:02:00")
    assert referee.rail[0][0] == "10:00"
    twice("F10", clock.go)
    referee.wait(30)
    assert (referee.read(clock.state), referee.rail[0][0]) == ("▶ Running", "9:30")


def test_a_halt_reported_late_gives_the_time_back(referee):
    referee.given("timer Fuse 10m")
    referee.wait(360)
    referee.menu("Play", "A halt reported late")
    prompt = referee.dialog
    assert not prompt.isModal()
    referee.type("14:01")
    referee.choose(prompt.fields[1], "2 minutes ago")
    assert referee.rail[0][0] == "4:00"
    referee.click(prompt.confirm)
    assert referee.dialog is None
    assert (referee.reply, referee.rail[0][0]) == ("✔ Play was halted from 14:01 to 14:04.", "7:00")


def test_a_resume_reported_late(referee):
    referee.given("timer Fuse 10m", "halt")
    referee.wait(300)
    referee.menu("Play", "A resume reported late")
    referee.type("2")
    referee.press("Return")
    assert (referee.read(referee.body.clock.state), referee.rail[0][0]) == ("▶ Running", "8:00")


def test_the_advance_prompt_stays_open_until_it_has_a_length(referee):
    referee.given("timer Fuse 1h")
    referee.menu("Play", "Advance")
    referee.type("soon")
    referee.press("Return")
    assert "soon" in referee.reply and referee.rail[0][0] == "1:00:00"
    referee.choose(referee.dialog.fields[0], "30 minutes")
    referee.click(referee.dialog.confirm)
    assert referee.dialog is None
    assert referee.rail[0][0] == "30:00"


def refused_hidden_timer(referee):
    panel = referee.open_timers()
    referee.fill(panel.name, "Ambush")
    referee.fill(panel.length, "17")
    referee.click(panel.secret)
    referee.click(panel.start)
    assert "needs a unit" in referee.reply
    return panel


def timers_of(referee):
    return [(each.name, each.hidden) for each in referee.body.controller.present.campaign.timers.values()]


def test_a_hidden_timer_is_still_hidden_at_the_second_try(referee):
    panel = refused_hidden_timer(referee)
    referee.fill(panel.length, "17m")
    referee.click(panel.start)
    assert timers_of(referee) == [("Ambush", True)]
    assert not panel.secret.isChecked()


def test_a_length_with_no_unit_is_offered_one(referee):
    panel = refused_hidden_timer(referee)
    referee.click(referee.button("17m"))
    assert timers_of(referee) == [("Ambush", True)]
    assert "17:00 left" in referee.reply
    assert not panel.secret.isChecked()
    assert not panel.name.text()
