import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtTest import QTest

from gm_companion.ui.tabs.atlas.furniture import scale_bar
from gm_companion.ui.tabs.atlas.inks import inks
from gm_companion.ui.tabs.atlas.projection import SHEET, project
from gm_companion.ui.theme.style import NIGHT, RED_NIGHT, apply_theme
from tests.ui.tabs.atlas.charts import click, heard, own, settle, world_with

Key = Qt.Key


def drawn(chart):
    return {placed.mark.entry.id: placed for placed in chart.canvas.drawn}


def name_of(chart, id_):
    box = drawn(chart)[id_].box
    return QPointF(box.left + box.right, box.top + box.bottom) / 2 - chart.canvas.in_view().topLeft()


def on_screen(chart, longitude, latitude):
    return QPointF(*project(longitude, latitude)) / chart.canvas.per_pixel - chart.canvas.in_view().topLeft()


def test_it_opens_on_europe_with_land_and_sea_in_the_themes_colours(qapp, qtbot, chart):
    assert {"portugal", "russia", "sweden", "ruritania", "sicily", "atlantic"} <= drawn(chart).keys()
    for _ in range(2):
        picture = chart.canvas.grab().toImage()
        for position, colour in (((33, 53.5), inks().land), ((-13, 41.5), inks().sea)):
            seen = picture.pixelColor(on_screen(chart, *position).toPoint())
            assert seen.getRgb() == pytest.approx(colour.getRgb(), abs=32)
        apply_theme(qapp, NIGHT)
        settle(qtbot, chart)


def test_by_red_light_there_is_no_green_or_blue(qapp, qtbot, chart):
    apply_theme(qapp, RED_NIGHT)
    chart.colouring.buttons[1].click()
    chart.show_world(world_with(own("Lair", position=(20, 48))))
    chart.select("hungary")
    settle(qtbot, chart)
    picture = chart.canvas.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    pixels = bytes(picture.constBits())
    assert (max(pixels[0::4]), max(pixels[1::4]), max(pixels[2::4])) == (255, 0, 0)


def test_a_click_opens_a_place_and_moves_nothing(qtbot, chart):
    opened, view = heard(chart.opened), chart.canvas.in_view()
    chart.opened.connect(chart.select)
    click(chart, on_screen(chart, -14, 41))
    click(chart, name_of(chart, "portugal"))
    settle(qtbot, chart)
    click(chart, on_screen(chart, 2.35, 48.86))
    settle(qtbot, chart)
    assert (opened, chart.canvas.in_view()) == (["portugal", "paris"], view)


def test_selecting_a_realm_centres_it_and_lights_up_its_neighbours(qtbot, chart):
    opened = heard(chart.opened)
    chart.select("hungary")
    settle(qtbot, chart)
    assert (on_screen(chart, 19, 46.6) - chart.canvas.whole().center()).manhattanLength() < 3
    lit = [mark.entry.id for mark in chart.canvas.chosen]
    assert lit == ["hungary", "austria", "greece", "poland", "transylvania", "venice"]
    assert set(lit) <= drawn(chart).keys()
    assert (chart.status.text(), opened) == ("Hungary borders Austria, Greece, Poland, Transylvania, Venice.", [])


@pytest.mark.parametrize(
    ("id_", "said", "shows"),
    [("zenda", "Zenda is somewhere in Ruritania.", True), ("khem", "Khem has no pin on this chart.", False)],
)
def test_it_says_when_a_place_has_no_position(qtbot, chart, id_, said, shows):
    chart.select(id_)
    settle(qtbot, chart)
    assert (chart.status.text(), chart.shows(id_), id_ in drawn(chart)) == (said, shows, shows)


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(qapp, qtbot, chart):
    canvas, at = chart.canvas, on_screen(chart, 12.5, 41.9)
    step, none = canvas.step, Qt.KeyboardModifier.NoModifier
    turn = QWheelEvent(
        at, at, QPoint(), QPoint(0, 480), Qt.MouseButton.NoButton, none, Qt.ScrollPhase.NoScrollPhase, False
    )
    qapp.sendEvent(canvas.viewport(), turn)
    settle(qtbot, chart)
    assert canvas.step == step - 8
    assert (on_screen(chart, 12.5, 41.9) - at).manhattanLength() < 3
    opened = heard(chart.opened)
    QTest.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=at.toPoint())
    for moved in (30, 60):
        qtbot.wait(25)
        QTest.mouseMove(canvas.viewport(), at.toPoint() + QPoint(moved, 0))
    QTest.mouseRelease(canvas.viewport(), Qt.MouseButton.LeftButton, pos=at.toPoint() + QPoint(60, 0))
    assert (on_screen(chart, 12.5, 41.9) - at - QPointF(60, 0)).manhattanLength() < 4
    assert opened == []


