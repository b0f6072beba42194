"""The Field tab's list: who is in it, the dying kept in view, scenes, and several chosen at once."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollBar, QWidget

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def table(referee):
    """Of 75 people, in two scenes."""
    referee.given("add Guard x75", "scene Ford 1,2,3", "scene Mill 4,5,6")
    return referee.page.table


def numbers(referee):
    return [each for each in referee.column(referee.page.table, 0) if each.isdecimal()]


def on_top(table, count):
    """The numbers that a click on each of the first lines would get."""
    points = (QPoint(60, line * table.rowHeight(0) + 5) for line in range(count))
    return [table.indexAt(point).siblingAtColumn(0).data() for point in points]


def conditions(referee):
    present = referee.body.controller.present
    return {who.number: present.condition(who.id) for who in present.campaign.cast}


def test_the_dying_stay_in_view_whatever_is_called_chosen_or_scrolled(referee, table):
    referee.given("down 40,41,42,43,44", *(f"{number} 1b" for number in range(50, 76)))
    dying = ["40", "41", "42", "43", "44"]
    assert on_top(table, 5) == dying and table.verticalOffset() == 0
    band = (0, 0, table.viewport().width(), 5 * table.rowHeight(0) - 2)
    unscrolled = referee.pixels(table.viewport()).copy(*band)
    table.setFocus()
    referee.press("End")
    assert table.verticalOffset() > 0 and on_top(table, 5) == dying
    assert referee.pixels(table.viewport()).copy(*band) == unscrolled
    referee.wait(1)
    assert referee.pixels(table.viewport()).copy(*band) != unscrolled
    referee.click(table.viewport(), QPoint(60, table.rowHeight(0) + 5))
    assert referee.read(referee.page.patient.name) == "41  Guard 41"


def test_the_arrow_keys_never_leave_the_selection_under_the_pinned_rows(referee, table):
    referee.given("down 40,41,42")
    referee.click(referee.page.everyone)
    table.setFocus()
    referee.press("End", *["Up"] * 25)
    assert table.indexAt(table.visualRect(table.currentIndex()).center()) == table.currentIndex()


def test_someone_unhurt_takes_any_late_hit_in_four_clicks(referee, table):
    referee.click(referee.page.everyone)
    referee.click_row(table, "Guard 5")
    referee.strike("leg", 10, minutes_ago=2)
    assert [str(wound.blow) for wound in conditions(referee)[5].wounds] == ["Dec leg"]
    assert referee.rail[0][0] == "1:00"


def test_a_bare_down_is_recorded_from_the_unknown_pad(referee, table):
    referee.given("show 5")
    referee.strike("unknown", 11, minutes_ago=3)
    assert referee.rail[0][0] == "7:00" and conditions(referee)[5].status == "dying"


def test_a_hit_by_keys_alone(referee, table):
    referee.given("show 5")
    referee.page.patient.body.parts["body"].setFocus()
    referee.press("Space")
    grid = referee.popup.grid
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Return):
        QTest.keyClick(grid, key)
    assert referee.row(table, "Guard 5")[4] == "2B 9:00"


@pytest.mark.parametrize("opener", ["more", "pad"])
def test_a_call_typed_over_a_menu_or_the_pad_goes_to_the_bar(referee, table, opener):
    referee.given("show 5")
    patient = referee.page.patient
    referee.click(patient.more if opener == "more" else patient.body.parts["body"])
    QTest.keyClick(referee.popup.focusWidget() or referee.popup, "d")
    referee.return_to_window()
    assert (referee.popup, referee.body.bar.text()) == (None, "d")


def test_finding_a_number_chooses_that_very_number(referee, table):
    referee.given("add Anna number=170", "add Bram number=107", "set 1 player=Sam7", "down 17")
    referee.press("Ctrl+F")
    referee.type("7")
    referee.press("Return")
    assert referee.read(referee.page.patient.name) == "7  Guard 7"
    assert numbers(referee) == ["17", "7"]


def test_a_row_that_is_no_longer_needed_stays_while_the_pointer_is_there(referee, table):
    referee.given("1,2,3 1b")
    referee.point_at_row(table, "Guard 3")
    referee.given("bind 1", "show 2")
    assert numbers(referee) == ["1", "2", "3"]
    referee.point_away()
    assert numbers(referee) == ["2", "3"]


def test_a_scene_is_halted_and_resumed_by_one_click(referee, table):
    referee.given("down 1,4")
    referee.push(table, "Ford ▾", "Halt")
    referee.wait(60)
    assert "■ halted 1:00" in referee.row(table, "Ford ▾")[0]
    assert referee.row(table, "Guard 1")[3:] == ["■ DYING 10:00", "DOWN 10:00, Ford halted"]
    assert [left for left, _ in referee.rail] == ["9:00", "10:00, halted"]
    referee.push(table, "Ford ▾", "Go")
    referee.wait(60)
    assert referee.row(table, "Guard 1")[3] == "● DYING 9:00"


def test_a_halt_takes_a_reason_and_a_late_time(referee, table):
    referee.given("down 1")
    referee.wait(300)
    referee.click_row(table, "Ford ▾")
    referee.pick("with a reason")
    fields = {each.accessibleName(): each for each in referee.dialog.fields}
    referee.choose(fields["For"], "real injury")
    referee.choose(fields["Halted from"], "2 minutes")
    referee.click(referee.dialog.confirm)
    assert "halted 2:00, for a real injury" in referee.row(table, "Ford ▾")[0]
    assert referee.row(table, "Guard 1")[3] == "■ DYING 7:00"


def test_several_are_chosen_then_moved_and_hit_together(referee, table):
    referee.given("1,2,4 1b")
    referee.click_row(table, "Guard 1")
    referee.click_row(table, "Guard 4", CTRL)
    assert referee.read(referee.page.patient.name) == "2 chosen"
    referee.right_click_row(table, "Guard 4", "Move to a scene", "New scene")
    referee.click(referee.dialog.confirm)
    referee.return_to_window()
    referee.point_away()
    referee.strike("left-arm", 1)
    now = conditions(referee)
    assert now[1].scene == now[4].scene != now[2].scene
    assert [now[number].hp for number in (1, 2, 4)] == [3, 4, 3]
    referee.enter("1 1rl")
    assert referee.read(referee.page.patient.name) == "1  Guard 1" and len(table.chosen) == 1


def test_a_timer_is_started_in_a_scene_and_moved(referee, table):
    timers = referee.open_timers()
    referee.choose(timers.scene, "Mill")
    referee.click(timers.grades["3m"])
    assert "(Mill)" in referee.table(timers.table)[0][1]
    referee.push(timers.table, "Mill", "⋯", "Stops with", "Ford")
    assert "(Ford)" in referee.table(timers.table)[0][1]


def test_a_double_click_tells_their_story(referee, table):
    referee.given("2 1b")
    referee.double_click_row(table, "Guard 2")
    assert referee.tab == "Chronicle"


def test_a_refusal_is_shown_beside_its_cause_until_the_next_call(referee, table):
    referee.given("show 2")
    referee.fill(referee.page.patient.when, "soon")
    referee.strike("body", 1)
    note = referee.page.refusal
    body = referee.page.patient.body
    assert "soon" in referee.read(note.words)
    assert 0 < note.y() - body.mapTo(referee.page, body.rect().bottomLeft()).y() < 10
    referee.enter("2 1b")
    assert not note.isVisible()


def test_someone_unhurt_has_nothing_greyed_out(referee, table):
    referee.given("show 2")
    patient = referee.page.patient
    greyed = [each for each in patient.findChildren(QWidget) if each.isVisible() and not each.isEnabled()]
    assert [each for each in greyed if not isinstance(each, QScrollBar)] == []  # One with nothing to scroll is blank.
    referee.more()
    assert all(each.isEnabled() for each in referee.popup.actions())
    assert not [each for each in referee.offered if each.startswith(("Spare", "Heal", "Stop", "Burn", "Use"))]
    referee.popup.close()


def test_the_rail_makes_room_for_a_long_name_and_takes_it_back(referee):
    referee.given('add "Maximilian Ferdinand von Hohenzollern-Sigmaringen"', "add Guy", "down 1,2")
    rows = referee.body.rail.rows
    assert rows.rowHeight(0) >= rows.rowHeight(1) + rows.fontMetrics().height()
    referee.given("2 5ra")
    assert rows.rowHeight(1) >= rows.rowHeight(0) + rows.fontMetrics().height()


def test_an_extra_is_out_of_the_way_and_their_affliction_ends_unannounced(referee, table):
    referee.given("add Thug x2 number=80 hp=3 wound-level=1", "set 80,81 extra=yes", "down 80")
    referee.given("afflict 81 Hex lasts 1m")
    assert numbers(referee) == ["81"] and "Hex" in referee.table(referee.page.patient.wounds)[0][0]
    referee.wait(61)
    assert referee.table(referee.page.patient.wounds) == []


def test_a_doubt_is_marked_on_the_row_and_the_rail_and_keeps_even_the_dead_listed(referee, table):
    referee.given("2 1la via Kit", "2 1la via Sam", "4 5ra", "dead 4", "void e6")
    assert referee.row(table, "Guard 2")[1] == "Guard 2 (doubt)"
    assert "(doubt)" in referee.row(referee.body.rail.rows, "Guard 2")[1]
    referee.click_row(table, "Guard 2")
    assert referee.row(table, "Guard 4")[1:4] == ["Guard 4 (doubt)", "5/5", "† dead"]
    asked = []
    referee.body.controller.doubt_wanted.connect(asked.append)
    referee.push(referee.page.patient.wounds, "Counted once", "Settle")
    assert asked == [referee.body.controller.character.id]
    referee.given("doubt 1 same")
    assert referee.row(table, "Guard 2")[1] == "Guard 2"
    assert "(doubt)" not in referee.row(referee.body.rail.rows, "Guard 2")[1]


def test_an_unknown_casualty_is_merged_into_who_they_really_are(referee, table):
    referee.enter("99 2la")
    referee.press("F4")
    referee.push(referee.page.patient.wounds, "Provisional", "Who?")
    referee.choose(referee.dialog.fields[0], "2 Guard 2")
    referee.click(referee.dialog.confirm)
    referee.return_to_window()
    referee.point_away()
    assert numbers(referee) == ["2"] and referee.row(table, "Guard 2")[2] == "3/5"


def test_a_page_of_scrolling_passes_nobody_by_however_many_are_dying(referee, table):
    referee.given(f"down {','.join(map(str, range(40, 70)))}")
    assert table.verticalScrollBar().pageStep() == 2
