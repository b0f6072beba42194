"""The player screen, its controls, monitors that go, and the copy-down list."""

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_companion.ui.dialogs.player.controls import open_player_controls
from gm_companion.ui.dialogs.player.copy_down import open_copy_down
from gm_companion.ui.dialogs.player.screen import PlayerScreen, screen_updater, toggle_player_screen
from gm_companion.ui.pictures.gallery import Gallery
from gm_companion.ui.system.monitors import monitors, rescued
from tests.drawing import drawn
from tests.ui.referee import settle


def open_screen(referee):
    toggle_player_screen(referee.body, referee.body.controller)
    settle()
    return screen_updater(referee.body, referee.body.controller).screen


def written(screen):
    screen.repaint()
    return dict(screen.written)


def screens_showing():
    return [each for each in QApplication.topLevelWidgets() if isinstance(each, PlayerScreen) and each.isVisible()]


def test_it_follows_play_shows_nobody_hidden_and_leaves_the_keyboard_alone(referee):
    referee.given("add Guy", "add Assassin hidden=yes", "join Assassin 9", "join Guy 1", 'timer "<i>Fuse" 3m')
    screen = open_screen(referee)
    assert screen.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus and referee.body.bar.hasFocus()
    referee.wait(5)
    assert list(written(screen)) == ["▶ Play is running", "Timers", "<i>Fuse", "2:55", "Round 1", "▶ Guy"]
    referee.press("F9")
    assert "■ HALTED" in written(screen)


def test_its_text_grows_with_it_and_a_long_list_keeps_the_turn_in_sight(referee):
    referee.given("add Guard x90", "join Guard* 1", *["next"] * 24, "timer Fuse 3m")
    screen = open_screen(referee)
    screen.resize(960, 540)
    small = written(screen)
    screen.resize(1920, 1080)
    large = written(screen)
    assert large["3:00"] == pytest.approx(2 * small["3:00"], abs=3)
    assert "▶ Guard 25" in large and any(text.endswith(" more") for text in large)
    assert min(large.values()) >= 1080 / 36


def test_at_a_table_the_fight_has_the_room_and_nobody_is_cut_off(referee):
    heroes = ["Athos", "Porthos", "Aramis"]
    referee.given(*(f"add {name} blades" for name in heroes), "add Guard x14 blades", "duel 1,2,3 vs Guard*")
    referee.given("roll initiative", "roll 0 0", "dice 2d6")
    screen = open_screen(referee)
    screen.resize(1280, 720)
    words = written(screen)
    assert {*heroes, *(f"Guard {number}" for number in range(1, 15))} <= words.keys()
    assert [text for text in words if "Play is" in text or text.endswith(" more")] == []
    assert any("wins the roll" in text for text in words) and any(text.startswith("2d6") for text in words)


def test_a_map_and_an_entry_are_put_up_and_taken_down_by_mouse(referee, qtbot):
    referee.enter(f"picture add {drawn('woods.png')} name=Woods")
    qtbot.waitUntil(lambda: bool(referee.body.controller.present.campaign.tables["pictures"]), timeout=60_000)
    referee.given("pin add Woods 5,5 Zenda")
    screen = open_screen(referee)
    world = referee.open_tab("World")
    referee.click(referee.button("Pictures", world))
    referee.click(referee.button("Show the players", world.findChild(Gallery)))
    assert screen.canvas.isVisible() and [pin.label for pin in screen.canvas.pins] == ["Zenda"]
    referee.given("picture hide Woods")
    assert not screen.canvas.isVisible() and screen.canvas.view is None
    referee.enter("show entry Strelsau")
    referee.click(referee.button("Show the players", world))
    assert screen.page.isVisible() and "Strelsau" in screen.page.toPlainText()
    assert screen.page.document().find("capital").charFormat().font().pixelSize() >= screen.height() / 30
    referee.click(referee.button("Take it down", world))
    assert not screen.page.isVisible()


def test_a_double_click_on_an_entry_still_fills_the_monitor(referee):
    referee.given("screen entry Zenda")
    screen = open_screen(referee)
    QTest.mouseDClick(screen.page.viewport(), Qt.MouseButton.LeftButton)
    assert screen.isFullScreen()


def test_it_closes_with_the_campaign_and_with_the_window(referee):
    open_screen(referee)
    referee.window.open_sample()
    settle()
    settle()
    assert screens_showing() == []
    open_screen(referee)
    referee.window.close()
    assert screens_showing() == []


def test_characters_and_timers_are_hidden_by_mouse(referee):
    referee.given("add Guy", "add Assassin", "join 1,2 1", "timer Fuse 3m")
    controls = open_player_controls(referee.body, referee.body.controller)
    settle()
    referee.click_row(controls.people, "Assassin")
    referee.click_row(controls.timers, "Fuse")
    assert (controls.preview.shown.initiative.order, controls.preview.shown.timers) == (("Guy",), ())
    referee.click_row(controls.timers, "Fuse")
    assert referee.table(controls.timers) == [["Fuse", "● shown"]]
    referee.click(controls.switch)
    assert len(screens_showing()) == 1 and controls.switch.text() == "Close the player screen"


