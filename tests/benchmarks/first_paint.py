"""Opens the app on the campaign named, or else a `bare` or an `empty` window, and says so once it is usable.

Usable is painted, with a first key taken by the text box that has the keyboard, and that painted too. The window then
stays open until the process is ended. Qt is imported no sooner than the app itself would import it.
"""

import sys

FIRST_KEY = "1"


def takes_a_key(window):
    from PySide6.QtCore import QEvent, Qt
    from PySide6.QtGui import QKeyEvent
    from PySide6.QtWidgets import QApplication

    box = window.focusWidget()
    QApplication.sendEvent(box, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_1, Qt.KeyboardModifier(0), FIRST_KEY))
    QApplication.sync()
    return box.text() == FIRST_KEY


def report_when_usable():
    from PySide6.QtWidgets import QApplication, QMainWindow

    (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.sync()
    is_empty = window.centralWidget() is None
    print("ready" if is_empty or takes_a_key(window) else "It didn't take the key.", flush=True)


def open_the_app():
    from gm_companion import cli

    cli.load_the_window()
    from PySide6.QtWidgets import QApplication

    event_loop = QApplication.exec

    def report_and_go_on():
        report_when_usable()
        return event_loop()

    QApplication.exec = staticmethod(report_and_go_on)
    return cli.main()


def open_a_baseline(kind):
    from PySide6.QtWidgets import QApplication

    from tests.benchmarks.bare_window import bare_window, empty_window

    app = QApplication([])
    window = bare_window() if kind == "bare" else empty_window()
    window.show()
    report_when_usable()
    return app.exec()


if __name__ == "__main__":
    sys.exit(open_a_baseline(sys.argv[1]) if sys.argv[1] in ("bare", "empty") else open_the_app())
