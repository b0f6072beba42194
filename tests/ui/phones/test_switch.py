"""When the window serves phones, and when it must not."""

import subprocess
import sys
from pathlib import Path

import pytest

from gm_companion.campaign.records import Title
from gm_companion.storage.store import create_campaign
from gm_companion.ui.phones import switch
from tests.ui.phones.handing_out import look, open_panel, send, sign, warning
from tests.ui.referee import Referee
from tests.ui.shell.radio import sheet

WITH_PHONES_OFF = """
import socket, sys
sockets = []
def watch(event, arguments):
    if event == "socket.__new__" and arguments[1] in (-1, socket.AF_INET, socket.AF_INET6):  # Not the workers' pipes.
        sockets.append(arguments[1])
sys.addaudithook(watch)
from PySide6.QtWidgets import QApplication
from tests.ui.referee import Referee
app = QApplication([])
referee = Referee(None)
referee.window.open_sample()
referee.wait(10)
referee.window.show_phones()
referee.wait(10)
print(referee.dialog.windowTitle(), sockets, sorted({"aiohttp", "segno"} & set(sys.modules)))
referee.quit()
"""


def test_until_it_is_turned_on_there_is_no_socket_and_no_server_is_loaded():
    root = Path(__file__).parents[3]
    ran = subprocess.run([sys.executable, "-c", WITH_PHONES_OFF], cwd=root, capture_output=True, text=True, timeout=120)
    assert ran.stdout.strip() == "Phones [] []", ran.stderr


def test_after_a_crash_mid_event_it_carries_on_unasked(referee, kit, monkeypatch):
    for _ in range(24):
        referee.wait(300)
    with monkeypatch.context() as crash:
        crash.setattr(switch, "write_note", lambda *_: None)
        referee.quit()
    assert look(kit) is None
    referee.clock.wait(600)
    referee.launch()
    assert look(kit) == 200
    assert "Phones are on again" in referee.window.status.notice.text()


def test_a_month_later_it_stays_off_and_says_so_until_answered(referee, kit):
    referee.restart(after=30 * 86400)
    referee.restart()
    assert look(kit) is None
    assert "Phones were left on, and are now off" in warning(referee)
    referee.click(referee.window.phones_sign.count)
    referee.click(referee.button("Leave off", referee.dialog))
    assert warning(referee) == ""
    referee.restart()
    assert warning(referee) == sign(referee) == ""


def test_a_laptop_that_slept_for_long_stops_serving(referee, kit):
    referee.wait(2 * 3600)
    assert look(kit) is None
    assert "Phones were left on" in warning(referee)
    referee.click(open_panel(referee).network.on)
    assert look(kit) == 200
    assert warning(referee) == ""


def test_turned_off_it_stays_off(referee, kit):
    referee.click(open_panel(referee).network.off)
    referee.restart()
    assert look(kit) is None
    assert warning(referee) == sign(referee) == ""


def test_another_laptop_with_a_copy_of_the_folder_does_not_start_serving(referee, kit, monkeypatch, tmp_path):
    referee.quit()
    monkeypatch.setenv("GM_COMPANION_HOME", str(tmp_path / "another laptop"))
    referee.launch(referee.path)
    assert not referee.window.phones.is_serving
    assert "Phones were left on" in warning(referee)


def test_an_address_that_goes_is_said_until_it_comes_back(referee, kit, monkeypatch):
    with monkeypatch.context() as unplugged:
        unplugged.setattr(switch, "is_ours", lambda address: False)
        referee.wait(5)
        assert "127.0.0.1, has gone or changed" in warning(referee)
        assert sign(referee).startswith("✖")
    referee.wait(5)
    assert warning(referee) == ""
    assert look(kit) == 200


def test_another_campaign_is_never_served_on_this_ones_links(referee, kit, tmp_path):
    create_campaign(tmp_path / "other.toml", Title("Other"))
    referee.window.open_campaign(tmp_path / "other.toml")
    assert look(kit) is None
    assert sign(referee) == ""
    referee.window.open_campaign(referee.path)
    assert look(kit) == 200


def test_a_window_that_can_only_read_leaves_phones_to_the_other(referee, kit):
    second = Referee(referee.path)
    try:
        panel = open_panel(second)
        assert not panel.network.on.isEnabled()
        assert "can only read" in second.read(panel.network.state)
        second.push(panel.links, "Kit", "Revoke")
    finally:
        second.quit()
    referee.restart()
    assert look(kit) == 200


@pytest.mark.parametrize("is_on", [True, False])
def test_links_follow_save_as(referee, kit, tmp_path, is_on):
    if not is_on:
        referee.window.phones.turn_off()
    referee.given(f'save as "{tmp_path / "moved.toml"}"')
    referee.restart()
    if not is_on:
        referee.click(open_panel(referee).network.on)
    send(kit, "Guy 1b")
    assert referee.body.controller.session.path.name == "moved.toml"
    assert len(sheet(referee, "Guy")["wounds"]) == 1
    referee.window.open_campaign(referee.path)
    assert look(kit) is None
    assert sign(referee) == ""


def test_larger_text_keeps_it_on(referee, kit):
    referee.press("Ctrl++")
    send(kit, "Guy 1b")
    assert "Guy" in referee.read(referee.window.phones_sign.call)


def test_the_laptop_is_kept_awake_only_while_it_is_on(referee, kit, monkeypatch):
    wanted = []
    monkeypatch.setattr(referee.window.power, "want_awake", wanted.append)
    referee.wait(1)
    referee.window.phones.turn_off()
    referee.wait(1)
    assert wanted == [True, False]
