"""Opens the app on the campaign named, or else an empty window, and says so once it is painted and taking keys."""

import os
import sys

from PySide6.QtWidgets import QApplication, QMainWindow


def report_and_exit() -> None:
    (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.sync()
    print("ready" if not sys.argv[1:] or window.body else "The campaign didn't open.", flush=True)
    os._exit(0)


if __name__ == "__main__":
    if sys.argv[1:]:
        from gm_companion.cli import main

        QApplication.exec = staticmethod(report_and_exit)
        sys.exit(main())
    app, empty = QApplication([]), QMainWindow()
    empty.resize(1366, 768)
    empty.show()
    report_and_exit()
