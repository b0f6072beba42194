from PySide6.QtGui import QTextCursor

from gm_companion.ui.tabs.duels.log import Log
from tests.ui.referee import settle


def ends_in_sight(log):
    end = QTextCursor(log.document())
    end.movePosition(QTextCursor.MoveOperation.End)
    return log.viewport().rect().contains(log.cursorRect(end))


def test_the_latest_line_stays_in_sight_as_its_scroll_bar_comes_and_goes(qtbot):
    log = Log()
    qtbot.addWidget(log)
    log.resize(300, 100)
    log.show()
    for count in [*range(30), *range(30), 400, 2, 40]:
        log.show_lines([f"Round {number}: Athos drives the thug back" for number in range(count)], [0, 3, 6])
        settle()
        assert ends_in_sight(log), count
    log.resize(150, 70)
    settle()
    assert ends_in_sight(log) and log.verticalScrollBar().value() > 0
