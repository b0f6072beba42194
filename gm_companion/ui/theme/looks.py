"""The theme, the size of text and the window's place, as the user left them."""

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QWidget

from gm_companion.session.computer.preferences import Preferences
from gm_companion.ui.theme.night_filter import cover_cursor
from gm_companion.ui.theme.style import RED_NIGHT, TEXT_SIZES, THEMES, apply_theme, colours


def theme_name(preferences: Preferences) -> str:
    if preferences.theme in THEMES:
        return preferences.theme
    return "dark" if preferences.night else "light"


def apply_looks(preferences: Preferences) -> None:
    if preferences.text_size not in TEXT_SIZES:
        preferences.text_size = TEXT_SIZES[0]
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        return
    apply_theme(app, THEMES[theme_name(preferences)], preferences.text_size)
    if colours() is RED_NIGHT:
        if not app.property("covers cursors"):
            app.setProperty("covers cursors", True)
            app.focusChanged.connect(cover_cursor)
        cover_cursor(None, app.focusWidget())


def remember_place(window: QWidget, preferences: Preferences) -> None:
    preferences.geometry = bytes(window.saveGeometry().toBase64().data()).decode()


def show_as_it_was(window: QWidget, preferences: Preferences) -> None:
    """Always on a screen that exists; and at first, filling a small one."""
    restored = window.restoreGeometry(QByteArray.fromBase64(preferences.geometry.encode()))
    if not restored or not QGuiApplication.screenAt(window.geometry().center()):
        room = QGuiApplication.primaryScreen().availableGeometry()
        window.resize(window.size().boundedTo(room.size()))
        window.move(room.center() - window.rect().center())
        if room.width() <= 1440 or room.height() <= 800:
            window.setGeometry(room)
            window.showMaximized()
    window.show()
