"""Write what is generated: the commands' page and index, and the manual's screenshots of the sample event.

Run it with the project's own Python, on a display of at least 1366x768, or with --no-screenshots.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_companion.features.reference.manual import as_markdown
from gm_companion.session.clocks import SystemClock
from gm_companion.ui.launch import open_window
from gm_companion.ui.system.sounds import Sounds

DOCS = Path(__file__).resolve().parent.parent / "docs"


def take_screenshots() -> None:
    app = QApplication(sys.argv[:1])
    window = open_window(app, None, SystemClock(), Sounds(app))
    window.open_sample()
    window.show()
    window.power.close()  # This computer's battery is no part of the picture.
    body = window.body
    if not body:
        sys.exit("The sample event did not open.")

    def shoot(name: str, *lines: str) -> None:
        for line in lines:
            body.controller.run(line)
        for _ in range(50):  # Plans, odds and charts arrive in their own time.
            QTest.qWait(50)
            time.sleep(0.05)  # Qt's wait keeps Python's other threads from running.
        window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888).save(str(DOCS / f"{name}.png"))

    shoot("plan", "plan")
    body.controller.run("cauterise 14 by anna")
    body.controller.run("show 17")
    body.bar.put("11 3b 1la -4")
    shoot("field")
    body.bar.put("")
    shoot("why", "why 17")
    shoot("duel", "duel Casimir", "roll -3 3", "strike", "roll 4 -1", "roll +++0 0--+")
    shoot("sheet", "show xp 7")
    shoot("map", "show entry Ruritania")
    window.close()


if __name__ == "__main__":
    (DOCS / "commands.md").write_text(as_markdown(), "utf-8", newline="\n")
    if "--no-screenshots" in sys.argv:
        sys.exit()
    with tempfile.TemporaryDirectory() as home:
        os.environ["GM_COMPANION_HOME"] = home
        take_screenshots()
