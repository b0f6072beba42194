"""A window that shows only the games that the campaign is for."""

from tests.ui.shell.test_campaigns import name_a_file


def tabs(referee):
    bar = referee.body.tabs
    return [bar.tabText(n) for n in range(bar.count()) if bar.isTabVisible(n)]


def menus(referee):
    return [each.text().replace("&", "") for each in referee.window.menuBar().actions() if each.isVisible()]


def test_a_new_campaign_for_the_table_opens_without_the_live_controls(newcomer, tmp_path):
    newcomer.click(newcomer.button("New campaign"))
    newcomer.click(newcomer.dialog.confirm)
    assert newcomer.read(newcomer.dialog.fault) == "Tick one game at least."
    newcomer.click(newcomer.dialog.ticks["blades"])
    newcomer.click(newcomer.dialog.confirm)
    name_a_file(newcomer, tmp_path / "Thursdays")
    assert newcomer.tab == "Cast"
    newcomer.restart()
    body = newcomer.body
    assert tabs(newcomer) == ["Duels", "Cast", "Events", "Money", "World", "Chronicle", "House rules", "Help"]
    assert "Casualties" not in menus(newcomer)
    assert [each.isVisible() for each in (body.clock, body.reporter, body.rail)] == [False] * 3
    assert "triple" not in body.bar.placeholderText()


def test_every_tab_keeps_its_key_and_comes_when_asked_for(referee):
    referee.given("games blades")
    referee.press("Ctrl+3")
    assert (referee.tab, "Field" in tabs(referee)) == ("Cast", False)
    referee.press("Ctrl+1")
    assert (referee.tab, "Field" in tabs(referee)) == ("Field", True)
    referee.press("Ctrl+Shift+A")
    assert "safety" in referee.dialog.windowTitle()


def test_the_clock_comes_with_a_halt_or_a_timer_and_an_alarm_moves_nothing(referee):
    referee.given("games stunts")
    top = referee.body.tabs.y()
    assert not referee.body.clock.isVisible()
    referee.given("timer Pizza 1s")
    referee.wait(1)
    assert referee.body.clock.isVisible() and referee.read(referee.body.alarms.text) == "Pizza: time is up"
    assert referee.body.tabs.y() == top
    referee.press("F9")
    assert referee.body.halted.isVisible()


def test_a_game_is_on_once_it_has_a_character_and_the_menu_changes_the_rest(referee):
    referee.given("games blades", "add Odile lace")
    assert "Field" in tabs(referee) and "Casualties" in menus(referee)
    referee.menu("File", "Which games")
    ticks = referee.dialog.ticks
    assert [(tick.isChecked(), tick.isEnabled()) for tick in ticks.values()] == [
        (True, False),
        (True, True),
        (False, True),
    ]
    referee.click(ticks["stunts"])
    referee.click(referee.dialog.confirm)
    assert referee.reply == "✔ This campaign is for Lace & Steel, Fudging Blades and Tarafore stunting."
