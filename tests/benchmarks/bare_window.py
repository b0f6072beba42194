"""The baselines for launch and memory: windows with nothing of ours in them."""

from PySide6.QtWidgets import QLineEdit, QMainWindow, QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

ROWS = 30
COLUMNS = 6


def empty_window() -> QMainWindow:
    window = QMainWindow()
    window.resize(1366, 768)
    return window


def bare_window() -> QMainWindow:
    """A menu, a text box and a screenful of table."""
    window = empty_window()
    window.menuBar().addMenu("&File").addAction("&Quit", window.close)
    box = QLineEdit()
    table = QTableWidget(ROWS, COLUMNS)
    for row in range(ROWS):
        for column in range(COLUMNS):
            table.setItem(row, column, QTableWidgetItem(f"Row {row}, cell {column}"))
    window.setCentralWidget(QWidget())
    layout = QVBoxLayout(window.centralWidget())
    layout.addWidget(box)
    layout.addWidget(table)
    box.setFocus()
    return window
