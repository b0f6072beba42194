"""Pictures, maps and archives in the window."""

import shutil
from pathlib import Path

import PySide6
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from gm_companion.features.reference.finder import finder
from gm_companion.language.request import Request
from gm_companion.session.workers.jobs import supplied
from gm_companion.ui.pictures.gallery import Gallery
from gm_companion.ui.theme.style import RED_NIGHT, apply_theme
from tests.drawing import drawn
from tests.planting import SECRET_COLOUR, Planting, has_colour, leaks
from tests.ui.referee import LEFT, settle

PATIENCE = 30_000  # A worker process has to start.


def given(referee, *lines):
    """With each picture brought in on the spot, and not by a worker."""
    controller = referee.body.controller
    for line in lines:
        request = Request(line).made_by(controller.session.timeline.now().at)  # Or the window makes another of it.
        supplied(lambda request=request: controller.session.preview(request))
        assert controller.submit(request).state == "done", line
    settle()


def drop(widget, *urls):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(url.resolve()) if isinstance(url, Path) else QUrl(url) for url in urls])
    how = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, data, LEFT, Qt.KeyboardModifier.NoModifier
    entering = QDragEnterEvent(QPointF(5, 5) if PySide6.__version_info__ >= (6, 12) else QPoint(5, 5), *how)
    QApplication.sendEvent(widget, entering)
    if entering.isAccepted():
        QApplication.sendEvent(widget, QDropEvent(QPointF(5, 5), *how))
    return entering.isAccepted()


def drag(widget, start, end):
    window = widget.window()
    handle = window.windowHandle()
    start, end = (widget.mapTo(window, point.toPoint()) for point in (start, end))
    QTest.mousePress(handle, LEFT, pos=start)
    for point in ((start + end) / 2, end):
        QTest.mouseMove(handle, point)
    QTest.mouseRelease(handle, LEFT, pos=end)
    settle()


def right_click(referee, widget, point, *items):
    point = point.toPoint()
    QApplication.sendEvent(widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point)))
    referee.pick(*items)


def choose_file(referee, path):
    chooser = next(each for each in referee.window.findChildren(QFileDialog) if each.isVisible())
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(Path(path).resolve()))
    chooser.accept()
    settle()


def pins(canvas):
    return [(pin.label, round(pin.x), round(pin.y), pin.state) for pin in canvas.pins]


def shows(widget, colour):
    return has_colour(widget.grab().toImage(), colour)


@pytest.fixture
def world(referee):
    given(referee, f"picture add {drawn('woods.png', 'lime', (600, 400))}", "show entry Zenda", "show picture woods")
    return referee.page.gazetteer


def test_a_map_is_added_and_pinned_by_mouse_alone(referee, qtbot):
    referee.given("show entry Zenda")
    world = referee.page.gazetteer
    referee.click(referee.button("Pictures"))
    referee.click(referee.button("Add a picture"))
    choose_file(referee, drawn("woods.png", "lime", (600, 400)))
    canvas = world.panes.gallery.board.canvas
    qtbot.waitUntil(lambda: shows(canvas, "lime"), timeout=PATIENCE)
    referee.return_to_window()
    referee.click(referee.button("Add a pin"))
    referee.click(canvas, canvas.point_of(25, 50).toPoint())
    referee.click(referee.dialog.confirm)
    referee.return_to_window()
    drag(canvas, canvas.point_of(25, 50), canvas.point_of(60, 30))
    assert pins(canvas) == [("Zenda", 60, 30, "")]
    referee.given("show entry Paris", "show picture woods")
    referee.click(canvas, canvas.point_of(60, 30).toPoint())
    assert world.page.toPlainText().startswith("Zenda")
    right_click(referee, canvas, canvas.point_of(60, 30), "GM only")
    assert pins(canvas) == [("Zenda", 60, 30, "GM only")]
    right_click(referee, canvas, canvas.point_of(60, 30), "Remove")
    assert pins(canvas) == []


