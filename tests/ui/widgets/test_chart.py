import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel, QWidget
from shiboken6 import delete

from gm_companion.ui.theme.style import DAY, NIGHT, apply_theme
from gm_companion.ui.widgets.chart import Bars, Chart, Lines

SKILLS = ["Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Legendary"]


@pytest.fixture
def chart(qapp, qtbot):
    apply_theme(qapp, DAY)
    chart = Chart("Odds", "Round")
    qtbot.addWidget(chart)
    chart.resize(330, 170)
    chart.show()
    chart.show_bars([], [], [])
    qtbot.waitUntil(lambda: chart.plot is not None, timeout=30_000)
    yield chart
    apply_theme(qapp, DAY)


def painted(chart, colour):
    image, wanted = chart.grab().toImage(), QColor(colour).rgb()
    return sum(image.pixel(x, y) == wanted for x in range(0, image.width(), 3) for y in range(0, image.height(), 3))


def labels(chart):
    return [label.text() for label in chart.findChildren(QLabel) if label.isVisible()]


def drawn(chart, kind):
    return [item for item in chart.plot.getPlotItem().items if type(item).__name__ == kind]


def ticks(chart):
    return [text for _, text in chart.plot.getAxis("bottom")._tickLevels[0]]


def test_bars_are_painted_to_scale_in_their_tones_and_follow_the_theme(qapp, qtbot, chart):
    chart.show_bars([-1, 1], [0.25, 0.75], ["danger", "accent"])
    assert chart.shown == Bars((-1, 1), (0.25, 0.75), ("danger", "accent"), None)
    qtbot.waitUntil(lambda: painted(chart, DAY.accent) > 100)
    assert painted(chart, DAY.accent) / painted(chart, DAY.danger) == pytest.approx(3, rel=0.2)
    assert ticks(chart) == ["1", "1"]
    apply_theme(qapp, NIGHT)
    qtbot.waitUntil(lambda: painted(chart, NIGHT.accent) > 100)
    assert painted(chart, DAY.accent) == painted(chart, DAY.base) == 0


def test_labelled_bars_never_round_to_impossible_or_certain(chart):
    chart.show_bars(range(5), [0, 0.002, 0.314, 0.998, 1], ["muted"] * 5, list("abcde"))
    chart.draw_now()
    assert [figure.toPlainText() for figure in drawn(chart, "TextItem")] == ["0%", "<1%", "31%", ">99%", "100%"]
    assert ticks(chart) == list("abcde")


def test_lines_have_their_own_symbols_a_legend_above_them_and_a_ring(qtbot, chart):
    chart.show_lines({"None": [0.9, 0.5], "Plate": [0.4, 0.1]}, mark=("Plate", 1))
    assert chart.shown == Lines({"None": (0.9, 0.5), "Plate": (0.4, 0.1)}, None, ("Plate", 1))
    qtbot.waitUntil(lambda: {"● None", "■ Plate"} < set(labels(chart)))
    first, second, ring = drawn(chart, "ScatterPlotItem")
    assert first.opts["symbol"] != second.opts["symbol"]
    assert [list(axis) for axis in ring.getData()] == [[1], [10]]
    legend = [label for label in chart.findChildren(QLabel) if label.text() == "■ Plate"]
    assert legend[-1].geometry().bottom() < chart.plot.geometry().top()
    chart.show_lines({"None": [0.5]})
    qtbot.waitUntil(lambda: sorted(labels(chart)) == ["Odds", "Round"])


def test_crowded_ticks_are_staggered_or_thinned(chart):
    chart.show_lines({"A": [0.5] * 8}, SKILLS)
    chart.draw_now()
    assert [tick.startswith("\n") for tick in ticks(chart)] == [False, True] * 4
    chart.show_lines({"A": [0.5] * 200})
    chart.draw_now()
    assert 3 < len(ticks(chart)) < 15


def test_names_are_text_and_cannot_widen_the_chart(qtbot, chart):
    chart.set_title("<b>Rupert</b>")
    chart.show_lines({"<i>A</i>": [0, 1], "B" * 500: [1, 0]}, ["<br>", "C" * 500])
    qtbot.waitUntil(lambda: {"<b>Rupert</b>", "● <i>A</i>"} < set(labels(chart)))
    assert {label.textFormat() for label in chart.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
    assert ticks(chart)[0] == "<br>"
    assert chart.minimumSizeHint().width() <= chart.width() == 330


def test_a_message_takes_the_place_of_the_plot(qtbot, chart):
    chart.show_message("One against one only.")
    assert sorted(labels(chart)) == ["Odds", "One against one only."]
    assert not chart.plot.isVisible()
    chart.show_lines({"A": []})
    qtbot.waitUntil(chart.plot.isVisible)


def test_it_takes_no_focus_zoom_or_menu(chart):
    assert {widget.focusPolicy() for widget in chart.findChildren(QWidget)} == {Qt.FocusPolicy.NoFocus}
    assert chart.plot.getViewBox().mouseEnabled() == [False, False]
    assert not chart.plot.getPlotItem().menuEnabled()


def test_a_chart_deleted_before_its_turn_holds_up_no_other(qtbot, chart):
    doomed = Chart("Odds", "")
    doomed.show()
    doomed.show_lines({"A": [0.5]})
    chart.show_lines({"A": [0.5]})
    delete(doomed)
    qtbot.waitUntil(lambda: bool(drawn(chart, "ScatterPlotItem")))


def test_pyqtgraph_is_not_imported_until_a_chart_is_on_screen():
    script = """
import sys
from PySide6.QtWidgets import QApplication
from gm_companion.ui.widgets.chart import Chart
app, chart = QApplication(), Chart("Odds", "Round")
chart.show_lines({"A": [0.5]})
app.processEvents()
print({"pyqtgraph", "numpy"} & set(sys.modules))
chart.show()
print(chart.plot)
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (0, "set()\nNone\n")
