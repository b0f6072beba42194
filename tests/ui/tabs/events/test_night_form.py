"""A night and its morning, in the window."""


def test_a_night_is_previewed_and_done_by_mouse_and_the_same_button_brings_the_morning(referee):
    referee.given("add Guy", "add Odile", "event start with *", "hit Guy 3la", "down Odile")
    referee.open_tab("Events")
    referee.click(referee.button("Night…"))
    form = referee.dialog
    referee.choose(form.fields[0], "2")
    referee.click(referee.button("Do it", form))
    referee.return_to_window()
    present = referee.body.controller.present
    assert present.halted
    assert [present.condition(who).hp for who in ("guy", "odile")] == [4, 0]
    assert "Odile (2)" in referee.reply
    referee.click(referee.button("Morning: resume"))
    assert not referee.body.controller.present.halted


def test_both_are_in_the_play_menu(referee):
    referee.given("add Guy")
    referee.menu("Play", "Stop for the night…")
    referee.press("Return")
    referee.return_to_window()
    assert referee.body.controller.present.halted
    referee.menu("Play", "Morning")
    assert not referee.body.controller.present.halted
