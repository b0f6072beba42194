"""The Phones panel, and a referee's page in Chromium. The window serves it on loopback."""

from concurrent.futures import ThreadPoolExecutor

import browser
from playwright.sync_api import sync_playwright
from PySide6.QtGui import QImage, QPainter

from gm_companion.ui.phones.panel import PhonesPanel
from gm_companion.ui.phones.switch import PhoneSwitch
from screenshots.stage import Stage

WIDTH, HEIGHT, GAP = 360, 640, 16


def _serve(stage: Stage) -> PhoneSwitch:
    switch = stage.find(PhoneSwitch)
    switch.turn_on("127.0.0.1")
    return switch


def phones_panel(stage: Stage) -> QImage:
    switch = _serve(stage)
    switch.links.add("Sam")
    stage.menu("Phones…")
    stage.find(PhonesPanel).name.setEditText("Kit")
    stage.press("Add referee")
    stage.dialog.resize(880, 440)
    return stage.picture(stage.dialog)


def phone(stage: Stage) -> QImage:
    switch = _serve(stage)
    with ThreadPoolExecutor(1) as thread:
        browsing = thread.submit(_browse, switch.url(switch.links.add("Kit")))
        while not browsing.done():  # The window has to go on answering.
            stage.settle()
    screens = browsing.result()
    picture = QImage(len(screens) * (WIDTH + GAP) + GAP, HEIGHT + 2 * GAP, QImage.Format.Format_RGB32)
    picture.fill("grey")
    with QPainter(picture) as painter:
        for place, screen in enumerate(screens):
            painter.drawImage(GAP + place * (WIDTH + GAP), GAP, QImage.fromData(screen))
    return picture


def _browse(link: str) -> list[bytes]:
    """The dying, then a hit being reported, then that call waiting out of range."""
    program = browser.find()
    if not program:
        raise SystemExit(browser.MISSING)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=["--no-proxy-server", "--disable-gpu"])
        page = chromium.new_page(viewport={"width": WIDTH, "height": HEIGHT}, is_mobile=True, has_touch=True)

        def tap(*labels: str) -> None:
            for label in labels:
                page.get_by_role("button", name=label).first.tap()

        page.goto(link)
        page.get_by_text("Sister Anna").first.wait_for()  # The plan has come.
        screens = [page.screenshot()]
        tap("People", "Grum", "Body")
        screens.append(page.screenshot())
        page.context.set_offline(True)
        tap("Triple", "Calls")
        page.get_by_text("Out of range").first.wait_for()
        screens.append(page.screenshot())
        chromium.close()
    return screens