LAPTOP = QRect(0, 0, 1366, 768)


@pytest.mark.parametrize(
    ("frame", "place"),
    [
        (QRect(800, 100, 800, 600), QRect(800, 100, 800, 600)),
        (QRect(1200, 100, 800, 600), QRect(283, 84, 800, 600)),
        (QRect(1400, 100, 800, 600), QRect(283, 84, 800, 600)),
        (QRect(0, -500, 800, 600), QRect(283, 84, 800, 600)),
        (QRect(1366, 0, 1920, 1080), LAPTOP),
    ],
)
def test_a_window_is_moved_only_if_most_of_it_or_its_top_is_out_of_reach(frame, place):
    assert rescued(frame, [LAPTOP]) == place


def test_windows_left_on_no_monitor_are_brought_back(referee):
    windows = referee.window, open_screen(referee)
    for window in windows:
        window.move(9000, 100)
    monitors().rescue()
    assert all(referee.window.screen().geometry().contains(window.geometry().topLeft()) for window in windows)


def test_a_screen_that_fills_an_unplugged_monitor_does_not_cover_the_referees(referee):
    screen = open_screen(referee)
    screen.mouseDoubleClickEvent(None)
    assert screen.isFullScreen()
    monitors().removing.emit(screen.screen())
    assert screen.isVisible() and not screen.isFullScreen()


def test_the_copy_down_list_follows_play_and_goes_into_two_columns(referee):
    referee.given("add Guy", "add Hussar x41", "down Guy -2")
    sheet = open_copy_down(referee.body, referee.body.controller)
    settle()
    assert referee.table(sheet.tables[0])[0] == ["14:08:00", "1 Guy", "DIES unless given 1 HP"]
    referee.given("down Hussar*", "halt")
    first, second = map(referee.table, sheet.tables)
    assert first[0][0] == "+8:00" and len(first) + len(second) == 42
    assert not any(table.verticalScrollBar().maximum() for table in sheet.tables)
    assert open_copy_down(referee.body, referee.body.controller) is sheet
    settle()
    referee.type("1 1b")
    assert referee.body.bar.text() == "1 1b"


def test_the_copy_down_list_keeps_to_one_column_if_two_would_cut_off_where_someone_lies(referee):
    referee.given("add Guy", "add Hussar x30", "down Guy -2", "down Hussar*")
    sheet = open_copy_down(referee.body, referee.body.controller)
    settle()
    assert sheet.tables[1].isVisible()
    referee.given('place Guy "behind the wheel of the old mill"')
    assert not sheet.tables[1].isVisible() and len(referee.table(sheet.tables[0])) == 31


def test_twenty_turns_beside_a_duel_and_its_dice_are_all_drawn(referee):
    names = [f"Hero {letter}" for letter in "ABCDEFGHIJKLMNOPQRS"]
    referee.given("add Athos blades", "add Jussac blades", *(f'add "{name}" blades' for name in names))
    referee.given("duel Athos vs Jussac", "join Hero* 1", "join Athos,Jussac 2", "roll 2 -1")
    screen = open_screen(referee)
    screen.resize(1280, 720)
    assert {*names, "Rolled +2", "Rolled -1"} <= written(screen).keys()


def test_where_windows_cannot_be_placed_it_keeps_clear_of_the_rail_as_an_inset(referee, monkeypatch):
    monkeypatch.setattr("gm_companion.ui.dialogs.player.screen.may_place_windows", lambda: False)
    referee.given("add Odile", "1 3b")
    referee.press("F11")
    screen = screen_updater(referee.body, referee.body.controller).screen
    for width, height in ((1366, 768), (1100, 700)):
        referee.window.resize(width, height)
        referee.return_to_window()
        assert screen.isVisible() and referee.window.rect().contains(screen.geometry())
        assert screen.geometry().right() < referee.body.side.x()
    referee.press("F11")
    assert not screen.isVisible()


def test_a_call_typed_while_it_has_the_keyboard_is_recorded(referee, qtbot):
    referee.given("add Odile")
    referee.press("F11")
    screen = screen_updater(referee.body, referee.body.controller).screen
    qtbot.keyClicks(screen, "Odile 3b\r")
    assert "Triple body" in referee.reply


def test_a_long_list_leaves_room_for_a_timer_beside_a_duel(referee):
    referee.given("add Athos blades", "add Jussac blades", "add Guard x90", "join Guard* 1", "join Athos 3")
    referee.given("duel Athos vs Jussac", "timer Fuse 3m")
    screen = open_screen(referee)
    screen.resize(1920, 1080)
    words = written(screen)
    assert {"Fuse", "3:00", "▶ Athos"} <= words.keys()
    assert min(words.values()) >= 1080 / 36


def test_a_multitude_in_a_duel_is_shown_in_bands(referee):
    referee.given("add Athos blades", "add Captain blades", "add Guard x90 blades", "duel Athos vs Captain,Guard*")
    screen = open_screen(referee)
    screen.resize(1920, 1080)
    words = written(screen)
    assert {"Captain", "Guard ×90"} <= words.keys()
    assert min(words.values()) >= 1080 / 36
