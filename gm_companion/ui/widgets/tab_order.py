"""The Tab key follows what the eye sees, whatever order the widgets were made in."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QTabWidget, QWidget


def follow_layout(*widgets: QWidget) -> None:
    for first, second in pairwise(stop for widget in widgets for stop in _stops(widget)):
        QWidget.setTabOrder(first, second)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    """Where the Tab key stops in this widget, in order."""
    if isinstance(widget, QTabWidget):
        yield widget.tabBar()
    if isinstance(widget, QTabWidget | QSplitter):
        for index in range(widget.count()):
            if inner := widget.widget(index):
                yield from _stops(inner)
    elif isinstance(widget, QScrollArea):
        if inner := widget.widget():
            yield from _stops(inner)
    elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    elif layout := widget.layout():
        yield from _laid_out(layout)
    else:
        for child in widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            yield from _stops(child)


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for index in range(layout.count()):
        item = layout.itemAt(index)
        assert item is not None
        if widget := item.widget():
            yield from _stops(widget)
        elif inner := item.layout():
            yield from _laid_out(inner)
