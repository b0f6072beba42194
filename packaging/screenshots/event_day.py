"""For the pages about running a live event."""

from PySide6.QtGui import QImage

from screenshots.stage import Stage


def field(stage: Stage) -> QImage:
    stage.run("cauterise 14 by anna", "show 17")
    stage.put("11 3b 1la -4")
    return stage.picture()


def plan(stage: Stage) -> QImage:
    stage.run("plan")
    return stage.picture(stage.body.tabs)


def why(stage: Stage) -> QImage:
    stage.run("why 17")
    return stage.picture(stage.body.tabs)


SHOTS = (field, plan, why)
