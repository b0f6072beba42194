"""For the pages about the table, the world, and the weeks between events."""

from pathlib import Path

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from gm_companion.ui.dialogs.importing import ImportDialog
from screenshots.stage import Stage

BOOKINGS = """Character,Player,Race,Skills,Allergies,T-shirt
Flavia,Jo Marsh,Satyr,Knives 2,Peanuts,M
Guy,Tom Reed,,,,L
"""


def _beside_the_campaign(stage: Stage, name: str) -> Path:
    return stage.body.controller.session.path.with_name(name)


def duel(stage: Stage) -> QImage:
    stage.run("duel Casimir", "roll 3 -1", "roll 2 0")
    return stage.picture(stage.body.tabs)


def rapiers(stage: Stage) -> QImage:
    stage.run("duel Séverine")
    return stage.picture(stage.body.tabs, height=400)


def stunts(stage: Stage) -> QImage:
    stage.run("duel Mirela", "stunt Mirela Nimble vaults the rail")
    return stage.picture(stage.body.tabs)


def encounter(stage: Stage) -> QImage:
    stage.run("add Bravo blades skill=good", "template Bravo", "remove Bravo")
    stage.run('encounter "At the inn" Bravo x3', "show encounters")
    return stage.picture(stage.body.tabs)


def dice(stage: Stage) -> QImage:
    stage.run("trait Casimir Climbing great", "check Casimir Climbing good -1 bonus=1", "dice 2d6+1 total=9")
    stage.tab("Duels")
    stage.press("Dice")
    return stage.picture(stage.body.tabs, height=400)


def sheet(stage: Stage) -> QImage:
    stage.run("show 17")
    stage.tab("Cast")
    return stage.picture(stage.body.tabs)


def catalogue(stage: Stage) -> QImage:
    stage.run("show catalogue Ignition")
    return stage.picture(stage.body.tabs)


def event_end(stage: Stage) -> QImage:
    stage.tab("Events")
    stage.press("End the event")
    return stage.picture(stage.body.tabs)


def money(stage: Stage) -> QImage:
    stage.run("coins 3 dubloons 2 marks")
    return stage.picture(stage.body.tabs)


def roster(stage: Stage) -> QImage:
    path = _beside_the_campaign(stage, "bookings.csv")
    path.write_text(BOOKINGS, "utf-8")
    ImportDialog(stage.window, stage.body.controller, path)
    stage.settle(3)
    return stage.picture(stage.dialog)


def printing(stage: Stage) -> QImage:
    stage.menu("Print sheets, cards or the crib…")
    stage.settle(4)
    return stage.picture(stage.dialog)


def world(stage: Stage) -> QImage:
    stage.run("show entry Ruritania")
    stage.press("Index")
    return stage.picture(stage.body.tabs)


def secret(stage: Stage) -> QImage:
    stage.run("show entry The Ford")
    stage.press("Index")
    return stage.picture(stage.body.tabs, height=300)


def europe(stage: Stage) -> QImage:
    stage.run("show entry Ruritania")
    return stage.picture(stage.body.tabs)


def _sketch_the_site(path: Path) -> None:
    """A river, a road over it, and an orchard."""
    sketch = QImage(1000, 560, QImage.Format.Format_RGB32)
    sketch.fill(QColor("#dfe8c8"))
    river = QPainterPath(QPointF(250, 0))
    river.cubicTo(450, 200, 150, 380, 380, 560)
    road = QPainterPath(QPointF(0, 330))
    road.cubicTo(300, 240, 600, 340, 1000, 420)
    with QPainter(sketch) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.strokePath(road, QPen(QColor("#c9ad7f"), 18))
        painter.strokePath(river, QPen(QColor("#8fb8d6"), 36))
        painter.setPen(QColor("#5f8450"))
        painter.setBrush(QColor("#8db07a"))
        for x in range(640, 920, 60):
            for y in range(70, 260, 60):
                painter.drawEllipse(QPointF(x, y), 19, 19)
    sketch.save(str(path))


def site_map(stage: Stage) -> QImage:
    path = _beside_the_campaign(stage, "Site.png")
    _sketch_the_site(path)
    stage.run(f'picture add "{path}" site-map')
    stage.run("pin scene Site 30,53 Ford", "pin scene Site 76,29 Orchard", 'pin add Site 8,85 label="Car park"')
    stage.run("halt Orchard")
    stage.menu("Site map…")
    return stage.picture(stage.dialog)


def house_rules(stage: Stage) -> QImage:
    stage.run("rule window 5m")
    stage.tab("House rules")
    return stage.picture(stage.body.tabs, height=400)


def backups(stage: Stage) -> QImage:
    stage.run("backup")
    stage.wait(60)
    stage.run("remove Tansy")
    stage.menu("Backups…")
    return stage.picture(stage.dialog)


def clash(stage: Stage) -> QImage:
    """A copy that was changed elsewhere lands on the file, just after the same thing was changed here."""
    stage.settle(3)
    path = stage.body.controller.session.path
    copy = path.read_text("utf-8").replace('weapon = "sabre"', 'weapon = "pike"')
    stage.run("set Lothar weapon=rapier")
    path.write_text(copy, "utf-8")
    while not stage.body.controller.present.campaign.tables["clashes"]:
        stage.wait(1)
    stage.press("Choose…")
    return stage.picture(stage.dialog)


SHOTS = (
    duel,
    rapiers,
    stunts,
    encounter,
    dice,
    sheet,
    catalogue,
    event_end,
    money,
    roster,
    printing,
    world,
    secret,
    europe,
    site_map,
    house_rules,
    backups,
    clash,
)
