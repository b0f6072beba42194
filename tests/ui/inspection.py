"""What a careful eye would find wrong with a window."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QFileDialog,
    QGraphicsView,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QTabBar,
    QWidget,
)

from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import StillLabel
from gm_companion.ui.widgets.table import Rows

CONTROLS = (QAbstractButton, QAbstractScrollArea, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar)
WHOLES = (QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar, QFileDialog)  # Their parts are Qt's.


def name_of(widget):
    text = widget.text() if isinstance(widget, QAbstractButton | QLabel) else ""
    return f"{type(widget).__name__} “{(text or widget.accessibleName())[:40]}”"


def showing(parent):
    for widget in parent.children():
        if isinstance(widget, QWidget) and widget.isVisible() and not widget.isWindow():
            yield widget
            if not isinstance(widget, WHOLES):
                yield from showing(widget)


def is_control(widget):
    """A plot is only a picture."""
    return isinstance(widget, CONTROLS) and not isinstance(widget, QScrollArea | QHeaderView | QGraphicsView)


def text_is_cut(widget):
    metrics, room = widget.fontMetrics(), widget.contentsRect()
    if isinstance(widget, QCheckBox | QTabBar):
        return widget.sizeHint().width() > widget.width() + 1 or metrics.height() > widget.height()
    if isinstance(widget, QPushButton):
        needed = metrics.size(Qt.TextFlag.TextShowMnemonic, widget.text())
        return needed.width() + 4 > widget.width() or metrics.ascent() > widget.height()
    if isinstance(widget, QLabel) and widget.text().strip() and widget.textFormat() == Qt.TextFormat.PlainText:
        wraps = Qt.TextFlag.TextWordWrap if widget.wordWrap() or isinstance(widget, StillLabel) else 0
        needed = metrics.boundingRect(0, 0, room.width() + 1, 0, wraps, widget.text())
        return needed.width() > room.width() + 2 or needed.height() > room.height() + 2
    if isinstance(widget, QAbstractSpinBox):
        return metrics.horizontalAdvance(widget.text()) + 4 > widget.findChild(QLineEdit).width()
    if isinstance(widget, QComboBox | QLineEdit):
        return widget.width() < px(36) or widget.height() < metrics.height()
    return False


def sticks_out(widget):
    """Of its parent. What scrolls may be taller than its frame, but no wider."""
    parent = widget.parentWidget()
    room, place = parent.rect().adjusted(-1, -1, 1, 1), widget.geometry()
    if isinstance(parent.parentWidget(), QScrollArea):
        return place.width() > room.width()
    see_through = widget.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    return not (place.isEmpty() or see_through) and not room.contains(place)


def columns_are_squeezed(table):
    header = table.horizontalHeader()
    shown = [n for n in range(header.count()) if not header.isSectionHidden(n)]
    shared = [n for n in shown if header.sectionResizeMode(n) == QHeaderView.ResizeMode.Stretch]
    titles = {n: table.model().headerData(n, Qt.Orientation.Horizontal) for n in shown if header.isVisible()}
    return (
        header.length() > table.viewport().width() + 1
        or any(header.sectionSize(n) < px(64) for n in shared)
        or any(header.fontMetrics().horizontalAdvance(title) + 4 > header.sectionSize(n) for n, title in titles.items())
    )


def overlapping(controls):
    for number, one in enumerate(controls):
        for other in controls[:number]:
            shared = one.geometry() & other.geometry()
            if one.parentWidget() is other.parentWidget() and min(shared.width(), shared.height()) > 3:
                yield f"{name_of(one)} lies over {name_of(other)}"


def missed_by_tab(window, controls):
    """One button of a group stands for the rest, which the arrow keys reach. A control that says which keys do its
    job, in the property `keys`, needs no stop."""
    was, reached = QApplication.focusWidget(), set()
    bars = [area.verticalScrollBar() for area in window.findChildren(QScrollArea)]
    places = [bar.value() for bar in bars]
    window.focusNextChild()  # Where it starts counts only if Tab comes round to it again.
    while window.focusWidget() not in reached:
        reached.add(window.focusWidget())
        window.focusNextChild()
    for each in [each for each in reached if isinstance(each, QAbstractButton) and each.group()]:
        reached.update(each.group().buttons())
    if was:
        was.setFocus()
    for bar, place in zip(bars, places, strict=True):
        bar.setValue(place)
    return [each for each in controls if each.isEnabled() and each not in reached and not each.property("keys")]


def faults(window):
    for _ in range(3):  # A worker's answer may have come with the last event, and not yet been laid out.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    widgets = [] if isinstance(window, QFileDialog) else list(showing(window))
    controls = list(filter(is_control, widgets))
    for widget in widgets:
        if text_is_cut(widget):
            yield f"{name_of(widget)} is clipped"
        if sticks_out(widget):
            yield f"{name_of(widget)} sticks out of {name_of(widget.parentWidget())}"
        if isinstance(widget, QAbstractScrollArea) and widget.horizontalScrollBar().isVisible():
            yield f"{name_of(widget)} scrolls sideways"
        if isinstance(widget, Rows) and columns_are_squeezed(widget):
            yield f"{name_of(widget)} has no room for its columns"
    for control in controls:
        words = control.text() if isinstance(control, QAbstractButton) else ""
        if not (control.accessibleName() or any(map(str.isalnum, words))):
            yield f"{name_of(control)} in {name_of(control.parentWidget())} has no name"
    yield from overlapping(controls)
    yield from (f"Tab never reaches {name_of(each)}" for each in missed_by_tab(window, controls))


def faults_on_screen(referee, room):
    """Of the dialog if there is one, and else of the window."""
    window = referee.dialog or referee.window
    corner = window.mapToGlobal(QPoint(window.width(), window.height())) - referee.window.geometry().topLeft()
    if corner.x() > room.width() or corner.y() > room.height():
        yield f"it reaches to {corner.x()}, {corner.y()}"
    yield from faults(window)
