import pytest

from gm_companion.ui.phones import network_row
from gm_companion.ui.phones.networks import Kind, Network
from tests.ui.phones.handing_out import open_panel


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    monkeypatch.setattr(network_row, "networks", lambda: [Network(Kind.LOOPBACK, "127.0.0.1")])


@pytest.fixture
def panel(referee):
    """Open, with Phones on and Kit's code showing."""
    referee.given("add Odile", "add Guy")
    panel = open_panel(referee)
    referee.click(panel.network.on)
    referee.fill(panel.name, "Kit")
    referee.press("Return")
    return panel


@pytest.fixture
def kit(referee, panel):
    """Kit's link, with the panel closed."""
    url = panel.card.url.text()
    panel.close()
    referee.return_to_window()
    return url
