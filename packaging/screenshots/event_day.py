"""For the pages about running a live event."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from gm_companion.session.computer.power import Battery
from gm_companion.ui.dialogs.player.screen import screen_updater
from gm_companion.ui.tabs.field.hit_pad import HitPad
from screenshots.phones import phone, phones_panel
from screenshots.stage import Stage


def field(stage: Stage) -> QImage:
    stage.run("show 17")
    stage.put("Grum took a triple to the chest four minutes ago")
    return stage.picture()


def parts(stage: Stage) -> QImage:
    """Numbered as in the list in window.md."""
    stage.run("cauterise 14 by Anna")
    picture = stage.picture()
    body = stage.body
    marks = (
        (body.clock, QPoint(228, 17)),
        (body.bar, QPoint(600, 17)),
        (body.strip, QPoint(860, 24)),
        (body.tabs, QPoint(760, 12)),
        (body.rail, QPoint(296, 155)),
        (body.tray, QPoint(300, 22)),
    )
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = stage.window.font()
        font.setPixelSize(26)
        font.setBold(True)
        painter.setFont(font)
        painter.setBrush(QColor("#7b1fa2"))
        painter.setPen(QColor("white"))
        for number, (part, place) in enumerate(marks, 1):
            disc = QRect(0, 0, 40, 40)
            disc.moveCenter(part.mapTo(stage.window, place))
            painter.drawEllipse(disc)
            painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, str(number))
    return picture


def before_the_event(stage: Stage) -> QImage:
    power = stage.window.power  # It shows an imaginary laptop, which needs charging.
    power.battery = Battery(percent=64, plugged=False, seconds_left=3 * 3600 + 600)
    power.has_looked = True
    power.awake = True
    stage.menu("Before the event…")
    stage.press("Back up now")
    return stage.picture(stage.dialog)


def hit(stage: Stage) -> QImage:
    stage.run("show 11")
    stage.press("Body")
    stage.find(HitPad).grid.setCurrentCell(2, 4)  # A Triple, four minutes ago.
    return stage.picture(stage.body.tabs)


def death_due(stage: Stage) -> QImage:
    stage.wait(165)
    stage.run("show 14")
    stage.window.say("")
    return stage.picture(height=470)


def plain_call(stage: Stage) -> QImage:
    stage.put("Grum took a triple to the chest four minutes ago")
    return stage.picture(stage.body.clock, stage.body.bar, height=102)


def tray(stage: Stage) -> QImage:
    stage.run("doubt 1 same")
    stage.enter("Ruffian took a double to the leg")
    return stage.picture(stage.body.tray)


def doubt(stage: Stage) -> QImage:
    return stage.picture(stage.body.tray)


def plan(stage: Stage) -> QImage:
    stage.run("plan")
    return stage.picture(stage.body.tabs)


def why(stage: Stage) -> QImage:
    stage.run("why 17")
    return stage.picture(stage.body.tabs)


def copy_down(stage: Stage) -> QImage:
    stage.menu("Copy-down list, for paper…")
    stage.dialog.resize(880, 300)
    return stage.picture(stage.dialog)


def halted_scene(stage: Stage) -> QImage:
    stage.run("show 17", "halt Ford for a twisted ankle")
    stage.wait(20)
    return stage.picture(height=470)


def plot(stage: Stage) -> QImage:
    stage.run('cue Ambush at 14:45 place="the orchard" crew=Sam', "cue Toast", "cue Poison 20m after Toast")
    stage.run("show cue Duke")
    return stage.picture(stage.body.tabs, height=260)


def safety(stage: Stage) -> QImage:
    stage.run("set 17 player=Jo", "set 7 player=Alex", "set 11 player=Robin")
    stage.run("safety 17 Asthma; inhaler in her pouch", "show safety 17")
    stage.dialog.resize(760, 300)
    return stage.picture(stage.dialog)


def player_screen(stage: Stage) -> QImage:
    stage.run("duel Casimir", "roll +++0 0-0+")
    stage.menu("Player screen")
    screen = screen_updater(stage.body, stage.body.controller).screen
    screen.resize(960, 540)
    return stage.picture(screen)


SHOTS = (
    field,
    parts,
    before_the_event,
    hit,
    death_due,
    plain_call,
    doubt,
    tray,
    plan,
    why,
    copy_down,
    phones_panel,
    phone,
    halted_scene,
    plot,
    safety,
    player_screen,
)
