"""For the pages about the table, the world, and the weeks between events."""

from PySide6.QtGui import QImage

from screenshots.stage import Stage


def duel(stage: Stage) -> QImage:
    stage.run("duel Casimir", "roll -3 3", "strike", "roll 4 -1", "roll +++0 0--+")
    return stage.picture(stage.body.tabs)


def sheet(stage: Stage) -> QImage:
    stage.run("show xp 7")
    return stage.picture(stage.body.tabs)


def europe(stage: Stage) -> QImage:
    stage.run("show entry Ruritania")
    return stage.picture(stage.body.tabs)


SHOTS = (duel, sheet, europe)