def test_zooming_keeps_the_place_under_the_pointer_and_dragging_pans(referee, world):
    canvas = world.panes.gallery.board.canvas
    pointer = canvas.point_of(30, 40)
    canvas.zoom_by(4, pointer)
    assert canvas.spot_at(pointer) == pytest.approx((30, 40))
    drag(canvas, pointer, pointer + QPointF(50, 20))
    assert canvas.spot_at(pointer + QPointF(50, 20)) == pytest.approx((30, 40), abs=0.2)
    referee.click(referee.button("Fit"))
    assert canvas.point_of(30, 40) == pointer


def test_pins_by_keys_alone(referee, world):
    canvas = world.panes.gallery.board.canvas
    canvas.setFocus()
    referee.press("Ins")
    referee.dialog.activateWindow()
    settle()
    referee.type("Strelsau")
    referee.press("Return")
    referee.return_to_window()
    canvas.setFocus()
    referee.press("PgDown", "Shift+Right", "Return")
    assert canvas.pins[0].x > 50 and world.page.toPlainText().startswith("Strelsau")
    referee.press("Del")
    assert pins(canvas) == []


def test_dropped_files_become_a_portrait_and_a_picture_in_the_text(referee, qtbot):
    referee.given("add Odile", "world add place Mill text=Old.", "show entry Mill")
    panel = referee.page.gazetteer.panel
    assert not drop(panel.page.viewport(), "http://example.invalid/a.png")
    drop(panel.page.viewport(), drawn("arms.png", "lime"))
    qtbot.waitUntil(lambda: shows(panel.page, "lime"), timeout=PATIENCE)
    referee.click(panel.edit)
    drop(panel.editor.text.viewport(), drawn("Mill wheel.png", "cyan"))
    qtbot.waitUntil(lambda: panel.editor.text.toPlainText() == "Old.\n![](mill-wheel)", timeout=PATIENCE)
    referee.click(panel.editor.save)
    qtbot.waitUntil(lambda: shows(panel.page, "cyan"))
    portrait = referee.open_tab("Cast").sheets.portrait
    referee.click(portrait)
    referee.pick("arms")
    qtbot.waitUntil(lambda: shows(portrait, "lime"))
    Path("notes.png").write_text("words")
    drop(portrait, Path("notes.png"))
    qtbot.waitUntil(lambda: "notes.png is not a PNG" in referee.reply, timeout=PATIENCE)


def test_typing_a_command_copies_nothing_until_enter(referee):
    referee.body.bar.put(f"picture add {drawn('mill.png')}")
    assert "Bringing in" in referee.reply and not referee.body.controller.jobs.reading


def test_a_missing_picture_is_a_placeholder_whose_pins_stay(referee, qtbot, tmp_path):
    given(referee, f"picture add {drawn('woods.png', 'lime')} portrait=Zenda", "pin add woods 50,50 Zenda")
    shutil.rmtree(tmp_path / "zenda.pictures")
    referee.given("show entry Zenda", "show picture woods")
    world = referee.page.gazetteer
    canvas = world.panes.gallery.board.canvas
    qtbot.waitUntil(lambda: not canvas.loader.busy and not world.page.pictures.loader.busy)
    assert not shows(world, "lime") and pins(canvas) == [("Zenda", 50, 50, "")]
    given(referee, "picture add woods.png")
    qtbot.waitUntil(lambda: shows(canvas, "lime") and shows(world.page, "lime"))


def test_pictures_are_red_at_night(referee, qtbot, qapp):
    given(referee, f"picture add {drawn('woods.png', 'white')} portrait=Zenda", "show entry Zenda", "show pictures")
    world = referee.page.gazetteer
    qtbot.waitUntil(lambda: shows(world.page, "white") and shows(world.panes.gallery, "white"))
    apply_theme(qapp, RED_NIGHT)
    qtbot.waitUntil(lambda: not world.page.pictures.loader.busy)
    assert not shows(world, "white")


