"""Turning Phones on, and handing out and revoking links."""

import socket
from urllib.parse import urlsplit

import pytest
import segno
from pypdf import PdfReader
from PySide6.QtWidgets import QFileDialog

from gm_companion.ui.theme.style import THEMES
from tests.ui.phones.handing_out import look, open_panel, sign


def squares_on_screen(code, count):
    """True for black, from the middle of each square. Every one must be pure black or pure white."""
    image = code.grab().toImage()
    size = min(code.width(), code.height()) // count
    left = (code.width() - size * count) // 2
    middles = [size * place + size // 2 for place in range(count)]
    shades = {"#000000": True, "#ffffff": False}
    return [[shades[image.pixelColor(left + x, y).name()] for x in middles] for y in middles]


@pytest.mark.parametrize("theme", THEMES)
def test_the_code_is_the_link_in_black_on_white(referee, panel, theme):
    referee.window.set_theme(theme)
    wanted = [list(map(bool, row)) for row in segno.make_qr(panel.card.url.text(), error="m").matrix_iter()]
    assert squares_on_screen(panel.card.code, len(wanted)) == wanted


def test_a_link_works_until_one_click_revokes_it(referee, panel, qapp):
    referee.click(referee.button("Copy", panel))
    url = qapp.clipboard().text()
    assert not panel.isModal()
    assert look(url) == 200
    referee.wait(1)
    assert "Connected" in referee.row(panel.links, "Kit")[0]
    referee.push(panel.links, "Kit", "Revoke")
    assert look(url) == 401
    assert not panel.card.isVisible()
    referee.push(panel.links, "Kit", "New link")
    assert look(panel.card.url.text()) == 200
    assert look(url) == 401


def test_it_can_all_be_done_by_keys(referee):
    referee.press("Ctrl+Shift+P")
    panel = referee.dialog
    referee.press("Tab", "Return")
    assert sign(referee) == "Phones: 0 of 0"
    for _ in range(6):
        if not panel.name.hasFocus():
            referee.press("Tab")
    referee.type("Kit")
    referee.press("Return")
    url = panel.card.url.text()
    assert look(url) == 200
    referee.press("Shift+Tab", "Return")
    assert referee.offered == ["Show the code", "Revoke the link", "Give a new link"]
    referee.press("Down", "Down", "Return")
    assert look(url) == 401


def test_a_stray_enter_never_turns_it_off(referee, kit):
    open_panel(referee)
    referee.press("Return", "Esc")
    assert look(kit) == 200


def test_a_referees_code_is_never_left_up(referee, panel):
    referee.wait(121)
    assert not panel.card.isVisible()
    referee.push(panel.links, "Kit", "Show code")
    assert panel.card.isVisible()
    referee.body.controller.hide_secrets(True)
    assert not panel.card.isVisible()
    referee.push(panel.links, "Kit", "Show code")
    assert not panel.card.isVisible()
    assert "Hide secrets" in referee.read(panel.message)
    referee.push(panel.links, "The players", "Show code")
    assert look(panel.card.url.text()) == 403


def test_a_code_is_put_away_once_it_has_been_scanned(referee, panel):
    look(panel.card.url.text())
    referee.wait(1)
    assert not panel.card.isVisible()
    referee.push(panel.links, "Kit", "Show code")
    assert panel.card.isVisible()


def test_only_the_players_code_is_printed(referee, panel, qtbot, tmp_path):
    assert not panel.card.print_button.isVisible()
    referee.push(panel.links, "The players", "Show code")
    referee.click(panel.card.print_button)
    panel.findChild(QFileDialog).accept()
    qtbot.waitUntil(lambda: "Printed" in referee.reply, timeout=60_000)
    (page,) = PdfReader(tmp_path / "Players' code.pdf").pages
    assert panel.card.url.text() in page.extract_text()
    assert len(page["/Resources"]["/XObject"]) == 1


def test_those_heard_on_the_radio_are_offered(referee, panel):
    referee.given("Odile 1b via Kit", "Guy 1b via Sam")
    referee.choose(panel.name, "Sam")
    assert panel.name.count() == 1
    referee.click(referee.button("Add referee", panel))
    assert panel.card.heading.text() == "Only for Sam"


def test_no_name_is_refused_beside_the_box(referee, panel):
    referee.click(referee.button("Add referee", panel))
    assert referee.read(panel.message).startswith("✖ A referee's name")
    assert len(referee.table(panel.links)) == 2


def test_a_name_is_never_taken_for_a_call_in_the_wrong_box(referee, panel):
    referee.fill(panel.name, "Dawn")
    referee.press("Return")
    assert referee.reply == "Dawn has a link."


def test_a_port_in_use_is_said_and_another_is_offered(referee, panel):
    old = urlsplit(panel.card.url.text())
    referee.click(panel.network.off)
    with socket.create_server((old.hostname, old.port)):
        referee.click(panel.network.on)
        assert f"Port {old.port} is in use" in referee.read(panel.network.state)
        referee.click(panel.network.new_port)
    referee.push(panel.links, "Kit", "Show code")
    assert urlsplit(panel.card.url.text()).port != old.port
    assert look(panel.card.url.text()) == 200


def test_damaged_links_are_said(referee, kit):
    path = referee.window.phones.links.path
    referee.quit()
    path.write_text("{")
    referee.launch()
    assert open_panel(referee) is None
    assert "are damaged" in referee.read(referee.window.status.warning)