def test_buttons_and_keys_stop_at_the_limits(chart):
    canvas, home = chart.canvas, chart.canvas.in_view()
    for _ in range(12):
        chart.zoom_in.click()
    assert canvas.step == 0
    for key in [Key.Key_Minus] * 12 + [Key.Key_Left, Key.Key_Up] * 60:
        QTest.keyClick(canvas, key)
    assert canvas.in_view().size() == home.size()
    assert (canvas.to_sheet(QPointF()) - SHEET.topLeft()).manhattanLength() < 1
    chart.whole.click()
    assert canvas.in_view() == home


def test_a_place_can_be_opened_by_keys_alone(qtbot, chart):
    opened = heard(chart.opened)
    chart.select("florence")
    settle(qtbot, chart)
    way = on_screen(chart, 12.49, 41.9) - on_screen(chart, 11.25, 43.78)
    for key in [Key.Key_Right] * round(way.x() / 4) + [Key.Key_Down] * round(way.y() / 4):
        QTest.keyClick(chart.canvas, key, Qt.KeyboardModifier.ShiftModifier)
    QTest.keyClick(chart.canvas, Key.Key_Return)
    assert opened == ["rome"]


def test_pinning_takes_one_click_or_is_cancelled(qtbot, chart):
    pinned, opened, cancelled = heard(chart.pinned), heard(chart.opened), heard(chart.pin_cancelled)
    chart.start_pinning("<b>Lair</b>")
    assert chart.status.text().endswith("<b>Lair</b>")
    settle(qtbot, chart)
    click(chart, on_screen(chart, 2.35, 48.86))
    assert (pinned, opened, chart.pinning) == ([pytest.approx((2.35, 48.86), abs=0.2)], [], None)
    chart.start_pinning("Lair")
    QTest.keyClick(chart.canvas, Key.Key_Escape)
    assert (len(pinned), cancelled, chart.cancel.isVisible()) == (1, [()], False)


def test_the_legend_names_what_is_on_the_map(qtbot, chart):
    chart.colouring.buttons[2].click()
    settle(qtbot, chart)
    assert {"Mithraism", "Christianity", "Islam"} < {key.text for key in chart.legend.keys}
    assert [badge.letters for badge in drawn(chart)["castille"].label.badges] == ["M"]


def test_secrets_are_marked_and_names_are_text(qtbot, chart):
    chart.show_world(world_with(own("<i>Lair</i>\nof ours", position=(-13, 41), secret=True)))
    chart.select(id_ := "own:<i>lair</i>\nof ours")
    settle(qtbot, chart)
    assert drawn(chart)[id_].label.lines == ("<i>Lair</i> of ours†",)
    assert {"Your own", "† Secret"} < {key.text for key in chart.legend.keys}
    chart.show_world(world_with())
    settle(qtbot, chart)
    assert id_ not in drawn(chart)
    assert not {"Your own", "† Secret"} & {key.text for key in chart.legend.keys}
    assert "Lair" not in chart.status.text()


def test_the_scale_bar_is_true():
    assert scale_bar(8, 116) == (500, pytest.approx(100.6, abs=0.1))


def test_nothing_heavy_is_loaded_until_they_are_shown():
    script = """
import sys
from PySide6.QtWidgets import QApplication
from gm_companion.ui.tabs.atlas.map_view import MapView
from gm_companion.ui.tabs.atlas.timeline_view import TimelineView
from gm_companion.world.gazetteer import load_gazetteer
app = QApplication()
for view in (views := [MapView(), TimelineView()]):
    view.show_world(load_gazetteer())
    view.select("rome")
    view.shows("rome")
app.processEvents()
print({"pyqtgraph", "numpy"} & set(sys.modules))
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[4], capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (0, "set()\n")