def test_hide_secrets_shows_no_secret_picture_or_pin(referee, qtbot):
    planting = Planting(0)
    given(referee, *planting.lines, *planting.pictures(), "show entry Anna", "show picture Xyzzy")
    world = referee.page.gazetteer
    qtbot.waitUntil(lambda: shows(world.page, SECRET_COLOUR))
    referee.click(referee.button("Hide secrets"))
    for line in ("show pictures", "show picture Woods", "show entry Anna", "show entry Strelsau"):
        referee.enter(line)
        qtbot.waitUntil(lambda: not world.page.pictures.loader.busy)
        assert not shows(world, SECRET_COLOUR) and leaks(referee.reply + world.page.toPlainText()) == [], line


def test_the_site_map_is_live(referee):
    given(referee, "add Odile", "add Guy", "scene Ford Odile", "scene Gate Guy", f"picture add {drawn('site.png')}")
    referee.menu("Casualties", "Site map")
    window = referee.dialog
    canvas = window.board.canvas
    referee.click(window.choose)
    referee.pick("site")
    referee.click(window.place)
    referee.pick("Ford")
    referee.click(canvas, canvas.point_of(70, 20).toPoint())
    referee.given("hit Odile 5la", "hit Guy 5la")
    assert pins(canvas) == [("Ford", 70, 20, "1 dying")]
    assert window.elsewhere.text() == "Not on the map: Gate (1 dying)"
    referee.click(canvas, canvas.point_of(70, 20).toPoint())
    referee.pick("Halt Ford")
    referee.wait(200)
    assert pins(canvas) == [("Ford", 70, 20, "1 dying, HALTED")]
    assert window.elsewhere.text() == "Not on the map: Gate (1 due)"


def test_an_archive_is_saved_and_opened_from_the_file_menu(referee, qtbot, tmp_path):
    given(referee, "add Odile", f"picture add {drawn('woods.png')}")
    referee.menu("File", "Save a copy")
    assert referee.dialog.selectedNameFilter().startswith("Archive")
    choose_file(referee, tmp_path / "away.zip")
    qtbot.waitUntil(lambda: "safety notes" in referee.reply, timeout=PATIENCE)
    referee.return_to_window()
    referee.menu("File", "Open…")
    choose_file(referee, tmp_path / "away.zip")
    qtbot.waitUntil(lambda: "was unpacked" in referee.reply, timeout=PATIENCE)
    assert referee.body.controller.session.path.name == "away.toml"
    referee.return_to_window()
    assert "MISSING" not in referee.enter("show picture woods")


def test_search_finds_a_picture_unless_secrets_are_hidden(referee):
    given(referee, f"picture add {drawn('attic.png', size=(30, 20))}", f"picture add {drawn('quarry.png')}")
    referee.press("Ctrl+K")
    referee.type("quarry")
    referee.press("Return")
    assert referee.page.findChild(Gallery).board.picture.name.lower() == "quarry"
    assert finder(secrets_hidden=True).find(referee.body.controller.session.campaign, "quarry") == []


@pytest.mark.parametrize(("typed", "is_linked"), [("Car park", False), ("strelsau", True)])
def test_a_pin_with_a_name_that_nothing_has_is_a_label(referee, typed, is_linked):
    given(referee, f"picture add {drawn('woods.png')}", "show picture woods")
    canvas = referee.page.gazetteer.panes.gallery.board.canvas
    referee.click(referee.button("Add a pin"))
    referee.click(canvas, canvas.point_of(25, 50).toPoint())
    referee.fill(referee.dialog.fields[0], typed)
    referee.click(referee.dialog.confirm)
    [pin] = referee.body.controller.present.campaign.tables["pins"].values()
    assert (bool(pin.to), pin.label) == (is_linked, "" if is_linked else typed)


def test_a_picture_is_taken_in_once(referee, qtbot):
    controller = referee.body.controller
    fetches = []
    controller.jobs.fetched.connect(lambda: fetches.append(1))
    controller.run(f"picture add {drawn('mill.png')}")
    qtbot.waitUntil(lambda: bool(controller.session.campaign.tables["pictures"]), timeout=PATIENCE)
    assert len(fetches) == 1
